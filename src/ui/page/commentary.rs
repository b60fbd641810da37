//! The sentences under a board: how to read it, what has just happened, and who can win.

use super::scene::{Person, Scene, Sides, Stake};
use super::text::Toned;
use super::{Text, Tone};
use crate::ai::explain::{self, Reason};
use crate::ai::{Solved, Survey};
use crate::game::{Convention, Game, Move, Position, Shape};
use crate::nimber::{Pattern, Period};
use crate::play::Reveal;
use crate::text::{capital, join, shorten_list, width};
use crate::ui::input::Picker;

const HOW_TO_TAKE_CHIPS: &str =
    "Take any number of chips from one pile. Your choice is shown hollow.";
const HOW_THE_QUEEN_MOVES: &str =
    "The queen goes left, down or diagonally, and each step takes chips.";
const ANY_GAME: &str = "On your turn, move in any one of these games.";

const ADD_OR_STOP: &str = " Enter ends it, ← goes on.";

const IN_GROUPS: &str =
    "Each pile is split into groups of 1, 2, 4 and so on. Equal groups pair off.";
const IN_DIGITS: &str =
    "A 1 stands for a group that the pile has. Does every group have a partner?";
const PAIR_THEM: &str =
    "Equal groups pair off, and XOR has a 1 for each extra. Pair them all to win.";
const PAIR_THEM_IN_MISERE: &str =
    "Leave every group paired, until only one pile has more than a single chip.";
const LEAVE_SINGLES: &str =
    "Only one pile is above 1. Stop pairing: leave an odd number of single chips.";
const AS_VALUES: &str = "Each part plays like a Nim pile. That pile's size is the part's value.";
const AS_VALUES_IN_MISERE: &str = "Each part has a value, which is written in binary.";
const CANCEL_THEM: &str =
    "Each part plays like the Nim pile of its value. Make the values' XOR 0 to win.";
const COUNT_ONES: &str =
    "No value is above 1, so the rule flips: leave an odd number of 1s to win.";
const COUNT_SINGLES: &str =
    "Only single chips are left. Whoever leaves an odd number of them wins.";
const TRAPS: &str = "A ★ is a trap: whoever must move from that many chips will lose to best play.";
const SEARCHED: &str = "XOR does not decide this game. Only a search of every move does.";

const LEGEND: &str = "Hollow chips are your choice, and a cross marks the last move. Taken chips go to the tray. \
    Beside each pile, a 1 means that it has that column's group. The XOR row has a 1 wherever a group is extra, and \
    \"after\" is that row after your move.";

const LONGEST_CHANGE: usize = 20;
const TRAIL_GAP: &str = "   ";

/// The text of a game's help.
pub fn rules_and_legend(position: &Position) -> String {
    let legend = if position.sizes_are_values() {
        LEGEND
    } else {
        ""
    };
    format!("{} {legend}", position.rules_text())
}

/// "W: the player to move wins.", and why.
pub fn verdict_line(solved: &Solved) -> Text {
    let outcome = solved.outcome();
    let verdict = format!("{outcome}: {}.", explain::verdict(outcome));
    let why = format!(" {}", explain::why(solved));
    verdict.toned(Tone::of_outcome(outcome)) + why
}

impl Scene<'_> {
    /// Says how to move, until the first move is made.
    pub fn introduction(&self) -> Text {
        let position = self.game.position();
        if !self.game.marks().is_empty() || position.is_over() {
            return Text::default();
        }
        let words = match position.only_rule() {
            None => ANY_GAME.into(),
            Some(_) if position.sizes_are_values() && self.cursor.is_some() => {
                HOW_TO_TAKE_CHIPS.into()
            }
            Some(rule) if self.has_one_pile() && matches!(rule.shape(), Shape::Pair) => {
                HOW_THE_QUEEN_MOVES.into()
            }
            Some(rule) => rule.profile().summary.clone(),
        };
        words.muted()
    }

    /// How to read the board at this reveal stage.
    pub fn key(&self) -> Text {
        let position = self.game.position();
        let is_nim = position.sizes_are_values();
        let words: String = match (self.working(), position.convention()) {
            _ if position.is_over() => return Text::default(),
            _ if let Some(disguise) = position.disguise()
                && self.reveal >= Reveal::Groups =>
            {
                disguise.into()
            }
            (None, _) if is_nim && self.reveal == Reveal::Groups => IN_GROUPS.into(),
            (None | Some(Reason::Ended), _) => return Text::default(),
            (Some(Reason::Backward), _) => TRAPS.into(),
            (Some(Reason::Alone(index)), _) => {
                explain::lone_explanation(self.solved(), index).prompt
            }
            (Some(Reason::Flipped { .. }), _) if is_nim => COUNT_SINGLES.into(),
            (Some(Reason::Flipped { .. }), _) => COUNT_ONES.into(),
            (Some(Reason::Searched), _) => SEARCHED.into(),
            (Some(Reason::Exceptions { list, .. }), _) if !self.shows_answer() => {
                format!("XOR alone does not decide misère {}.", list.game)
            }
            (Some(Reason::NimSum(_)), convention) if !self.shows_answer() => match convention {
                _ if is_nim => IN_DIGITS.into(),
                Convention::Normal => AS_VALUES.into(),
                Convention::Misere => AS_VALUES_IN_MISERE.into(),
            },
            (Some(Reason::NimSum(_)), Convention::Normal) => {
                if is_nim { PAIR_THEM } else { CANCEL_THEM }.into()
            }
            (Some(Reason::NimSum(_)), Convention::Misere) if is_nim => match self.extra_groups() {
                Some(_) => PAIR_THEM_IN_MISERE.into(),
                None => LEAVE_SINGLES.into(),
            },
            (Some(Reason::NimSum(_) | Reason::Exceptions { .. }), _) => explain::why(self.solved()),
        };
        words.muted()
    }

    /// The move that is being acted out, or at rest, the last one unless the viewer made it.
    pub fn last_move(&self) -> Option<String> {
        let sides = self.sides?;
        let game = self.game.game();
        let (index, words) = match (self.progress, &self.focus) {
            (Some(_), Some(made)) => (game.turns().len(), game.position().words(made)),
            _ => {
                let index = game.turns().len().checked_sub(1)?;
                let is_own = sides.viewer == Some(game.to_move().other())
                    && !sides.stand_in_moves.contains(&index);
                (
                    index,
                    game.last_move_words()
                        .filter(|_| self.marks_last_move() && !is_own)?,
                )
            }
        };
        let who = sides.mover(index).opening();
        Some(format!("{who} chose to {words}. "))
    }

    /// The class's own latest move, which a student may not have voted for. A board acts it out.
    pub fn voted_move(&self) -> Option<String> {
        let sides = self.sides?;
        let mut game = self.game.game().clone();
        if game.to_move() == sides.viewer? {
            game.undo();
        }
        let index = game.turns().len().checked_sub(1)?;
        let words = game
            .last_move_words()
            .filter(|_| sides.mover(index) == Person::Class)?;
        Some(format!("The class chose to {words}."))
    }

    /// The last move and the verdict, and then shorter wordings to fall back on.
    pub fn news(&self) -> Vec<Text> {
        let (last_move, verdict) = (self.last_move(), self.verdict());
        let mut wordings = vec![Text::from(last_move.clone()) + verdict.clone()];
        if let (Some(words), Some(sides)) = (last_move, self.sides) {
            wordings.push(words.into());
            if self.progress.is_none() {
                let game = self.game.game();
                wordings.push(brief_move(game, game.turns().len() - 1, &sides).into());
            }
        }
        wordings.extend(verdict.runs().next().map(|(words, tone)| words.toned(tone)));
        wordings
    }

    /// Who can win from here, if that may be told.
    fn verdict(&self) -> Text {
        if !self.shows_answer() || self.progress.is_some() || self.game.position().is_over() {
            return Text::default();
        }
        let Some(sides) = self.sides else {
            return verdict_line(self.solved());
        };
        let favourite = self.game.favourite();
        let words = format!("{} can win from here.", sides.person(favourite).opening());
        words.toned(Stake::of(sides.viewer, favourite).tone())
    }

    /// The move under the cursor as a question, and what would follow if that may be told.
    pub fn question(&self, lead: &str, picker: &Picker) -> Text {
        format!("{lead} ").accent() + self.preview(picker).only_for_cells()
    }

    fn preview(&self, picker: &Picker) -> Text {
        let position = self.game.position();
        let Ok(made) = picker.choice(position) else {
            return picker.complaint(position).into();
        };
        // A crowded board has no room for captions, so the rule's title and remark are said here
        // too.
        let pile = &position.piles()[made.pile];
        let title = position
            .only_rule()
            .is_none()
            .then(|| pile.rule().title().to_owned());
        let remark = pile.rule().ruleset().remark(pile.state());
        let rule = match join(title.into_iter().chain(remark), ": ").as_str() {
            "" => String::new(),
            aside => format!(" ({aside})"),
        };
        let mut line = format!("{}{rule}? ", capital(&position.words(&made))).plain();
        if let Some(sides) = self.sides
            && self.shows_answer()
        {
            line += self.clone().picking(picker).consequence(&made, &sides);
        }
        if picker.can_add(position) {
            line += ADD_OR_STOP.muted();
        }
        line
    }

    fn consequence(&self, made: &Move, sides: &Sides) -> Text {
        let favourite = self.favourite_after(made);
        let who = sides.person(favourite).name();
        let still = if favourite == self.game.favourite() {
            "still "
        } else {
            ""
        };
        let tone = match self.stake_in(made) {
            Stake::None => Tone::Muted,
            stake => stake.tone(),
        };
        format!("Then {who} can {still}win.").toned(tone)
    }

    /// As many of the latest moves as fit in one line.
    pub fn trail(&self, columns: u16) -> Option<Text> {
        let sides = self.sides.filter(|_| !self.game.marks().is_empty())?;
        let game = self.game.game();
        let mut trail = String::new();
        for index in (0..game.turns().len()).rev() {
            let entry = format!("{}. {}", index + 1, brief_move(game, index, &sides));
            if width(&entry) + width(&trail) > columns.into() {
                break;
            }
            trail = format!("{TRAIL_GAP}{entry}{trail}");
        }
        Some(trail.trim_start().muted())
    }
}

/// "Computer, pile 2: 4→3", for the move at `index`.
fn brief_move(game: &Game, index: usize, sides: &Sides) -> String {
    let turn = &game.turns()[index];
    let shape = game.start().piles()[turn.place.origin].rule().shape();
    let change = shorten_list(
        &shape.name_change(&turn.from, &turn.made.to),
        LONGEST_CHANGE,
    );
    let who = sides.mover(index).label();
    format!("{who}, pile {}: {change}", turn.made.pile + 1)
}

/// What is known of how the values repeat, with no full stop.
pub fn note_on_period(survey: Option<&Survey>) -> String {
    match (
        survey.and_then(Survey::period),
        survey.and_then(Survey::pattern),
    ) {
        (Some(Period { start, length }), _) => {
            format!("Period {length}, proved from pile {start}")
        }
        (None, Some(Pattern { period, last_pile })) => {
            let Period { start, length } = period;
            format!("Not proved: period {length}, seen from pile {start} to {last_pile}")
        }
        (None, None) => "No period is proved".into(),
    }
}
