//! Asking and grading: lessons, the ladder, the daily puzzle, drills, training, and the record of it all.

mod conditions;
pub mod daily;
mod defeat;
pub mod drill;
mod ending;
pub mod ladder;
pub mod lesson;
pub mod narration;
mod record;
mod saved_game;
mod scoresheet;
mod standing;
mod stats;
pub mod train;

pub use conditions::Conditions;
pub use defeat::{Defeat, Slip, ways_to_win};
pub use ending::Ending;
pub use record::{Answer, Place, Record, SprintScore, Timing, local_day, timestamp};
pub use saved_game::SavedGame;
#[cfg(test)]
pub use scoresheet::Notebook;
pub use scoresheet::{Keeper, Scoresheet};
pub use standing::{Progress, Score, Standing};
pub use stats::{KindStats, Stats};
