//! The way from the interface to files, which whoever runs the app supplies.

use std::io;

use crate::class::{ClassList, ClassName};
use crate::game::no_files;

/// The files that an app may read. A student's app gets [`NoFiles`].
pub trait Files: Send {
    fn text(&self, path: &str) -> io::Result<String>;

    /// Where a relative path starts from.
    fn folder(&self) -> Option<String> {
        None
    }

    fn class_list(&self, _path: &str, _class: &ClassName) -> Result<ClassList, String> {
        Err("only the teacher's console reads a class list".into())
    }

    /// The named classes that have been held here.
    fn classes(&self) -> Vec<ClassName> {
        Vec::new()
    }
}

pub struct NoFiles;

impl Files for NoFiles {
    fn text(&self, path: &str) -> io::Result<String> {
        no_files(path)
    }
}
