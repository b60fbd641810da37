//! The work of the person at this computer, who may have several windows open.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use super::database::{Database, Owner, StoreError};
use super::saver::Saver;
use super::{data_folder, work};
use crate::class::{Change, SeatId};
use crate::learn::{Record, Update, Work};

pub struct Store {
    saver: Saver,
    /// When the database was last written, as far as this window knows.
    seen: Option<SystemTime>,
    has_failed: bool,
    /// The first failure, until it has been told.
    warning: Option<String>,
    /// What the import could not read, until that has been told.
    import_notes: Vec<String>,
    /// Why a result did not count, likewise.
    refusal: Option<String>,
}

impl Store {
    /// It makes no file until there is something to save, or to bring in.
    pub fn open() -> Self {
        Self::in_folder(data_folder().ok())
    }

    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        let database = Database::new(Owner::Person, folder);
        let import_notes = database.bring_in();
        Self {
            seen: database.modified(),
            saver: Saver::new(database),
            has_failed: false,
            warning: None,
            import_notes,
            refusal: None,
        }
    }

    pub fn work(&mut self) -> Result<Work, StoreError> {
        self.saver.work(SeatId::NOBODY)
    }

    /// The game to continue and the settings. They are quick to read, however many records there are.
    pub fn state(&mut self) -> Result<Work, StoreError> {
        self.saver.read(SeatId::NOBODY, work::read_state)
    }

    /// For a game that plays on without what it cannot read.
    pub fn or_warn(&mut self, read: fn(&mut Self) -> Result<Work, StoreError>) -> Option<Work> {
        read(self).inspect_err(|error| self.warn(error)).ok()
    }

    /// Returns once it is on the disk. If that fails, it is tried again with the next update.
    pub fn save(&mut self, update: Update) {
        self.saver.take(Change::Work(SeatId::NOBODY, update, None));
        self.flush();
    }

    fn flush(&mut self) {
        let was_current = self.seen == self.saver.database.modified();
        let flushed = self.saver.database.create().and_then(|notes| {
            self.import_notes.extend(notes);
            self.saver.flush()
        });
        match flushed.map(|mut firsts| firsts.pop()) {
            Ok(None) if was_current => self.seen = self.saver.database.modified(),
            Ok(None) => {}
            Ok(Some(first)) => {
                self.refusal = Some(what_counts(&first));
                self.seen = None;
            }
            Err(error) => self.warn(&error),
        }
    }

    fn warn(&mut self, error: &StoreError) {
        self.saver.be_hasty();
        if !std::mem::replace(&mut self.has_failed, true) {
            self.warning = Some(format!("Not saving: {error}. Everything still plays."));
        }
    }

    /// Whether another window has saved something since this was last asked. It takes no lock, so
    /// it can be asked before every frame.
    pub fn has_changed(&mut self) -> bool {
        let modified = self.saver.database.modified();
        std::mem::replace(&mut self.seen, modified) != modified
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    pub fn take_import_notes(&mut self) -> Option<String> {
        let notes = std::mem::take(&mut self.import_notes);
        (!notes.is_empty()).then(|| notes.join(" "))
    }

    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    /// Writes on standard error what has gone wrong with the files, and has not been told.
    pub fn tell(&mut self) {
        let untold = [self.take_import_notes(), self.take_warning()];
        for line in untold.into_iter().flatten() {
            writeln!(io::stderr(), "{line}").ok();
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if self.saver.has_unsaved() {
            self.saver.be_patient();
            self.flush();
        }
        self.tell();
    }
}

fn what_counts(first: &Record) -> String {
    match *first {
        Record::Daily {
            number, correct, ..
        } => {
            let mark = if correct { "right" } else { "wrong" };
            format!(
                "Position {number} was answered first in another window. \
                 That answer was {mark}, and it is the one that counts."
            )
        }
        Record::Game { won: true, .. } | Record::Level { stars: 1.., .. } => {
            "You have already won this game in another window. It counts only once.".into()
        }
        _ => "You have already lost this game in another window. That result counts.".into(),
    }
}
