//! Grundy values of octal games, by the sparse-space method.
//!
//! Under a well-chosen mask, values whose masked bits have even parity are *rare*. Parity adds
//! under XOR, so a split has a *common* value only if one of its rows is rare. Those few splits
//! settle every common value; the rest are scanned only until the smaller rare values turn up.
//! Any mask gives exact values. A good one gives them sooner.

use super::sequence::narrow;
use crate::ai::{Meter, Refusal};
use crate::game::Digit;

/// Splits marked between looks at what is still missing.
const BATCH: usize = 64;

/// One flag for every `u16`, so that marking needs no bounds check.
type Seen = [bool; 1 << 16];

/// Grows `values` to `length`, with a mask chosen for the values so far.
pub fn extend(digits: &[Digit], values: &mut Vec<u16>, length: usize, meter: &mut Meter) -> Result<(), Refusal> {
    let mut space = SparseSpace::of(values);
    let mut seen: Box<Seen> = Box::new([false; 1 << 16]);
    // A power of two above every value, and so above every XOR of two.
    let mut bound = bound_of(values);
    let mut to_split = Vec::new();
    for pile in values.len()..length {
        seen[..bound].fill(false);
        to_split.clear();
        for (rest, digit) in (0..pile).rev().zip(digits) {
            if digit.may_leave(usize::from(rest > 0)) {
                seen[usize::from(values[rest])] = true;
            }
            if digit.may_leave(2) && rest >= 2 {
                to_split.push(rest);
            }
        }
        for &rest in &to_split {
            space.mark_rare_splits(&values[..rest], &mut seen);
        }
        let (value, scanned) = space.settle(values, &to_split, &mut seen);
        let value = narrow(value)?;
        bound = bound.max(bound_of(&[value]));
        space.note(pile, value);
        values.push(value);
        meter.spend(to_split.len() * space.rare_rows.len() + scanned + 20, pile)?;
    }
    Ok(())
}

fn bound_of(values: &[u16]) -> usize {
    (usize::from(values.iter().copied().max().unwrap_or(0)) + 1).next_power_of_two()
}

struct SparseSpace {
    /// 0 where no mask is worth using: no value is then common, and every split is scanned.
    mask: usize,
    /// The size and value of each row with a rare value, smallest first.
    rare_rows: Vec<(u32, u16)>,
}

impl SparseSpace {
    fn of(values: &[u16]) -> Self {
        let mut space = Self { mask: best_mask(values), rare_rows: Vec::new() };
        for (row, &value) in values.iter().enumerate() {
            space.note(row, value);
        }
        space
    }

    fn is_common(&self, value: usize) -> bool {
        (value & self.mask).count_ones() % 2 == 1
    }

    fn note(&mut self, row: usize, value: u16) {
        if self.mask != 0 && row > 0 && !self.is_common(value.into()) {
            self.rare_rows.push((row as u32, value));
        }
    }

    /// Marks every split of `shorter.len()` pins that has a rare row.
    fn mark_rare_splits(&self, shorter: &[u16], seen: &mut Seen) {
        let rest = shorter.len();
        for &(row, value) in &self.rare_rows[..self.rare_rows.partition_point(|&(row, _)| (row as usize) < rest)] {
            seen[usize::from(value ^ shorter[rest - row as usize])] = true;
        }
    }

    /// The mex, and how many splits it took to be sure of it.
    fn settle(&self, values: &[u16], to_split: &[usize], seen: &mut Seen) -> (usize, usize) {
        let first_unseen = |seen: &Seen, from: usize| from + seen[from..].iter().take_while(|&&seen| seen).count();
        let longest_left = to_split.first().map_or(0, |rest| rest / 2);
        let mut missing = first_unseen(seen, 0);
        let mut left = 1;
        while left <= longest_left && !self.is_common(missing) {
            for &rest in to_split.iter().filter(|&&rest| left <= rest / 2) {
                let end = (left + BATCH).min(rest / 2 + 1);
                let rights = values[rest + 1 - end..=rest - left].iter().rev();
                for (a, b) in values[left..end].iter().zip(rights) {
                    seen[usize::from(a ^ b)] = true;
                }
            }
            left += BATCH;
            missing = first_unseen(seen, missing);
        }
        (missing, left * to_split.len())
    }
}

/// The mask that leaves the fewest rare rows. A Walsh–Hadamard transform of the value counts gives
/// rare minus common for every mask at once.
fn best_mask(values: &[u16]) -> usize {
    let mut excess = vec![0_i64; bound_of(values)];
    for &value in values {
        excess[usize::from(value)] += 1;
    }
    for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
        for block in excess.chunks_mut(2 * half) {
            let (even, odd) = block.split_at_mut(half);
            for (a, b) in even.iter_mut().zip(odd) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
    // With over a quarter of the rows rare, their splits cost about as much as a full scan.
    let worthwhile = -(values.len() as i64) / 2;
    (0..excess.len()).min_by_key(|&mask| excess[mask]).filter(|&mask| excess[mask] < worthwhile).unwrap_or(0)
}
