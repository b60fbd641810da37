//! What a question asks, as it is saved.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::game::Position;

pub const BITS: RangeInclusive<u32> = 2..=16;
/// As many as a mex question of the largest size can have.
const MOST_NUMBERS: usize = 20;

/// It holds no answer: that is worked out when it is graded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    ToBinary(u64),
    FromBinary(u64),
    Xor([u64; 2]),
    /// The known number, then the result.
    Missing([u64; 2]),
    Sum(Vec<u64>),
    Verdict(Vec<u64>),
    Move(Vec<u64>),
    Mex(Vec<u64>),
    Duel(Vec<u64>),
    /// A winning move in some other game than Nim. Only the daily puzzle asks it, and saves no
    /// question.
    #[serde(skip)]
    MoveIn(Position),
}

pub fn xor(numbers: &[u64]) -> u64 {
    numbers.iter().fold(0, |xor, number| xor ^ number)
}

impl Question {
    pub fn kind(&self) -> Kind {
        match self {
            Self::ToBinary(_) | Self::FromBinary(_) => Kind::Binary,
            Self::Xor(_) => Kind::Xor,
            Self::Missing(_) => Kind::Missing,
            Self::Sum(_) => Kind::Sum,
            Self::Verdict(_) => Kind::Verdict,
            Self::Move(_) | Self::MoveIn(_) => Kind::Move,
            Self::Mex(_) => Kind::Mex,
            Self::Duel(_) => Kind::Duel,
        }
    }

    pub fn numbers(&self) -> &[u64] {
        match self {
            Self::ToBinary(number) | Self::FromBinary(number) => std::slice::from_ref(number),
            Self::Xor(pair) | Self::Missing(pair) => pair,
            Self::Sum(list)
            | Self::Verdict(list)
            | Self::Move(list)
            | Self::Mex(list)
            | Self::Duel(list) => list,
            Self::MoveIn(_) => &[],
        }
    }

    /// Whether it can be asked again. A question read from a file may have been edited.
    pub fn is_sound(&self) -> bool {
        let numbers = self.numbers();
        (1..=MOST_NUMBERS).contains(&numbers.len())
            && numbers.iter().all(|number| number >> BITS.end() == 0)
            && (self.kind() != Kind::Move || xor(numbers) != 0)
    }
}
