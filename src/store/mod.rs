//! Files: the databases of a person and of each class, and the text files that users bring.

pub mod class_csv;
mod class_folder;
mod class_lock;
mod class_reader;
mod class_writer;
mod database;
pub mod files;
pub mod import;
mod personal;
mod rows;
mod saver;
#[cfg(test)]
mod tests;
mod text_file;
mod work;

pub use class_folder::{ClassFolder, GRADEBOOK_EXPORT, RESULTS_EXPORT};
pub use class_lock::ClassLock;
pub use class_reader::{ClassReader, Recovered};
pub use files::data_folder;
pub use personal::Store;
pub use saver::{SAVING_AGAIN, Saver};
pub use text_file::{lines, read_text};
pub use work::Depth;
