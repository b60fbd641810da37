//! What the games' theories share: mex, Grundy sequences and their periods, the formulas for sums,
//! and the count of work done. It knows numbers, and nothing of piles or positions.

mod mex;
mod outcome;
mod sequence;
pub mod sparse_space;
pub mod subtraction;
mod tally;
mod work;

pub use mex::mex;
pub use outcome::Outcome;
pub use sequence::{Pattern, Period, Proof, Recurrence, Sequence, small_value};
pub use tally::{Exceptions, Formula, PileCount, SizeGroup, Tally, Term};
pub use work::{Budget, Effort, Limit, Meter, Progress, Refusal, Watcher, within};
