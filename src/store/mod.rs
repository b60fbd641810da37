//! Files: the databases of a person and of each class, the files that users bring, and those that a teacher takes away.

mod class_folder;
mod class_reader;
mod class_writer;
mod database;
pub mod files;
pub mod html;
pub mod import;
mod list_file;
mod merge;
mod personal;
mod saver;
pub mod sheets;
mod slips;
#[cfg(test)]
mod tests;
mod text_file;

pub use class_folder::{ClassFolder, ClassLock, SLIPS_FILE, WORKBOOK_FILE};
pub use class_reader::{ClassReader, Recovered};
pub use files::data_folder;
pub use list_file::read_class_list;
pub use personal::{Depth, Store};
pub use saver::{SAVING_AGAIN, Saver};
pub use sheets::write_workbook;
pub use slips::write_slips;
pub use text_file::{check_decoded, lines, read_text};
