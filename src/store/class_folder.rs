//! Where a class's files are, and the lock that its server holds.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::journal::{Contents, Journal};
use super::journal_file::{Readers, StoreError, is_missing, wait_for_lock};
use crate::class::{ClassName, ClassResult, Entry, Room, Roster, SavedRoom};
use crate::learn::lesson::Load;
use crate::text::count;

/// The named classes have their folders in this one. The default class's is the data folder.
const CLASSES: &str = "classes";
const LOCK: &str = "class.lock";
const RESULTS: &str = "class";
const SEATS: &str = "seats";
const ROOM: &str = "room";
const ADDRESS: &str = "running";
/// How the name of a file that has been put aside ends.
const DAMAGED: &str = "damaged";
/// Someone may have the lock for an instant, only to see whether the class is running.
const LOCK_PATIENCE: Duration = Duration::from_millis(200);
/// A class that has rested for so many seconds has had its day, and starts afresh in Free mode.
const ROOM_KEEPS_FOR: u64 = 3 * 60 * 60;

/// A file for a spreadsheet. It is deleted with its class.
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
}

#[derive(Debug, Clone)]
pub struct ClassFolder {
    /// As it was first typed.
    pub name: ClassName,
    /// `None` where the platform has no data folder.
    pub path: Option<PathBuf>,
}

/// The system takes it back however the server ends, so it is never stale.
pub struct ClassLock {
    /// `None` in a folder that cannot be written, where a class is still held, with a warning.
    _file: Option<File>,
}

/// A class as it was left.
pub struct Recovered {
    pub roster: Roster,
    pub room: Room,
    /// In seconds since 1970.
    pub last_ran: u64,
    /// For the teacher.
    pub notices: Vec<String>,
}

impl ClassFolder {
    /// The folder that the class has, or would have.
    pub fn of(name: ClassName, data: Option<&Path>) -> Self {
        let mut known = Self::all(data).into_iter();
        known
            .find(|folder| folder.name == name)
            .unwrap_or_else(|| Self {
                path: data.map(|data| data.join(CLASSES).join(name.to_string())),
                name,
            })
    }

    /// The default class, and then the others in the order of their names.
    pub fn all(data: Option<&Path>) -> Vec<Self> {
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

    pub fn exists(&self) -> bool {
        self.name.is_default() || self.path.as_ref().is_some_and(|path| path.is_dir())
    }

    pub fn results(&self) -> Journal<ClassResult> {
        Journal::in_folder(RESULTS, self.path.clone())
    }

    /// It has the code and the seat numbers.
    pub fn seats(&self) -> Journal<Entry> {
        Journal::in_folder(SEATS, self.path.clone()).private()
    }

    pub(super) fn room(&self) -> Journal<SavedRoom> {
        Journal::in_folder(ROOM, self.path.clone()).private()
    }

    /// How to reach the server. Its secret is what keeps other accounts from the console.
    pub fn address<T: Serialize + DeserializeOwned>(&self) -> Journal<T> {
        Journal::in_folder(ADDRESS, self.path.clone()).private()
    }

    pub fn file(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path.as_ref().map(|path| path.join(name));
        path.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no data folder"))
    }

    /// `None` if another server has it.
    pub fn lock(&self) -> Option<ClassLock> {
        let open = || {
            fs::create_dir_all(self.file("")?)?;
            let mut options = Readers::OwnerOnly.options();
            options.write(true).open(self.file(LOCK)?)
        };
        let file = open().ok();
        let is_free = |file: &File| wait_for_lock(LOCK_PATIENCE, || file.try_lock());
        file.as_ref()
            .is_none_or(is_free)
            .then_some(ClassLock { _file: file })
    }

    /// The error is most likely that the class is another account's.
    pub fn is_running(&self) -> io::Result<bool> {
        match self.file(LOCK).and_then(File::open) {
            Ok(file) => Ok(matches!(
                file.try_lock_shared(),
                Err(TryLockError::WouldBlock)
            )),
            Err(error) if is_missing(&error) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Returns whether the server has let go of the class by then.
    pub fn wait_until_stopped(&self, patience: Duration) -> bool {
        match self.file(LOCK).and_then(File::open) {
            Ok(file) => wait_for_lock(patience, || file.try_lock_shared()),
            Err(_) => true,
        }
    }

    /// Without its seats a class cannot go on, so only their file can make this fail.
    pub fn recover(&self, now: u64, load: Load) -> Result<Recovered, StoreError> {
        let mut notices = Vec::new();
        let entries = match self.path {
            Some(_) => self.seats().read()?,
            None => Contents::default(),
        };
        if entries.records.is_empty() && self.seats().modified().is_some() {
            notices.push(format!(
                "{SEATS}.jsonl has no seats left in it, so the roster starts afresh."
            ));
        }
        if let Err(error) = self.results().check() {
            notices.push(format!("Results cannot be saved yet: {error}."));
        }
        if entries.skipped > 0 {
            let lines = count(entries.skipped, "damaged line");
            notices.push(format!(
                "Skipped {lines} of {SEATS}.jsonl, and kept all the rest."
            ));
        }
        let last_ran = self
            .seats()
            .modified()
            .max(self.room().modified())
            .unwrap_or(0);
        let mut room = Room::default();
        match self.saved_room() {
            Ok(Some(saved)) if now.saturating_sub(last_ran) <= ROOM_KEEPS_FOR => {
                let losses;
                (room, losses) = saved.restore(load);
                notices.extend(losses);
            }
            Ok(_) => {}
            Err(reason) => notices.push(format!("The last activity cannot go on: {reason}.")),
        }
        Ok(Recovered {
            roster: Roster::of(entries.records),
            room,
            last_ran,
            notices,
        })
    }

    /// A damaged file is put aside, since the next activity will need its place.
    fn saved_room(&self) -> Result<Option<SavedRoom>, String> {
        match self.room().read() {
            _ if self.path.is_none() => return Ok(None),
            Ok(mut contents) if contents.skipped == 0 => return Ok(contents.records.pop()),
            Err(error) if !error.is_damage() => return Err(error.to_string()),
            _ => {}
        }
        if let Ok(path) = self.file(ROOM) {
            fs::rename(path.with_extension("jsonl"), path.with_extension(DAMAGED)).ok();
        }
        Err(format!(
            "{ROOM}.jsonl is damaged, and is now {ROOM}.{DAMAGED}. No result is lost"
        ))
    }

    /// The default class shares its folder, so only its own files go, and the exports made of them.
    pub fn delete(&self, _lock: &ClassLock) -> io::Result<()> {
        let folder = self.file("")?;
        let is_its_own = |name: &str| {
            let journals = [RESULTS, SEATS, ROOM];
            let is_a_journal = name.split_once('.').is_some_and(|(stem, end)| {
                journals.contains(&stem)
                    && (end == "jsonl" || end == DAMAGED || end.ends_with(".new"))
            });
            let is_dated = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
            let is_an_export = Export::ALL
                .iter()
                .any(|export| name.strip_prefix(export.prefix()).is_some_and(is_dated));
            is_a_journal || is_an_export && name.ends_with(".csv")
        };
        for entry in folder.read_dir()? {
            let entry = entry?;
            if is_its_own(&entry.file_name().to_string_lossy()) {
                fs::remove_file(entry.path())?;
            }
        }
        if !self.name.is_default() {
            fs::remove_dir_all(folder)?;
        }
        Ok(())
    }
}
