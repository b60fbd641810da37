//! Carries changes to a database. What it will not take waits in memory, in order, until it does.

use std::time::Duration;

use rusqlite::Connection;

use super::class_writer;
use super::database::{Database, StoreError, USUAL_PATIENCE};
use crate::class::{Change, SeatId};
use crate::learn::{Record, Work};

const SHORT_PATIENCE: Duration = Duration::from_millis(20);

pub struct Saver {
    pub(super) database: Database,
    /// Tells this saver's changes from those of another window.
    id: i64,
    /// Each with its number, from 1.
    waiting: Vec<(u64, Change)>,
    taken: u64,
}

impl Saver {
    pub(super) fn new(database: Database) -> Self {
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

    pub fn has_unsaved(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Saves all that waits, in one transaction. Returns the earlier results that count in the place
    /// of any second ones.
    pub fn flush(&mut self) -> Result<Vec<Record>, StoreError> {
        if !self.has_unsaved() {
            return Ok(Vec::new());
        }
        let written = self.database.write(|db| self.write(db));
        let firsts = written.inspect_err(|_| self.be_hasty())?;
        self.waiting.clear();
        self.be_patient();
        Ok(firsts)
    }

    /// After a failure, so that a lock which lasts does not hold up every move.
    pub(super) fn be_hasty(&mut self) {
        self.database.patience = SHORT_PATIENCE;
    }

    /// Also for the last try, which has no later one to fall back on.
    pub fn be_patient(&mut self) {
        self.database.patience = USUAL_PATIENCE;
    }

    /// A commit can report a failure after it has taken effect, so the database itself says which
    /// changes it has had.
    fn write(&self, db: &Connection) -> rusqlite::Result<Vec<Record>> {
        let sql = "SELECT coalesce(max(change), 0) FROM last_save WHERE saver = ?";
        let saved: u64 = db.query_row(sql, [self.id], |row| row.get(0))?;
        let mut firsts = Vec::new();
        for (_, change) in self.waiting.iter().filter(|&&(number, _)| number > saved) {
            firsts.extend(class_writer::write(db, change)?);
        }
        let sql = "UPDATE last_save SET at = unixepoch(), saver = ?, change = ?";
        db.execute(sql, (self.id, self.taken))?;
        Ok(firsts)
    }

    /// Someone's whole work, with any of it that is still to be saved.
    pub fn work(&mut self, person: SeatId) -> Result<Work, StoreError> {
        self.read(person, super::work::read_all)
    }

    /// The same, as far as `read` reads it.
    pub(super) fn read(
        &mut self,
        person: SeatId,
        read: fn(&Connection, SeatId) -> rusqlite::Result<Work>,
    ) -> Result<Work, StoreError> {
        let opened = self.database.open_to_read();
        let work = opened.and_then(|db| read(&db, person).map_err(|it| self.database.error(it)));
        let mut work = work.inspect_err(|_| self.be_hasty())?;
        for (_, change) in &self.waiting {
            if let Change::Work(seat, update, _) = change
                && *seat == person
            {
                work.apply(update);
            }
        }
        Ok(work)
    }
}
