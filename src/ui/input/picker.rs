//! The cursor that builds a move from a figure's choices: by arrows, by typing or by the mouse.

use super::{Action, Binding, Spot, keys};
use crate::game::figure::{Choice, Part, Track};
use crate::game::{IllegalMove, Move, Pile, Position, Shape, Size};

#[derive(Debug, Default, Clone)]
pub struct Picker {
    pile: usize,
    /// The choices made so far, in a move that takes several.
    steps: Vec<Step>,
    track: usize,
    choice: usize,
    input: Input,
    /// The parts that a click has chosen, which the next may add to.
    held: Vec<Part>,
}

/// A choice that has been made, and may be added to.
#[derive(Debug, Clone)]
struct Step {
    leaves: Size,
    /// Choosing one of these parts again ends the move here.
    parts: Vec<Part>,
}

/// How the cursor got where it is.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum Input {
    #[default]
    Arrows,
    Typed(u64),
    /// Enter was pressed on a number that is no move, so the next digit starts a new one.
    Refused(u64),
    /// The mouse chose it, so a click on the same choice confirms it. The number is the amount of a
    /// clicked chip that cannot be taken.
    Pointed(Option<u64>),
}

impl Input {
    fn number(self) -> Option<u64> {
        match self {
            Self::Arrows => None,
            Self::Typed(number) | Self::Refused(number) => Some(number),
            Self::Pointed(amount) => amount,
        }
    }
}

impl Picker {
    /// A cursor on the first pile that has a move.
    pub fn new(position: &Position) -> Self {
        Self::default().near(position)
    }

    /// The cursor for the position after a move: on the same pile and track, if they still have a
    /// move.
    pub fn near(&self, position: &Position) -> Self {
        let live = live_piles(position);
        for &pile in live.iter().filter(|&&pile| pile >= self.pile) {
            let mut picker = Self::on(pile);
            let is_same_track = pile == self.pile && self.steps.is_empty();
            let first = if is_same_track { self.track } else { 0 };
            let open = open_tracks(&picker.tracks(position));
            if let Some(&track) = open.iter().find(|&&track| track >= first) {
                picker.track = track;
                return picker;
            }
        }
        match live.last() {
            Some(&pile) => Self::on_end(pile, Action::Up, position),
            None => Self::default(),
        }
    }

    fn on(pile: usize) -> Self {
        Self {
            pile,
            ..Self::default()
        }
    }

    /// A cursor on a pile's first open track, or on its last if the pile is reached by going up.
    fn on_end(pile: usize, arrow: Action, position: &Position) -> Self {
        let open = open_tracks(&Self::on(pile).tracks(position));
        let end = if arrow == Action::Up {
            open.last()
        } else {
            open.first()
        };
        Self {
            track: end.copied().unwrap_or(0),
            ..Self::on(pile)
        }
    }

    pub fn pile(&self) -> usize {
        self.pile
    }

    /// Whether some of the move's choices have been made, and more could follow.
    pub fn is_partway(&self) -> bool {
        !self.steps.is_empty()
    }

    fn pile_in<'a>(&self, position: &'a Position) -> &'a Pile {
        &position.piles()[self.pile]
    }

    /// Once a step has been taken, the last track is the choice to stop there.
    fn tracks(&self, position: &Position) -> Vec<Track> {
        let pile = self.pile_in(position);
        let ruleset = pile.rule().ruleset();
        let Some(so_far) = self.steps.last() else {
            return ruleset.tracks(pile.state());
        };
        let mut tracks = ruleset.further_tracks(pile.state(), &so_far.leaves);
        tracks.push(vec![Choice {
            leaves: so_far.leaves.clone(),
            number: 0,
            parts: so_far.parts.clone(),
        }]);
        tracks
    }

    fn track(&self, position: &Position) -> Track {
        self.tracks(position)
            .into_iter()
            .nth(self.track)
            .unwrap_or_default()
    }

    /// `confirm` replaces the usual binding for Enter, where Enter would make the move.
    pub fn bindings(&self, position: &Position, confirm: Option<Binding>) -> Vec<Binding> {
        let controls = self.pile_in(position).rule().ruleset().controls();
        let open = open_tracks(&self.tracks(position)).len();
        // Partway, one track is only the choice to stop, and no other pile can be gone to.
        let has_other_tracks = if self.is_partway() {
            open > 2
        } else {
            open > 1 || live_piles(position).len() > 1
        };
        let up_down = if has_other_tracks { controls.track } else { "" };
        let enter = match self.leaves(position) {
            Ok(leaves) if self.can_go_on_from(&leaves, position) => {
                keys::ENTER.named("choose", "Choose this, then more (Backspace: back)")
            }
            _ => confirm.unwrap_or(keys::ENTER.named(controls.verb, "Make the move (or click it)")),
        };
        let mut sideways = keys::SIDEWAYS.named(controls.choice[0], "Choose the move (or h, l)");
        sideways.second_label = controls.choice.get(1).copied();
        let mut bindings = if is_one_picture(position) {
            vec![keys::ARROWS]
        } else {
            vec![
                keys::UP_DOWN.named(up_down, "Choose a pile (or k, j)"),
                sideways,
            ]
        };
        bindings.push(enter);
        if self.takes_digits(position) {
            bindings.push(keys::DIGITS.named("", controls.typing));
        }
        bindings.extend([
            keys::IN_ORDER,
            keys::ENDS.named("", "The right end (Home: the left)"),
        ]);
        bindings
    }

    /// The numbers of named vertices are never shown, so they cannot be typed.
    fn takes_digits(&self, position: &Position) -> bool {
        self.pile_in(position).rule().shape().names().is_none()
    }

    /// The move under the cursor, or why the typed number is not one.
    pub fn choice(&self, position: &Position) -> Result<Move, IllegalMove> {
        Ok(Move::new(self.pile, self.leaves(position)?))
    }

    fn leaves(&self, position: &Position) -> Result<Size, IllegalMove> {
        let mut track = self.track(position).into_iter();
        let chosen = track.nth(self.choice).ok_or(IllegalMove::GameOver)?;
        let Some(typed) = self.input.number().filter(|&typed| typed != chosen.number) else {
            return Ok(chosen.leaves);
        };
        if self.is_partway() {
            return Err(IllegalMove::Forbidden(
                "that cannot be added to this move".into(),
            ));
        }
        let pile = self.pile_in(position);
        let leaves = pile
            .rule()
            .ruleset()
            .typed_on_track(pile.state(), self.track, typed)?;
        pile.check(&leaves)?;
        Ok(leaves)
    }

    /// What is wrong with the typed number, as a sentence.
    pub fn complaint(&self, position: &Position) -> Option<String> {
        let typed = self.input.number()?;
        let reason = self.leaves(position).err()?;
        Some(format!("Not {typed}: {reason}."))
    }

    /// Moves the cursor. Returns the move once it is confirmed.
    pub fn act(&mut self, action: Action, position: &Position) -> Option<Move> {
        let track = self.track(position);
        let last = track.len().checked_sub(1)?;
        let (earlier, later) = (self.choice.saturating_sub(1), last.min(self.choice + 1));
        let (to_left, to_right, left_end, right_end) = if runs_leftward(&track) {
            (later, earlier, last, 0)
        } else {
            (earlier, later, 0, last)
        };
        match action {
            Action::Left | Action::Later if self.is_stopping(position) => self.go_on(position),
            Action::Right if self.is_partway() && self.choice == right_end => {
                self.go_to_default_track(position);
            }
            Action::Left => self.go_to(to_left),
            Action::Right => self.go_to(to_right),
            Action::Earlier => self.go_to(earlier),
            Action::Later => self.go_to(later),
            Action::FarLeft => self.go_to(left_end),
            Action::FarRight => self.go_to(right_end),
            Action::Confirm => return self.confirm(position),
            Action::Point(spot) => return self.click(spot, position),
            Action::Hover(spot) => self.hover(spot, position),
            Action::Steer(spot) => self.steer(spot, position),
            Action::Up | Action::Down => self.change_track(action, position),
            Action::Digit(digit) if self.takes_digits(position) => {
                let so_far = if let Input::Typed(number) = self.input {
                    number
                } else {
                    0
                };
                self.type_number(
                    so_far.saturating_mul(10).saturating_add(digit.into()),
                    position,
                );
            }
            Action::Erase => self.erase(position),
            _ => {}
        }
        None
    }

    /// Whether the cursor is on the choice to end a move that could go on.
    fn is_stopping(&self, position: &Position) -> bool {
        self.is_partway() && self.track + 1 == self.tracks(position).len()
    }

    /// Whether the move under the cursor has been chosen, and may still be added to.
    pub fn can_add(&self, position: &Position) -> bool {
        self.is_stopping(position) && open_tracks(&self.tracks(position)).len() > 1
    }

    /// Moves from the choice to stop to the right end of the first track that would add to the
    /// move.
    fn go_on(&mut self, position: &Position) {
        let tracks = self.tracks(position);
        self.track = open_tracks(&tracks)[0];
        let track = &tracks[self.track];
        self.go_to(if runs_leftward(track) {
            0
        } else {
            track.len() - 1
        });
    }

    fn go_to(&mut self, choice: usize) {
        self.choice = choice;
        self.input = Input::Arrows;
        self.held.clear();
    }

    /// Moves to the next open track, or from the pile's last track to the next pile. Both wrap
    /// round.
    fn change_track(&mut self, arrow: Action, position: &Position) {
        let in_order = |mut indices: Vec<usize>| {
            if arrow == Action::Up {
                indices.reverse();
            }
            indices
        };
        let after = |indices: &[usize], current: usize| {
            indices
                .iter()
                .copied()
                .skip_while(|&index| index != current)
                .nth(1)
        };
        let open = in_order(open_tracks(&self.tracks(position)));
        match after(&open, self.track) {
            Some(track) => self.track = track,
            None if self.is_partway() => self.track = open[0],
            None => {
                let live = in_order(live_piles(position));
                let pile = after(&live, self.pile).unwrap_or(live[0]);
                *self = Self::on_end(pile, arrow, position);
            }
        }
        self.go_to(0);
    }

    /// Goes to the nearest choice with this number, if there is one.
    fn type_number(&mut self, number: u64, position: &Position) {
        if self.is_stopping(position) {
            self.go_on(position);
        }
        let track = self.track(position);
        let fitting = (0..track.len()).filter(|&index| track[index].number == number);
        if let Some(nearest) = fitting.min_by_key(|index| index.abs_diff(self.choice)) {
            self.choice = nearest;
        }
        self.input = Input::Typed(number);
    }

    /// Takes back a digit, or with none typed, a step.
    fn erase(&mut self, position: &Position) {
        match self.input.number() {
            Some(number @ 10..) => self.type_number(number / 10, position),
            None if self.steps.pop().is_some() => self.go_to_default_track(position),
            _ => self.input = Input::Arrows,
        }
    }

    /// Moves to the first open track or, once a step has been taken, to the choice to stop.
    fn go_to_default_track(&mut self, position: &Position) {
        let open = open_tracks(&self.tracks(position));
        let default = if self.steps.is_empty() {
            open.first()
        } else {
            open.last()
        };
        self.track = default.copied().unwrap_or(0);
        self.go_to(0);
    }

    fn can_go_on_from(&self, leaves: &Size, position: &Position) -> bool {
        let pile = self.pile_in(position);
        let further = pile.rule().ruleset().further_tracks(pile.state(), leaves);
        let has_stopped = self.steps.last().is_some_and(|last| last.leaves == *leaves);
        !has_stopped && !open_tracks(&further).is_empty()
    }

    fn confirm(&mut self, position: &Position) -> Option<Move> {
        let Ok(leaves) = self.leaves(position) else {
            self.input = Input::Refused(self.input.number()?);
            return None;
        };
        if self.can_go_on_from(&leaves, position) {
            let parts = self.track(position).swap_remove(self.choice).parts;
            self.steps.push(Step { leaves, parts });
            self.go_to_default_track(position);
            return None;
        }
        let made = Move::new(self.pile, leaves.clone());
        // A vote or a try leaves the position as it is, so the cursor stays on what was chosen.
        self.select(&made, position);
        Some(made)
    }

    /// Puts the cursor on a legal move, so that Enter makes it.
    pub fn select(&mut self, legal: &Move, position: &Position) {
        let rule = position.piles()[legal.pile].rule();
        *self = Self::on(legal.pile);
        if !self.can_go_on_from(&legal.to, position) {
            let is_exact = |choice: &Choice| choice.leaves == legal.to;
            let is_alike = |choice: &Choice| rule.listed_form(&choice.leaves) == legal.to;
            for (index, track) in self.tracks(position).iter().enumerate() {
                let exact = track.iter().position(is_exact);
                if let Some(choice) = exact.or_else(|| track.iter().rposition(is_alike)) {
                    self.track = index;
                    self.choice = choice;
                    return;
                }
            }
        }
        // No single choice makes this move, so it is stored as a step that has been taken.
        let parts = Vec::new();
        self.steps.push(Step {
            leaves: legal.to.clone(),
            parts,
        });
        self.go_to_default_track(position);
    }

    fn steer(&mut self, spot: Spot, position: &Position) {
        self.held.clear();
        self.hover(spot, position);
        self.input = Input::Arrows;
    }

    /// Previews the move under the mouse, unless there is none or a move in another pile is half
    /// made.
    fn hover(&mut self, spot: Spot, position: &Position) {
        let Some(next) = self.pointed_at(spot, position) else {
            return;
        };
        let is_astray = self.is_partway() && next.pile != self.pile;
        if next.input == Input::Pointed(None) && !is_astray {
            *self = next;
        }
    }

    /// Makes a move that the mouse was already previewing. One that could grow, as a pin can be
    /// joined by its neighbour, waits for a second click.
    fn click(&mut self, spot: Spot, position: &Position) -> Option<Move> {
        let clicked = self.pointed_at(spot, position)?;
        let was_previewed = matches!(self.input, Input::Pointed(_))
            && self
                .choice(position)
                .is_ok_and(|shown| clicked.choice(position) == Ok(shown));
        *self = clicked;
        let track = self.track(position);
        let parts = &track[self.choice].parts;
        let is_larger = |other: &Choice| other.parts.len() > parts.len() && has_all(other, parts);
        if was_previewed && (self.held == *parts || !track.iter().any(is_larger)) {
            return self.confirm(position);
        }
        self.held.clone_from(parts);
        None
    }

    fn pointed_at(&self, spot: Spot, position: &Position) -> Option<Self> {
        let mut piles = sharing_the_board(spot.pile, position).into_iter();
        piles.find_map(|pile| self.on_part(pile, spot.part, position))
    }

    /// Where the cursor goes for a part of this pile, if that means anything.
    fn on_part(&self, pile: usize, part: Part, position: &Position) -> Option<Self> {
        let mut next = if pile == self.pile {
            self.clone()
        } else {
            Self::on(pile)
        };
        let tracks = next.tracks(position);
        let mut candidates = Vec::new();
        for (track, choices) in tracks.iter().enumerate() {
            for (index, choice) in choices.iter().enumerate() {
                if let Some(rank) = Rank::of(choice, part, &next.held) {
                    candidates.push((rank, track, index));
                }
            }
        }
        match (candidates.into_iter().min(), part) {
            (Some((rank, track, choice)), _) => {
                next.track = track;
                next.choice = choice;
                next.input = Input::Pointed(None);
                if rank.drops_a_part {
                    next.held.clear();
                }
            }
            // The rule forbids that amount, and the player is told so as if it had been typed.
            (None, Part::Chip { stack, amount }) if open_tracks(&tracks).contains(&stack) => {
                next.track = stack;
                next.choice = 0;
                next.input = Input::Pointed(Some(amount));
            }
            (None, _) => return None,
        }
        Some(next)
    }
}

/// The indices of the tracks that have a choice.
fn open_tracks(tracks: &[Track]) -> Vec<usize> {
    (0..tracks.len())
        .filter(|&index| !tracks[index].is_empty())
        .collect()
}

/// Chips are taken from the right, so a track of them starts there.
fn runs_leftward(track: &Track) -> bool {
    let is_taken_from_right = |part: &Part| {
        matches!(
            part,
            Part::Chip { .. } | Part::Step { .. } | Part::Square(_)
        )
    };
    let first = track.first();
    first.is_some_and(|choice| choice.parts.iter().any(is_taken_from_right))
}

/// The indices of the piles that have a move.
fn live_piles(position: &Position) -> Vec<usize> {
    let piles = position.piles();
    (0..piles.len())
        .filter(|&index| piles[index].has_move())
        .collect()
}

/// Whether the whole position is one pile with a picture, in which the cursor goes four ways.
fn is_one_picture(position: &Position) -> bool {
    matches!(position.piles(), [pile] if pile.picture().is_some())
}

/// The pointed pile, then any other tokens on its graph. The first that can reach the spot is the
/// one to move.
fn sharing_the_board(pointed: usize, position: &Position) -> Vec<usize> {
    let piles = position.piles();
    let rule = piles[pointed].rule();
    let mut sharing = vec![pointed];
    if let Shape::Vertex(_) = rule.shape() {
        sharing.extend((0..piles.len()).filter(|&other| piles[other].rule() == rule));
    }
    sharing
}

fn has_all(choice: &Choice, parts: &[Part]) -> bool {
    parts.iter().all(|part| choice.parts.contains(part))
}

/// How well a choice suits one of its parts. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether the choice leaves out a part that an earlier click chose.
    drops_a_part: bool,
    parts: usize,
    distance_from_middle: usize,
}

impl Rank {
    fn of(choice: &Choice, pointed: Part, held: &[Part]) -> Option<Self> {
        let place = choice.parts.iter().position(|&part| part == pointed)?;
        Some(Self {
            drops_a_part: !has_all(choice, held),
            parts: choice.parts.len(),
            distance_from_middle: (2 * place + 1).abs_diff(choice.parts.len()),
        })
    }
}
