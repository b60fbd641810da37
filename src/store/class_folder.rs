//! Where a class's files are, and deleting them.

use std::fs;
use std::path::{Path, PathBuf};

use color_eyre::Result;
use color_eyre::eyre::WrapErr;
use jiff::civil::DateTime;

use super::class_lock::{ClassLock, LOCK};
use super::database::{CLASS, Database};
use super::{class_writer, files, import};
use crate::class::{Change, ClassName};

/// The named classes have their folders in this one. The default class's is the data folder.
const CLASSES: &str = "classes";
/// The names of the files that the console writes, as `strftime` makes them from the time.
pub const WORKBOOK_FILE: &str = "class-%F-%H%M%S.xlsx";
pub const SLIPS_FILE: &str = "slips-%F-%H%M%S.html";
/// With those that earlier releases wrote, which name students too.
const EXPORTS: [&str; 4] = [
    WORKBOOK_FILE,
    SLIPS_FILE,
    "class-%F-%H%M%S.csv",
    "gradebook-%F-%H%M%S.csv",
];

#[derive(Debug, Clone)]
pub struct ClassFolder {
    /// As it was first typed.
    pub name: ClassName,
    pub path: PathBuf,
}

impl ClassFolder {
    /// The folder that the class has, or would have.
    pub fn of(name: ClassName, data: &Path) -> Self {
        let path = data.join(CLASSES).join(name.to_string());
        let known = Self::all(data).into_iter().find(|it| it.name == name);
        known.unwrap_or(Self { name, path })
    }

    /// The default class, and then the others in the order of their names.
    pub fn all(data: &Path) -> Vec<Self> {
        let named = |path: PathBuf| {
            let name: ClassName = path.file_name()?.to_str()?.parse().ok()?;
            Some(Self { name, path }).filter(|it| !it.name.is_default() && it.exists())
        };
        let paths = files::find(&data.join(CLASSES), |_| true);
        let mut folders = Vec::from_iter(paths.into_iter().filter_map(named));
        folders.sort_by_key(|folder| folder.name.to_string().to_lowercase());
        let (name, path) = (ClassName::default(), data.into());
        folders.insert(0, Self { name, path });
        folders
    }

    /// A folder alone is no class, since a network disk may not let a deleted class's folder go.
    pub fn exists(&self) -> bool {
        // Another account's class is listed, so that the error can say why it does not open.
        let has_database = files::exists(&self.path.join(CLASS)).unwrap_or(true);
        self.name.is_default() || has_database || !import::old_files(&self.database()).is_empty()
    }

    pub fn database(&self) -> Database {
        Database::new(CLASS, Some(self.path.clone()))
    }

    /// For a class that is not running. It leaves the time of the last save alone, so that an
    /// activity which has had its day is not taken up again.
    pub fn save(&self, changes: &[Change], _lock: &ClassLock) -> Result<()> {
        let write = |db: &_| {
            changes
                .iter()
                .try_for_each(|it| class_writer::write(db, it).map(drop))
        };
        self.database().write(write)
    }

    /// Deletes the exports and the old files. They name every student, so they go before any
    /// student does: a kill between the two then leaves that student whole.
    pub fn delete_copies(&self) -> Result<()> {
        self.remove([exports(&self.path), import::old_files(&self.database())].concat())
    }

    /// The default class shares its folder, so there only its own files go.
    pub fn delete(&self, lock: ClassLock) -> Result<()> {
        self.delete_copies()?;
        let is_its_own =
            |name: &str| name.starts_with(CLASS) || (!self.name.is_default() && name != LOCK);
        self.remove(files::find(&self.path, is_its_own))?;
        self.remove_address();
        // NFS keeps a deleted file in its folder for as long as anyone has it open.
        drop(lock);
        if !self.name.is_default() {
            fs::remove_file(self.path.join(LOCK)).ok();
            fs::remove_dir(&self.path).ok();
        }
        Ok(())
    }

    fn remove(&self, paths: Vec<PathBuf>) -> Result<()> {
        for path in &paths {
            let remove = if path.is_dir() {
                fs::remove_dir_all
            } else {
                fs::remove_file
            };
            remove(path).wrap_err_with(|| format!("cannot delete {}", files::shown(path)))?;
        }
        files::sync_folder(&self.path);
        Ok(())
    }
}

/// The files in a folder that are named exactly as an export is. Any others are the teacher's own.
pub fn exports(folder: &Path) -> Vec<PathBuf> {
    let fits = |name: &str, form| DateTime::strptime(form, name).is_ok();
    files::find(folder, |name| EXPORTS.iter().any(|form| fits(name, form)))
}
