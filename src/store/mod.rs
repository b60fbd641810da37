//! Files: saved progress and settings, and the text files that users bring.

mod backlog;
pub mod class_results;
mod folder;
mod journal;
mod journal_file;
mod personal;
mod text_file;

pub use backlog::finish_saving;
pub use folder::data_folder;
pub use journal::Journal;
pub use personal::Store;
pub use text_file::{lines, read_text};
