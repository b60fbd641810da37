//! What a question asks, as it is saved.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Kind;
use crate::game::{Pile, Position};

pub const BITS: RangeInclusive<u32> = 2..=16;
/// The sizes that a level moves between, in bits. Larger ones must be asked for.
pub const LEVELS: RangeInclusive<u32> = 2..=10;

/// As many as a mex question of the largest size can have.
const MAX_NUMBERS: usize = 20;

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
    /// It is saved as its piles of Nim. Only the daily puzzle asks of another game, and it saves no
    /// question.
    Move(#[serde(serialize_with = "write_piles", deserialize_with = "read_piles")] Position),
    Mex(Vec<u64>),
    Duel(Vec<u64>),
}

fn write_piles<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    if !position.sizes_are_values() {
        return Err(ser::Error::custom("only a question on Nim can be saved"));
    }
    serializer.collect_seq(position.piles().iter().map(Pile::chips))
}

fn read_piles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
    Position::nim(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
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
            Self::Move(_) => Kind::Move,
            Self::Mex(_) => Kind::Mex,
            Self::Duel(_) => Kind::Duel,
        }
    }

    /// A move in Nim. There is at least one pile.
    pub fn nim_move(piles: &[u64]) -> Self {
        Self::Move(Position::nim(piles).expect("a dealt question has some small piles"))
    }

    /// The position, if it is of some other game than Nim, whose rules must then be told.
    pub fn other_game(&self) -> Option<&Position> {
        match self {
            Self::Move(position) if !position.sizes_are_values() => Some(position),
            _ => None,
        }
    }

    pub fn numbers(&self) -> Cow<'_, [u64]> {
        match self {
            Self::ToBinary(number) | Self::FromBinary(number) => {
                std::slice::from_ref(number).into()
            }
            Self::Xor(pair) | Self::Missing(pair) => pair.into(),
            Self::Sum(list) | Self::Verdict(list) | Self::Mex(list) | Self::Duel(list) => {
                list.into()
            }
            Self::Move(position) => position.piles().iter().map(Pile::chips).collect(),
        }
    }

    /// Whether it can be asked again. A question read from a file may have been edited.
    pub fn is_sound(&self) -> bool {
        let numbers = self.numbers();
        (1..=MAX_NUMBERS).contains(&numbers.len())
            && numbers.iter().all(|number| number >> BITS.end() == 0)
            && (self.kind() != Kind::Move || xor(&numbers) != 0)
    }
}
