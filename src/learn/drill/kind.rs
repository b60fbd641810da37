//! The kinds of question.

use std::fmt;

use clap::ValueEnum;
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use crate::ai::SeededRng;

#[derive(
    Debug,
    Default,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    ValueEnum,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A bit of everything
    #[default]
    Mix,
    /// To binary and back
    Binary,
    /// The XOR of two numbers
    Xor,
    /// 38 xor ? = 25
    Missing,
    /// The nim-sum of 3 to 6 piles
    Sum,
    /// W or L?
    Verdict,
    /// Find a winning move
    Move,
    /// The least missing number
    Mex,
    /// Who wins the XOR duel?
    Duel,
}

impl Kind {
    /// Every kind but the mix.
    pub const SINGLE: [Self; 8] = [
        Self::Binary,
        Self::Xor,
        Self::Missing,
        Self::Sum,
        Self::Verdict,
        Self::Move,
        Self::Mex,
        Self::Duel,
    ];

    /// The line that `--help` also shows.
    pub fn about(self) -> String {
        self.to_possible_value()
            .and_then(|value| value.get_help().map(ToString::to_string))
            .unwrap_or_default()
    }

    /// What someone who misses it has yet to learn.
    pub fn idea(self) -> &'static str {
        match self {
            Self::Binary => "binary",
            Self::Mix | Self::Xor | Self::Missing => "XOR",
            Self::Sum => "nim-sums",
            Self::Verdict => "W or L",
            Self::Move => "finding the move",
            Self::Mex => "mex",
            Self::Duel => "the XOR duel",
        }
    }

    /// What a quiz of this kind is called.
    pub fn topic(self) -> &'static str {
        match self {
            Self::Mix => "a bit of everything",
            Self::Missing => "the missing number",
            _ => self.idea(),
        }
    }

    /// The kind itself, or for the mix, one of the others.
    pub fn pick(self, rng: &mut SeededRng) -> Self {
        if self == Self::Mix {
            Self::SINGLE[rng.random_range(0..Self::SINGLE.len())]
        } else {
            self
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
