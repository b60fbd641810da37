//! The Grundy values of small pairs.

use super::cold::is_cold;
use crate::game::Size;
use crate::game::ruleset::Values;
use crate::nimber::{Meter, Refusal};

pub const LARGEST_SIDE: u64 = 1_000;
/// A pair has at most 3,000 options, which this many words of 64 bits can hold.
const WORDS: usize = 48;
const CEILING: u64 = 1 << 12;
const STEPS_PER_PAIR: usize = 20;

/// The values met so far along one row, column or diagonal, a bit for each.
type Seen = [u64; WORDS];

#[derive(Debug)]
pub struct ValueGrid {
    width: usize,
    height: usize,
    values: Vec<u16>,
}

impl ValueGrid {
    /// Covers the pairs up to (`last_a`, `last_b`), neither of them above [`LARGEST_SIDE`].
    pub fn build(last_a: u64, last_b: u64, meter: &mut Meter) -> Result<Self, Refusal> {
        let height = last_a as usize + 1;
        let width = last_b as usize + 1;
        let mut columns: Vec<Seen> = vec![[0; WORDS]; width];
        let mut diagonals: Vec<Seen> = vec![[0; WORDS]; width + height];
        let mut values = Vec::with_capacity(width * height);
        meter.begin(height);
        for a in 0..height {
            let mut row: Seen = [0; WORDS];
            for (column, diagonal) in columns.iter_mut().zip(&mut diagonals[height - a..]) {
                let seen = |word: usize| row[word] | column[word] | diagonal[word];
                let word = (0..WORDS)
                    .take_while(|&word| seen(word) == u64::MAX)
                    .count();
                let bit = seen(word).trailing_ones();
                for line in [&mut row, column, diagonal] {
                    line[word] |= 1 << bit;
                }
                let mex = word as u32 * u64::BITS + bit;
                values.push(mex as u16);
            }
            meter.spend(STEPS_PER_PAIR * width, a)?;
        }
        Ok(Self {
            width,
            height,
            values,
        })
    }

    pub fn longest_side(&self) -> u64 {
        self.width.max(self.height) as u64 - 1
    }

    fn holds(&self, pair: &Size) -> bool {
        let (a, b) = pair.pair();
        a < self.height as u64 && b < self.width as u64
    }
}

impl Values for ValueGrid {
    /// Beyond the grid, only a value of 0 is known.
    fn value(&self, pair: &Size) -> Option<u64> {
        let (a, b) = pair.pair();
        if self.holds(pair) {
            Some(self.values[a as usize * self.width + b as usize].into())
        } else {
            is_cold(pair).then_some(0)
        }
    }

    fn covers(&self, pair: &Size) -> Result<bool, Refusal> {
        Ok(self.holds(pair))
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    fn ceiling(&self, _: &Size) -> Option<u64> {
        Some(CEILING)
    }
}
