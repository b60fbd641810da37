//! Reads the `.jsonl` files of earlier releases into a new database. No other module knows their
//! formats.
//!
//! The import runs inside the transaction that makes the database, so it happens once, and whole or
//! not at all. The files stay as a backup.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use color_eyre::Result;
use color_eyre::eyre::{WrapErr, ensure};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rusqlite::Connection;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::files::{self, NEWER, PERSON};
use super::tables::{put, select, write};
use crate::class::{
    COMPUTER, Change, ClassQuiz, ClassResult, Code, NamedResult, QuizId, QuizStage, QuizStatus,
    ResultKind, Role, SavedRoom, Seat, SeatId, Token, attendance_time,
};
use crate::learn::drill::Problem;
use crate::learn::{GameId, Record, SavedGame, Update, local_day};
use crate::play::{Reveal, Rival, Settings};
use crate::text::count;

/// No record comes near this length. A longer line is skipped without being held in memory.
const MAX_LINE_BYTES: u64 = 4 << 20;
/// Some editors add this mark when they save.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// A cache of 16 MB holds a page of each table for every student whose rows are being added.
const LARGER_CACHE: &str = "PRAGMA cache_size = -16000";
/// This table holds the size of each old file when it was read.
const IMPORTED: &str = "CREATE TABLE imported (name TEXT PRIMARY KEY, bytes INTEGER) STRICT";

/// Finds the old files of the database that has this file name. They include drafts that a kill
/// left behind, and files that were set aside as damaged.
pub fn find(database: &str, folder: &Path) -> Vec<PathBuf> {
    let stems = match database {
        PERSON => ["progress", "settings", "game"],
        _ => ["class", "seats", "room"],
    };
    let is_old = |name: &str| {
        name.split_once('.').is_some_and(|(stem, end)| {
            stems.contains(&stem) && (end == "jsonl" || end == "damaged" || end.ends_with(".new"))
        })
    };
    files::find(folder, is_old)
}

fn name_and_size(path: &Path) -> Result<(String, u64)> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok((name.into(), path.metadata()?.len()))
}

pub fn note_size(db: &Connection, path: &Path) -> Result<()> {
    db.execute("REPLACE INTO imported VALUES (?, ?)", name_and_size(path)?)?;
    Ok(())
}

/// Whether the file still has the size that [`note_size`] recorded.
pub fn is_unchanged(db: &Connection, path: &Path) -> Result<bool> {
    let sql = "SELECT count(*) > 0 FROM imported WHERE name = ? AND bytes = ?";
    Ok(db.query_row(sql, name_and_size(path)?, |row| row.get(0))?)
}

/// Fills `db`, a new database whose file name is `database`. Returns a sentence for each old file
/// that has unreadable lines.
pub fn import(db: &Connection, database: &str, folder: &Path) -> Result<Vec<String>> {
    db.execute_batch(LARGER_CACHE)?;
    db.execute_batch(IMPORTED)?;
    let mut import = Import {
        db,
        folder,
        notes: Vec::new(),
    };
    for path in find(database, folder) {
        files::make_private(&path);
    }
    match database {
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

/// The old settings had one reveal stage for every game.
#[derive(Deserialize)]
struct OldSettings {
    #[serde(default)]
    reveal: Reveal,
    #[serde(flatten)]
    settings: Settings,
}

impl From<OldSettings> for Update {
    fn from(
        OldSettings {
            reveal,
            mut settings,
        }: OldSettings,
    ) -> Self {
        let was_chosen = match settings.rival {
            Rival::Human => reveal != Reveal::Groups,
            _ => reveal != Reveal::Sum,
        };
        if was_chosen {
            settings.choose_for_every_game(reveal);
        }
        Self::Settings(settings.into())
    }
}

impl Import<'_> {
    fn person(&mut self) -> Result<()> {
        let db = self.db;
        let save = |update| write(db, &Change::Work(SeatId::NOBODY, update)).map(drop);
        self.read("progress.jsonl", |record| save(Update::Record(record)))?;
        self.read("settings.jsonl", |settings: OldSettings| {
            save(settings.into())
        })?;
        self.read("game.jsonl", |game| save(keep(Some(game))))
    }

    fn class(&mut self) -> Result<()> {
        let db = self.db;
        for path in files::exports(self.folder) {
            files::make_private(&path);
        }
        let mut seats = Seats::default();
        self.read("seats.jsonl", |entry| seats.take(db, entry))?;
        let mut results = Results::of(seats.finish(db)?);
        self.read("class.jsonl", |result| results.take(db, result))?;
        let last_ran = self
            .modified("seats.jsonl")
            .max(self.modified("room.jsonl"));
        let last_ran = last_ran.unwrap_or(0);
        self.read("room.jsonl", |old| write_room(db, old, last_ran))?;
        db.execute("UPDATE last_save SET at = ?", [last_ran])?;
        Ok(())
    }

    /// When the file was last written, in seconds since 1970.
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
            let mut limited = (&mut reader).take(MAX_LINE_BYTES);
            let length = limited
                .read_until(b'\n', &mut line)
                .wrap_err_with(unreadable)?;
            if length == 0 {
                break;
            }
            if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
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

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    #[serde(rename = "format")]
    _format: String,
    version: u32,
}

fn is_header(line: &[u8]) -> Result<bool> {
    let header = serde_json::from_slice::<Header>(line).ok();
    ensure!(
        header.as_ref().is_none_or(|it| it.version <= VERSION),
        NEWER
    );
    Ok(header.is_some())
}

/// Old games have no id. A person has only one game to continue, so every game gets the same id.
fn keep(game: Option<Box<SavedGame>>) -> Update {
    let id = GameId(0);
    game.map_or(Update::Forget(id), |mut game| {
        game.conditions.id = Some(id);
        Update::Keep(game)
    })
}

/// A line of `seats.jsonl`, which logs everything that happened to a seat, in order.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum SeatsRecord {
    Code(Code),
    ProjectorKey(Token),
    Seat {
        seat: SeatId,
        name: String,
        joined_as: String,
        number: u16,
        role: Role,
    },
    Joined {
        seat: SeatId,
        at: u64,
        token: Option<Token>,
    },
    Left {
        seat: SeatId,
        at: u64,
    },
    SentOut {
        seat: SeatId,
    },
    Did {
        seat: SeatId,
        record: Record,
    },
    Game {
        seat: SeatId,
        game: Option<Box<SavedGame>>,
    },
    Settings {
        seat: SeatId,
        settings: Box<OldSettings>,
    },
    Removed {
        seat: SeatId,
    },
}

/// The seats as read so far. Their work goes straight to the database.
#[derive(Default)]
struct Seats {
    code: Option<Code>,
    projector_key: Option<Token>,
    seats: BTreeMap<SeatId, Seat>,
}

impl Seats {
    fn take(&mut self, db: &Connection, entry: SeatsRecord) -> Result<()> {
        match self.change(entry) {
            Some(change) => write(db, &change).map(drop),
            None => Ok(()),
        }
    }

    fn change(&mut self, entry: SeatsRecord) -> Option<Change> {
        match entry {
            SeatsRecord::Code(code) => (self.code, self.projector_key) = (Some(code), None),
            SeatsRecord::ProjectorKey(key) => self.projector_key = Some(key),
            SeatsRecord::Seat {
                seat,
                name,
                joined_as,
                number,
                role,
            } => {
                let seat = self.seat(seat);
                (seat.name, seat.joined_as, seat.role) = (name, joined_as, role);
                seat.set_number(number);
            }
            SeatsRecord::Joined { seat, at, token } => {
                let seat = self.seat(seat);
                (seat.is_here, seat.token) = (true, token);
                // Nothing says which days had a lesson, so every visit counts, as it did then.
                return Some(Change::Present(seat.id, attendance_time(at)));
            }
            SeatsRecord::Left { seat, at } => {
                let seat = self.seat(seat);
                (seat.is_here, seat.left_at) = (false, at);
            }
            SeatsRecord::SentOut { seat } => self.seat(seat).token = None,
            SeatsRecord::Did { seat, record } => return self.work(seat, Update::Record(record)),
            SeatsRecord::Game { seat, game } => return self.work(seat, keep(game)),
            SeatsRecord::Settings { seat, settings } => {
                return self.work(seat, (*settings).into());
            }
            SeatsRecord::Removed { seat } => {
                self.seats.remove(&seat);
                return Some(Change::Vacate(seat));
            }
        }
        None
    }

    fn work(&mut self, seat: SeatId, update: Update) -> Option<Change> {
        Some(Change::Work(self.seat(seat).id, update))
    }

    /// A seat whose own line is damaged keeps its work, under a stand-in name. No number opens it.
    fn seat(&mut self, id: SeatId) -> &mut Seat {
        let unnamed = || Seat::new(id, format!("seat-{}", id.0), 0);
        self.seats.entry(id).or_insert_with(unnamed)
    }

    /// Saves the seats as they ended, and returns them.
    fn finish(self, db: &Connection) -> Result<Vec<Seat>> {
        let secrets = Change::Secrets {
            code: self.code,
            projector_key: self.projector_key,
        };
        write(db, &secrets)?;
        for seat in self.seats.values() {
            write(db, &Change::Seat(seat.clone().into()))?;
        }
        Ok(self.seats.into_values().collect())
    }
}

/// A line of `class.jsonl`, which names its student and says in words what happened.
#[derive(Deserialize)]
struct OldResult {
    at: u64,
    student: String,
    activity: ResultKind,
    item: String,
    answer: String,
    correct: Option<bool>,
    ballot: Option<u64>,
    quiz: Option<QuizMark>,
    idea: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
struct QuizMark {
    id: u64,
    questions: usize,
}

struct Results {
    /// The id that goes with each name.
    ids: HashMap<String, SeatId>,
    /// The day of each seat's latest result, which made its student present.
    days: HashMap<SeatId, Date>,
    zone: TimeZone,
}

impl Results {
    fn of(seats: Vec<Seat>) -> Self {
        Self {
            ids: seats.into_iter().map(|seat| (seat.name, seat.id)).collect(),
            days: HashMap::new(),
            zone: TimeZone::system(),
        }
    }

    /// A name with no seat gets a row that has only the name.
    fn id(&mut self, db: &Connection, name: &str) -> Result<SeatId> {
        if let Some(&id) = self.ids.get(name) {
            return Ok(id);
        }
        let sql = "INSERT INTO seat (name) VALUES (?) RETURNING id";
        let id = db.query_row(sql, [name], |row| row.get(0).map(SeatId))?;
        self.ids.insert(name.into(), id);
        Ok(id)
    }

    fn take(&mut self, db: &Connection, old: OldResult) -> Result<()> {
        let (item, number) = without_number(old.activity, &old.item).unwrap_or((&old.item, None));
        let mut result = ClassResult {
            at: old.at,
            number,
            correct: old.correct,
            ballot: old.ballot,
            idea: old.idea,
            ..ClassResult::new(self.id(db, &old.student)?, old.activity, item)
        };
        let rival = read_answer(&old.answer, &mut result);
        result.rival = match rival {
            None | Some(COMPUTER) => None,
            Some(NamedResult::DELETED) => Some(SeatId::NOBODY),
            Some(name) => Some(self.id(db, name)?),
        };
        // A vote or a quiz answer is kept as it stands, and so are words that fit no column.
        if result.answer_in_words(rival) != old.answer {
            result.answer = Some(old.answer);
        }
        if let Some(ballot) = result.ballot {
            // In the old files, a changed vote comes where it was last cast, not where it was first
            // cast.
            write(db, &Change::Withdraw(result.seat, ballot))?;
        }
        let day = local_day(old.at, &self.zone);
        if result.kind == ResultKind::Quiz {
            add_to_quiz(db, &mut result, old.quiz, day)?;
        }
        if self.days.insert(result.seat, day) != Some(day) {
            write(db, &Change::Present(result.seat, attendance_time(old.at)))?;
        }
        write(db, &Change::Result(result.into())).map(drop)
    }
}

/// Every old quiz counts, as it did in its release. A day's answers that name no quiz make one
/// quiz, whose length is the most answers that anyone gave.
fn add_to_quiz(
    db: &Connection,
    answer: &mut ClassResult,
    mark: Option<QuizMark>,
    day: Date,
) -> Result<()> {
    let (id, length) = match mark {
        Some(mark) => (mark.id, mark.questions as u64),
        None => {
            let id: QuizId = day
                .strftime("%Y%m%d000000")
                .to_string()
                .parse()
                .unwrap_or(0);
            let sql = "SELECT count(*) FROM result WHERE seat = ? AND quiz = ?";
            let earlier: u64 = db.query_row(sql, (answer.seat.0, id), |row| row.get(0))?;
            answer.ballot = Some(id + earlier);
            (id, earlier + 1)
        }
    };
    answer.quiz = Some(id);
    let sql =
        "INSERT INTO quiz (id, at, length, stage, status) VALUES (?, ?, ?, 'closed', 'counted')
        ON CONFLICT DO UPDATE SET length = max(length, excluded.length)";
    let [id_cell, at, length] = [id, answer.at, length].map(u64::cast_signed);
    db.prepare_cached(sql)?.execute((id_cell, at, length))?;
    Ok(())
}

/// Takes apart "step 2 of mirror" and "position 3 of 2027-01-01".
fn without_number(kind: ResultKind, item: &str) -> Option<(&str, Option<usize>)> {
    let rest = match kind {
        ResultKind::Step => item.strip_prefix("step ")?,
        ResultKind::Daily => item.strip_prefix("position ")?,
        _ => return None,
    };
    let (number, item) = rest.split_once(" of ")?;
    Some((item, Some(number.parse().ok()?)))
}

/// Fills in what an answer's words say. Returns the rival that they name.
fn read_answer<'a>(answer: &'a str, result: &mut ClassResult) -> Option<&'a str> {
    let (first_word, rest) = answer.split_once(' ').unwrap_or((answer, ""));
    match (result.kind, first_word) {
        (ResultKind::Ladder, "lost") => result.score = Some(0),
        (ResultKind::Ladder | ResultKind::Sprint, _) => result.score = first_word.parse().ok(),
        (ResultKind::Game, "won" | "lost") => result.won = Some(first_word == "won"),
        (ResultKind::Pairs, "won" | "lost") => {
            result.won = Some(first_word == "won");
            let rival = rest.strip_prefix("against ")?;
            let in_a_rematch = rival.strip_suffix(" in a rematch");
            result.rematch = in_a_rematch.is_some();
            return Some(in_a_rematch.unwrap_or(rival));
        }
        _ => {}
    }
    None
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct OldRoom {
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
fn write_room(db: &Connection, old: OldRoom, last_ran: u64) -> Result<()> {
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
