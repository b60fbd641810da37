//! Puzzles: positions with a winning move to find, dealt by difficulty, and the rating that follows
//! from them. The daily puzzle and the rush are dealt from here too.

mod deal;
mod exercise;
mod history;
mod session;
#[cfg(any(test, feature = "simulation"))]
pub mod simulation;
#[cfg(test)]
mod tests;
mod topic;

pub use deal::{Puzzle, Wanted};
pub use exercise::played_out;
pub use history::PuzzleHistory;
pub use session::{PuzzlePlan, Session, Source};
pub use topic::Topic;
