//! The interface. It touches no file, clock or terminal, so one [`App`] serves a terminal, an SSH
//! client, a browser and a test.

mod abilities;
mod app;
mod cells;
mod destination;
mod event;
mod files;
mod history;
mod input;
mod job;
mod lines;
mod page;
mod screen;
mod screens;
#[cfg(test)]
mod tests;
mod turns;

pub use abilities::{Abilities, Colours, Glyphs, Medium};
pub use app::App;
pub use cells::Reading;
pub use cells::theme::{basic_code, shading};
pub use destination::Destination;
pub use event::{Chore, Effect, Event, Reach};
pub use files::{Files, NoFiles};
pub use history::History;
pub use input::{FIELD_CAPACITY, Held, Key, Pad};
pub use job::{Job, LocalSolver, Solver};
pub use lines::{Narration, Passage, REPEAT, Role};
pub use screen::Context;
pub use turns::Turns;
