//! The Grundy values of small piles.

use super::zeckendorf::is_lost;
use crate::game::Size;
use crate::game::ruleset::Values;
use crate::nimber::{Meter, Refusal};

pub const LARGEST_PILE: u64 = 1_000;
const STEPS_PER_VALUE: usize = 5;

/// A row for each count of chips, and in it a value for each cap.
#[derive(Debug)]
pub struct FibonacciTable(Vec<Vec<u16>>);

impl FibonacciTable {
    /// `largest` is at most [`LARGEST_PILE`].
    pub fn build(largest: u64, meter: &mut Meter) -> Result<Self, Refusal> {
        let mut rows: Vec<Vec<u16>> = Vec::new();
        meter.begin(largest as usize);
        for chips in 0..=largest as usize {
            // Raising the cap by one adds one option, so the mex only ever goes up.
            let mut is_reached = vec![false; chips + 1];
            let mut mex = 0;
            let mut row = vec![mex];
            for amount in 1..=chips {
                let left = chips - amount;
                is_reached[usize::from(rows[left][left.min(2 * amount)])] = true;
                while is_reached[usize::from(mex)] {
                    mex += 1;
                }
                row.push(mex);
            }
            rows.push(row);
            meter.spend(STEPS_PER_VALUE * chips, chips)?;
        }
        Ok(Self(rows))
    }

    pub fn largest(&self) -> u64 {
        self.0.len() as u64 - 1
    }
}

impl Values for FibonacciTable {
    /// Beyond the table, only a value of 0 is known.
    fn value(&self, pile: &Size) -> Option<u64> {
        let (chips, most) = pile.pair();
        if chips <= self.largest() {
            Some(self.0[chips as usize][most as usize].into())
        } else {
            is_lost(chips, most).then_some(0)
        }
    }

    fn covers(&self, pile: &Size) -> Result<bool, Refusal> {
        let (chips, _most) = pile.pair();
        Ok(chips <= self.largest())
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|row| size_of_val(&row[..])).sum()
    }
}
