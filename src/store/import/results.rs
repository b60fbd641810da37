//! `class.jsonl`: results that named their students, and said in words what had happened.

use std::collections::HashMap;

use color_eyre::Result;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rusqlite::Connection;
use serde::Deserialize;

use crate::class::{
    COMPUTER, Change, ClassResult, NamedResult, QuizId, ResultKind, Seat, SeatId, attendance_time,
};
use crate::learn::local_day;
use crate::store::class_writer::write;

#[derive(Deserialize)]
pub struct OldResult {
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

pub struct Results {
    /// The id that goes with each name.
    ids: HashMap<String, SeatId>,
    /// The day of each seat's latest result, which made its student present.
    days: HashMap<SeatId, Date>,
    zone: TimeZone,
}

impl Results {
    pub fn of(seats: Vec<Seat>) -> Self {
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

    pub fn take(&mut self, db: &Connection, old: OldResult) -> Result<()> {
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
            // The last of a student's votes stood in its own place, and not in that of the first.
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

/// Every old quiz counts, as it did then. A day's answers that name no quiz are one quiz, which is
/// as long as the most answers that anyone gave.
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
