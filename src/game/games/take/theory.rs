//! One range has a formula. Any other list is worked out pile by pile, until a period is proved.

use super::Take;
use super::one_range::OneRange;
use crate::game::State;
use crate::game::ruleset::{Misere, Options, Reasoning, Target, Theory, Values, Wanted};
use crate::game::shared::chips;
use crate::nimber::subtraction::{self, MOST_AMOUNTS};
use crate::nimber::{Meter, Proof, Recurrence, Refusal};

const LARGEST_PILE: usize = 10_000_000;

impl Take {
    fn one_range(&self) -> Option<OneRange> {
        let [range] = &self.ranges[..] else {
            return None;
        };
        Some(OneRange {
            least: *range.start(),
            most: *range.end(),
        })
    }
}

impl Theory for Take {
    fn values(&self, wanted: Wanted, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        match self.one_range() {
            Some(range) => Ok(Box::new(range)),
            None => chips::sequence(self, &self.word(), wanted, meter),
        }
    }

    /// Ferguson (1974).
    fn misere(&self) -> Misere {
        Misere::Tame
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Backward
    }

    fn winning_options<'a>(&'a self, from: &State, target: Target<'a>) -> Option<Options<'a>> {
        match self.one_range() {
            Some(range) => Some(range.winning_options(from.number(), &target)),
            None => chips::winning_takes(from, self.amounts(), target),
        }
    }
}

impl Recurrence for Take {
    fn largest_pile(&self) -> usize {
        LARGEST_PILE
    }

    fn proof(&self) -> Option<Proof> {
        let most_taken = *self.ranges.last()?.end() as usize;
        Some(Proof::Window { most_taken })
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let amounts = self.amounts().take(MOST_AMOUNTS + 1);
        let amounts = Vec::from_iter(amounts.map(|amount| amount as u32));
        if amounts.len() > MOST_AMOUNTS {
            subtraction::extend_by_ranges(&self.ranges, values, length, meter)
        } else {
            subtraction::extend(&amounts, values, length, meter)
        }
    }
}
