//! Files: the databases of a person and of each class, the files that users bring, and those that a teacher takes away.

pub mod class_csv;
mod class_folder;
mod class_lock;
mod class_reader;
mod class_writer;
mod database;
pub mod files;
pub mod html;
pub mod import;
mod list_file;
mod merge;
mod personal;
mod rows;
mod saver;
mod sheets;
mod slips;
#[cfg(test)]
mod tests;
mod text_file;
mod work;
mod workbook;

pub use class_folder::{ClassFolder, SLIPS_FILE, WORKBOOK_FILE};
pub use class_lock::ClassLock;
pub use class_reader::{ClassReader, Recovered};
pub use files::data_folder;
pub use list_file::read_class_list;
pub use personal::Store;
pub use saver::{SAVING_AGAIN, Saver};
pub use slips::write_slips;
pub use text_file::{check_decoded, lines, read_text};
pub use work::Depth;
pub use workbook::write_workbook;
