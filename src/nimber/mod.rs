//! What the games' theories share: mex, Grundy sequences and their periods, the formulas for sums,
//! and the count of work done. It knows numbers, and nothing of piles or positions.

mod exceptions;
mod mex;
mod outcome;
mod period;
mod sequence;
pub mod sparse_space;
pub mod subtraction;
mod tally;
mod work;

pub use exceptions::{Exceptions, PileCount, SizeGroup};
pub use mex::mex;
pub use outcome::Outcome;
pub use period::{Pattern, Period, Proof};
pub use sequence::{Reach, Recurrence, Sequence, small_value};
pub use tally::{Formula, Tally, Term};
pub use work::{Budget, Cap, Effort, Limit, Meter, Progress, Refusal, Watcher, within};
