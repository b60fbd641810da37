//! Filling in a table from pile 0 upward, with W and L or with Grundy values.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::ai::{Outcome, Solved};
use crate::game::{Convention, Pile, Position, Rule, Size};
use crate::learn::lesson::reasons::{tell_values_reached, values_reached};
use crate::learn::quiz::{
    Exercise, Feedback, Heading, Label, LabelTable, Prompt, Reply, View, successors,
};
use crate::text::list;

/// A table goes at least this far, so that its pattern shows.
const SHORTEST_TABLE: u64 = 8;

pub const NO_MOVE_HINT: &str =
    "The other player made the last move. In this game, does the last move win or lose?";
const WRONG_PLAYER: &str = "Remember that it is YOUR turn.";
const COUNTED_THE_MOVES: &str = "One good move is enough, even if the other moves lose.";
const USED_NORMAL_PLAY: &str = "Remember that the last move LOSES in this game.";

pub struct TableExercise {
    solved: Solved,
    table: LabelTable,
}

impl TableExercise {
    pub fn new(solved: Solved, heading: Heading) -> Self {
        let position = solved.position();
        let pile = &position.piles()[0];
        let longer = Pile::new(
            pile.rule().clone(),
            Size::One(pile.chips().max(SHORTEST_TABLE)),
        )
        .and_then(|pile| Position::new(vec![pile], position.convention()));
        let solved = longer
            .ok()
            .and_then(|position| Solved::new(position).ok())
            .unwrap_or(solved);
        let table = LabelTable {
            position: solved.position().clone(),
            heading,
            labels: Vec::new(),
        };
        Self { solved, table }
    }

    fn rule(&self) -> &Rule {
        self.solved.position().piles()[0].rule()
    }

    fn outcome(&self, size: u64) -> Option<Outcome> {
        self.solved.outcome_alone(self.rule(), &Size::One(size))
    }

    fn value(&self, size: u64) -> Option<u64> {
        self.solved.value(self.rule(), &Size::One(size))
    }

    fn grade_label(&self, size: u64, given: Outcome) -> Feedback {
        let convention = self.solved.position().convention();
        let (losing, winning): (Vec<u64>, Vec<u64>) =
            successors(self.rule(), size).partition(|&to| self.outcome(to) == Some(Outcome::Loss));
        let reason = label_reason(size, &losing, &winning, convention);
        if self.outcome(size) == Some(given) {
            return Feedback::right(reason);
        }

        let normal_label = Outcome::loss_if(self.value(size) == Some(0));
        let mut causes = Vec::new();
        if convention == Convention::Misere && given == normal_label {
            causes.push(USED_NORMAL_PLAY);
        }
        if !losing.is_empty() && winning.len() >= losing.len() {
            causes.push(COUNTED_THE_MOVES);
        }
        if causes.is_empty() {
            causes.push(WRONG_PLAYER);
        }
        Feedback::wrong(format!("{reason} {}", causes.join(" ")))
    }

    fn values_reached(&self, size: u64) -> BTreeSet<u64> {
        let pile = &self.solved.position().piles()[0];
        values_reached(&self.solved, pile, &Size::One(size))
    }

    fn grade_value(&self, size: u64, given: u64) -> Feedback {
        let is_right = self.value(size) == Some(given);
        let reached = self.values_reached(size);
        let remark = if is_right {
            format!("The smallest missing number is {given}.")
        } else if reached.contains(&given) {
            format!("So {given} is not missing.")
        } else {
            format!("{given} is missing, but a smaller number is missing too. Count from 0.")
        };
        let reached = tell_values_reached(&reached);
        Feedback::right_if(
            is_right,
            format!("Look at the pile of {size}. {reached} {remark}"),
        )
    }
}

/// Why pile `size` has its label, given its losing and its winning options.
pub fn label_reason<T: Display>(
    size: T,
    losing: &[T],
    winning: &[T],
    convention: Convention,
) -> String {
    if let Some(target) = losing.first() {
        format!("From {size} you can leave {target}, which is a trap. So {size} is winning.")
    } else if !winning.is_empty() {
        let options = list(winning, "or");
        format!(
            "From {size} you can only leave {options}, and then the other player can \
         win. So {size} is losing."
        )
    } else if convention == Convention::Misere {
        format!(
            "At {size} you cannot move. The other player moved last and lost, so {size} \
         is winning."
        )
    } else {
        format!(
            "At {size} you cannot move. The other player moved last and won, so {size} \
         is losing."
        )
    }
}

impl Exercise for TableExercise {
    fn prompt(&self) -> Option<Prompt> {
        let size = self.table.next()?;
        let options = self.table.successors();
        let (moves, nudge) = if options.is_empty() {
            (format!("A pile of {size} has no move."), NO_MOVE_HINT)
        } else {
            (
                format!("A pile of {size} can become {}.", list(options, "or")),
                "Look in the table at the piles that you can leave. Is any of them a trap?",
            )
        };
        Some(if self.table.heading == Heading::Label {
            let words = format!("{moves} On your turn, do you win or lose?");
            Prompt::verdict(words, vec![nudge.into()], self.outcome(size)?)
        } else {
            let hints = vec![
                tell_values_reached(&self.values_reached(size)),
                "Count from 0, and stop at the first number that is missing.".into(),
            ];
            Prompt::number(
                format!("{moves} What is its value?"),
                hints,
                self.value(size)?,
            )
        })
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        let size = self.table.next()?;
        let (label, feedback) = match reply {
            Reply::Verdict(given) => (Label::Outcome(given), self.grade_label(size, given)),
            Reply::Number(given) => (Label::Value(given), self.grade_value(size, given)),
            _ => return None,
        };
        if feedback.is_right() {
            self.table.labels.push(label);
        }
        Some(feedback)
    }

    fn view(&self) -> Option<View> {
        Some(View::Table(self.table.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::quiz::Grade;

    #[test]
    fn a_wrong_label_gets_the_real_reason_and_the_likely_mistake() {
        use Outcome::{Loss, Win};
        for (position, size, given, reason, cause) in [
            ("take:1,2 8", 0, Win, "so 0 is losing", WRONG_PLAYER),
            ("take:1,2 8", 3, Win, "only leave 2 or 1", WRONG_PLAYER),
            (
                "take:1,2 8",
                4,
                Loss,
                "3, which is a trap",
                COUNTED_THE_MOVES,
            ),
            (
                "take:1,3 8",
                5,
                Loss,
                "leave 4, which is a trap",
                WRONG_PLAYER,
            ),
            (
                "misere take:1,2 8",
                0,
                Loss,
                "so 0 is winning",
                USED_NORMAL_PLAY,
            ),
        ] {
            let solved = Solved::new(position.parse().unwrap()).unwrap();
            let feedback = TableExercise::new(solved, Heading::Label).grade_label(size, given);
            assert_eq!(feedback.grade, Grade::Wrong);
            assert!(feedback.reason.contains(reason), "{feedback:?}");
            assert!(feedback.reason.contains(cause), "{feedback:?}");
        }
    }
}
