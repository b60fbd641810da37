//! The sentences under a board: how to read it, what has just happened, and who can win.

use ratatui::text::{Line, Span};

use super::scene::Scene;
use super::sides::{Sides, Stake};
use crate::ai::Solved;
use crate::ai::explain::{self, Reason};
use crate::game::{Convention, Game, Move, Position, Shape};
use crate::play::Reveal;
use crate::text::{capital, join, shorten_list, width};
use crate::ui::picker::Picker;
use crate::ui::theme;

const HOLLOW: &str = "Take any number of chips from one pile. Your choice is shown hollow.";
const QUEEN: &str = "The queen goes left, down or diagonally, and each step takes chips.";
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

/// For the help of a game.
pub fn rules_and_legend(position: &Position) -> String {
    let legend = if position.sizes_are_values() {
        LEGEND
    } else {
        ""
    };
    format!("{} {legend}", position.rules_text())
}

/// "W: the player to move wins.", and why.
pub fn verdict_line(solved: &Solved) -> Line<'static> {
    let outcome = solved.outcome();
    let verdict = format!("{outcome}: {}.", explain::verdict(outcome));
    let why = format!(" {}", explain::why(solved));
    vec![Span::styled(verdict, theme::outcome(outcome)), why.into()].into()
}

impl Scene<'_> {
    /// How to move, until somebody has.
    pub(super) fn introduction(&self) -> Option<Line<'static>> {
        let position = self.game.position();
        if !self.game.marks().is_empty() || position.is_over() {
            return None;
        }
        let words = match position.only_rule() {
            None => ANY_GAME.into(),
            Some(_) if position.sizes_are_values() && self.cursor.is_some() => HOLLOW.into(),
            Some(rule) if self.has_one_pile() && matches!(rule.shape(), Shape::Pair) => {
                QUEEN.into()
            }
            Some(rule) => rule.profile().summary.clone(),
        };
        Some(Line::styled(words, theme::MUTED))
    }

    /// How to read the board at this reveal stage.
    pub(super) fn key(&self) -> Option<Line<'static>> {
        let position = self.game.position();
        let is_nim = position.sizes_are_values();
        let words: String = match (self.working(), position.convention()) {
            _ if position.is_over() => return None,
            _ if let Some(disguise) = position.disguise()
                && self.reveal >= Reveal::Groups =>
            {
                disguise.into()
            }
            (None, _) if is_nim && self.reveal == Reveal::Groups => IN_GROUPS.into(),
            (None | Some(Reason::Ended), _) => return None,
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
        Some(Line::styled(words, theme::MUTED))
    }

    /// The move that is being acted out, or at rest, the last one unless the viewer made it.
    fn last_move(&self) -> Option<Span<'static>> {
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
        Some(Span::styled(
            format!("{who} chose to {words}. "),
            theme::PLAIN,
        ))
    }

    /// The last move and the verdict on one line, then what to fall back on where that is too long.
    pub(super) fn news(&self) -> Vec<Line<'static>> {
        let last_move = self.last_move();
        let verdict = self.verdict().unwrap_or_default();
        let mut both = Line::from_iter(last_move.clone());
        both.extend(verdict.spans.clone());

        let mut choices = vec![both];
        if let (Some(words), Some(sides)) = (last_move, self.sides) {
            choices.push(words.into());
            if self.progress.is_none() {
                let game = self.game.game();
                choices.push(brief(game, game.turns().len() - 1, &sides).into());
            }
        }
        choices.extend(verdict.spans.into_iter().take(1).map(Line::from));
        choices
    }

    /// Who can win from here, if that may be told.
    fn verdict(&self) -> Option<Line<'static>> {
        if !self.shows_answer() || self.progress.is_some() || self.game.position().is_over() {
            return None;
        }
        let Some(sides) = self.sides else {
            return Some(verdict_line(self.solved()));
        };
        let favourite = self.game.favourite();
        let words = format!("{} can win from here.", sides.person(favourite).opening());
        Some(Span::styled(words, Stake::of(sides.viewer, favourite).style()).into())
    }

    /// The move under the cursor as a question, and what would follow if that may be told.
    pub fn question(&self, lead: &str, picker: &Picker) -> Line<'static> {
        let position = self.game.position();
        let mut line = Line::from(Span::styled(format!("{lead} "), theme::ACCENT));
        let Ok(made) = picker.choice(position) else {
            line.extend(picker.complaint(position).map(Span::from));
            return line;
        };
        // A crowded board has no room for captions, so these are said here too.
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
        line.push_span(format!("{}{rule}? ", capital(&position.words(&made))));
        if let Some(sides) = self.sides
            && self.shows_answer()
        {
            line.push_span(self.clone().picking(picker).consequence(&made, &sides));
        }
        if picker.can_add(position) {
            line.push_span(Span::styled(ADD_OR_STOP, theme::MUTED));
        }
        line
    }

    fn consequence(&self, made: &Move, sides: &Sides) -> Span<'static> {
        let favourite = self.favourite_after(made);
        let who = sides.person(favourite).name();
        let still = if favourite == self.game.favourite() {
            "still "
        } else {
            ""
        };
        let style = match self.stake_in(made) {
            Stake::None => theme::MUTED,
            stake => stake.style(),
        };
        Span::styled(format!("Then {who} can {still}win."), style)
    }

    /// As many of the latest moves as fit in one line.
    pub(super) fn trail(&self, columns: u16) -> Option<Line<'static>> {
        let sides = self.sides.filter(|_| !self.game.marks().is_empty())?;
        let game = self.game.game();
        let mut trail = String::new();
        for index in (0..game.turns().len()).rev() {
            let entry = format!("{}. {}", index + 1, brief(game, index, &sides));
            if width(&entry) + width(&trail) > columns.into() {
                break;
            }
            trail = format!("{TRAIL_GAP}{entry}{trail}");
        }
        Some(Line::styled(trail.trim_start().to_owned(), theme::MUTED))
    }
}

/// "Computer, pile 2: 4→3", for the move at `index`.
fn brief(game: &Game, index: usize, sides: &Sides) -> String {
    let turn = &game.turns()[index];
    let shape = game.start().piles()[turn.place.origin].rule().shape();
    let change = shorten_list(
        &shape.name_change(&turn.from, &turn.made.to),
        LONGEST_CHANGE,
    );
    let who = sides.mover(index).label();
    format!("{who}, pile {}: {change}", turn.made.pile + 1)
}
