//! Reads a class from its database, whether or not its server is running.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use color_eyre::Result;
use itertools::{Itertools, process_results};
use jiff::tz::TimeZone;
use rusqlite::{Connection, Params, Row};
use serde::de::DeserializeOwned;

use super::database::Database;
use super::tables;
use crate::class::{
    ClassQuiz, ClassResult, Given, Gradebook, GradebookRow, NamedResult, Room, Roster, SavedClass,
    SavedRoom, SeatId,
};
use crate::learn::lesson::Load;
use crate::learn::{Standing, local_day};
use crate::text::printable;

/// Nobody can save while a query runs, so each reads only this many results.
const RESULT_BATCH_SIZE: usize = 1_000;
/// After this many seconds without a save, the room expires and the class starts in Free mode.
const ROOM_EXPIRY: u64 = 3 * 60 * 60;
/// The class holds these quizzes' answers in memory, so their number is bounded.
const QUIZZES_TO_REOPEN: usize = 20;
const DAMAGED_ROOM: &str =
    "The class is in Free mode, because its last saved activity is damaged. No result is lost.";

#[derive(Default)]
pub struct Recovered {
    pub class: SavedClass,
    /// Sentences for the teacher about what could not be recovered.
    pub notices: Vec<String>,
}

pub struct ClassReader {
    database: Database,
    connection: Connection,
}

impl ClassReader {
    pub fn open(database: Database) -> Result<Self> {
        Ok(Self {
            connection: database.open_to_read()?.0,
            database,
        })
    }

    fn select<T: DeserializeOwned>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        self.database
            .explain(|| tables::select(&self.connection, sql, values))
    }

    fn tuples<T>(&self, sql: &str, values: impl Params) -> Result<Vec<T>>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        self.database.explain(|| {
            let mut statement = self.connection.prepare_cached(sql)?;
            Ok(statement
                .query_map(values, |row| row.try_into())?
                .try_collect()?)
        })
    }

    pub fn roster(&self) -> Result<Roster> {
        let sql = "SELECT *, (SELECT seq FROM sqlite_sequence) AS highest_id FROM class";
        let mut roster: Roster = self.select(sql, [])?.pop().unwrap_or_default();
        let sql = "SELECT *,
                EXISTS (SELECT 1 FROM progress WHERE person = seat.id)
                OR EXISTS (SELECT 1 FROM result WHERE seat = seat.id AND ballot NOT NULL AND quiz NOT NULL)
                OR EXISTS (SELECT 1 FROM person WHERE id = seat.id AND unfinished NOT NULL) AS has_work
            FROM seat WHERE number NOT NULL";
        for seat in self.select(sql, [])? {
            roster.add(seat);
        }
        Ok(roster)
    }

    /// The quizzes, oldest first, without their answers.
    pub fn quizzes(&self) -> Result<Vec<ClassQuiz>> {
        self.select("SELECT * FROM quiz ORDER BY rowid", [])
    }

    /// Only the latest quizzes get their questions and answers, and so can be reopened.
    fn quizzes_with_answers(&self, load: Load) -> Result<Vec<Arc<ClassQuiz>>> {
        let mut quizzes = self.quizzes()?;
        for (age, quiz) in quizzes.iter_mut().rev().enumerate() {
            if age >= QUIZZES_TO_REOPEN {
                quiz.questions.clear();
            }
            quiz.solve_again(load);
            if !quiz.can_be_reopened() {
                quiz.questions.clear();
                continue;
            }
            let sql = "SELECT seat.id, answer, correct FROM seat
                CROSS JOIN sitting ON sitting.seat = seat.id AND sitting.quiz = ?1
                LEFT JOIN result ON result.seat = seat.id AND ballot >= ?1 AND ballot < ?1 + ?2
                ORDER BY seat.id, ballot";
            let rows: Vec<(u32, Option<String>, Option<bool>)> =
                self.tuples(sql, (quiz.id.cast_signed(), quiz.questions.len()))?;
            for (seat, typed, correct) in rows {
                let given = typed
                    .zip(correct)
                    .map(|(typed, correct)| Given { typed, correct });
                quiz.answers.entry(SeatId(seat)).or_default().extend(given);
            }
        }
        Ok(quizzes.into_iter().map(Arc::new).collect())
    }

    /// `now` is in seconds since 1970.
    pub fn recover(&self, now: u64, load: Load) -> Result<Recovered> {
        let mut found = self.tuples("SELECT at, room FROM last_save, class", [])?;
        let (last_ran, saved): (u64, Option<String>) = found.pop().unwrap_or_default();
        let has_expired = now.saturating_sub(last_ran) > ROOM_EXPIRY;
        let mut quizzes = self.quizzes_with_answers(load)?;
        let (room, notices) = match saved.map(|text| serde_json::from_str::<SavedRoom>(&text)) {
            Some(Ok(saved)) if has_expired => saved.expired().restore(&mut quizzes, load),
            Some(Ok(saved)) => saved.restore(&mut quizzes, load),
            Some(Err(_)) => (Room::default(), vec![DAMAGED_ROOM.into()]),
            None => Default::default(),
        };
        let class = SavedClass {
            roster: self.roster()?,
            room,
            quizzes,
            last_ran,
        };
        Ok(Recovered { class, notices })
    }

    /// Every result so far, in order, with only a few in memory at a time.
    pub fn results(&self) -> Result<impl Iterator<Item = Result<NamedResult>>> {
        let sql = "SELECT coalesce(max(id), 0) FROM result";
        let (last,): (usize,) = self.tuples(sql, [])?.pop().unwrap_or_default();
        // Names are read once, so that a rename meanwhile does not make two students of one.
        let names = self.tuples("SELECT id, name FROM seat", [])?;
        let names = HashMap::<u32, Rc<str>>::from_iter(names);
        let deleted = Rc::from(NamedResult::DELETED);
        let name = move |seat: SeatId| names.get(&seat.0).unwrap_or(&deleted).clone();
        let batches = (0..last).step_by(RESULT_BATCH_SIZE).map(move |before| {
            let sql = "SELECT * FROM result WHERE id > ? AND id <= ? ORDER BY id";
            self.select::<ClassResult>(sql, [before, last.min(before + RESULT_BATCH_SIZE)])
        });
        Ok(batches.flatten_ok().map_ok(move |result| NamedResult {
            student: name(result.seat),
            rival: result.rival.map(&name),
            result,
        }))
    }

    pub fn gradebook(&self, zone: &TimeZone) -> Result<Gradebook> {
        let sql = "SELECT id, name, student_id FROM seat
            WHERE role = 'student' OR EXISTS (SELECT 1 FROM result WHERE seat = seat.id)";
        let mut rows = HashMap::new();
        for (seat, name, student_id) in self.tuples::<(u32, String, Option<String>)>(sql, [])? {
            let numbers = |sql| -> Result<Vec<u64>> {
                let rows = self.tuples::<(i64,)>(sql, [seat])?;
                Ok(rows
                    .iter()
                    .map(|(number,)| number.cast_unsigned())
                    .collect())
            };
            let attendance = numbers("SELECT at FROM attendance WHERE seat = ?")?;
            let sittings = numbers("SELECT quiz FROM sitting WHERE seat = ?")?;
            let sql = "SELECT * FROM progress WHERE person = ? AND type = 'level'";
            let levels = self.select(sql, [seat])?;
            let row = GradebookRow {
                name: printable(&name),
                student_id: student_id.as_deref().map(printable),
                days: attendance.iter().map(|&at| local_day(at, zone)).collect(),
                scores: sittings.iter().map(|&quiz| (quiz, 0)).collect(),
                stars: Standing::of(&levels, zone.clone()).climb.total(),
                ..GradebookRow::default()
            };
            rows.insert(SeatId(seat), row);
        }
        let quizzes = self.quizzes()?;
        process_results(self.results()?, |results| {
            Gradebook::of(rows, &quizzes, results, zone)
        })
    }
}
