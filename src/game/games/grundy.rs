//! Grundy's game: split a row into two unequal rows.

use super::{Entry, Family, Maker, Sample};
use crate::game::ruleset::{Goal, Options, Profile, Theory, ValueRequest, Values};
use crate::game::shared::heap::{self, Heap, Look};
use crate::game::shared::values;
use crate::game::{IllegalMove, Rule, Size};
use crate::nimber::sparse_space::{self, Digit, Halves};
use crate::nimber::{Meter, Proof, Recurrence, Refusal};

pub const ENTRY: Entry = Entry {
    name: "grundy",
    maker: Maker::Bare(|| Rule::new(Grundy)),
    title: "Grundy's game",
    family: Family::Splitting,
    spellings: &["grundy"],
    samples: &[Sample::new("grundy", "13")],
};

const LARGEST_PILE: usize = 1_000_000;

#[derive(PartialEq)]
struct Grundy;

impl Heap for Grundy {
    fn profile(&self) -> Profile {
        let summary = "Split one row into two rows of different lengths.";
        ENTRY.profile(summary, Goal::LastMove)
    }

    fn look(&self) -> Look {
        Look::Cuts
    }

    fn options(&self, pins: u64) -> Options<'_> {
        Box::new(heap::splits(pins, Halves::Unequal.longest_left(pins)))
    }

    fn check(&self, pins: u64, to: &Size) -> Result<(), IllegalMove> {
        let reason = match *to {
            _ if !heap::is_a_cut(pins, to) => {
                format!("a move leaves two rows that add up to {pins}")
            }
            Size::Two(left, right) if left == right => {
                "the two rows must have different lengths".into()
            }
            _ => return Ok(()),
        };
        Err(IllegalMove::Forbidden(reason))
    }
}

impl Theory for Grundy {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(values::sequence(self, ENTRY.name, wanted, meter)?)
    }
}

impl Recurrence for Grundy {
    fn largest_pile(&self) -> usize {
        LARGEST_PILE
    }

    /// No period is known, so none is looked for.
    fn proof(&self) -> Option<Proof> {
        None
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let code = [Digit::ONLY_A_SPLIT];
        sparse_space::extend(&code, Halves::Unequal, values, length, meter)
    }
}
