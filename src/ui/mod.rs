//! The interface. It touches no file, clock or terminal, so one [`App`] serves a terminal, an SSH
//! client, a browser and a test.

mod app;
mod capabilities;
mod cells;
mod document;
mod graph_layout;
mod host;
mod input;
mod lines;
mod motion;
mod page;
mod screen;
mod screens;
mod scrolls;
#[cfg(test)]
mod tests;

pub use app::App;
pub use capabilities::{Capabilities, Colours, Glyphs, Medium};
pub use cells::theme::{basic_code, shading};
pub use document::Element;
pub use host::{Access, Chore, Effect, Event, Files, Job, LocalSolver, NoFiles, Solver, Turns};
pub use input::{ControlId, FIELD_CAPACITY, HeldKeys, Key, TextEdit};
pub use lines::{Narration, Passage, PassageKind, REPEAT};
pub use screen::{Context, Destination, History};
