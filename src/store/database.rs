//! Opens a SQLite file, with the settings that make it safe. docs/saved-data.md gives the reasons.
//!
//! Each job has a connection of its own. So nothing is held open between jobs, and a file that was
//! locked, read-only or out of reach works again as soon as that is put right.
//!
//! Saves a struct as a row, with a column for each field, and reads it back.
//!
//! A number is saved as its 64 bits, so every `u64` reads back as itself.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use color_eyre::eyre::{OptionExt, bail, ensure, eyre};
use color_eyre::{Report, Result};
use itertools::Itertools;
use rusqlite::TransactionBehavior::Immediate;
use rusqlite::types::{Value as Cell, ValueRef};
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row, params_from_iter};
use serde::de::DeserializeOwned;
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde_json::Value;

use super::{files, import};
use crate::text::printable;

/// The two kinds of database, by their files' names.
pub const PERSON: &str = "progress.sqlite";
pub const CLASS: &str = "class.sqlite";
pub const NEWER: &str = "the saved file is from a newer nimsum, so it is left as it is";
const DAMAGED: &str = "the saved file is damaged; put back a copy, or move it away to start afresh";

const VERSION: i32 = 1;
const SCHEMA: &str = include_str!("schema.sql");
const SETTINGS: &str = "
    PRAGMA journal_mode = TRUNCATE;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;";
/// Enough for another copy of nimsum to finish a write.
const PATIENCE: Duration = Duration::from_secs(2);
const SHORT_PATIENCE: Duration = Duration::from_millis(20);
/// SQLite's own waits grow to a tenth of a second, in which a busy rival takes the lock again.
const TRY_LOCK_EVERY: Duration = Duration::from_millis(1);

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

    /// Makes the database if there is none, with all that the old files hold. Returns a sentence
    /// for each of them that could not be read whole.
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
        let notes = import::fill(&transaction, self)?;
        transaction.commit()?;
        Ok(notes)
    }

    fn connect(&self) -> Result<Connection> {
        ensure!(files::exists(&self.path()?)?, "the saved file has gone");
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(self.path()?, flags)?;
        let patience = if self.is_hasty {
            SHORT_PATIENCE
        } else {
            PATIENCE
        };
        connection.busy_handler(Some(move |tries: i32| {
            thread::sleep(TRY_LOCK_EVERY);
            TRY_LOCK_EVERY * tries.cast_unsigned() < patience
        }))?;
        // The version comes first, because setting the journal's mode could change a newer file.
        has_tables(&connection)?;
        connection.execute_batch(SETTINGS)?;
        Ok(connection)
    }

    /// Until the database is made, this gives a temporary one that holds what it would, with
    /// the same sentences as [`Self::create`].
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

    /// Gives a job's error in a user's words, with the file's path.
    pub fn explain<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        job().map_err(|error| {
            let cause = cause_of(&error).map_or(printable(&format!("{error:#}")), String::from);
            let path = self.path().unwrap_or(self.name.into());
            eyre!("{cause} ({})", files::shown(&path))
        })
    }
}

fn cause_of(error: &Report) -> Option<&'static str> {
    let code = error.downcast_ref::<rusqlite::Error>()?.sqlite_error_code();
    Some(match code? {
        ErrorCode::DatabaseBusy => "another program has locked the saved file",
        ErrorCode::DiskFull => "the disk is full",
        // SQLite gives a quota that has run out no code of its own.
        ErrorCode::SystemIoFailure => "the disk is full, or cannot be reached",
        ErrorCode::ReadOnly => "the saved file or its folder is read-only",
        ErrorCode::CannotOpen => "this account cannot open the saved file, or make its journal",
        ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt => DAMAGED,
        _ => return None,
    })
}

/// A file has none until the transaction that makes them all is complete.
fn has_tables(connection: &Connection) -> Result<bool> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        0 => Ok(false),
        VERSION => Ok(true),
        _ => bail!(NEWER),
    }
}

/// SQLite has no type for these columns, which hold 0 or 1.
const BOOLEANS: [&str; 5] = ["correct", "won", "rematch", "is_here", "has_work"];
/// These hold a list or a struct, as JSON text.
const JSON: [&str; 8] = [
    "question",
    "questions",
    "shown_to",
    "done",
    "missed",
    "helped",
    "unfinished",
    "settings",
];

/// Adds a row. If one has the same key already, that row gets these fields and keeps its others.
pub fn put(db: &Connection, table: &str, row: Value) -> Result<()> {
    let Value::Object(fields) = row else {
        unreachable!("a row is made from a struct");
    };
    let columns = fields.keys().join(", ");
    let values = (1..=fields.len())
        .map(|index| format!("?{index}"))
        .join(", ");
    let sql = format!(
        "INSERT INTO {table} ({columns}) VALUES ({values})
         ON CONFLICT DO UPDATE SET ({columns}) = ({values})"
    );
    let cells = params_from_iter(fields.into_values().map(cell));
    db.prepare_cached(&sql)?.execute(cells)?;
    Ok(())
}

fn cell(field: Value) -> Cell {
    match field {
        Value::Null => Cell::Null,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) if let Some(number) = number.as_u64() => number.cast_signed().into(),
        Value::String(text) => text.into(),
        json => json.to_string().into(),
    }
}

/// A null column is a field that is left out.
pub fn select<T: DeserializeOwned>(
    db: &Connection,
    sql: &str,
    values: impl Params,
) -> Result<Vec<T>> {
    let mut statement = db.prepare_cached(sql)?;
    let columns = Vec::from_iter(statement.column_names().map(String::from));
    statement
        .query_and_then(values, |row| read(row, &columns))?
        .collect()
}

fn read<T: DeserializeOwned>(row: &Row, columns: &[String]) -> Result<T> {
    let mut fields = Vec::with_capacity(columns.len());
    for (index, column) in columns.iter().map(String::as_str).enumerate() {
        let field = match row.get_ref(index)? {
            ValueRef::Null => continue,
            ValueRef::Integer(number) if BOOLEANS.contains(&column) => Value::Bool(number != 0),
            ValueRef::Integer(number) => number.cast_unsigned().into(),
            text if JSON.contains(&column) => serde_json::from_str(text.as_str()?)?,
            text => text.as_str()?.into(),
        };
        fields.push((BorrowedStrDeserializer::new(column), field));
    }
    Ok(T::deserialize(MapDeserializer::new(fields.into_iter()))?)
}
