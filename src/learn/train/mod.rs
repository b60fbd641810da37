//! Training: the table of XOR below 16, whose 105 facts, in 35 triples, are learnt a few minutes a day.

mod card;
mod mastery;
mod pace;
mod schedule;
#[cfg(feature = "simulation")]
pub mod simulation;
mod sitting;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use rand::prelude::*;

use super::Answer;
use super::drill::{Base, Problem, Question};
use crate::ai::SeededRng;
use pace::Fluency;

pub use card::Card;
pub use mastery::{FactState, Mastery};
pub use pace::speed_by_day;
pub use schedule::Purpose;
pub use sitting::{Sitting, SittingPlan, Training, seconds};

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

    pub fn in_teaching_order() -> impl Iterator<Item = Self> {
        Triple::in_teaching_order().flat_map(Triple::facts)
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

impl Triple {
    /// The seven below 8 come first, since the rest are built on them. In each part, those in
    /// which XOR is plain addition come before the others.
    pub fn in_teaching_order() -> impl Iterator<Item = Self> {
        static ORDER: LazyLock<Vec<Triple>> = LazyLock::new(|| {
            let first_facts = Fact::all().filter(|fact| fact.result() > fact.large);
            let mut triples = Vec::from_iter(first_facts.map(Fact::triple));
            triples.sort_by_key(|&Triple([a, b, c])| (c >= SIDE / 2, a + b != c));
            triples
        });
        ORDER.iter().copied()
    }

    pub fn facts(self) -> [Fact; 3] {
        let [a, b, c] = self.0;
        [(a, b), (a, c), (b, c)].map(|(small, large)| Fact { small, large })
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "{a}-{b}-{c}")
    }
}
