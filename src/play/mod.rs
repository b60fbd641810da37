//! Setting a game up: who plays, who starts, how much is shown, and from which position.

mod deal;
pub mod examples;
mod recipe;
mod settings;

pub use deal::{Preset, deal_like, presets};
pub use recipe::Recipe;
pub use settings::{Motion, Reveal, Rival, Settings, Starter};
