//! Saves changes for a class or a person. What cannot be committed waits in memory, in order.

use std::io::{self, Write};
use std::mem;
use std::path::PathBuf;
use std::time::SystemTime;

use color_eyre::Result;
use rusqlite::Connection;

use super::database::Database;
use super::files::{PERSON, data_folder};
use super::import;
use super::tables::{self, Depth};
use crate::class::{Change, SeatId};
use crate::learn::{Record, Update, Work};

pub const SAVING_AGAIN: &str = "Saving works again. All the work that was waiting is now saved.";

pub struct Saver {
    pub database: Database,
    /// Tells this saver's changes from those of another window.
    id: i64,
    /// The unsaved changes, each with its sequence number.
    waiting: Vec<(usize, Change)>,
    /// How many changes the saver has been given.
    pub taken: usize,
}

impl Saver {
    pub fn new(database: Database) -> Self {
        Self {
            database,
            id: rand::random(),
            waiting: Vec::new(),
            taken: 0,
        }
    }

    pub fn take(&mut self, change: Change) {
        self.waiting
            .retain(|(_, earlier)| !change.replaces(earlier));
        self.taken += 1;
        self.waiting.push((self.taken, change));
    }

    fn has_unsaved(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Saves all waiting changes in one transaction. For each change that was a second result for
    /// the same game or daily position, returns the earlier result that counts instead.
    pub fn flush(&mut self) -> Result<Vec<Record>> {
        if !self.has_unsaved() {
            return Ok(Vec::new());
        }
        let written = self.database.write(|db| self.write(db));
        self.database.is_hasty = written.is_err();
        let earlier = written?;
        self.waiting.clear();
        Ok(earlier)
    }

    /// A commit can report a failure after it has taken effect, so the database itself records
    /// which changes it has had.
    fn write(&self, db: &Connection) -> Result<Vec<Record>> {
        let sql = "SELECT coalesce(max(change), 0) FROM last_save WHERE saver = ?";
        let saved: usize = db.query_row(sql, [self.id], |row| row.get(0))?;
        let mut earlier = Vec::new();
        for (_, change) in self.waiting.iter().filter(|&&(number, _)| number > saved) {
            earlier.extend(tables::write(db, change)?);
        }
        let sql = "UPDATE last_save SET at = unixepoch(), saver = ?, change = ?";
        db.execute(sql, (self.id, self.taken))?;
        Ok(earlier)
    }

    /// Someone's work, with any of it that is still to be saved.
    pub fn work(&self, person: SeatId, depth: Depth) -> Result<Work> {
        let (db, _) = self.database.open_to_read()?;
        let mut work = self
            .database
            .explain(|| tables::read_work(&db, person, depth))?;
        for (_, change) in &self.waiting {
            if let Change::Work(seat, update) = change
                && *seat == person
            {
                work.apply(update);
            }
        }
        Ok(work)
    }
}

/// Saves the work of the person at this computer, who may have several windows open.
pub struct Store {
    saver: Saver,
    /// When the database was last written, as far as this window knows.
    seen: Option<SystemTime>,
    pub has_failed: bool,
    /// Messages about failures and recoveries that have not been shown yet.
    pub warnings: Vec<String>,
    /// The earlier result that counts instead of this window's, until the user has been told.
    pub overruled_by: Option<Record>,
}

impl Store {
    pub fn open() -> Self {
        Self::in_folder(data_folder().ok())
    }

    /// No file is made until there is something to save or to import.
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        let mut database = Database::new(PERSON, folder);
        Self {
            warnings: import::if_possible(&mut database),
            seen: database.modified(),
            saver: Saver::new(database),
            has_failed: false,
            overruled_by: None,
        }
    }

    pub fn work(&self, depth: Depth) -> Result<Work> {
        self.saver.work(SeatId::NOBODY, depth)
    }

    /// Turns a failure to read into a warning, so that a game can play on.
    pub fn work_or_warn(&mut self, depth: Depth) -> Option<Work> {
        let work = self.work(depth);
        // Forgetting the time makes `has_changed` ask for another read.
        self.seen.take_if(|_| work.is_err());
        self.or_warn(work)
    }

    /// Returns once the update is on the disk. A failed save is tried again with the next update.
    pub fn save(&mut self, update: Update) {
        let had_unsaved = self.saver.has_unsaved();
        self.saver.take(Change::Work(SeatId::NOBODY, update));
        self.flush(had_unsaved);
    }

    fn flush(&mut self, had_unsaved: bool) {
        let was_current = self.seen == self.saver.database.modified();
        let flushed = self.saver.database.create().and_then(|notes| {
            self.warnings.extend(notes);
            self.saver.flush()
        });
        if had_unsaved && flushed.is_ok() {
            self.has_failed = false;
            self.warnings.push(SAVING_AGAIN.into());
        }
        self.overruled_by = self.or_warn(flushed).and_then(|mut earlier| earlier.pop());
        // A window that is not current forgets the time, so that it reads the database again.
        let is_current = was_current && self.overruled_by.is_none();
        self.seen = self.saver.database.modified().filter(|_| is_current);
    }

    fn or_warn<T>(&mut self, outcome: Result<T>) -> Option<T> {
        if let Err(error) = &outcome {
            self.saver.database.is_hasty = true;
            if !mem::replace(&mut self.has_failed, true) {
                self.warnings
                    .push(format!("Not saving: {error}. You can still play."));
            }
        }
        outcome.ok()
    }

    /// Whether another window has saved something since the last call. This takes no lock, so it
    /// can be called before every frame.
    pub fn has_changed(&mut self) -> bool {
        let modified = self.saver.database.modified();
        mem::replace(&mut self.seen, modified) != modified
    }

    /// Prints the warnings on standard error, and clears them.
    pub fn print_warnings(&mut self) {
        for warning in self.warnings.drain(..) {
            writeln!(io::stderr(), "{warning}").ok();
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if self.saver.has_unsaved() {
            self.saver.database.is_hasty = false;
            self.flush(true);
        }
        self.print_warnings();
    }
}
