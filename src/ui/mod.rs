//! The interface. It touches no file, clock or terminal, so one [`App`] serves a terminal, an SSH
//! client, a browser and a test.

mod app;
mod capabilities;
mod cells;
mod destination;
mod event;
mod files;
mod history;
mod input;
mod lines;
mod page;
mod screen;
mod screens;
#[cfg(test)]
mod tests;
mod turns;

pub use app::App;
pub use capabilities::{Capabilities, Colours, Glyphs, Medium};
pub use cells::SpokenText;
pub use cells::theme::{basic_code, shading};
pub use destination::Destination;
pub use event::{Access, Chore, Effect, Event, Job, LocalSolver, Solver};
pub use files::{Files, NoFiles};
pub use history::History;
pub use input::{FIELD_CAPACITY, HeldKeys, Key, Pad};
pub use lines::{Narration, Passage, PassageKind, REPEAT};
pub use screen::Context;
pub use turns::Turns;
