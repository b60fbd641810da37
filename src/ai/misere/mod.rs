//! Misère play where the tame rule does not reach: Kayles by theorem, everything else by search.

mod kayles;
mod search;
mod trees;

pub use kayles::KaylesRows;
pub use search::{Search, State};

use super::{Meter, Refusal};

/// The moves that one search may examine. Spending them all takes a second or two.
const SEARCH_BUDGET: usize = 12_000_000;

struct Budget<'a, 'w> {
    spent: usize,
    meter: &'a mut Meter<'w>,
}

impl Budget<'_, '_> {
    fn spend(&mut self, moves: usize) -> Result<(), Refusal> {
        self.spent += moves;
        if self.spent > SEARCH_BUDGET {
            return Err(Refusal::OutOfReach(
                "no theory covers this misere position, and it is past the search limit of 12,000,000 moves; \
                 try smaller piles or normal play"
                    .into(),
            ));
        }
        self.meter.spend(60 * moves, self.spent)
    }
}
