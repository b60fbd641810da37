//! Asking and grading: lessons, the ladder, puzzles, drills, training, and the record of it all.

pub mod daily;
mod defeat;
pub mod drill;
pub mod ladder;
pub mod lesson;
mod matches;
pub mod narration;
pub mod path;
pub mod puzzle;
pub mod quiz;
mod record;
pub mod sprint;
mod standing;
mod stats;
mod store;
pub mod train;

pub use defeat::{Defeat, Mistake};
pub use matches::{Awaiting, Ending, Forfeit, Match, Rewind};
pub use record::{Answer, Bookmark, Record, Score, SprintScore, Timing, local_day, timestamp};
pub use standing::{LessonProgress, Standing};
pub use stats::{KindStats, Stats};
pub use store::{Conditions, GameId, ProgressStore, SavedGame, Update, Work};

#[cfg(test)]
pub use store::Notebook;
