//! Reads a class from its database, whether or not its server is running.

use std::collections::HashMap;
use std::rc::Rc;

use color_eyre::Result;
use itertools::{Itertools, process_results};
use jiff::tz::TimeZone;
use rusqlite::{Connection, Params, Row};
use serde::de::DeserializeOwned;

use super::database::Database;
use super::rows;
use crate::class::{
    ClassResult, Gradebook, GradebookRow, NamedResult, Room, Roster, SavedRoom, SeatId,
};
use crate::learn::lesson::Load;

/// Nobody can save while a query runs, so each reads only this many results.
const RESULTS_AT_ONCE: usize = 1_000;
/// A class that has rested for so many seconds has had its day, and starts afresh in Free mode.
const ROOM_KEEPS_FOR: u64 = 3 * 60 * 60;
const DAMAGED_ROOM: &str = "The last activity is damaged, so the class is free. No result is lost.";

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
    pub fn open(database: Database) -> Result<Self> {
        Ok(Self {
            connection: database.open_to_read()?.0,
            database,
        })
    }

    fn select<T: DeserializeOwned>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        self.database
            .explain(|| rows::select(&self.connection, sql, values))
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
                OR EXISTS (SELECT 1 FROM person WHERE id = seat.id AND unfinished NOT NULL) AS has_work
            FROM seat WHERE number NOT NULL";
        for seat in self.select(sql, [])? {
            roster.add(seat);
        }
        Ok(roster)
    }

    /// `now` is in seconds since 1970.
    pub fn recover(&self, now: u64, load: Load) -> Result<Recovered> {
        let mut found = self.tuples("SELECT at, room FROM last_save, class", [])?;
        let (last_ran, saved): (u64, Option<String>) = found.pop().unwrap_or_default();
        let saved = saved.filter(|_| now.saturating_sub(last_ran) <= ROOM_KEEPS_FOR);
        let (room, notices) = match saved.map(|text| serde_json::from_str::<SavedRoom>(&text)) {
            Some(Ok(saved)) => saved.restore(load),
            Some(Err(_)) => (Room::default(), vec![DAMAGED_ROOM.into()]),
            None => Default::default(),
        };
        Ok(Recovered {
            roster: self.roster()?,
            room,
            last_ran,
            notices,
        })
    }

    /// Every result so far, in order, with only a few in memory at a time.
    pub fn results(&self) -> Result<impl Iterator<Item = Result<NamedResult>>> {
        let sql = "SELECT coalesce(max(id), 0) FROM result";
        let (last,): (usize,) = self.tuples(sql, [])?.pop().unwrap_or_default();
        // Once, so that a rename meanwhile does not make two students of one.
        let names = self.tuples("SELECT id, name FROM seat", [])?;
        let names = HashMap::<u32, Rc<str>>::from_iter(names);
        let deleted = Rc::from(NamedResult::DELETED);
        let name = move |seat: SeatId| names.get(&seat.0).unwrap_or(&deleted).clone();
        let batches = (0..last).step_by(RESULTS_AT_ONCE).map(move |before| {
            let sql = "SELECT * FROM result WHERE id > ? AND id <= ? ORDER BY id";
            self.select::<ClassResult>(sql, [before, last.min(before + RESULTS_AT_ONCE)])
        });
        Ok(batches.flatten_ok().map_ok(move |result| NamedResult {
            student: name(result.seat),
            rival: result.rival.map(&name),
            result,
        }))
    }

    pub fn gradebook(&self, zone: &TimeZone) -> Result<Gradebook> {
        let mut seated = HashMap::new();
        for seat in self.roster()?.students() {
            let visits = self.tuples("SELECT at FROM visit WHERE seat = ?", [seat.id.0])?;
            let visits = visits.into_iter().map(|(at,): (i64,)| at.cast_unsigned());
            let sql = "SELECT * FROM progress WHERE person = ? AND type = 'level'";
            let levels = self.select(sql, [seat.id.0])?;
            let row = GradebookRow::new(&seat.name, visits, &levels, zone);
            seated.insert(seat.id, row);
        }
        process_results(self.results()?, |results| {
            Gradebook::of(seated, results, zone)
        })
    }
}
