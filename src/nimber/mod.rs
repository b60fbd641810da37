//! What the games' theories share: mex, Grundy sequences and their periods, the formulas for sums,
//! and the count of work done. It knows numbers, and nothing of piles or positions.

mod sequence;
pub mod sparse_space;
pub mod subtraction;
mod tally;
mod work;

pub use sequence::{Pattern, Period, Proof, Recurrence, Sequence, small_value};
pub use tally::{Exceptions, Formula, Outcome, PileCount, SizeGroup, Tally, Term};
pub use work::{Budget, Effort, Limit, Meter, Progress, Refusal, Watcher, within};

/// The least number that is not among `values`.
pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let mut values: Vec<u64> = values.into_iter().collect();
    values.sort_unstable();
    let mut least_missing = 0;
    for value in values {
        if value == least_missing {
            least_missing += 1;
        }
    }
    least_missing
}
