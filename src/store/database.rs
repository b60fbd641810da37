//! Opens a SQLite file, with the settings that make it safe. docs/saved-data.md gives the reasons.
//!
//! Each job has its own connection, so nothing is held open between jobs. A file that was locked,
//! read-only or unreachable therefore works again as soon as that is fixed.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use color_eyre::eyre::{OptionExt, bail, ensure, eyre};
use color_eyre::{Report, Result};
use rusqlite::TransactionBehavior::Immediate;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::files::{self, NEWER};
use super::old_files;
use crate::text::printable;

const VERSION: i32 = 1;
const SCHEMA: &str = include_str!("schema.sql");
const SETTINGS: &str = "
    PRAGMA journal_mode = TRUNCATE;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;";
/// This is long enough for another copy of nimsum to finish a write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
const SHORT_BUSY_TIMEOUT: Duration = Duration::from_millis(20);
/// SQLite's own waits grow to a tenth of a second, in which a busy writer takes the lock again.
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(1);

pub struct Database {
    pub name: &'static str,
    /// `None` where the platform has no data folder.
    pub folder: Option<PathBuf>,
    /// Set after a failure, so that a lock which lasts does not hold up every move.
    pub is_hasty: bool,
}

impl Database {
    pub fn new(name: &'static str, folder: Option<PathBuf>) -> Self {
        Self {
            name,
            folder,
            is_hasty: false,
        }
    }

    pub fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().ok_or_eyre(files::NO_DATA_FOLDER)
    }

    fn path(&self) -> Result<PathBuf> {
        Ok(self.folder()?.join(self.name))
    }

    /// `None` if there is no such file.
    pub fn modified(&self) -> Option<SystemTime> {
        self.path().ok()?.metadata().ok()?.modified().ok()
    }

    pub fn old_files(&self) -> Vec<PathBuf> {
        let folder = self.folder();
        folder.map_or(Vec::new(), |folder| old_files::find(self.name, folder))
    }

    /// Makes the database if there is none, and imports the old files into it. Returns a sentence
    /// for each old file that could not be read whole.
    pub fn create(&self) -> Result<Vec<String>> {
        self.explain(|| {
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
        })
    }

    fn fill(&self, connection: &mut Connection) -> Result<Vec<String>> {
        let transaction = connection.transaction_with_behavior(Immediate)?;
        // Another window may have got there first.
        if has_tables(&transaction)? {
            return Ok(Vec::new());
        }
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
        let notes = old_files::import(&transaction, self.name, self.folder()?)?;
        transaction.commit()?;
        Ok(notes)
    }

    fn connect(&self) -> Result<Connection> {
        ensure!(files::exists(&self.path()?)?, "the saved file has gone");
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(self.path()?, flags)?;
        let timeout = if self.is_hasty {
            SHORT_BUSY_TIMEOUT
        } else {
            BUSY_TIMEOUT
        };
        connection.busy_handler(Some(move |tries: i32| {
            thread::sleep(LOCK_RETRY_INTERVAL);
            LOCK_RETRY_INTERVAL * tries.cast_unsigned() < timeout
        }))?;
        // The version is checked first, because setting the journal mode could change a newer file.
        has_tables(&connection)?;
        connection.execute_batch(SETTINGS)?;
        Ok(connection)
    }

    /// Opens the database. If it has not been made yet, this imports the old files into a temporary
    /// one, and returns the same sentences as [`Self::create`].
    pub fn open_to_read(&self) -> Result<(Connection, Vec<String>)> {
        self.explain(|| {
            if files::exists(&self.path()?)?
                && let connection = self.connect()?
                && has_tables(&connection)?
            {
                return Ok((connection, Vec::new()));
            }
            let mut temporary = Connection::open("")?;
            let notes = self.fill(&mut temporary)?;
            Ok((temporary, notes))
        })
    }

    /// Returns once all that `write` did is on the disk.
    pub fn write<T>(&self, write: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.explain(|| {
            let mut connection = self.connect()?;
            let transaction = connection.transaction_with_behavior(Immediate)?;
            let answer = write(&transaction)?;
            transaction.commit()?;
            Ok(answer)
        })
    }

    /// Runs a job, and rewords any error for the user, with the file's path.
    pub fn explain<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        job().map_err(|error| {
            let cause = cause_of(&error).map_or(printable(&format!("{error:#}")), String::from);
            let path = self.path().unwrap_or(self.name.into());
            eyre!("{cause} ({})", files::shown(&path))
        })
    }
}

const DAMAGED: &str = "the saved file is damaged; put back a copy, or move it away to start afresh";

fn cause_of(error: &Report) -> Option<&'static str> {
    let code = error.downcast_ref::<rusqlite::Error>()?.sqlite_error_code();
    Some(match code? {
        ErrorCode::DatabaseBusy => "another program has locked the saved file",
        ErrorCode::DiskFull => "the disk is full",
        // SQLite gives a quota that has run out no code of its own.
        ErrorCode::SystemIoFailure => "the disk is full, or cannot be reached",
        ErrorCode::ReadOnly => "the saved file or its folder is read-only",
        ErrorCode::CannotOpen => {
            "this account cannot open the saved file, or cannot create files beside it"
        }
        ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt => DAMAGED,
        _ => return None,
    })
}

/// A file has no tables until the transaction that makes them all is committed.
fn has_tables(connection: &Connection) -> Result<bool> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        0 => Ok(false),
        VERSION => Ok(true),
        _ => bail!(NEWER),
    }
}
