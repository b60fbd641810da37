//! Files: the databases of a person and of each class, the files that users supply, and the exports.

mod class_folder;
mod class_reader;
mod database;
pub mod files;
pub mod html;
pub mod import;
mod list_file;
mod old_files;
mod saver;
pub mod sheets;
mod slips;
mod tables;
#[cfg(test)]
mod tests;
mod text_file;

pub use class_folder::{ClassFolder, ClassLock};
pub use class_reader::{ClassReader, Recovered};
pub use files::{SLIPS_FILE, WORKBOOK_FILE, data_folder};
pub use list_file::read_class_list;
pub use saver::{SAVING_AGAIN, Saver, Store};
pub use sheets::write_workbook;
pub use slips::write_slips;
pub use tables::Depth;
pub use text_file::{check_decoded, lines, read_text};
