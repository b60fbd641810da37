//! Carries changes to a database. What it will not take waits in memory, in order, until it does.

use color_eyre::Result;
use rusqlite::Connection;

use super::database::Database;
use super::{class_writer, personal};
use crate::class::{Change, SeatId};
use crate::learn::{Record, Work};

pub const SAVING_AGAIN: &str = "Saving again. All the work that was waiting is saved.";

pub struct Saver {
    pub database: Database,
    /// Tells this saver's changes from those of another window.
    id: i64,
    /// Each with its number.
    waiting: Vec<(usize, Change)>,
    /// How many changes it has been given.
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

    pub fn has_unsaved(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Saves all that waits, in one transaction. Returns the earlier results that count in the place
    /// of any second ones.
    pub fn flush(&mut self) -> Result<Vec<Record>> {
        if !self.has_unsaved() {
            return Ok(Vec::new());
        }
        let written = self.database.write(|db| self.write(db));
        self.database.is_hasty = written.is_err();
        let firsts = written?;
        self.waiting.clear();
        Ok(firsts)
    }

    /// A commit can report a failure after it has taken effect, so the database itself says which
    /// changes it has had.
    fn write(&self, db: &Connection) -> Result<Vec<Record>> {
        let sql = "SELECT coalesce(max(change), 0) FROM last_save WHERE saver = ?";
        let saved: usize = db.query_row(sql, [self.id], |row| row.get(0))?;
        let mut firsts = Vec::new();
        for (_, change) in self.waiting.iter().filter(|&&(number, _)| number > saved) {
            firsts.extend(class_writer::write(db, change)?);
        }
        let sql = "UPDATE last_save SET at = unixepoch(), saver = ?, change = ?";
        db.execute(sql, (self.id, self.taken))?;
        Ok(firsts)
    }

    /// Someone's work, with any of it that is still to be saved.
    pub fn work(&self, person: SeatId, depth: personal::Depth) -> Result<Work> {
        let (db, _) = self.database.open_to_read()?;
        let mut work = self
            .database
            .explain(|| personal::read(&db, person, depth))?;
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
