//! The work of the person at this computer, who may have several windows open.

use std::io::Write;
use std::path::PathBuf;
use std::time::SystemTime;
use std::{io, mem};

use color_eyre::Result;
use rusqlite::Connection;
use serde_json::json;

use super::database::{Database, PERSON, put, select};
use super::saver::{SAVING_AGAIN, Saver};
use super::{data_folder, import};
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

/// How much of someone's work to read.
#[derive(Clone, Copy)]
pub enum Depth {
    /// The game to continue and the settings, which are quick however many records there are.
    State,
    Whole,
}

pub fn read(db: &Connection, SeatId(person): SeatId, depth: Depth) -> Result<Work> {
    let mut found = select(db, "SELECT * FROM person WHERE id = ?", [person])?;
    let mut work: Work = found.pop().unwrap_or_default();
    if let Depth::Whole = depth {
        let sql = "SELECT * FROM progress WHERE person = ? ORDER BY entry";
        work.records = select(db, sql, [person])?;
    }
    Ok(work)
}

/// If the game or the daily position already has a result, this changes nothing, and returns that
/// result: the first one counts.
pub fn write(db: &Connection, SeatId(person): SeatId, update: &Update) -> Result<Option<Record>> {
    if let Some(first) = earlier_results(db, person, update)?.pop() {
        return Ok(Some(first));
    }
    if let Some(record) = update.record() {
        let sql = "SELECT coalesce(max(entry), 0) + 1 FROM progress WHERE person = ?";
        let entry: u64 = db
            .prepare_cached(sql)?
            .query_row([person], |row| row.get(0))?;
        let mut row = json!(record);
        (row["person"], row["entry"]) = (person.into(), entry.into());
        if let Update::Result(game, _) = update {
            row["game"] = json!(game);
        }
        put(db, "progress", row)?;
    }
    if !matches!(update, Update::Record(_)) {
        let mut state = read(db, SeatId(person), Depth::State)?;
        state.apply(update);
        let row = json!({"id": person, "unfinished": state.unfinished, "settings": state.settings});
        put(db, "person", row)?;
    }
    Ok(None)
}

fn earlier_results(db: &Connection, person: u32, update: &Update) -> Result<Vec<Record>> {
    let of_game = "SELECT * FROM progress WHERE person = ? AND game = ?";
    let of_position = "SELECT * FROM progress WHERE person = ? AND day = ? AND number = ?";
    match update {
        Update::Result(game, _) => select(db, of_game, (person, game.0)),
        // A game that is taken back from its own end goes on, though it has had its result.
        Update::Keep(game)
            if let (Some(id), false) = (game.conditions.id, game.conditions.counted) =>
        {
            select(db, of_game, (person, id.0))
        }
        Update::Record(Record::Daily { day, number, .. }) => {
            select(db, of_position, (person, day.to_string(), *number as i64))
        }
        _ => Ok(Vec::new()),
    }
}
