//! Asking and grading: lessons, the ladder, the daily puzzle, drills, training, and the record of it all.

mod conditions;
pub mod daily;
mod defeat;
pub mod drill;
mod ending;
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
mod store;
pub mod train;
mod work;

pub use conditions::{Conditions, GameId};
pub use defeat::{Defeat, Mistake, ways_to_win};
pub use ending::Ending;
pub use matches::{Awaiting, Match, Rewind};
pub use record::{Answer, Bookmark, Record, SprintScore, Timing, local_day, timestamp};
pub use saved_game::SavedGame;
pub use standing::{LessonProgress, Score, Standing};
pub use stats::{KindStats, Stats};
#[cfg(test)]
pub use store::Notebook;
pub use store::ProgressStore;
pub use work::{Update, Work};
