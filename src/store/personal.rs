//! The work of the person at this computer, who may have several windows open.

use std::io::{self, Write};
use std::mem;
use std::path::PathBuf;
use std::time::SystemTime;

use color_eyre::Result;

use super::database::{Database, PERSON};
use super::saver::{SAVING_AGAIN, Saver};
use super::{Depth, data_folder, import};
use crate::class::{Change, SeatId};
use crate::learn::{Record, Update, Work};

pub struct Store {
    saver: Saver,
    /// When the database was last written, as far as this window knows.
    seen: Option<SystemTime>,
    pub has_failed: bool,
    /// What has gone wrong with the files or come right, until it has been told.
    pub warnings: Vec<String>,
    /// The earlier result that counts in the place of this window's, until that has been told.
    pub overruled_by: Option<Record>,
}

impl Store {
    pub fn open() -> Self {
        Self::in_folder(data_folder().ok())
    }

    /// It makes no file until there is something to save, or to bring in.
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

    /// For a game that plays on without what it cannot read.
    pub fn work_or_warn(&mut self, depth: Depth) -> Option<Work> {
        let work = self.work(depth);
        // So that it is read again.
        self.seen.take_if(|_| work.is_err());
        self.or_warn(work)
    }

    /// Returns once it is on the disk. If that fails, it is tried again with the next update.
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
        self.overruled_by = self.or_warn(flushed).and_then(|mut firsts| firsts.pop());
        // Otherwise this window has something to catch up with.
        let is_current = was_current && self.overruled_by.is_none();
        self.seen = self.saver.database.modified().filter(|_| is_current);
    }

    fn or_warn<T>(&mut self, outcome: Result<T>) -> Option<T> {
        if let Err(error) = &outcome {
            self.saver.database.is_hasty = true;
            if !mem::replace(&mut self.has_failed, true) {
                self.warnings
                    .push(format!("Not saving: {error}. Everything still plays."));
            }
        }
        outcome.ok()
    }

    /// Whether another window has saved something since this was last asked. It takes no lock, so
    /// it can be asked before every frame.
    pub fn has_changed(&mut self) -> bool {
        let modified = self.saver.database.modified();
        mem::replace(&mut self.seen, modified) != modified
    }

    /// On standard error.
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
