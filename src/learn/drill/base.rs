//! The bases that a question can be put in.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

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

    /// With no prefix, and no leading zeros.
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

    /// With its prefix, and as wide as any other number of this size.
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
