//! A unit's card: its rule, one example worked through, and two to try.

use super::Unit;
use crate::ai::explain::powers_of_two;
use crate::learn::drill::{Problem, xor};
use crate::learn::quiz::{Deck, Feedback, Help, Next};
use crate::learn::{Answer, ProgressStore};
use crate::text::{join, sentence};

pub struct Card {
    pub unit: Unit,
    pub example: Problem,
    pub tries: [Problem; 2],
    /// How many of the tries have been answered rightly.
    pub done: usize,
}

impl Card {
    pub fn of(unit: Unit) -> Self {
        let [example, first, second] = unit.card_problems();
        Self {
            unit,
            example,
            tries: [first, second],
            done: 0,
        }
    }

    /// The example, worked through to its answer.
    pub fn working(&self) -> String {
        self.work_out(&self.example)
    }

    /// The first card comes before any method, so it uses only the groups.
    fn work_out(&self, problem: &Problem) -> String {
        if let Some(tip) = problem
            .tip_for_any()
            .filter(|_| self.unit != Unit::INTRODUCTION)
        {
            return sentence(tip.working);
        }
        let numbers = problem.question.numbers();
        let (shared, total) = (numbers[0] & numbers[1], xor(&numbers));
        let cancelled = match shared {
            0 => "Nothing cancels".into(),
            _ => format!("The {}s cancel", join(powers_of_two(shared), "s and the ")),
        };
        let (groups, left) = (
            join(problem.groups(), ", and "),
            join(powers_of_two(total), " + "),
        );
        format!("{groups}. {cancelled}, which leaves {left} = {total}.")
    }
}

/// A wrong answer gets the method worked through, and the same question again. Nothing is saved.
impl Deck for Card {
    fn deal(&mut self, _store: &mut dyn ProgressStore) -> Option<Problem> {
        self.tries.get(self.done).cloned()
    }

    fn help(&self) -> Help {
        Help::Columns
    }

    fn note(
        &mut self,
        answer: &Answer,
        feedback: &mut Feedback,
        _store: &mut dyn ProgressStore,
    ) -> Next {
        if !answer.correct {
            (feedback.reason, feedback.advice) = (self.work_out(&answer.problem()), None);
        }
        self.done += usize::from(answer.correct);
        // The words about a move belong under its own board.
        let is_a_right_move = answer.correct && self.unit == Unit::of_the_move();
        if is_a_right_move || self.done == self.tries.len() {
            Next::AfterReading
        } else {
            Next::AtOnce
        }
    }
}
