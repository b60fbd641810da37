//! A pile's moves once they have been worked out, and a few such lists kept for the next asking.
//!
//! A frame, a hint or the opponent's choice asks about the same piles again and again, and running
//! a rule can take a millisecond.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::game::Size;
use crate::lock::lock;

/// Past this, all that is kept is dropped. A pile counts as a few moves by itself.
const MAX_MOVES_KEPT: usize = 50_000;
const MOVES_A_PILE: usize = 8;

/// In this order, those that take least come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WrittenMove {
    pub taken: u64,
    /// 0 unless the pile is split.
    pub shorter_part: u64,
}

impl WrittenMove {
    /// `None` if the parts are more than the pile.
    pub fn leaving(pile: u64, one: u64, other: u64) -> Option<Self> {
        Some(Self {
            taken: pile.checked_sub(one)?.checked_sub(other)?,
            shorter_part: one.min(other),
        })
    }

    pub fn option(self, pile: u64) -> Size {
        let left = self.shorter_part;
        let right = pile - self.taken - left;
        Size::Two(left, right).shorter_row_first()
    }
}

pub struct PileMoves {
    /// Rising, and once each.
    pub moves: Vec<WrittenMove>,
    /// What running the rule took.
    pub steps: u64,
}

#[derive(Default)]
pub struct Listings(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    by_pile: FxHashMap<u64, Arc<PileMoves>>,
    moves: usize,
}

impl Listings {
    pub fn get(&self, pile: u64) -> Option<Arc<PileMoves>> {
        lock(&self.0).by_pile.get(&pile).cloned()
    }

    pub fn keep(&self, pile: u64, listing: Arc<PileMoves>) {
        let mut kept = lock(&self.0);
        if kept.moves > MAX_MOVES_KEPT {
            *kept = Kept::default();
        }
        kept.moves += MOVES_A_PILE + listing.moves.len();
        kept.by_pile.insert(pile, listing);
    }
}

/// What happens to be kept is no part of a rule.
impl PartialEq for Listings {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}
