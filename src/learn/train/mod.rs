//! Training and drills. A few minutes a day lead through the 105 facts of XOR below 16, and on to
//! the winning move.

mod card;
mod mastery;
mod memory;
mod pace;
mod schedule;
#[cfg(feature = "simulation")]
pub mod simulation;
mod sitting;
mod summary;
#[cfg(test)]
mod tests;
mod unit;

use std::fmt;

use rand::prelude::*;

use super::Answer;
use super::drill::{Base, Problem, Question};
use crate::ai::SeededRng;
use pace::Fluency;

pub use card::Card;
pub use mastery::Mastery;
pub use memory::{FactState, FactStep};
pub use pace::{median, seconds, speed_by_day};
pub use schedule::Purpose;
pub use sitting::{DrillPlan, Sitting, SittingPlan, Training};
pub use summary::Summary;
pub use unit::Unit;

const BITS: u32 = 4;
/// The table holds the numbers below this.
pub const SIDE: u64 = 1 << BITS;

/// The XOR of two different numbers from 1 to 15, in either order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fact {
    small: u64,
    large: u64,
}

impl Fact {
    pub const COUNT: usize = ((SIDE - 1) * (SIDE - 2) / 2) as usize;

    pub fn new(a: u64, b: u64) -> Option<Self> {
        let (small, large) = (a.min(b), a.max(b));
        (0 < small && small < large && large < SIDE).then_some(Self { small, large })
    }

    /// The fact that a question tests. In another base, the same numbers are another skill.
    pub fn behind(question: &Question, base: Base) -> Option<Self> {
        match (question, base) {
            (&Question::Xor([a, b]) | &Question::Missing([a, b]), Base::Dec) => Self::new(a, b),
            _ => None,
        }
    }

    pub fn answered(answer: &Answer) -> Option<Self> {
        Self::behind(&answer.question, answer.base)
    }

    /// The facts in order of their smaller number, and then their larger.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..SIDE).flat_map(|small| (small + 1..SIDE).map(move |large| Self { small, large }))
    }

    /// Each fact has its own index, below [`Self::COUNT`].
    pub(super) fn index(self) -> usize {
        ((self.large - 1) * (self.large - 2) / 2 + self.small - 1) as usize
    }

    /// The smaller first.
    pub fn pair(self) -> [u64; 2] {
        [self.small, self.large]
    }

    pub fn result(self) -> u64 {
        self.small ^ self.large
    }

    pub fn triple(self) -> Triple {
        let mut numbers = [self.small, self.large, self.result()];
        numbers.sort_unstable();
        Triple(numbers)
    }

    /// Asks the fact with its numbers in a random order.
    pub fn ask(self, rng: &mut SeededRng) -> Problem {
        let mut pair = self.pair();
        pair.shuffle(rng);
        from_table(Question::Xor(pair))
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} xor {}", self.small, self.large)
    }
}

/// A question whose numbers are all in the table.
pub fn from_table(question: Question) -> Problem {
    Problem {
        question,
        bits: BITS,
        base: Base::Dec,
    }
}

/// Three numbers, rising, of which any two give the third.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Triple([u64; 3]);

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "{a}-{b}-{c}")
    }
}
