//! Lasker's Nim: take any number from a row, or split it in two.

mod theory;

use crate::game::ruleset::{Goal, Options, Profile};
use crate::game::shared::entry::{Entry, Family, Maker, Sample};
use crate::game::shared::heap::{Heap, Look};
use crate::game::shared::{chips, pins};
use crate::game::{IllegalMove, Rule, Size};

pub const ENTRY: Entry = Entry {
    name: "lasker",
    maker: Maker::Bare(|| Rule::new(Lasker)),
    title: "Lasker's Nim",
    family: Family::Splitting,
    spellings: &["lasker"],
    samples: &[Sample::new("lasker", "2 5 7")],
};

#[derive(Debug, PartialEq)]
struct Lasker;

impl Heap for Lasker {
    fn profile(&self) -> Profile {
        let summary = "Take any number of pins from the end of one row, or split a row in two.";
        ENTRY.profile(summary, Goal::LastMove)
    }

    fn look(&self) -> Look {
        Look::PinsOrCuts
    }

    fn options(&self, pins: u64) -> Options<'_> {
        let takes = (0..pins).rev().map(Size::One);
        Box::new(takes.chain(pins::splits(pins, pins / 2)))
    }

    fn check(&self, pins: u64, to: &Size) -> Result<(), IllegalMove> {
        if pins::is_a_cut(pins, to) {
            return Ok(());
        }
        chips::amount_taken(pins, to)?;
        match to.rows() {
            (_, None) => Ok(()),
            (_, Some(_)) => Err(IllegalMove::Forbidden(
                "a move may take or split, but not both".into(),
            )),
        }
    }
}
