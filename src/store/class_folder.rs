//! Where a class's files are, and deleting them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::class_lock::{ClassLock, LOCK};
use super::database::{Database, Owner, StoreError};
use super::{ClassReader, Saver, files};
use crate::class::ClassName;

/// The named classes have their folders in this one. The default class's is the data folder.
const CLASSES: &str = "classes";

/// A file for a spreadsheet. It is deleted with its class, or with any of its students.
#[derive(Debug, Clone, Copy)]
pub enum Export {
    Results,
    Gradebook,
}

impl Export {
    const ALL: [Self; 2] = [Self::Results, Self::Gradebook];

    /// What its name has before the date.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Results => "class-",
            Self::Gradebook => "gradebook-",
        }
    }

    /// The files in a folder that are named as an export is.
    pub(super) fn all_in(folder: &Path) -> Vec<PathBuf> {
        files::find(folder, |name| {
            let is_dated = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
            let is_its = |export: &Self| name.strip_prefix(export.prefix()).is_some_and(is_dated);
            name.ends_with(".csv") && Self::ALL.iter().any(is_its)
        })
    }
}

#[derive(Debug, Clone)]
pub struct ClassFolder {
    /// As it was first typed.
    pub name: ClassName,
    /// `None` where the platform has no data folder.
    pub path: Option<PathBuf>,
}

impl ClassFolder {
    /// The folder that the class has, or would have.
    pub fn of(name: ClassName, data: Option<&Path>) -> Self {
        let mut known = Self::listed(data).into_iter();
        known
            .find(|folder| folder.name == name)
            .unwrap_or_else(|| Self {
                path: data.map(|data| data.join(CLASSES).join(name.to_string())),
                name,
            })
    }

    /// The default class, and then the others in the order of their names.
    pub fn all(data: Option<&Path>) -> Vec<Self> {
        Self::listed(data)
            .into_iter()
            .filter(Self::exists)
            .collect()
    }

    fn listed(data: Option<&Path>) -> Vec<Self> {
        let mut folders = Vec::new();
        let listing = data.and_then(|data| data.join(CLASSES).read_dir().ok());
        for entry in listing.into_iter().flatten().flatten() {
            if let Ok(name) = entry.file_name().to_string_lossy().parse::<ClassName>()
                && !name.is_default()
                && entry.path().is_dir()
            {
                let path = Some(entry.path());
                folders.push(Self { name, path });
            }
        }
        folders.sort_by_key(|folder| folder.name.to_string().to_lowercase());
        let default = Self {
            name: ClassName::default(),
            path: data.map(Path::to_owned),
        };
        folders.insert(0, default);
        folders
    }

    /// A folder alone is no class, since a network disk may not let a deleted class's folder go.
    pub fn exists(&self) -> bool {
        let database = self.database();
        self.name.is_default() || database.modified().is_some() || !database.old_files().is_empty()
    }

    pub fn file(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path.as_ref().map(|path| path.join(name));
        path.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no data folder"))
    }

    /// Its path, for a message.
    pub fn shown(&self) -> String {
        files::shown(self.path.as_deref().unwrap_or(Path::new("the data folder")))
    }

    fn database(&self) -> Database {
        Database::new(Owner::Class, self.path.clone())
    }

    /// Makes the class's database if it has none. Returns what to say of the import.
    pub fn create(&self, _lock: &ClassLock) -> Result<Vec<String>, StoreError> {
        self.database().create()
    }

    /// The same for someone who only reads. While a server runs, an earlier nimsum may still be
    /// adding to the old files, so they are not brought in.
    pub fn bring_in(&self) -> Vec<String> {
        match self.is_running() {
            Ok(false) => self.database().bring_in(),
            _ => Vec::new(),
        }
    }

    pub fn reader(&self) -> Result<ClassReader, StoreError> {
        ClassReader::open(self.database())
    }

    pub fn saver(&self) -> Saver {
        Saver::new(self.database())
    }

    /// Deletes the exports and the old files. They name every student, so they go before any
    /// student does: a kill between the two then leaves that student whole.
    pub fn delete_copies(&self) -> io::Result<()> {
        let folder = self.file("")?;
        let copies = [Export::all_in(&folder), self.database().old_files()];
        copies.concat().iter().try_for_each(|path| remove(path))?;
        files::sync_folder(&folder);
        Ok(())
    }

    /// The default class shares its folder, so there only its own files go.
    pub fn delete(&self, lock: ClassLock) -> io::Result<()> {
        let folder = self.file("")?;
        self.delete_copies()?;
        let is_its_own = |name: &str| {
            name.starts_with(Owner::Class.file_name()) || (!self.name.is_default() && name != LOCK)
        };
        files::find(&folder, is_its_own)
            .iter()
            .try_for_each(|path| remove(path))?;
        self.remove_address();
        files::sync_folder(&folder);
        // NFS keeps a deleted file in its folder for as long as anyone has it open.
        drop(lock);
        if !self.name.is_default() {
            fs::remove_file(folder.join(LOCK)).ok();
            fs::remove_dir(folder).ok();
        }
        Ok(())
    }
}

fn remove(path: &Path) -> io::Result<()> {
    let removed = if path.is_dir() {
        fs::remove_dir_all(path)
    } else {
        fs::remove_file(path)
    };
    removed.map_err(|error| {
        let path = files::shown(path);
        io::Error::new(error.kind(), format!("cannot delete {path}: {error}"))
    })
}
