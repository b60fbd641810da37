//! Grundy values of games in which a move takes one of some amounts from a pile.

use std::ops::RangeInclusive;

use super::{Meter, Refusal, small_value};

/// The most amounts that [`extend`] takes.
pub const MAX_AMOUNTS: usize = 1_000;
/// No value reaches this bound in a game with at most [`MAX_AMOUNTS`] amounts.
const VALUE_BOUND: usize = 1024;
/// The work for one pile, beside that for each of its options.
const STEPS_PER_PILE: usize = 10;
const STEPS_PER_RANGE: usize = 6;

/// Grows `values` to `length`. `amounts` must ascend, with at most [`MAX_AMOUNTS`] below `length`.
pub fn extend(
    amounts: &[u32],
    values: &mut Vec<u16>,
    length: usize,
    meter: &mut Meter,
) -> Result<(), Refusal> {
    // Stamping a value with the pile that saw it saves clearing the array for each pile.
    let mut seen_by = [u32::MAX; VALUE_BOUND];
    for pile in values.len()..length {
        let stamp = pile as u32;
        let usable = &amounts[..amounts.partition_point(|&amount| amount <= stamp)];
        for &amount in usable {
            let reached = usize::from(values[pile - amount as usize]);
            // The remainder changes nothing, but spares a bounds check.
            seen_by[reached % VALUE_BOUND] = stamp;
        }
        let mex = seen_by.iter().take_while(|&&seen| seen == stamp).count();
        values.push(mex as u16);
        meter.spend(usable.len() + STEPS_PER_PILE, pile)?;
    }
    Ok(())
}

/// Grows `values` for any number of amounts, in ranges that do not overlap. From one pile to the
/// next, each range gains one option and loses one, so its length costs nothing.
pub fn extend_by_ranges(
    ranges: &[RangeInclusive<u64>],
    values: &mut Vec<u16>,
    length: usize,
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let left_by = |pile: usize, amount: u64| pile.checked_sub(amount as usize);
    let mut reached = Reached::default();
    if let Some(last_pile) = values.len().checked_sub(1) {
        let amounts = ranges.iter().cloned().flatten();
        for left in amounts.map_while(|amount| left_by(last_pile, amount)) {
            reached.add(values[left]);
        }
    }
    for pile in values.len()..length {
        for range in ranges {
            if let Some(left) = left_by(pile, *range.start()) {
                reached.add(values[left]);
            }
            if let Some(left) = left_by(pile, range.end() + 1) {
                reached.remove(values[left]);
            }
        }
        let mex = reached.mex();
        values.push(small_value(mex)?);
        let steps = STEPS_PER_PILE + STEPS_PER_RANGE * ranges.len() + mex / Reached::WORD;
        meter.spend(steps, pile)?;
    }
    Ok(())
}

/// The values of one pile's options, with how many options have each.
struct Reached {
    counts: Vec<u32>,
    /// A bit for each count above 0.
    present: Vec<u64>,
}

impl Default for Reached {
    fn default() -> Self {
        let values = usize::from(u16::MAX) + 1;
        Self {
            counts: vec![0; values],
            present: vec![0; values / Self::WORD + 1],
        }
    }
}

impl Reached {
    const WORD: usize = u64::BITS as usize;

    fn add(&mut self, value: u16) {
        let value = usize::from(value);
        self.counts[value] += 1;
        self.present[value / Self::WORD] |= 1 << (value % Self::WORD);
    }

    fn remove(&mut self, value: u16) {
        let value = usize::from(value);
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            self.present[value / Self::WORD] &= !(1 << (value % Self::WORD));
        }
    }

    fn mex(&self) -> usize {
        let words = self.present.iter();
        let full_words = words.take_while(|&&word| word == u64::MAX).count();
        full_words * Self::WORD + self.present[full_words].trailing_ones() as usize
    }
}
