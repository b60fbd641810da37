//! What comes after the table: more numbers, then larger ones.

use std::ops::Range;

use rand::prelude::*;

use super::fact::from_table;
use super::{Fluency, SIDE};
use crate::ai::SeededRng;
use crate::learn::Answer;
use crate::learn::drill::{Base, Problem, Question};

/// A quick answer earns a point, and a wrong one loses one.
const POINTS_TO_PASS: u32 = 20;
const BYTES: Range<u64> = SIDE..SIDE * SIDE;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TrainingStage {
    Three,
    Four,
    Five,
    HexBytes,
    DecimalBytes,
}

impl TrainingStage {
    pub const ALL: [Self; 5] = [
        Self::Three,
        Self::Four,
        Self::Five,
        Self::HexBytes,
        Self::DecimalBytes,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Three => "three numbers",
            Self::Four => "four numbers",
            Self::Five => "five numbers",
            Self::HexBytes => "bytes in hexadecimal",
            Self::DecimalBytes => "bytes in decimal",
        }
    }

    fn of(answer: &Answer) -> Option<Self> {
        let numbers = &*answer.question.numbers();
        let is_small = numbers.iter().all(|&number| number < SIDE);
        let are_bytes = numbers.iter().all(|number| BYTES.contains(number));
        match (&answer.question, numbers.len(), answer.base) {
            (Question::Sum(_), 3, Base::Dec) if is_small => Some(Self::Three),
            (Question::Sum(_), 4, Base::Dec) if is_small => Some(Self::Four),
            (Question::Sum(_), 5, Base::Dec) if is_small => Some(Self::Five),
            (Question::Xor(_), _, Base::Hex) if are_bytes => Some(Self::HexBytes),
            (Question::Xor(_), _, Base::Dec) if are_bytes => Some(Self::DecimalBytes),
            _ => None,
        }
    }

    pub fn deal(self, rng: &mut SeededRng) -> Problem {
        match self {
            Self::Three => sum(3, rng),
            Self::Four => sum(4, rng),
            Self::Five => sum(5, rng),
            Self::HexBytes => bytes(rng).in_base(Base::Hex),
            Self::DecimalBytes => bytes(rng),
        }
    }
}

fn sum(count: usize, rng: &mut SeededRng) -> Problem {
    let numbers = (0..count).map(|_| rng.random_range(1..SIDE));
    from_table(Question::Sum(numbers.collect()))
}

fn bytes(rng: &mut SeededRng) -> Problem {
    Problem {
        question: Question::Xor([rng.random_range(BYTES), rng.random_range(BYTES)]),
        bits: u8::BITS,
        base: Base::Dec,
    }
}

/// The points in each stage. One that has been passed stays passed.
#[derive(Debug, Default, Clone)]
pub struct Stages([u32; TrainingStage::ALL.len()]);

impl Stages {
    pub fn note(&mut self, answer: &Answer, grade: Fluency) {
        let Some(stage) = TrainingStage::of(answer) else {
            return;
        };
        let points = &mut self.0[stage as usize];
        match grade {
            _ if *points == POINTS_TO_PASS => {}
            Fluency::Quick => *points += 1,
            Fluency::Wrong => *points = points.saturating_sub(1),
            Fluency::Untimed | Fluency::Slow | Fluency::Laboured => {}
        }
    }

    pub fn current(&self) -> Option<TrainingStage> {
        let mut stages = TrainingStage::ALL.into_iter();
        stages.find(|&stage| self.0[stage as usize] < POINTS_TO_PASS)
    }
}
