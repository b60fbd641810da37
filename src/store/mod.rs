//! Files: saved progress and settings, and the text files that users bring.

mod backlog;
pub mod class_csv;
mod class_folder;
mod class_saver;
mod folder;
mod journal;
mod journal_file;
mod personal;
mod text_file;

pub use backlog::finish_saving;
pub use class_folder::{ClassFolder, ClassLock, Export, Recovered};
pub use class_saver::ClassSaver;
pub use folder::data_folder;
pub use journal::Contents;
#[cfg(fuzzing)]
pub use journal::Journal;
pub use journal_file::{StoreError, json_line};
pub use personal::Store;
pub use text_file::{lines, read_text};
