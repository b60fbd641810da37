//! The interface. It touches no file, clock or terminal, so one [`App`] serves a terminal, an SSH
//! client, a browser and a test.

mod abilities;
mod app;
mod canvas;
mod chrome;
mod destination;
mod event;
mod files;
mod geometry;
mod graph_layout;
mod history;
mod job;
mod kept_game;
mod keys;
mod live_game;
mod motion;
mod pad;
mod pages;
mod picker;
mod pixels;
mod popup;
mod reading;
mod screen;
mod screens;
mod scrolls;
#[cfg(test)]
mod tests;
mod theme;
mod turns;
mod widgets;

pub use abilities::{Abilities, Colours, Glyphs, Medium};
pub use app::App;
pub use destination::Destination;
pub use event::{Chore, Effect, Event, Reach};
pub use files::{Files, NoFiles};
pub use history::History;
pub use job::{Job, LocalSolver, Solver};
pub use keys::{Held, Key};
pub use pad::Pad;
pub use reading::Reading;
pub use screen::Context;
pub use theme::{basic_code, shading};
pub use turns::Turns;
pub use widgets::FIELD_CAPACITY;
