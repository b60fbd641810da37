//! The screens of a class: the teacher's console, a student following along, and the projector.

mod activity;
mod console;
mod following;
mod hold;
mod join_info;
mod pairs_table;
mod projector;
mod quiz_menu;
mod quiz_table;
mod roster;
mod tally;

pub use console::Console;
pub use following::Following;
pub use hold::Hold;
