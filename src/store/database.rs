//! Opens a SQLite file, with the settings that make it safe. docs/saved-data.md gives the reasons.
//!
//! Each job has a connection of its own. So nothing is held open between jobs, and a file that was
//! locked, read-only or out of reach works again as soon as that is put right.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use thiserror::Error;

use super::{files, import};
use crate::text::printable;

const VERSION: i32 = 1;
const SCHEMA: &str = include_str!("schema.sql");
const SETTINGS: &str = "
    PRAGMA journal_mode = TRUNCATE;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;";

/// Enough for another copy of nimsum to finish a write.
pub const USUAL_PATIENCE: Duration = Duration::from_secs(2);
/// SQLite's own waits grow to a tenth of a second, in which a busy rival takes the lock again.
const TRY_LOCK_EVERY: Duration = Duration::from_millis(1);

#[derive(Debug, Error)]
#[error("{fault} ({path})")]
pub struct StoreError {
    fault: Fault,
    path: String,
}

#[derive(Debug, Error)]
pub enum Fault {
    #[error("there is no data folder; set NIMSUM_HOME")]
    NoFolder,
    #[error("the saved file has gone")]
    Missing,
    #[error("the saved file is from a newer nimsum, so it is left as it is")]
    Newer,
    #[error("cannot read {0}, which is to be brought in: {1}")]
    OldFile(String, io::Error),
    #[error("{}", in_words(.0))]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn in_words(error: &rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => "another program has locked the saved file".into(),
        Some(ErrorCode::DiskFull) => "the disk is full".into(),
        // SQLite gives a quota that has run out no code of its own.
        Some(ErrorCode::SystemIoFailure) => "the disk is full, or cannot be reached".into(),
        Some(ErrorCode::ReadOnly) => "the saved file or its folder is read-only".into(),
        Some(ErrorCode::CannotOpen) => {
            "the saved file cannot be opened; is its disk full, or another account's?".into()
        }
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            "the saved file is damaged, so it is left as it is; put back a copy, or move it away"
                .into()
        }
        _ => printable(&format!("the saved file is not as nimsum left it: {error}")),
    }
}

/// Whose database it is.
#[derive(Debug, Clone, Copy)]
pub enum Owner {
    Person,
    Class,
}

impl Owner {
    /// SQLite's journal has the same name, and then `-journal`.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Person => "progress.sqlite",
            Self::Class => "class.sqlite",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Database {
    pub owner: Owner,
    /// `None` where the platform has no data folder.
    pub folder: Option<PathBuf>,
    /// How long to wait for another program's lock.
    pub patience: Duration,
}

impl Database {
    pub fn new(owner: Owner, folder: Option<PathBuf>) -> Self {
        Self {
            owner,
            folder,
            patience: USUAL_PATIENCE,
        }
    }

    fn folder(&self) -> Result<&Path, Fault> {
        self.folder.as_deref().ok_or(Fault::NoFolder)
    }

    pub fn path(&self) -> Result<PathBuf, Fault> {
        Ok(self.folder()?.join(self.owner.file_name()))
    }

    /// `None` if there is no such file.
    pub fn modified(&self) -> Option<SystemTime> {
        self.path().ok()?.metadata().ok()?.modified().ok()
    }

    /// The files that an earlier nimsum saved in its place.
    pub fn old_files(&self) -> Vec<PathBuf> {
        let folder = self.folder.as_deref();
        folder.map_or(Vec::new(), |folder| import::old_files(folder, self.owner))
    }

    pub fn error(&self, fault: impl Into<Fault>) -> StoreError {
        StoreError {
            fault: fault.into(),
            path: files::shown(&self.path().unwrap_or_default()),
        }
    }

    /// Makes the database if there is none, with all that the old files hold. Returns a sentence
    /// for each of them that could not be read whole.
    pub fn create(&self) -> Result<Vec<String>, StoreError> {
        let create = || {
            let path = self.path()?;
            if !path.exists() {
                files::create_folder(self.folder()?)?;
                files::private().open(&path)?;
            }
            files::make_private(&path);
            let mut connection = self.connect()?;
            if has_tables(&connection)? {
                return Ok(Vec::new());
            }
            self.fill(&mut connection)
        };
        create().map_err(|fault: Fault| self.error(fault))
    }

    /// The same for a reader, who makes no database unless there are old files, and can do without.
    pub fn bring_in(&self) -> Vec<String> {
        let is_foreign = self.folder().is_ok_and(files::is_another_accounts);
        if is_foreign || self.old_files().is_empty() {
            return Vec::new();
        }
        self.create().unwrap_or_default()
    }

    fn fill(&self, connection: &mut Connection) -> Result<Vec<String>, Fault> {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another window may have got there first.
        if has_tables(&transaction)? {
            return Ok(Vec::new());
        }
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
        let notes = import::bring_in(&transaction, self.folder()?, self.owner)?;
        transaction.commit()?;
        Ok(notes)
    }

    fn connect(&self) -> Result<Connection, Fault> {
        let path = self.path()?;
        match path.metadata() {
            Err(error) if files::is_missing(&error) => return Err(Fault::Missing),
            other => other?,
        };
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(path, flags)?;
        let patience = self.patience;
        connection.busy_handler(Some(move |tries: i32| {
            thread::sleep(TRY_LOCK_EVERY);
            TRY_LOCK_EVERY * tries.cast_unsigned() < patience
        }))?;
        // The version comes first, because setting the journal's mode could change a newer file.
        has_tables(&connection)?;
        connection.execute_batch(SETTINGS)?;
        Ok(connection)
    }

    /// Until the database is made, this gives a temporary one that holds what it would. So old files
    /// can be read where nothing can be written.
    pub fn open_to_read(&self) -> Result<Connection, StoreError> {
        let open = || {
            match self.connect() {
                Ok(connection) if has_tables(&connection)? => return Ok(connection),
                Ok(_) | Err(Fault::Missing) => {}
                Err(fault) => return Err(fault),
            }
            let mut temporary = Connection::open("")?;
            self.fill(&mut temporary)?;
            Ok(temporary)
        };
        open().map_err(|fault| self.error(fault))
    }

    /// Returns once all that `write` did is on the disk.
    pub fn write<T>(
        &self,
        write: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let commit = || {
            let mut connection = self.connect()?;
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let answer = write(&transaction)?;
            transaction.commit()?;
            Ok(answer)
        };
        commit().map_err(|fault: Fault| self.error(fault))
    }
}

/// A file has none until the transaction that makes them all is complete.
fn has_tables(connection: &Connection) -> Result<bool, Fault> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        0 => Ok(false),
        VERSION => Ok(true),
        _ => Err(Fault::Newer),
    }
}
