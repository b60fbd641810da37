//! The sentences under a board: how to read it, what has just happened, and who can win.

use super::scene::{Person, Scene, Sides, Stake};
use super::text::Toned;
use super::{Text, Tone};
use crate::ai::explain::{self, Reason};
use crate::ai::{Outcome, Solved, Survey};
use crate::game::figure::PilePicture;
use crate::game::{Convention, Game, Move, Position};
use crate::nimber::{Pattern, Period};
use crate::play::Reveal;
use crate::text::{capital, sentence, shorten_list, width};
use crate::ui::input::Picker;

const ANY_GAME: &str = "On your turn, move in just one of these games.";

const IN_GROUPS: &str =
    "The piles are split into groups of 1, 2, 4... Does each group have a partner?";
const IN_DIGITS: &str = "A 1 means that the pile has a group of that size. Look for odd columns.";
const PAIR_THEM: &str =
    "To win, leave an even number of groups in every column. The XOR is then 0.";
const PAIR_THEM_IN_MISERE: &str =
    "Keep every column even, until only one pile has more than one chip.";
const LEAVE_SINGLES: &str =
    "Only one pile has more than one chip. Now leave an odd number of single chips.";
const AS_VALUES: &str = "Each part of this game acts like a Nim pile of the size shown, its value.";
const AS_VALUES_IN_MISERE: &str = "Each part of this game has a value, which is written in binary.";
const CANCEL_THEM: &str =
    "Each part plays like a Nim pile. To win, make the XOR of their values 0.";
const COUNT_ONES: &str = "Every value is now 0 or 1. To win, leave an odd number of 1s.";
const COUNT_SINGLES: &str =
    "Only single chips are left. Whoever leaves an odd number of them wins.";
const TRAPS: &str = "Each ◆ is a trap: whoever must move with that many chips left will lose.";
const SEARCHED: &str = "The computer has no shortcut for this game, so it searches every move.";
const SEARCHED_TRAPS: &str =
    "Each ◆ leaves a trap. The computer found them by searching every move.";

const LEGEND: &str = "You are about to take the hollow chips. A cross marks the last move. The panel \
    has each pile in binary. Its XOR row has a 1 under each column with an odd number of 1s, and \
    \"after\" is that row after your move.";

/// The example is the middle one of this many moves, since the first moves are the least telling.
const MOVES_FOR_AN_EXAMPLE: usize = 40;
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
    /// The rule, and then shorter wordings to fall back on. Nim's is so short that it is told only
    /// until the first move. A sum tells the rule of the game under the cursor.
    pub fn rule(&self) -> Vec<Text> {
        let position = self.game.position();
        let is_at_the_start = self.game.marks().is_empty();
        let wordings = match (position.only_rule(), self.attention()) {
            _ if position.is_over() => Vec::new(),
            (Some(rule), _) if is_at_the_start => {
                vec![position.rules_text(), rule.profile().summary.clone()]
            }
            (Some(_), _) if position.sizes_are_values() => Vec::new(),
            (Some(rule), _) => vec![rule.profile().summary.clone()],
            (None, None) => vec![ANY_GAME.into()],
            (None, Some(pile)) => {
                let summary = &position.piles()[pile].rule().profile().summary;
                let this_one = format!("In this one: {summary}");
                vec![format!("{ANY_GAME}\n{this_one}"), this_one]
            }
        };
        wordings.into_iter().map(Text::from).collect()
    }

    /// A move that shows the rule at work, until the first is made. It takes no account of who wins.
    pub fn example(&self) -> Text {
        let position = self.game.position();
        if !self.game.marks().is_empty() || position.sizes_are_values() {
            return Text::default();
        }
        let pile = self.attention().unwrap_or(0);
        let options = position.piles()[pile].options();
        let moves = Vec::from_iter(
            options
                .take(MOVES_FOR_AN_EXAMPLE)
                .map(|to| Move::new(pile, to)),
        );
        let example = moves.get(moves.len() / 2).map(|made| position.words(made));
        Text::from(example.map(|words| format!("For example, you could {words}.").muted()))
    }

    /// How to read the board at this reveal stage.
    pub fn key(&self) -> Text {
        let position = self.game.position();
        let is_nim = position.sizes_are_values();
        let words: String = match (self.working(), position.convention()) {
            _ if position.is_over() || self.reveal == Reveal::Panel => return Text::default(),
            _ if let Some(disguise) = position.disguise()
                && self.reveal.shows_groups() =>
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
            (Some(Reason::Searched), _)
                if self.marks_searched_traps()
                    && matches!(self.picture(), Some((_, PilePicture::Grid(_)))) =>
            {
                SEARCHED_TRAPS.into()
            }
            (Some(Reason::Searched), _) => SEARCHED.into(),
            (Some(Reason::Exceptions { list, .. }), _) if !self.shows_answer() => {
                format!(
                    "When the last move loses, XOR alone does not decide {}.",
                    list.game
                )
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

    /// The pattern of a lone pile's lost positions, if that may be told.
    pub fn lost_piles(&self) -> Text {
        let (Some(Reason::Alone(index)), true) = (self.working(), self.shows_answer()) else {
            return Text::default();
        };
        let words = explain::lone_explanation(self.solved(), index).lost_piles;
        let both = |names: String, pattern: &str| {
            Text::lines([format!("◆ {names}").toned(Tone::Trap), pattern.muted()])
        };
        words.map(|it| both(it.names, it.pattern)).into()
    }

    /// The move that is being acted out, or at rest, the last one unless the viewer made it.
    pub fn last_move(&self) -> Option<String> {
        let sides = self.sides?;
        let game = self.game.game();
        let (index, words) = match (self.progress, &self.focus) {
            (Some(_), Some(made)) => (game.turns().len(), game.position().move_words(made)),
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
        Some(format!("{who} {}. ", words.past()))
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
        Some(format!("The class {}.", words.past()))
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
            let outcome = self.solved().outcome();
            let verdict = match outcome {
                Outcome::Win => "The player whose turn it is can win.",
                Outcome::Loss => "The player whose turn it is will lose.",
            };
            return verdict.toned(Tone::of_outcome(outcome)) + " " + explain::why(self.solved());
        };
        let favourite = self.game.favourite();
        let words = format!("{} can win from here.", sides.person(favourite).opening());
        words.toned(Stake::of(sides.viewer, favourite).tone())
    }

    /// The move under the cursor as a question, and what would follow if that may be told.
    pub fn question(&self, lead: &str, picker: &Picker) -> Text {
        format!("{lead} ").accent() + self.preview(picker).only_on_screen()
    }

    fn preview(&self, picker: &Picker) -> Text {
        let position = self.game.position();
        if let Some(complaint) = picker.complaint(position) {
            return complaint.warning();
        }
        let advice = Text::from(picker.advice(position))
            .by_touch(picker.advice_by_touch(position))
            .or_toned(Tone::Muted);
        let Ok(made) = picker.choice(position) else {
            let handle = picker.handle(position);
            return Text::from(handle.map(|it| format!("{}? ", capital(&it.words)))) + advice;
        };
        let mut line = format!("{}? ", capital(&position.words(&made))).plain();
        if let Some(sides) = self.sides
            && self.shows_answer()
        {
            line += self.clone().picking(picker).consequence(&made, &sides) + " ";
        }
        // A crowded board has no room for captions, so the pile's remark is said here too.
        let pile = &position.piles()[made.pile];
        let remark = pile.rule().ruleset().remark(pile.state());
        line + Text::from(remark.map(|remark| sentence(remark).muted())) + advice
    }

    fn consequence(&self, made: &Move, sides: &Sides) -> Text {
        let favourite = self.favourite_after(made);
        let who = sides.person(favourite);
        let words = if favourite == self.game.favourite() {
            format!("{} could still win.", who.opening())
        } else {
            format!("That would let {} win.", who.name())
        };
        words.toned(match self.stake_in(made) {
            Stake::None => Tone::Muted,
            stake => stake.tone(),
        })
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
    let rule = game.start().piles()[turn.place.origin].rule();
    let (shape, noun) = (rule.shape(), rule.noun());
    let change = shorten_list(
        &shape.name_change(&turn.from, &turn.made.to),
        LONGEST_CHANGE,
    );
    let who = sides.mover(index).label();
    if game.position().piles().len() == 1 {
        return format!("{who}: {change}");
    }
    format!("{who}, {noun} {}: {change}", turn.made.pile + 1)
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
            format!("Period {length} is seen from pile {start} to {last_pile}, but not proved")
        }
        (None, None) => "No period is proved".into(),
    }
}
