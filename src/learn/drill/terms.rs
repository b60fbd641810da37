//! What can be chosen for a drill or a sprint: the kind of question, its base, and a sprint's length.

use std::fmt;

use clap::ValueEnum;
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::Problem;
use crate::ai::SeededRng;
use crate::game::read_number;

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
    /// The XOR of 3 to 6 piles
    Sum,
    /// Win or lose?
    Verdict,
    /// Find a winning move
    Move,
    /// The smallest missing number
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

    /// What someone who misses this kind of question has yet to learn. A class's results are saved
    /// under these names, so they must not change.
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
            Self::Sum => "the XOR of several piles",
            Self::Verdict => "win or lose",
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
pub enum Base {
    /// Ordinary numbers
    #[default]
    Dec,
    /// Binary
    Bin,
    /// Hexadecimal
    Hex,
}

impl Base {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dec => "decimal",
            Self::Bin => "binary",
            Self::Hex => "hexadecimal",
        }
    }

    pub fn radix(self) -> u64 {
        match self {
            Self::Dec => 10,
            Self::Bin => 2,
            Self::Hex => 16,
        }
    }

    pub fn prefix(self) -> &'static str {
        match self {
            Self::Dec => "",
            Self::Bin => "0b",
            Self::Hex => "0x",
        }
    }

    /// Writes a number with no prefix and no leading zeros.
    pub fn digits(self, number: u64) -> String {
        match self {
            Self::Dec => number.to_string(),
            Self::Bin => format!("{number:b}"),
            Self::Hex => format!("{number:X}"),
        }
    }

    /// How many digits leading zeros bring a number of this size up to.
    pub fn width(self, bits: u32) -> usize {
        match self {
            Self::Dec => 1,
            Self::Bin => bits as usize,
            Self::Hex => bits.div_ceil(4) as usize,
        }
    }

    /// Writes a number with the base's prefix, as wide as any other number of this size.
    pub fn write(self, number: u64, bits: u32) -> String {
        let width = self.width(bits);
        format!("{}{:0>width$}", self.prefix(), self.digits(number))
    }

    /// Lower-case text without this base's prefix, or the marks that group its digits.
    pub fn bare(self, typed: &str) -> String {
        let digits = typed.strip_prefix(self.prefix()).unwrap_or(typed);
        digits.replace([' ', '_'], "")
    }

    /// Reads lower-case text. The error says what form a number takes.
    pub fn read(self, typed: &str) -> Result<u64, &'static str> {
        let marked = format!("{}{}", self.prefix(), self.bare(typed));
        match self {
            Self::Dec => read_number(typed).map_err(|_| "Type a whole number."),
            Self::Bin => read_number(&marked).map_err(|_| "Type only 0s and 1s."),
            Self::Hex => read_number(&marked).map_err(|_| "Type only 0 to 9 and A to F."),
        }
    }
}

/// A race against the clock, on fixed terms so that scores compare.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Sprint {
    pub kind: Kind,
    pub base: Base,
    pub bits: u32,
    pub seconds: u32,
}

impl Default for Sprint {
    fn default() -> Self {
        Self {
            kind: Kind::default(),
            base: Base::default(),
            bits: 4,
            seconds: Self::USUAL_SECONDS,
        }
    }
}

impl Sprint {
    pub const LENGTHS: [u32; 3] = [30, Self::USUAL_SECONDS, 120];
    pub const USUAL_SECONDS: u32 = 60;

    /// Nothing that the sprinter does changes what is dealt.
    pub fn deal(self, previous: Option<&Problem>, rng: &mut SeededRng) -> Problem {
        loop {
            let problem = Problem::random(self.kind, self.bits, self.base, rng);
            // Outside decimal, a 0 could be the start of any answer.
            let is_unclear = matches!(problem.wanted_number(), Some((0, Base::Bin | Base::Hex)));
            if !is_unclear && Some(&problem) != previous {
                return problem;
            }
        }
    }
}

/// The kind, and whichever terms are not the usual ones: "xor, 8 bits, 30 s".
impl fmt::Display for Sprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Self::default();
        write!(f, "{}", self.kind)?;
        if self.base != usual.base {
            write!(f, ", {}", self.base.name())?;
        }
        if self.bits != usual.bits {
            write!(f, ", {} bits", self.bits)?;
        }
        if self.seconds != usual.seconds {
            write!(f, ", {} s", self.seconds)?;
        }
        Ok(())
    }
}
