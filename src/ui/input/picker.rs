//! The cursor that builds a move from a figure's choices: by arrows, by typing or by the mouse.

use itertools::Itertools;

use super::{Action, Binding, Spot, keys};
use crate::game::figure::{Choice, Handle, Part, Square, Track};
use crate::game::ruleset::KeyWords;
use crate::game::{Game, IllegalMove, Move, Pile, Position, Shape, Size};
use crate::text::{capital, sentence};

const OUT_OF_REACH: &str = "no move goes here, so go on to a highlighted square";
const ALONG_THE_LINE: &str = "← and → go along this line, from row to row.";

#[derive(Debug, Default, Clone)]
pub struct Picker {
    /// For each pile, the row of the board that it is in. The parts of a split row share one.
    rows: Vec<usize>,
    pile: usize,
    /// The choices made so far, in a move that takes several.
    steps: Vec<Step>,
    track: usize,
    handle: HandleState,
    choice: usize,
    input: Input,
    /// The parts that clicks or taps have chosen, which the next may add to.
    held: Vec<Part>,
    /// A square that the cursor is passing over, and which no move goes to.
    stray: Option<Square>,
}

/// A choice that has been made, and may be added to.
#[derive(Debug, Clone)]
struct Step {
    choice: Choice,
    track: usize,
}

/// Whether the track's handle has been picked.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum HandleState {
    #[default]
    NotPicked,
    /// The mouse is over one of its moves.
    Implied,
    Picked,
}

/// What the cursor is choosing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PickStage {
    /// A move, or its first part, in a pile that has no handles.
    Move,
    /// The thing to move, such as a coin. No move is previewed yet.
    Handle,
    /// What to do with that thing.
    Target,
    /// Whether to add another part to the move.
    Addition,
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
    pub fn new(game: &Game) -> Self {
        Self::default().near(game)
    }

    /// The cursor for the position after a move: on the same pile and track, if they still have a
    /// move.
    pub fn near(&self, game: &Game) -> Self {
        let position = game.position();
        let fresh = Self {
            rows: game.places().iter().map(|place| place.origin).collect(),
            ..Self::default()
        };
        let live = live_piles(position);
        // A split in an earlier row changes this pile's index.
        let row = self.row_of(self.pile);
        let along = (0..self.pile)
            .filter(|&pile| self.row_of(pile) == row)
            .count();
        let own = fresh.rows.partition_point(|&other| other < row) + along;
        for &pile in live.iter().filter(|&&pile| pile >= own) {
            let mut picker = fresh.on(pile);
            let is_same_track = pile == own && self.steps.is_empty();
            let first = if is_same_track { self.track } else { 0 };
            let open = open_tracks(&picker.tracks(position));
            if let Some(&track) = open.iter().find(|&&track| track >= first) {
                picker.track = track;
                return picker;
            }
        }
        match live.last() {
            Some(&pile) => fresh.on_end(pile, End::Last, position),
            None => fresh,
        }
    }

    fn on(&self, pile: usize) -> Self {
        Self {
            rows: self.rows.clone(),
            pile,
            ..Self::default()
        }
    }

    /// A cursor on a pile's first open track, or on its last.
    fn on_end(&self, pile: usize, end: End, position: &Position) -> Self {
        let picker = self.on(pile);
        let open = end.order(open_tracks(&picker.tracks(position)));
        Self {
            track: open.first().copied().unwrap_or(0),
            ..picker
        }
    }

    pub fn pile(&self) -> usize {
        self.pile
    }

    pub fn track_index(&self) -> usize {
        self.track
    }

    pub fn stray_square(&self) -> Option<Square> {
        self.stray
    }

    pub fn stage(&self, position: &Position) -> PickStage {
        match (self.steps.is_empty(), self.handles(position).is_empty()) {
            (false, _) => PickStage::Addition,
            (true, true) => PickStage::Move,
            (true, false) if self.handle == HandleState::NotPicked => PickStage::Handle,
            (true, false) => PickStage::Target,
        }
    }

    /// Whether some of a move has been picked, which Esc would take back.
    pub fn is_partway(&self, position: &Position) -> bool {
        matches!(
            self.stage(position),
            PickStage::Target | PickStage::Addition
        )
    }

    fn pile_in<'a>(&self, position: &'a Position) -> &'a Pile {
        &position.piles()[self.pile]
    }

    fn controls(&self, position: &Position) -> KeyWords {
        self.pile_in(position).rule().ruleset().controls()
    }

    /// A position with only one thing to move needs no handle.
    fn handles(&self, position: &Position) -> Vec<Handle> {
        let pile = self.pile_in(position);
        let mut handles = pile.rule().ruleset().handles(self.pile + 1, pile.state());
        if handles.len() == 1 && position.piles().len() == 1 {
            handles.clear();
        }
        handles
    }

    /// The handle that the cursor is on, while one is being picked.
    pub fn handle(&self, position: &Position) -> Option<Handle> {
        let is_picking = self.stage(position) == PickStage::Handle;
        let handles = is_picking.then(|| self.handles(position))?;
        handles.into_iter().nth(self.track)
    }

    /// Once a step has been taken, its own place in its track is the choice to stop there.
    fn tracks(&self, position: &Position) -> Vec<Track> {
        let pile = self.pile_in(position);
        let ruleset = pile.rule().ruleset();
        let Some(so_far) = self.steps.last() else {
            return ruleset.tracks(pile.state());
        };
        let mut tracks = ruleset.further_tracks(pile.state(), &self.choices_made());
        tracks.resize(tracks.len().max(so_far.track + 1), Track::new());
        let track = &mut tracks[so_far.track];
        let stop = so_far.choice.clone();
        track.insert(track.partition_point(|it| it.number < stop.number), stop);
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
        let (controls, stage) = (self.controls(position), self.stage(position));
        let mut bindings = self.arrow_bindings(position);
        bindings.push(match stage {
            PickStage::Handle => keys::ENTER.named("pick", "Pick this (or click it)"),
            _ if self.can_go_on(position) => keys::ENTER.named("pick", "Pick this, and then more"),
            _ => confirm.unwrap_or(keys::ENTER.named(controls.verb, "Make the move (or click it)")),
        });
        bindings.extend(self.is_partway(position).then_some(keys::TAKE_BACK));
        if self.types_a_row(position) {
            bindings.push(keys::DIGITS.named("", "Type the row's number"));
        } else if self.takes_digits(position) {
            bindings.push(keys::DIGITS.named("", controls.typing));
        }
        bindings.extend([
            keys::IN_ORDER,
            keys::ENDS.named("", "Right end (Home: left end)"),
        ]);
        bindings
    }

    fn arrow_bindings(&self, position: &Position) -> Vec<Binding> {
        let (controls, stage) = (self.controls(position), self.stage(position));
        if self.is_in_a_picture(position) {
            let is_at_a_handle = stage == PickStage::Handle;
            let label = if is_at_a_handle {
                controls.handle
            } else {
                controls.choice[0]
            };
            return vec![keys::ARROWS.labelled(label)];
        }
        let has_other_tracks = open_tracks(&self.tracks(position)).len() > 1;
        let has_other_rows = self.has_other_rows(position);
        let goes_up_and_down = match stage {
            PickStage::Move => has_other_tracks || has_other_rows,
            PickStage::Handle => has_other_rows,
            PickStage::Target => false,
            PickStage::Addition => has_other_tracks,
        };
        let mut sideways = keys::SIDEWAYS.named(controls.handle, "Choose the move (or h, l)");
        if stage != PickStage::Handle {
            sideways.label = controls.choice[0];
            sideways.second_label = controls.choice.get(1).copied();
        }
        let has_a_split_row = !self.rows.iter().all_unique();
        let noun = if has_a_split_row {
            "line"
        } else {
            controls.noun
        };
        let up_down = keys::UP_DOWN.named(noun, "Choose a pile (or k, j)");
        let is_idle = stage == PickStage::Handle && self.handles(position).len() == 1;
        vec![
            up_down.hidden_if(!goes_up_and_down),
            sideways.hidden_if(is_idle),
        ]
    }

    /// Whether the cursor goes four ways in one picture, and to no other part of the board.
    pub fn is_in_a_picture(&self, position: &Position) -> bool {
        let is_one_board = sharing_the_board(self.pile, position).len() == position.piles().len();
        (is_one_board || self.is_partway(position)) && self.pile_in(position).picture().is_some()
    }

    /// The numbers of named vertices are never shown, so they cannot be typed.
    fn takes_digits(&self, position: &Position) -> bool {
        self.pile_in(position).rule().shape().names().is_none()
    }

    /// Where the handles have no numbers, the only numbers in view are those of the rows.
    fn types_a_row(&self, position: &Position) -> bool {
        self.takes_digits(position) && self.handle(position).is_some_and(|it| it.number.is_none())
    }

    /// The move under the cursor, or why there is none.
    pub fn choice(&self, position: &Position) -> Result<Move, IllegalMove> {
        Ok(Move::new(self.pile, self.leaves(position)?))
    }

    fn leaves(&self, position: &Position) -> Result<Size, IllegalMove> {
        let forbidden = |reason: String| Err(IllegalMove::Forbidden(reason));
        let stage = self.stage(position);
        if self.stray.is_some() {
            return forbidden(OUT_OF_REACH.into());
        }
        if stage == PickStage::Handle {
            let KeyWords { noun, handle, .. } = self.controls(position);
            let thing = if self.types_a_row(position) {
                noun
            } else {
                handle
            };
            return forbidden(format!("no {thing} with that number has a move"));
        }
        let mut track = self.track(position).into_iter();
        let chosen = track.nth(self.choice).ok_or(IllegalMove::GameOver)?;
        let Some(typed) = self.input.number().filter(|&typed| typed != chosen.number) else {
            return Ok(chosen.leaves);
        };
        if stage == PickStage::Addition {
            return forbidden("that cannot be added to this move".into());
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
        if self
            .handle(position)
            .is_some_and(|it| it.number == Some(typed))
        {
            return None;
        }
        let reason = self.leaves(position).err()?.to_string();
        Some(format!("You can't choose {typed}. {}.", capital(&reason)))
    }

    /// What to do next, in a move of several steps.
    pub fn advice(&self, position: &Position) -> Option<String> {
        if self.stray.is_some() {
            return Some(sentence(OUT_OF_REACH));
        }
        let KeyWords { next, next_by, .. } = self.controls(position);
        let chosen = self.chosen(position);
        let is_stopping = chosen.as_ref().is_some_and(|it| self.is_the_last_step(it));
        // A move that had to be filled out may already have what the cursor is on.
        let so_far = self.steps.last().map(|step| &step.choice.leaves);
        let kept = chosen.filter(|it| !is_stopping && Some(&it.leaves) == so_far);
        let shares_its_line = || {
            let is_beside =
                |&pile: &usize| pile != self.pile && self.row_of(pile) == self.row_of(self.pile);
            live_piles(position).iter().any(is_beside)
        };
        match self.stage(position) {
            PickStage::Handle if shares_its_line() => {
                Some(format!("Press Enter, then pick {next}. {ALONG_THE_LINE}"))
            }
            PickStage::Handle => Some(format!("Press Enter, then pick {next}.")),
            PickStage::Move if shares_its_line() => Some(ALONG_THE_LINE.into()),
            _ if let Some(Choice { number, .. }) = kept => {
                Some(format!("Press Enter to keep {number} in your move."))
            }
            _ if self.can_go_on(position) => Some("Press Enter, then finish or add to it.".into()),
            PickStage::Addition if is_stopping && self.tracks(position).concat().len() > 1 => Some(
                format!("Press Enter to finish your move, or pick {next}{next_by}."),
            ),
            _ => None,
        }
    }

    /// What to do next, for someone who touches the pieces.
    pub fn advice_by_touch(&self, position: &Position) -> Option<String> {
        let KeyWords { handle, next, .. } = self.controls(position);
        let track = self.track(position);
        let is_a_run = |it: &Choice| matches!(it.parts[..], [Part::Pin(_), Part::Pin(_), ..]);
        let may_grow = || {
            track.iter().any(|it| {
                is_a_run(it) && has_all(it, &self.held) && it.parts.len() > self.held.len()
            })
        };
        match self.stage(position) {
            _ if self.stray.is_some() => Some(sentence(OUT_OF_REACH)),
            PickStage::Handle if self.types_a_row(position) => {
                Some("Tap a pin, or the space between two.".into())
            }
            PickStage::Handle => Some(format!("Tap a {handle}, and then choose {next}.")),
            _ if self.held.len() > 1 => Some("To unpick one, tap it again.".into()),
            PickStage::Addition if self.tracks(position).concat().len() > 1 => {
                Some(format!("You can also tap {next}."))
            }
            _ if !self.held.is_empty() && may_grow() => {
                Some("You can also tap its neighbour.".into())
            }
            _ => None,
        }
    }

    /// Moves the cursor. Returns the move once it is confirmed.
    pub fn act(&mut self, action: Action, position: &Position) -> Option<Move> {
        let last = self.track(position).len().checked_sub(1)?;
        let stage = self.stage(position);
        match action {
            Action::Confirm => return self.confirm(position),
            Action::Point(spot) => return self.click(spot, position),
            Action::Hover(spot) => self.hover(spot, position),
            Action::Touch(spot) => self.touch(spot, position),
            Action::Slide(spot) => {
                self.held.pop();
                self.touch(spot, position);
            }
            Action::Steer(spot) => self.steer(spot, position),
            Action::Digit(digit) if self.takes_digits(position) => {
                self.type_digit(digit.into(), position)
            }
            Action::Erase => self.erase(position),
            Action::TakeBack => self.take_back(position),
            _ if stage == PickStage::Handle => self.go_among_handles(action, position),
            Action::Up if stage == PickStage::Target => {
                self.go_along(Action::Later, last, position)
            }
            Action::Down if stage == PickStage::Target => {
                self.go_along(Action::Earlier, last, position)
            }
            Action::Up => self.change_track(End::Last, position),
            Action::Down => self.change_track(End::First, position),
            _ => self.go_along(action, last, position),
        }
        None
    }

    /// Moves along the track, whose last choice is at `last`, or off its end to the next pile of the
    /// same row.
    fn go_along(&mut self, action: Action, last: usize, position: &Position) {
        let (earlier, later) = (self.choice.saturating_sub(1), last.min(self.choice + 1));
        let (to_left, to_right, left_end, right_end) = if self.controls(position).runs_leftward {
            (later, earlier, last, 0)
        } else {
            (earlier, later, 0, last)
        };
        let may_leave = !self.is_partway(position);
        match action {
            Action::Left if may_leave && self.choice == left_end => self.cross(End::Last, position),
            Action::Right if may_leave && self.choice == right_end => {
                self.cross(End::First, position)
            }
            // A long row's far end is one step away.
            Action::Left
                if self.stage(position) == PickStage::Target
                    && self.choice == 0
                    && left_end == 0 =>
            {
                self.go_to(last)
            }
            Action::Left => self.go_to(to_left),
            Action::Right => self.go_to(to_right),
            Action::Earlier => self.go_to(earlier),
            Action::Later => self.go_to(later),
            Action::FarLeft => self.go_to(left_end),
            Action::FarRight => self.go_to(right_end),
            _ => {}
        }
    }

    /// Handles stand side by side. With no other row to go to, up is to the right, as on stairs.
    fn go_among_handles(&mut self, action: Action, position: &Position) {
        let has_other_rows = self.has_other_rows(position);
        let is_one_picture = self.is_in_a_picture(position);
        let end = match action {
            Action::Up if has_other_rows => return self.change_row(End::Last, position),
            Action::Down if has_other_rows => return self.change_row(End::First, position),
            Action::Left if is_one_picture => return self.change_row(End::Last, position),
            Action::Right if is_one_picture => return self.change_row(End::First, position),
            Action::Left | Action::Down | Action::Earlier | Action::FarRight => End::Last,
            Action::Right | Action::Up | Action::Later | Action::FarLeft => End::First,
            _ => return,
        };
        let open = end.order(open_tracks(&self.tracks(position)));
        let track = match action {
            Action::FarLeft | Action::FarRight => Some(open[0]),
            _ => after(&open, self.track),
        };
        match track {
            Some(track) => (self.track, self.input) = (track, Input::Arrows),
            None => self.cross(end, position),
        }
    }

    fn go_to(&mut self, choice: usize) {
        self.choice = choice;
        self.input = Input::Arrows;
        self.held.clear();
        self.stray = None;
    }

    fn row_of(&self, pile: usize) -> usize {
        self.rows.get(pile).copied().unwrap_or(pile)
    }

    /// Goes to the near `end` of the next pile in the same row, if there is one.
    fn cross(&mut self, end: End, position: &Position) {
        let next = after(&end.order(live_piles(position)), self.pile);
        let Some(pile) = next.filter(|&pile| self.row_of(pile) == self.row_of(self.pile)) else {
            return self.go_to(self.choice);
        };
        *self = self.on_end(pile, end, position);
        if end == End::Last && self.stage(position) == PickStage::Move {
            self.choice = self.track(position).len() - 1;
        }
    }

    /// The first pile with a move in each other row, going round the board from this one.
    fn first_piles_of_other_rows(&self, end: End, position: &Position) -> Vec<usize> {
        let mut firsts = live_piles(position);
        firsts.dedup_by_key(|pile| self.row_of(*pile));
        let mut firsts = end.order(firsts);
        let is_this_row = |pile: &usize| self.row_of(*pile) == self.row_of(self.pile);
        if let Some(index) = firsts.iter().position(is_this_row) {
            firsts.rotate_left(index);
            firsts.remove(0);
        }
        firsts
    }

    fn has_other_rows(&self, position: &Position) -> bool {
        let is_elsewhere = |&pile: &usize| self.row_of(pile) != self.row_of(self.pile);
        live_piles(position).iter().any(is_elsewhere)
    }

    fn change_row(&mut self, end: End, position: &Position) {
        if let Some(&pile) = self.first_piles_of_other_rows(end, position).first() {
            let has_handles = !self.on(pile).handles(position).is_empty();
            *self = self.on_end(pile, if has_handles { End::First } else { end }, position);
        }
    }

    /// Moves to the next open track, or from the pile's last track to the next row. Both wrap round.
    fn change_track(&mut self, end: End, position: &Position) {
        let open = end.order(open_tracks(&self.tracks(position)));
        let is_leaving = self.steps.is_empty() && self.has_other_rows(position);
        match after(&open, self.track) {
            Some(track) => self.track = track,
            None if is_leaving => self.change_row(end, position),
            None => self.track = open[0],
        }
        self.go_to(0);
    }

    /// Adds a digit to the typed number. After a number that was refused, and which no more digits
    /// could mend, the digit starts a new one.
    fn type_digit(&mut self, digit: u64, position: &Position) {
        let Input::Typed(so_far) = self.input else {
            return self.type_number(digit, position);
        };
        let longer = so_far.saturating_mul(10).saturating_add(digit);
        let is_hopeless = self.stage(position) != PickStage::Handle
            && self.complaint(position).is_some()
            && self.track(position).iter().all(|it| it.number < longer);
        self.type_number(if is_hopeless { digit } else { longer }, position);
    }

    /// Goes to the handle with this number, or the smallest and nearest such choice, if there is one.
    fn type_number(&mut self, number: u64, position: &Position) {
        if self.types_a_row(position) {
            let mut rows = live_piles(position).into_iter();
            if let Some(pile) = rows.find(|&pile| pile as u64 + 1 == number) {
                *self = self.on_end(pile, End::First, position);
                return;
            }
        } else if self.stage(position) == PickStage::Handle {
            if let Some(found) = self.on_handle(|it| it.number == Some(number), position) {
                *self = found;
            }
        } else {
            let track = self.track(position);
            let fitting = (0..track.len()).filter(|&index| track[index].number == number);
            let fit = |&index: &usize| (track[index].parts.len(), index.abs_diff(self.choice));
            if let Some(nearest) = fitting.min_by_key(fit) {
                self.choice = nearest;
            }
        }
        (self.input, self.stray) = (Input::Typed(number), None);
    }

    /// A cursor on the handle that is wanted, if it is on this pile's board and has a move.
    fn on_handle(&self, is_wanted: impl Fn(&Handle) -> bool, position: &Position) -> Option<Self> {
        let mut piles = sharing_the_board(self.pile, position).into_iter();
        piles.find_map(|pile| {
            let picker = self.on(pile);
            let track = picker.handles(position).iter().position(&is_wanted)?;
            let picker = Self { track, ..picker };
            (!picker.track(position).is_empty()).then_some(picker)
        })
    }

    /// Takes back a digit, or with none typed, a step.
    fn erase(&mut self, position: &Position) {
        match self.input.number() {
            Some(number @ 10..) => self.type_number(number / 10, position),
            Some(_) => self.input = Input::Arrows,
            None => self.take_back(position),
        }
    }

    /// Takes back the last step, and leaves the cursor on it, or else puts the handle down.
    fn take_back(&mut self, position: &Position) {
        let Some(step) = self.steps.pop() else {
            self.handle = HandleState::NotPicked;
            return self.go_to(0);
        };
        let open = open_tracks(&self.tracks(position));
        self.track = *open
            .iter()
            .find(|&&it| it == step.track)
            .unwrap_or(&open[0]);
        self.go_to(self.place_of(Some(&step), position));
    }

    /// Takes a step, and leaves the cursor on the choice to stop there.
    fn take_step(&mut self, choice: Choice, position: &Position) {
        let track = self.track;
        self.steps.push(Step { choice, track });
        self.go_to(self.place_of(self.steps.last(), position));
    }

    /// The index in the track of the choice that a step made, or else of the first.
    fn place_of(&self, step: Option<&Step>, position: &Position) -> usize {
        let is_the_step = |choice: &Choice| step.is_some_and(|it| it.choice == *choice);
        self.track(position)
            .iter()
            .position(is_the_step)
            .unwrap_or(0)
    }

    fn choices_made(&self) -> Vec<Choice> {
        self.steps.iter().map(|step| step.choice.clone()).collect()
    }

    fn is_the_last_step(&self, choice: &Choice) -> bool {
        self.steps.last().is_some_and(|last| last.choice == *choice)
    }

    /// The choice under the cursor, with the move that is previewed.
    fn chosen(&self, position: &Position) -> Option<Choice> {
        let leaves = self.leaves(position).ok()?;
        let chosen = self.track(position).into_iter().nth(self.choice)?;
        Some(Choice { leaves, ..chosen })
    }

    fn can_go_on(&self, position: &Position) -> bool {
        let chosen = self.chosen(position);
        chosen.is_some_and(|chosen| self.can_go_on_from(&chosen, position))
    }

    fn can_go_on_from(&self, choice: &Choice, position: &Position) -> bool {
        let pile = self.pile_in(position);
        let steps = [self.choices_made(), vec![choice.clone()]].concat();
        let further = pile.rule().ruleset().further_tracks(pile.state(), &steps);
        !self.is_the_last_step(choice) && !open_tracks(&further).is_empty()
    }

    fn confirm(&mut self, position: &Position) -> Option<Move> {
        if self.complaint(position).is_some() {
            self.input = Input::Refused(self.input.number()?);
            return None;
        }
        if self.stage(position) == PickStage::Handle {
            self.handle = HandleState::Picked;
            self.go_to(0);
            return None;
        }
        let chosen = self.chosen(position)?;
        if self.can_go_on_from(&chosen, position) {
            self.take_step(chosen, position);
            return None;
        }
        let made = Move::new(self.pile, chosen.leaves);
        // A vote or a try leaves the position as it is, so the cursor stays on what was chosen.
        self.select(&made, position);
        Some(made)
    }

    /// Puts the cursor on a legal move, so that Enter makes it.
    pub fn select(&mut self, legal: &Move, position: &Position) {
        let rule = position.piles()[legal.pile].rule();
        *self = self.on(legal.pile);
        self.handle = HandleState::Picked;
        let is_exact = |choice: &Choice| choice.leaves == legal.to;
        let is_alike = |choice: &Choice| rule.listed_form(&choice.leaves) == legal.to;
        let found = (0..).zip(self.tracks(position)).find_map(|(index, track)| {
            let exact = track.iter().position(is_exact);
            Some((index, exact.or_else(|| track.iter().rposition(is_alike))?))
        });
        (self.track, self.choice) = found.unwrap_or_default();
        if found.is_none() || self.can_go_on(position) {
            let whole_move = Choice {
                leaves: legal.to.clone(),
                number: u64::MAX,
                parts: Vec::new(),
            };
            self.take_step(whole_move, position);
        }
    }

    fn steer(&mut self, spot: Spot, position: &Position) {
        if self.stage(position) == PickStage::Handle {
            *self = self.on_end(spot.pile, End::First, position);
            return;
        }
        self.held.clear();
        self.stray = match spot.part {
            Part::Square(square) => Some(square),
            _ => None,
        };
        self.hover(spot, position);
        self.input = Input::Arrows;
    }

    /// Previews the move under the mouse, unless there is none or a move in another pile is half
    /// made.
    fn hover(&mut self, spot: Spot, position: &Position) {
        if let Some(on_handle) = self.handle_at(spot, position) {
            if self.handle != HandleState::Picked {
                *self = on_handle;
            }
            return;
        }
        let Some(next) = self.pointed_at(spot, position) else {
            return;
        };
        let is_astray = !self.steps.is_empty() && next.pile != self.pile;
        if next.input == Input::Pointed(None) && !is_astray {
            *self = next;
        }
    }

    /// Makes a move that the mouse was already previewing. One that could grow, as a pin can be
    /// joined by its neighbour, waits for a second click. A click on a handle picks it.
    fn click(&mut self, spot: Spot, position: &Position) -> Option<Move> {
        if let Some(on_handle) = self.handle_at(spot, position) {
            *self = on_handle;
            self.handle = HandleState::Picked;
            return None;
        }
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

    /// Adds the part to those that are held, or lets go of it if it is one of several. If they then
    /// make no move, an earlier part gives way, or else they all do.
    fn touch(&mut self, spot: Spot, position: &Position) {
        if let Some(on_handle) = self.handle_at(spot, position) {
            *self = on_handle;
            self.handle = HandleState::Picked;
            return;
        }
        let mut held = self.held.clone();
        held.retain(|&part| spot.pile == self.pile && part != spot.part);
        let mut tries = Vec::new();
        if spot.pile == self.pile && self.held.contains(&spot.part) {
            tries.push(held);
        } else {
            for dropped in (0..=held.len()).rev() {
                let kept = held
                    .iter()
                    .enumerate()
                    .filter(|&(index, _)| index != dropped);
                tries.push(kept.map(|(_, &part)| part).chain([spot.part]).collect());
            }
        }
        tries.push(vec![spot.part]);
        let bare = Self {
            steps: Vec::new(),
            held: Vec::new(),
            ..self.clone()
        };
        let made = tries
            .into_iter()
            .find_map(|parts| bare.holding(spot.pile, parts, position));
        // A part that makes no move is still pointed at, so that the player is told why.
        if let Some(next) = made.or_else(|| bare.pointed_at(spot, position)) {
            *self = next;
        }
    }

    /// A cursor on the move that is made of `parts`, with nothing more to pick before Enter makes it.
    fn holding(&self, pile: usize, parts: Vec<Part>, position: &Position) -> Option<Self> {
        let mut next = self.clone();
        // A move of several coins begins at the one that is furthest right.
        for &part in parts.iter().sorted().rev() {
            let earlier = next.held.clone();
            next = next.pointed_at(Spot { pile, part }, position)?;
            let chosen = next.track(position).into_iter().nth(next.choice)?;
            if next.input != Input::Pointed(None) || !has_all(&chosen, &earlier) {
                return None;
            }
            next.held.push(part);
            if next.can_go_on_from(&chosen, position) {
                next.take_step(chosen, position);
            }
        }
        (!parts.is_empty()).then_some(Self {
            held: parts,
            ..next
        })
    }

    /// A cursor on the handle at `spot`, unless a handle has been picked which can move there.
    fn handle_at(&self, spot: Spot, position: &Position) -> Option<Self> {
        let can_go_there = || self.on_part(self.pile, spot.part, position).is_some();
        if self.handle == HandleState::Picked && spot.pile == self.pile && can_go_there() {
            return None;
        }
        let pointed = self.on(spot.pile);
        pointed.on_handle(|handle| handle.part == Some(spot.part), position)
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
            self.on(pile)
        };
        if next.handle == HandleState::NotPicked {
            next.handle = HandleState::Implied;
        }
        next.stray = None;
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
            // The rule forbids that amount or that number, and the player is told so as if it had been typed.
            (None, Part::Chip { stack, amount }) if open_tracks(&tracks).contains(&stack) => {
                next.track = stack;
                next.choice = 0;
                next.input = Input::Pointed(Some(amount));
            }
            (None, Part::Label(number))
                if next.handles(position).is_empty()
                    && next.takes_digits(position)
                    && !next.track(position).is_empty() =>
            {
                next.input = Input::Pointed(Some(number));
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

/// The end of a list at which the cursor comes in: the first going down or right, else the last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    First,
    Last,
}

impl End {
    fn order(self, mut indices: Vec<usize>) -> Vec<usize> {
        if self == Self::Last {
            indices.reverse();
        }
        indices
    }
}

/// The index that follows `current`.
fn after(indices: &[usize], current: usize) -> Option<usize> {
    let mut rest = indices.iter().skip_while(|&&index| index != current);
    rest.nth(1).copied()
}

/// The indices of the piles that have a move.
fn live_piles(position: &Position) -> Vec<usize> {
    let piles = position.piles();
    (0..piles.len())
        .filter(|&index| piles[index].has_move())
        .collect()
}

/// The pointed pile, then any other tokens on its graph. The first that can reach the spot is the
/// one to move.
fn sharing_the_board(pointed: usize, position: &Position) -> Vec<usize> {
    let piles = position.piles();
    let rule = piles[pointed].rule();
    let mut sharing = vec![pointed];
    if let Shape::Vertex(_) = rule.shape() {
        sharing.extend(
            (0..piles.len()).filter(|&other| other != pointed && piles[other].rule() == rule),
        );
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
