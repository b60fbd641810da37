//! Reads a class from its database, whether or not its server is running.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::{iter, vec};

use itertools::process_results;
use jiff::tz::TimeZone;
use rusqlite::{Connection, Params, Row};

use super::columns::{Json, Word};
use super::database::{Database, StoreError};
use crate::class::{
    ClassResult, Gradebook, GradebookRow, NamedResult, QuizMark, Room, Roster, SavedRoom, Seat,
    SeatId,
};
use crate::learn::ladder::Climb;
use crate::learn::lesson::Load;
use crate::learn::local_day;
use crate::text::is_unprintable;

/// Nobody can save while a query runs, so each reads only this many results.
const RESULTS_AT_ONCE: usize = 1_000;
/// A class that has rested for so many seconds has had its day, and starts afresh in Free mode.
const ROOM_KEEPS_FOR: u64 = 3 * 60 * 60;

/// A class as it was left.
#[derive(Default)]
pub struct Recovered {
    pub roster: Roster,
    pub room: Room,
    /// In seconds since 1970.
    pub last_ran: u64,
    /// For the teacher.
    pub notices: Vec<String>,
}

pub struct ClassReader {
    database: Database,
    connection: Connection,
}

impl ClassReader {
    pub(super) fn open(database: Database) -> Result<Self, StoreError> {
        Ok(Self {
            connection: database.open_to_read()?,
            database,
        })
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        let statement = self.connection.prepare_cached(sql);
        let rows = statement.and_then(|mut it| it.query_map(values, read)?.collect());
        rows.map_err(|error| self.database.error(error))
    }

    pub fn roster(&self) -> Result<Roster, StoreError> {
        let sql = "SELECT code, projector_key, (SELECT seq FROM sqlite_sequence) FROM class";
        let mut rosters = self.rows(sql, [], |row| {
            let mut roster = Roster::after(row.get::<_, Option<_>>(2)?.unwrap_or(0));
            roster.code = row.get::<_, Option<_>>(0)?.map(|Word(code)| code);
            roster.projector_key = row.get::<_, Option<_>>(1)?.map(|Word(key)| key);
            Ok(roster)
        })?;
        let mut roster = rosters.pop().unwrap_or_default();
        let sql = "SELECT *,
                EXISTS (SELECT 1 FROM progress WHERE person = seat.id)
                OR EXISTS (SELECT 1 FROM person WHERE id = seat.id AND game NOT NULL) AS has_work
            FROM seat WHERE number NOT NULL";
        for seat in self.rows(sql, [], seat)? {
            roster.add(seat);
        }
        Ok(roster)
    }

    /// `now` is in seconds since 1970.
    pub fn recover(&self, now: u64, load: Load) -> Result<Recovered, StoreError> {
        let sql = "SELECT at, room FROM last_save, class";
        let read = |row: &Row| Ok((row.get(0)?, row.get::<_, Option<Json<SavedRoom>>>(1)));
        let (last_ran, saved) = self.rows(sql, [], read)?.pop().unwrap_or((0, Ok(None)));
        let (room, notices) = match saved {
            Ok(Some(Json(saved))) if now.saturating_sub(last_ran) <= ROOM_KEEPS_FOR => {
                saved.restore(load)
            }
            Ok(_) => Default::default(),
            Err(_) => {
                let notice =
                    "The last activity is damaged, so the class is free. No result is lost.";
                (Room::default(), vec![notice.into()])
            }
        };
        Ok(Recovered {
            roster: self.roster()?,
            room,
            last_ran,
            notices,
        })
    }

    /// Every result, oldest first, with only a few in memory at a time.
    pub fn results(&self) -> impl Iterator<Item = Result<NamedResult, StoreError>> {
        let (mut batch, mut last_id) = (vec::IntoIter::default(), 0_i64);
        let mut names = HashMap::new();
        let mut next = move || {
            if batch.len() == 0 {
                let sql = "SELECT * FROM result WHERE id > ? ORDER BY id LIMIT ?";
                let read = |row: &Row| Ok((row.get(0)?, result(row)?));
                batch = self
                    .rows(sql, (last_id, RESULTS_AT_ONCE), read)?
                    .into_iter();
            }
            let Some((id, result)) = batch.next() else {
                return Ok(None);
            };
            last_id = id;
            let mut name = |seat| self.name(seat, &mut names);
            Ok(Some(NamedResult {
                student: name(result.seat)?,
                rival: result.rival.map(name).transpose()?,
                result,
            }))
        };
        iter::from_fn(move || next().transpose())
    }

    /// Each name is read once, so that a rename meanwhile does not make two students of one.
    fn name(
        &self,
        seat: SeatId,
        known: &mut HashMap<SeatId, Rc<str>>,
    ) -> Result<Rc<str>, StoreError> {
        if let Some(name) = known.get(&seat) {
            return Ok(name.clone());
        }
        let sql = "SELECT name FROM seat WHERE id = ?";
        let name = self.rows(sql, [seat], |row| row.get(0))?.pop();
        let name: Rc<str> = name.unwrap_or_else(|| NamedResult::DELETED.into());
        known.insert(seat, name.clone());
        Ok(name)
    }

    pub fn gradebook(&self, zone: &TimeZone) -> Result<Gradebook, StoreError> {
        let mut seated = Vec::new();
        for seat in self.roster()?.students() {
            let sql = "SELECT at FROM visit WHERE seat = ?";
            let days = self.rows(sql, [seat.id], |row| Ok(local_day(row.get(0)?, zone)))?;
            let sql = "SELECT id, stars FROM progress WHERE person = ? AND type = 'level'";
            let mut climb = Climb::default();
            self.rows(sql, [seat.id], |row| {
                climb.note(&row.get::<_, String>(0)?, row.get(1)?);
                Ok(())
            })?;
            let days = BTreeSet::from_iter(days);
            seated.push(GradebookRow::new(&seat.name, days, climb.total()));
        }
        process_results(self.results(), |results| {
            Gradebook::of(seated, results, zone)
        })
    }
}

fn seat(row: &Row) -> rusqlite::Result<Seat> {
    // The file may have been edited.
    let name = row.get::<_, String>("name")?.replace(is_unprintable, "");
    let left_at: Option<u64> = row.get("left_at")?;
    let mut seat = Seat::new(row.get("id")?, name, row.get("number")?);
    seat.joined_as = row.get("joined_as")?;
    seat.role = row.get::<_, Word<_>>("role")?.0;
    seat.address = row.get::<_, Option<_>>("address")?.map(|Word(it)| it);
    seat.token = row.get::<_, Option<_>>("token")?.map(|Word(it)| it);
    seat.is_here = left_at.is_none();
    seat.left_at = left_at.unwrap_or(0);
    seat.has_work = row.get("has_work")?;
    Ok(seat)
}

/// By the order of the table's columns, since a search by name would be most of an export's time.
fn result(row: &Row) -> rusqlite::Result<ClassResult> {
    let quiz = row.get::<_, Option<_>>(13)?.map(i64::cast_unsigned);
    Ok(ClassResult {
        at: row.get(1)?,
        seat: row.get(2)?,
        kind: row.get::<_, Word<_>>(3)?.0,
        item: row.get(4)?,
        number: row.get(5)?,
        answer: row.get(6)?,
        correct: row.get(7)?,
        won: row.get(8)?,
        rival: row.get(9)?,
        is_a_rematch: row.get(10)?,
        score: row.get(11)?,
        ballot: row.get::<_, Option<_>>(12)?.map(i64::cast_unsigned),
        quiz: quiz
            .zip(row.get(14)?)
            .map(|(id, questions)| QuizMark { id, questions }),
        idea: row.get(15)?,
    })
}
