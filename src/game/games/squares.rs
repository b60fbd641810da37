//! Subtract a square: take 1, 4, 9, … from one pile.

use super::{Entry, Family, Maker, Sample};
use crate::game::Rule;
use crate::game::ruleset::{Goal, Profile};
use crate::game::shared::subtraction::Subtraction;

pub const ENTRY: Entry = Entry {
    name: "squares",
    maker: Maker::Bare(|| Rule::new(Squares)),
    title: "Squares",
    family: Family::Taking,
    spellings: &["squares"],
    samples: &[Sample::new("squares", "30")],
};

#[derive(PartialEq)]
struct Squares;

impl Subtraction for Squares {
    const LARGEST_PILE: usize = 1_000_000;

    fn profile(&self) -> Profile {
        let summary = "Take a square number of chips (1, 4, 9, 16, ...) from one pile.";
        ENTRY.profile(summary, Goal::LastChip)
    }

    fn amounts(&self) -> impl Iterator<Item = u64> {
        (1..).map(|root| root * root)
    }

    fn check_amount(&self, amount: u64) -> Result<(), String> {
        if amount.isqrt().pow(2) != amount {
            return Err("a square number: 1, 4, 9, 16 and so on".into());
        }
        Ok(())
    }
}
