//! A unit's card: its rule, one example worked through, and two to try.

use super::Unit;
use crate::learn::drill::Problem;
use crate::learn::quiz::{Deck, Feedback, Help, Next};
use crate::learn::{Answer, ProgressStore};
use crate::text::sentence;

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
        match self.example.tip().or(self.example.tip_for_the_move()) {
            // The first card comes before any method, so it can use only the columns.
            Some(tip) if self.unit != Unit::INTRODUCTION => sentence(tip.working),
            _ => "5 is 4 + 1, and 3 is 2 + 1. The two 1s cancel, which leaves 4 + 2 = 6.".into(),
        }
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
        if let Some(advice) = feedback.advice.take() {
            feedback.reason = advice;
        }
        self.done += usize::from(answer.correct);
        if self.done == self.tries.len() {
            Next::AfterReading
        } else {
            Next::AtOnce
        }
    }
}
