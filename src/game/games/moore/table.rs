//! Grundy values. Moore's rule gives none but 0, so beyond two easy cases they are searched for.

use std::cmp::Reverse;

use super::Moore;
use crate::game::ruleset::Values;
use crate::game::{Convention, Size};
use crate::nimber::{Meter, Refusal};

/// Spending them all takes about a second. Moves are counted in floats, since there may be 10^300.
const MAX_MOVES: f64 = 500_000_000.0;
const STEPS_PER_MOVE: usize = 2;

#[derive(Debug)]
pub struct MooreTable {
    game: Moore,
    blocks: Vec<Block>,
}

/// The value of every list that is nowhere above `corner`.
#[derive(Debug)]
struct Block {
    /// Falling, with no 0.
    corner: Vec<u64>,
    /// How far apart in `values` two lists are that differ by one chip in each stack.
    strides: Vec<usize>,
    values: Vec<u16>,
}

/// The order of the stacks does not matter, nor do the empty ones.
fn falling(stacks: &[u64]) -> Vec<u64> {
    let mut sorted = Vec::from_iter(stacks.iter().copied().filter(|&stack| stack > 0));
    sorted.sort_unstable_by(|a, b| b.cmp(a));
    sorted
}

impl Moore {
    /// Whether one move can take from every stack, so that they are one Nim pile.
    pub fn reaches_all(self, stacks: &[u64]) -> bool {
        stacks.iter().filter(|&&stack| stack > 0).count() <= self.reach
    }

    fn by_formula(self, stacks: &[u64]) -> Option<u64> {
        if self.reach == 1 {
            return Some(stacks.iter().fold(0, |xor, stack| xor ^ stack));
        }
        self.reaches_all(stacks).then(|| stacks.iter().sum())
    }

    /// The options of all the lists in a block, added up.
    fn moves_below(self, corner: &[u64]) -> f64 {
        // At each index, the moves that take from that many of the stacks so far.
        let mut moves = vec![0.0; self.reach + 1];
        moves[0] = 1.0;
        for &chips in corner {
            let sizes = (chips + 1) as f64;
            let takes = sizes * chips as f64 / 2.0;
            for touched in (1..moves.len()).rev() {
                moves[touched] = moves[touched] * sizes + moves[touched - 1] * takes;
            }
            moves[0] *= sizes;
        }
        moves[1..].iter().sum()
    }
}

impl MooreTable {
    /// Covers as many of the lists as are within the budget, which they share.
    pub fn build(game: Moore, piles: &[&Size], meter: &mut Meter) -> Result<Self, Refusal> {
        let mut table = Self {
            game,
            blocks: Vec::new(),
        };
        // The largest come first, so that they cover the others in whatever order those were given.
        let mut corners = Vec::from_iter(piles.iter().map(|pile| falling(pile.list())));
        corners.sort_by_cached_key(|corner| Reverse((corner.iter().sum::<u64>(), corner.clone())));
        let mut moves_left = MAX_MOVES;
        for corner in corners {
            meter.spend(table.blocks.len(), 0)?;
            if table.exact_value(&corner).is_some() {
                continue;
            }
            moves_left -= game.moves_below(&corner);
            if moves_left < 0.0 {
                break;
            }
            table.blocks.push(Block::build(game, corner, meter)?);
        }
        Ok(table)
    }

    /// Where this gives a value, it gives one for all that the list can become.
    fn exact_value(&self, stacks: &[u64]) -> Option<u64> {
        self.game.by_formula(stacks).or_else(|| {
            let stacks = falling(stacks);
            self.blocks.iter().find_map(|block| block.value(&stacks))
        })
    }
}

impl Block {
    fn build(game: Moore, corner: Vec<u64>, meter: &mut Meter) -> Result<Self, Refusal> {
        let mut strides = Vec::new();
        let mut lists = 1;
        for &chips in &corner {
            strides.push(lists);
            lists *= chips as usize + 1;
        }
        let mut search = Search {
            stacks: vec![0; corner.len()],
            strides,
            values: Vec::with_capacity(lists),
            // No value is above the count of chips.
            seen_by: vec![usize::MAX; corner.iter().sum::<u64>() as usize + 2],
            moves: 0,
        };
        meter.begin(lists);
        for list in 0..lists {
            search.mark_options(list, 0, game.reach);
            let seen = search.seen_by.iter();
            let mex = seen.take_while(|&&seen_by| seen_by == list).count();
            search.values.push(mex as u16);
            meter.spend(STEPS_PER_MOVE * std::mem::take(&mut search.moves), list)?;
            search.count_on(&corner);
        }
        Ok(Self {
            corner,
            strides: search.strides,
            values: search.values,
        })
    }

    fn value(&self, falling: &[u64]) -> Option<u64> {
        let mut index = 0;
        for (stack, &chips) in falling.iter().enumerate() {
            self.corner.get(stack).filter(|&&most| chips <= most)?;
            index += chips as usize * self.strides[stack];
        }
        Some(self.values[index].into())
    }
}

/// A block as it is filled in.
struct Search {
    /// The list whose value comes next.
    stacks: Vec<u64>,
    strides: Vec<usize>,
    values: Vec<u16>,
    /// For each value, the index of the last list that had an option with it.
    seen_by: Vec<usize>,
    moves: usize,
}

impl Search {
    /// Marks what the list at `index` leaves by taking from up to `reach` stacks from `first` on.
    fn mark_options(&mut self, index: usize, first: usize, reach: usize) {
        for stack in first..self.stacks.len() {
            let (chips, stride) = (self.stacks[stack] as usize, self.strides[stack]);
            self.moves += chips;
            for amount in 1..=chips {
                let left = index - amount * stride;
                self.seen_by[usize::from(self.values[left])] = self.values.len();
                if reach > 1 {
                    self.mark_options(left, stack + 1, reach - 1);
                }
            }
        }
    }

    /// Goes on to the next list, as an odometer would.
    fn count_on(&mut self, corner: &[u64]) {
        for (chips, &most) in self.stacks.iter_mut().zip(corner) {
            if *chips < most {
                *chips += 1;
                return;
            }
            *chips = 0;
        }
    }
}

impl Values for MooreTable {
    fn value(&self, pile: &Size) -> Option<u64> {
        let is_lost = || self.game.is_lost(pile.list(), Convention::Normal);
        let value = self.exact_value(pile.list());
        value.or_else(|| is_lost().then_some(0))
    }

    fn covers(&self, pile: &Size) -> Result<bool, Refusal> {
        Ok(self.exact_value(pile.list()).is_some())
    }

    fn bytes(&self) -> usize {
        let blocks = self.blocks.iter();
        blocks.map(|block| size_of_val(&block.values[..])).sum()
    }
}
