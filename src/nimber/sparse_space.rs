//! Grundy values of games that take from a row and may split it, by the sparse-space method.
//!
//! Under a well-chosen mask, values whose masked bits have even parity are *rare*. Parity adds
//! under XOR, so a split has a *common* value only if one of its rows is rare. Those few splits
//! settle every common value; the rest are scanned only until each smaller rare value turns up.
//! Any mask gives exact values. A good one gives them sooner.

use super::{Meter, Refusal, small_value};

/// How many splits are marked outright. The rare values that they miss are then searched for one by
/// one.
const OPENING: usize = 768;
/// Splits are marked and searched in fixed blocks, which the compiler turns into vector code.
const MARKED_AT_ONCE: usize = 8;
const SEARCHED_AT_ONCE: usize = 64;
const STEPS_PER_SEARCHED_BLOCK: usize = 8;
const STEPS_PER_PILE: usize = 20;

/// One flag for every `u16`, so that marking needs no bounds check.
type Seen = [bool; 1 << 16];

/// What may remain after a move takes some amount. Bit `r` allows `r` rows, up to two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Digit(pub u8);

impl Digit {
    pub const NO_MOVE: Self = Self(0);
    pub const ONLY_A_SPLIT: Self = Self(4);

    pub fn may_leave(self, rows: usize) -> bool {
        self.0 >> rows & 1 == 1
    }

    /// Whether `rest` pins may remain in one row, or in none if there are none.
    pub fn may_leave_unsplit(self, rest: u64) -> bool {
        self.may_leave(usize::from(rest > 0))
    }

    pub fn may_split(self) -> bool {
        self.may_leave(2)
    }
}

/// Which splits a move may make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halves {
    Any,
    Unequal,
}

impl Halves {
    /// The longest that the shorter row may be, when `rest` pins are split.
    pub fn longest_left(self, rest: u64) -> u64 {
        match self {
            Self::Any => rest / 2,
            Self::Unequal => rest.saturating_sub(1) / 2,
        }
    }
}

/// Grows `values` to `length`. The digit at index `k` governs taking `k`, and the first allows
/// nothing but a split.
pub fn extend(
    digits: &[Digit],
    halves: Halves,
    values: &mut Vec<u16>,
    length: usize,
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let mut space = SparseSpace::of(values, length, halves);
    let mut seen: Box<Seen> = Box::new([false; 1 << 16]);
    let mut bound = bound_of(values);
    let mut to_split = Vec::new();
    for pile in values.len()..length {
        seen[..bound].fill(false);
        to_split.clear();
        for (rest, digit) in (0..pile + 1).rev().zip(digits) {
            if digit.may_leave_unsplit(rest as u64) {
                seen[usize::from(values[rest])] = true;
            }
            if digit.may_split() && rest >= 2 {
                to_split.push(rest);
            }
        }
        let was_zero_seen = seen[0];
        for &rest in &to_split {
            space.mark_rare_splits(rest, &mut seen);
        }
        // Equal halves were marked too, as 0. Since 0 is a rare value, any other 0 is searched for
        // below.
        if halves == Halves::Unequal {
            seen[0] = was_zero_seen;
        }
        let mut steps = digits.len().min(pile);
        let mex = space.mex(values, &to_split, &mut seen, &mut steps);
        let value = small_value(mex)?;
        bound = bound.max(bound_of(&[value]));
        space.note(pile, value);
        values.push(value);

        let rare_splits = to_split.len() * space.rare_rows.len();
        meter.spend(rare_splits + steps + STEPS_PER_PILE, pile)?;
    }
    Ok(())
}

/// A power of two above every value, and so above every XOR of two.
fn bound_of(values: &[u16]) -> usize {
    let greatest = values.iter().copied().max().unwrap_or(0);
    (usize::from(greatest) + 1).next_power_of_two()
}

#[derive(Clone, Copy)]
struct RareRow {
    length: u32,
    value: u16,
}

struct SparseSpace {
    /// The mask is 0 if none is worth using. No value is then common, so each is searched for.
    mask: usize,
    /// The shortest row comes first.
    rare_rows: Vec<RareRow>,
    /// The values from the end backward, so that both rows of a split are read in one direction.
    reversed: Vec<u16>,
    halves: Halves,
}

impl SparseSpace {
    fn of(values: &[u16], length: usize, halves: Halves) -> Self {
        let mut space = Self {
            mask: best_mask(values),
            rare_rows: Vec::new(),
            reversed: vec![0; length],
            halves,
        };
        for (row, &value) in values.iter().enumerate() {
            space.note(row, value);
        }
        space
    }

    fn is_common(&self, value: usize) -> bool {
        (value & self.mask).count_ones() % 2 == 1
    }

    fn note(&mut self, row: usize, value: u16) {
        let last = self.reversed.len() - 1;
        self.reversed[last - row] = value;
        if self.mask != 0 && row > 0 && !self.is_common(value.into()) {
            let length = row as u32;
            self.rare_rows.push(RareRow { length, value });
        }
    }

    /// At index `left`, the value of the right row when `rest` pins are split.
    fn partners(&self, rest: usize) -> &[u16] {
        &self.reversed[self.reversed.len() - 1 - rest..]
    }

    /// Marks every split of `rest` pins that has a rare row.
    fn mark_rare_splits(&self, rest: usize, seen: &mut Seen) {
        let partners = self.partners(rest);
        let split_at = |row: RareRow| usize::from(row.value ^ partners[row.length as usize]);
        let fitting = self
            .rare_rows
            .partition_point(|row| (row.length as usize) < rest);
        // Doing a block's loads before its stores is about a quarter faster.
        let (blocks, tail) = self.rare_rows[..fitting].as_chunks::<MARKED_AT_ONCE>();
        for block in blocks {
            for value in block.map(split_at) {
                seen[value] = true;
            }
        }
        for &row in tail {
            seen[split_at(row)] = true;
        }
    }

    /// Returns the mex, and adds the work of proving it to `steps`.
    fn mex(&self, values: &[u16], to_split: &[usize], seen: &mut Seen, steps: &mut usize) -> usize {
        let longest_left = |rest: usize| self.halves.longest_left(rest as u64) as usize;
        let opening = |rest: usize| longest_left(rest).min(OPENING / to_split.len());
        let splits = |rest: usize, lefts: std::ops::Range<usize>| Splits {
            lefts: &values[lefts.clone()],
            rights: &self.partners(rest)[lefts],
        };
        let after_opening = |rest: usize| splits(rest, opening(rest) + 1..longest_left(rest) + 1);

        for &rest in to_split {
            splits(rest, 1..opening(rest) + 1).mark(seen);
            *steps += opening(rest);
        }
        let all_splits: usize = to_split.iter().map(|rest| rest / 2).sum();
        let mut missing = first_unseen(seen, 0);
        while missing < seen.len() && !self.is_common(missing) {
            // With many values to search for, marking every split is cheaper after all.
            if *steps > all_splits / 2 {
                for &rest in to_split {
                    after_opening(rest).mark(seen);
                }
                *steps += all_splits;
                return first_unseen(seen, missing);
            }
            let turns_up = |&rest: &usize| after_opening(rest).has_value(missing as u16, steps);
            if !to_split.iter().any(turns_up) {
                break;
            }
            missing = first_unseen(seen, missing + 1);
        }
        missing
    }
}

fn first_unseen(seen: &Seen, from: usize) -> usize {
    from + seen[from..].iter().take_while(|&&seen| seen).count()
}

/// The values of the two rows of each of a run of splits.
struct Splits<'a> {
    lefts: &'a [u16],
    rights: &'a [u16],
}

impl Splits<'_> {
    fn mark(&self, seen: &mut Seen) {
        let (lefts, left_tail) = self.lefts.as_chunks::<MARKED_AT_ONCE>();
        let (rights, right_tail) = self.rights.as_chunks::<MARKED_AT_ONCE>();
        for (left, right) in lefts.iter().zip(rights) {
            let values: [u16; MARKED_AT_ONCE] = std::array::from_fn(|i| left[i] ^ right[i]);
            for value in values {
                seen[usize::from(value)] = true;
            }
        }
        for (left, right) in left_tail.iter().zip(right_tail) {
            seen[usize::from(left ^ right)] = true;
        }
    }

    /// Whether some split has this value.
    fn has_value(&self, wanted: u16, steps: &mut usize) -> bool {
        // An early exit would keep this from being vector code.
        let holds_wanted = |lefts: &[u16], rights: &[u16]| {
            let mut is_found = false;
            for (left, right) in lefts.iter().zip(rights) {
                is_found |= left ^ right == wanted;
            }
            is_found
        };
        let (lefts, left_tail) = self.lefts.as_chunks::<SEARCHED_AT_ONCE>();
        let (rights, right_tail) = self.rights.as_chunks::<SEARCHED_AT_ONCE>();
        let mut blocks = lefts.iter().zip(rights);
        let found_in = blocks.position(|(left, right)| holds_wanted(left, right));
        *steps += STEPS_PER_SEARCHED_BLOCK * (found_in.unwrap_or(lefts.len()) + 1);
        found_in.is_some() || holds_wanted(left_tail, right_tail)
    }
}

/// The mask that leaves the fewest rare rows. A Walsh–Hadamard transform of the value counts gives
/// rare minus common for every mask at once.
fn best_mask(values: &[u16]) -> usize {
    let mut excess = vec![0_i64; bound_of(values)];
    for &value in values {
        excess[usize::from(value)] += 1;
    }
    for bit in 0..excess.len().ilog2() {
        let half = 1 << bit;
        for block in excess.chunks_mut(2 * half) {
            let (even, odd) = block.split_at_mut(half);
            for (a, b) in even.iter_mut().zip(odd) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
    // With over a quarter of the rows rare, their splits cost about as much as a full scan.
    let worthwhile = -(values.len() as i64) / 2;
    match (0..excess.len()).min_by_key(|&mask| excess[mask]) {
        Some(best) if excess[best] < worthwhile => best,
        _ => 0,
    }
}
