//! Asking and grading: lessons, drills, games to practise on, and the record of how they went.

mod deal;
pub mod drill;
pub mod lesson;
mod record;
mod settings;
mod stats;

pub use deal::{Preset, deal_like, presets};
pub use record::{Answer, Record, timestamp};
pub use settings::{Reveal, Rival, Settings, Starter};
pub use stats::Stats;
