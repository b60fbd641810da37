//! A class's folder: finding it, locking it for a server, and deleting it.
//!
//! The operating system releases a lock however the server ends, so no lock is ever stale.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use color_eyre::Result;
use color_eyre::eyre::WrapErr;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::database::Database;
use super::files::{self, CLASS};
use super::tables;
use crate::class::{Change, ClassName};

/// Named classes have their folders in this one. The default class uses the data folder itself.
const CLASSES: &str = "classes";
const LOCK: &str = "class.lock";
/// This file is locked while work waits in memory. A lock works even on a full disk.
const UNSAVED: &str = "unsaved.lock";
const ADDRESS: &str = "running.jsonl";
const ADDRESS_HEADER: &str = r#"{"format":"nimsum-running","version":1}"#;
/// Someone may have the lock for an instant, only to see whether the class is running.
const LOCK_TIMEOUT: Duration = Duration::from_millis(200);
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Debug, Clone)]
pub struct ClassFolder {
    /// The name is spelt as it was first typed.
    pub name: ClassName,
    pub path: PathBuf,
}

pub struct ClassLock {
    _file: File,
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
        self.name.is_default() || has_database || !self.database().old_files().is_empty()
    }

    pub fn database(&self) -> Database {
        Database::new(CLASS, Some(self.path.clone()))
    }

    /// Saves changes to a class that is not running. The time of the last save is left alone, so
    /// that an expired activity is not resumed.
    pub fn save(&self, changes: &[Change], _lock: &ClassLock) -> Result<()> {
        let write = |db: &_| {
            changes
                .iter()
                .try_for_each(|it| tables::write(db, it).map(drop))
        };
        self.database().write(write)
    }

    /// Deletes the exports and the old files. They name every student, so they go before any
    /// student does: a kill between the two then leaves that student whole.
    pub fn delete_copies(&self) -> Result<()> {
        self.remove([files::exports(&self.path), self.database().old_files()].concat())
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

    /// Locks the class, or returns `None` if another server holds the lock.
    pub fn lock(&self) -> io::Result<Option<ClassLock>> {
        files::create_folder(&self.path)?;
        let file = files::private().open(self.path.join(LOCK))?;
        let is_ours = wait_for(LOCK_TIMEOUT, || match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(false),
            tried => Ok(tried.map(|()| true)?),
        })?;
        Ok(is_ours.then_some(ClassLock { _file: file }))
    }

    /// An error most likely means that the class belongs to another account.
    pub fn is_running(&self) -> io::Result<bool> {
        self.is_locked(LOCK)
    }

    /// Returns whether the server released the class before the timeout.
    pub fn wait_until_stopped(&self, timeout: Duration) -> bool {
        wait_for(timeout, || Ok(!self.is_running()?)).unwrap_or(true)
    }

    /// Opens the file that the server locks while it has work that it cannot save.
    pub fn unsaved_flag(&self) -> io::Result<File> {
        files::private().open(self.path.join(UNSAVED))
    }

    pub fn has_unsaved_work(&self) -> io::Result<bool> {
        self.is_locked(UNSAVED)
    }

    /// Where files cannot be locked, no server can have started.
    fn is_locked(&self, name: &str) -> io::Result<bool> {
        let path = self.path.join(name);
        let is_taken = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        Ok(files::exists(&path)? && is_taken(File::open(path)?))
    }

    /// Saves how to reach the server. The address has a secret that keeps other accounts from the
    /// console.
    pub fn write_address(&self, address: &impl Serialize) -> io::Result<()> {
        files::write_private(&self.path.join(ADDRESS), |file| {
            let address = serde_json::to_string(address)?;
            writeln!(file, "{ADDRESS_HEADER}\n{address}")
        })
    }

    pub fn address<T: DeserializeOwned>(&self) -> Option<T> {
        let text = fs::read_to_string(self.path.join(ADDRESS)).ok()?;
        serde_json::from_str(text.lines().last()?).ok()
    }

    /// A server that is killed, or that stops with work unsaved, leaves its address behind.
    pub fn has_address(&self) -> bool {
        self.path.join(ADDRESS).exists()
    }

    pub fn remove_address(&self) {
        for name in [ADDRESS, UNSAVED] {
            fs::remove_file(self.path.join(name)).ok();
        }
    }
}

/// Returns whether the condition became true before the timeout.
fn wait_for(timeout: Duration, is_true: impl Fn() -> io::Result<bool>) -> io::Result<bool> {
    let began = Instant::now();
    while !is_true()? {
        if began.elapsed() >= timeout {
            return Ok(false);
        }
        thread::sleep(LOCK_RETRY_INTERVAL);
    }
    Ok(true)
}
