//! The screens of a class: the teacher's console, a student following along, and the projector.

mod activity;
mod console;
mod door;
mod following;
mod gradebook;
mod hold;
mod join_info;
mod projector;

pub use console::Console;
pub use door::Door;
pub use following::{Following, Paused, assigned};
pub use gradebook::GradebookScreen;
pub use hold::Hold;
pub use projector::Projector;
