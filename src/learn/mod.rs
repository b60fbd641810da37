//! Asking and grading: lessons, the ladder, the daily puzzle, drills, training, and the record of it all.

mod conditions;
pub mod daily;
mod defeat;
pub mod drill;
mod ending;
mod keeper;
pub mod ladder;
pub mod lesson;
mod matches;
pub mod narration;
pub mod practice;
pub mod quiz;
mod record;
mod saved_game;
mod standing;
mod stats;
pub mod train;
mod work;

pub use conditions::{Conditions, GameId};
pub use defeat::{Defeat, Slip, ways_to_win};
pub use ending::Ending;
pub use keeper::Keeper;
#[cfg(test)]
pub use keeper::Notebook;
pub use matches::{Match, Rewind, Turn};
pub use record::{Answer, Place, Record, SprintScore, Timing, local_day, timestamp};
pub use saved_game::SavedGame;
pub use standing::{Progress, Score, Standing};
pub use stats::{KindStats, Stats};
pub use work::{Update, Work};
