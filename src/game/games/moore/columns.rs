//! Moore's rule (1910): a list is L when each binary column has a multiple of K+1 ones.

use std::iter;

use itertools::Itertools;

use super::Moore;
use crate::game::ruleset::Options;
use crate::game::{Convention, Size};

/// A move as it is built, a column at a time from the highest.
#[derive(Clone)]
struct Draft {
    /// Settled above the column in hand, and as they were from there down.
    stacks: Vec<u64>,
    /// The indices of those that have been made smaller, whose lower digits may now be anything.
    free: Vec<usize>,
}

/// The count of 1s in each column, from the highest that has one.
pub fn counts(stacks: &[u64]) -> Vec<usize> {
    let ones = |bit: u32| {
        stacks
            .iter()
            .filter(|&&stack| stack >> bit & 1 == 1)
            .count()
    };
    (0..columns(stacks)).rev().map(ones).collect()
}

fn columns(stacks: &[u64]) -> u32 {
    stacks.iter().copied().fold(1, u64::max).ilog2() + 1
}

/// In misère play, the rule changes once no stack is above 1.
pub fn is_endgame(stacks: &[u64], convention: Convention) -> bool {
    convention == Convention::Misere && stacks.iter().all(|&stack| stack <= 1)
}

impl Moore {
    pub fn modulus(self) -> usize {
        self.reach + 1
    }

    pub fn is_lost(self, stacks: &[u64], convention: Convention) -> bool {
        let remainder = usize::from(is_endgame(stacks, convention));
        let is_right = |count: usize| count % self.modulus() == remainder;
        counts(stacks).into_iter().all(is_right)
    }

    /// Every lost list that a move can leave, and the list itself if that is lost. Whatever is
    /// chosen in the higher columns, the next can be put right, so no time goes on dead ends.
    pub fn lost_lists(self, stacks: &[u64], convention: Convention) -> Options<'static> {
        let draft = Draft {
            stacks: stacks.into(),
            free: Vec::new(),
        };
        self.settle(draft, columns(stacks), convention)
    }

    fn settle(self, draft: Draft, columns_left: u32, convention: Convention) -> Options<'static> {
        let Some(bit) = columns_left.checked_sub(1) else {
            return Box::new(iter::once(Size::many(draft.stacks)));
        };
        let remainder = usize::from(bit == 0 && is_endgame(&draft.stacks, convention));
        let has_a_one = |&stack: &usize| draft.stacks[stack] >> bit & 1 == 1;
        let ones = Vec::from_iter((0..draft.stacks.len()).filter(has_a_one));

        let most_lowered = ones.len().min(self.reach - draft.free.len());
        let mut plans = Vec::new();
        for (lowered, raised) in (0..=most_lowered).cartesian_product(0..=draft.free.len()) {
            if (ones.len() - lowered + raised) % self.modulus() == remainder {
                let to_lower = ones.clone().into_iter().combinations(lowered);
                let to_raise = draft.free.clone().into_iter().combinations(raised);
                plans.push(to_lower.cartesian_product(to_raise));
            }
        }
        Box::new(
            plans
                .into_iter()
                .flatten()
                .flat_map(move |(lowered, raised)| {
                    let mut next = draft.clone();
                    for &stack in &lowered {
                        // Its lower digits go too, and the later columns choose them afresh.
                        next.stacks[stack] &= !((2 << bit) - 1);
                    }
                    for stack in raised {
                        next.stacks[stack] |= 1 << bit;
                    }
                    next.free.extend(lowered);
                    self.settle(next, bit, convention)
                }),
        )
    }
}
