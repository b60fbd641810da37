//! The screens of a class, a demonstration and a game with a friend.

mod activity;
mod ballot;
mod console;
mod demonstration;
mod door;
mod following;
mod gradebook;
mod join_info;
mod positions;
mod presenter;
mod projector;
mod quiz_paper;
mod series;
mod who_can_join;

pub use console::Console;
pub use door::Door;
pub use following::{Following, Paused, assigned, destination};
pub use gradebook::GradebookScreen;
pub use presenter::Presenter;
pub use projector::Projector;
pub use series::SeriesScreen;
pub use who_can_join::WhoCanJoin;
