//! Brings in the `.jsonl` files that earlier releases saved. Nothing else knows their formats.
//!
//! It runs inside the transaction that makes the database, so it happens once, and whole or not at
//! all. The files stay as a backup.

mod results;
mod seats;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use color_eyre::Result;
use color_eyre::eyre::{WrapErr, ensure};
use rusqlite::Connection;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::class_folder::{ClassFolder, exports};
use super::database::{Database, NEWER, PERSON, put, select};
use super::{files, personal};
use crate::class::{ClassQuiz, QuizId, QuizStage, QuizStatus, SavedRoom, SeatId};
use crate::learn::drill::Problem;
use crate::learn::{GameId, SavedGame, Update};
use crate::text::count;

const VERSION: u32 = 1;
/// Far more than any record needs. A longer line is passed over without being held in memory.
const LONGEST_LINE: u64 = 4 << 20;
/// Some editors add one when they save.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// 16 MB, to hold a page of each table for every student whose rows are being added.
const LARGER_CACHE: &str = "PRAGMA cache_size = -16000";
/// How long each old file was when it was read.
const IMPORTED: &str = "CREATE TABLE imported (name TEXT PRIMARY KEY, bytes INTEGER) STRICT";

#[derive(Deserialize)]
struct Header {
    #[serde(rename = "format")]
    _format: String,
    version: u32,
}

/// With the drafts that a kill could leave, and the files that were put aside as damaged.
pub fn old_files(database: &Database) -> Vec<PathBuf> {
    let stems = match database.name {
        PERSON => ["progress", "settings", "game"],
        _ => ["class", "seats", "room"],
    };
    let is_old = |name: &str| {
        name.split_once('.').is_some_and(|(stem, end)| {
            stems.contains(&stem) && (end == "jsonl" || end == "damaged" || end.ends_with(".new"))
        })
    };
    let folder = database.folder();
    folder.map_or(Vec::new(), |folder| files::find(folder, is_old))
}

/// Brings in any old files for someone who only reads. Where that cannot be done, they are read
/// into a temporary database each time instead. Returns what could not be read, either way.
pub fn if_possible(database: &mut Database) -> Vec<String> {
    if old_files(database).is_empty() {
        return Vec::new();
    }
    if !database.folder().is_ok_and(is_another_accounts)
        && let Ok(notes) = database.create()
    {
        return [notes, later_changes(database)].concat();
    }
    database.is_hasty = true;
    without_saving(database)
}

/// A sentence for each old file that an earlier nimsum has written since the import. It is given once.
pub fn later_changes(database: &Database) -> Vec<String> {
    let mut notes = Vec::new();
    let mut check = |path: &Path| -> Result<()> {
        let (db, _) = database.open_to_read()?;
        let sql = "SELECT count(*) > 0 FROM imported WHERE name = ? AND bytes = ?";
        if !db.query_row(sql, name_and_size(path)?, |row| row.get::<_, bool>(0))? {
            database.write(|db| note_size(db, path))?;
            notes.push(format!(
                "An earlier nimsum has changed {} since it was brought in, and that change is left out.",
                files::shown(path)
            ));
        }
        Ok(())
    };
    for path in old_files(database).iter().filter(|path| is_jsonl(path)) {
        // What fails here fails again, with its message, when the database is read or written.
        check(path).ok();
    }
    notes
}

fn is_jsonl(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "jsonl")
}

fn name_and_size(path: &Path) -> Result<(String, u64)> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok((name.into(), path.metadata()?.len()))
}

fn note_size(db: &Connection, path: &Path) -> Result<()> {
    db.execute("REPLACE INTO imported VALUES (?, ?)", name_and_size(path)?)?;
    Ok(())
}

fn without_saving(database: &Database) -> Vec<String> {
    database
        .open_to_read()
        .map_or(Vec::new(), |(_, notes)| notes)
}

/// The same for a class. While its server runs, that may be an earlier nimsum, which is still adding
/// to the old files.
pub fn class_if_possible(folder: &ClassFolder) -> Vec<String> {
    match folder.is_running() {
        Ok(false) => if_possible(&mut folder.database()),
        _ => without_saving(&folder.database()),
    }
}

/// As under `sudo`, where a new database would shut the folder's owner out.
#[cfg(unix)]
fn is_another_accounts(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let user = rustix::process::geteuid().as_raw();
    folder.metadata().is_ok_and(|folder| folder.uid() != user)
}

#[cfg(not(unix))]
fn is_another_accounts(_folder: &Path) -> bool {
    false
}

/// `db` is a new `database`. Returns a sentence for each file that has lines which cannot be read.
pub fn fill(db: &Connection, database: &Database) -> Result<Vec<String>> {
    db.execute_batch(LARGER_CACHE)?;
    db.execute_batch(IMPORTED)?;
    let mut import = Import {
        db,
        folder: database.folder()?,
        notes: Vec::new(),
    };
    for path in old_files(database) {
        files::make_private(&path);
    }
    match database.name {
        PERSON => import.person()?,
        _ => import.class()?,
    }
    Ok(import.notes)
}

struct Import<'a> {
    db: &'a Connection,
    folder: &'a Path,
    notes: Vec<String>,
}

impl Import<'_> {
    fn person(&mut self) -> Result<()> {
        let db = self.db;
        let save = |update| personal::write(db, SeatId::NOBODY, &update).map(drop);
        self.read("progress.jsonl", |record| save(Update::Record(record)))?;
        self.read("settings.jsonl", |settings| {
            save(Update::Settings(settings))
        })?;
        self.read("game.jsonl", |game| save(keep(Some(game))))
    }

    fn class(&mut self) -> Result<()> {
        let db = self.db;
        for path in exports(self.folder) {
            files::make_private(&path);
        }
        let mut seats = seats::Seats::default();
        self.read("seats.jsonl", |entry| seats.take(db, entry))?;
        let mut results = results::Results::of(seats.finish(db)?);
        self.read("class.jsonl", |result| results.take(db, result))?;
        let last_ran = self
            .modified("seats.jsonl")
            .max(self.modified("room.jsonl"));
        let last_ran = last_ran.unwrap_or(0);
        self.read("room.jsonl", |old| take(db, old, last_ran))?;
        db.execute("UPDATE last_save SET at = ?", [last_ran])?;
        Ok(())
    }

    /// In seconds since 1970.
    fn modified(&self, name: &str) -> Option<u64> {
        let time = self.folder.join(name).metadata().ok()?.modified().ok()?;
        Some(time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
    }

    /// Hands each record of a file to `take`, and counts the lines that are no record.
    fn read<T: DeserializeOwned>(
        &mut self,
        name: &str,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let path = self.folder.join(name);
        let shown = files::shown(&path);
        if !files::exists(&path)? {
            return Ok(());
        }
        note_size(self.db, &path)?;
        let unreadable = || format!("cannot bring in {name}");
        let mut reader = BufReader::new(File::open(&path).wrap_err_with(unreadable)?);
        let (mut line, mut skipped) = (Vec::new(), 0);
        for index in 0_u64.. {
            line.clear();
            let mut limited = (&mut reader).take(LONGEST_LINE);
            let length = limited
                .read_until(b'\n', &mut line)
                .wrap_err_with(unreadable)?;
            if length == 0 {
                break;
            }
            if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                reader.skip_until(b'\n').wrap_err_with(unreadable)?;
            }
            let text = line
                .strip_prefix(BYTE_ORDER_MARK)
                .unwrap_or(&line)
                .trim_ascii();
            if text.is_empty() || (index == 0 && is_header(text)?) {
                continue;
            }
            match serde_json::from_slice(text) {
                Ok(record) => take(record)?,
                Err(_) => skipped += 1,
            }
        }
        if skipped > 0 {
            let lines = count(skipped, "unreadable line");
            self.notes.push(format!(
                "Passed over {lines} of {shown}, and read all the rest."
            ));
        }
        Ok(())
    }
}

/// No game had an id, and a person has only one game, so each gets the same id.
fn keep(game: Option<Box<SavedGame>>) -> Update {
    let id = GameId(0);
    game.map_or(Update::Forget(id), |mut game| {
        game.conditions.id = Some(id);
        Update::Keep(game)
    })
}

fn is_header(line: &[u8]) -> Result<bool> {
    let header = serde_json::from_slice::<Header>(line).ok();
    ensure!(
        header.as_ref().is_none_or(|it| it.version <= VERSION),
        NEWER
    );
    Ok(header.is_some())
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct OldRoom {
    room: SavedRoom,
    quiz: Option<OldQuiz>,
}

#[derive(Deserialize)]
struct OldQuiz {
    id: QuizId,
    questions: Vec<Problem>,
    stage: QuizStage,
    answers: BTreeMap<SeatId, IgnoredAny>,
}

impl TryFrom<Value> for OldRoom {
    type Error = serde_json::Error;

    fn try_from(line: Value) -> Result<Self, Self::Error> {
        Ok(Self {
            room: SavedRoom::deserialize(&line)?,
            quiz: Option::deserialize(&line["activity"]["quiz"])?,
        })
    }
}

/// The results have made a row for the quiz already, unless nobody has answered it.
pub fn take(db: &Connection, old: OldRoom, last_ran: u64) -> Result<()> {
    if let Some(quiz) = old.quiz {
        let (id, stage) = (quiz.id, quiz.stage);
        let answered: Option<ClassQuiz> =
            select(db, "SELECT * FROM quiz WHERE id = ?", [id.cast_signed()])?.pop();
        let (at, status) =
            answered.map_or((last_ran, QuizStatus::Unfinished), |it| (it.at, it.status));
        let shown_to = Vec::from_iter(quiz.answers.keys().filter(|_| stage == QuizStage::Shown));
        let row = json!({
            "id": id, "at": at, "length": quiz.questions.len(), "questions": quiz.questions,
            "stage": stage, "status": status, "shown_to": shown_to,
        });
        put(db, "quiz", row)?;
    }
    put(db, "class", json!({"id": 1, "room": old.room}))
}
