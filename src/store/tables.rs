//! Writes changes to the tables, and reads rows back. A struct is a row, with a column for each field.

use std::collections::BTreeMap;

use color_eyre::Result;
use itertools::Itertools;
use rusqlite::types::{Value as Cell, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Row, params_from_iter};
use serde::de::DeserializeOwned;
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde_json::{Value, json};

use crate::class::{Change, ClassResult, SavedRoom, Seat, SeatId};
use crate::learn::{Bookmark, Record, Update, Work};

/// Writes one change. If it is a second result for a game or a daily position, returns the first
/// result, which counts instead.
pub fn write(db: &Connection, change: &Change) -> Result<Option<Record>> {
    match change {
        Change::Secrets {
            code,
            projector_key,
        } => {
            let row = json!({"id": 1, "code": code, "projector_key": projector_key});
            put(db, "class", row)?;
        }
        Change::Room(room) => put(db, "class", json!({"id": 1, "room": SavedRoom::of(room)}))?,
        Change::Seat(seat) => write_seat(db, seat)?,
        Change::Present(seat, at) => put(db, "attendance", json!({"seat": seat, "at": at}))?,
        Change::NoLesson(times) => {
            let sql = "DELETE FROM attendance WHERE at >= ? AND at < ?";
            db.execute(sql, [times.start, times.end])?;
        }
        Change::Quiz(quiz) => put(db, "quiz", json!(**quiz))?,
        Change::Sat(seat, quiz) => put(db, "sitting", json!({"seat": seat, "quiz": quiz}))?,
        Change::Work(seat, update) => return write_work(db, *seat, update),
        // A changed vote keeps its row, so an export that is under way meets it exactly once.
        Change::Result(result) => {
            put(db, "result", json!(result))?;
            if let Some(quiz) = result.quiz {
                return write(db, &Change::Sat(result.seat, quiz));
            }
        }
        Change::Withdraw(seat, ballot) => {
            let sql = "DELETE FROM result WHERE seat = ? AND ballot = ?";
            db.prepare_cached(sql)?
                .execute((seat.0, ballot.cast_signed()))?;
        }
        Change::Merge { from, into } => merge(db, *from, *into)?,
        Change::Vacate(seat) => vacate(db, *seat)?,
        Change::Erase(seat) => {
            db.execute("DELETE FROM result WHERE seat = ?", [seat.0])?;
            vacate(db, *seat)?;
        }
    }
    Ok(None)
}

/// A seat takes over any results that were left under its name.
fn write_seat(db: &Connection, seat: &Seat) -> Result<()> {
    put(db, "seat", json!(seat))?;
    let sql = "SELECT id FROM seat WHERE name = ? AND number IS NULL";
    match db
        .query_row(sql, [&seat.name], |row| row.get(0))
        .optional()?
    {
        Some(namesake) => merge(db, SeatId(namesake), seat.id),
        None => Ok(()),
    }
}

/// Leaves only the seat's results, and if there are any, its name and attendance.
fn vacate(db: &Connection, seat: SeatId) -> Result<()> {
    for sql in [
        "DELETE FROM progress WHERE person = ?1",
        "DELETE FROM person WHERE id = ?1",
        "INSERT OR REPLACE INTO seat (id, name) SELECT id, name FROM seat WHERE id = ?1",
        "DELETE FROM seat WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM result WHERE seat = ?1)",
        "DELETE FROM attendance WHERE seat = ?1 AND seat NOT IN (SELECT id FROM seat)",
        "DELETE FROM sitting WHERE seat = ?1 AND seat NOT IN (SELECT id FROM seat)",
    ] {
        db.execute(sql, [seat.0])?;
    }
    Ok(())
}

/// How much of someone's work to read.
#[derive(Clone, Copy)]
pub enum Depth {
    /// The game to continue and the settings, which are quick however many records there are.
    State,
    Whole,
}

pub fn read_work(db: &Connection, SeatId(person): SeatId, depth: Depth) -> Result<Work> {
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
fn write_work(db: &Connection, SeatId(person): SeatId, update: &Update) -> Result<Option<Record>> {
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
        let mut state = read_work(db, SeatId(person), Depth::State)?;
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

/// Moves everything that is saved of one seat to another.
fn merge(db: &Connection, from: SeatId, into: SeatId) -> Result<()> {
    let [other, own] = [from, into].map(|seat| read_work(db, seat, Depth::Whole));
    let (other, own) = (other?, own?);
    for sql in [
        // Where both seats voted or answered, the row of `from` stays in the results but does not
        // count.
        "UPDATE result SET ballot = NULL, quiz = NULL
            WHERE seat = ?1 AND ballot IN (SELECT ballot FROM result WHERE seat = ?2)",
        "UPDATE result SET seat = ?2 WHERE seat = ?1",
        "UPDATE result SET rival = ?2 WHERE rival = ?1",
        "UPDATE OR REPLACE attendance SET seat = ?2 WHERE seat = ?1",
        "UPDATE OR REPLACE sitting SET seat = ?2 WHERE seat = ?1",
        "DELETE FROM progress WHERE person IN (?1, ?2)",
        "DELETE FROM person WHERE id = ?1 AND id <> ?2",
        "DELETE FROM seat WHERE id = ?1 AND id <> ?2",
    ] {
        db.execute(sql, [from.0, into.0])?;
    }
    let places = joined_places(&own.records, &other.records);
    for record in &places {
        if let Some(finished) = ClassResult::from_record(into, record) {
            let at = record.at();
            put(db, "result", json!(ClassResult { at, ..finished }))?;
        }
    }
    // Progress follows from the records in their order. Of two tries at a daily position, the first counts.
    let mut records = [own.records, other.records].concat();
    records.sort_by_key(Record::at);
    let game = other.unfinished.filter(|_| own.unfinished.is_none());
    let updates = records.into_iter().chain(places).map(Update::Record);
    for update in updates.chain(game.map(|game| Update::Keep(game.into()))) {
        write_work(db, into, &update)?;
    }
    Ok(())
}

/// The last place in each lesson that is under way.
fn places(records: &[Record]) -> BTreeMap<&str, &Bookmark> {
    let mut places = BTreeMap::new();
    for record in records {
        match record {
            Record::Place(place) => places.insert(place.id.as_str(), place),
            Record::Lesson { id, .. } => places.remove(id.as_str()),
            _ => None,
        };
    }
    places
}

/// For each lesson that is under way at both seats, a place with the steps done at either. If that
/// is every step, the record is a finished lesson.
fn joined_places(own: &[Record], other: &[Record]) -> Vec<Record> {
    let others = places(other);
    let join = |a: &Bookmark| {
        let b = others.get(a.id.as_str()).filter(|b| b.steps == a.steps)?;
        let done = &a.done | &b.done;
        let (at, id) = (a.at.max(b.at), a.id.clone());
        Some(match (0..a.steps).find(|step| !done.contains(step)) {
            None => Record::Lesson { at, id },
            Some(step) => Record::Place(Bookmark {
                at,
                id,
                steps: a.steps,
                step,
                done,
                missed: &a.missed | &b.missed,
                helped: &a.helped | &b.helped,
            }),
        })
    };
    places(own).into_values().filter_map(join).collect()
}

/// Adds a row. If one has the same key already, that row gets these fields and keeps its others.
pub fn put(db: &Connection, table: &str, row: Value) -> Result<()> {
    let Value::Object(fields) = row else {
        unreachable!("a row is made from a struct");
    };
    let columns = fields.keys().join(", ");
    let values = (1..=fields.len())
        .map(|index| format!("?{index}"))
        .join(", ");
    let sql = format!(
        "INSERT INTO {table} ({columns}) VALUES ({values})
         ON CONFLICT DO UPDATE SET ({columns}) = ({values})"
    );
    let cells = params_from_iter(fields.into_values().map(cell));
    db.prepare_cached(&sql)?.execute(cells)?;
    Ok(())
}

fn cell(field: Value) -> Cell {
    match field {
        Value::Null => Cell::Null,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) if let Some(number) = number.as_u64() => number.cast_signed().into(),
        Value::String(text) => text.into(),
        json => json.to_string().into(),
    }
}

/// A null column is a field that is left out.
pub fn select<T: DeserializeOwned>(
    db: &Connection,
    sql: &str,
    values: impl Params,
) -> Result<Vec<T>> {
    let mut statement = db.prepare_cached(sql)?;
    let columns = Vec::from_iter(statement.column_names().map(String::from));
    statement
        .query_and_then(values, |row| read_row(row, &columns))?
        .collect()
}

/// SQLite has no type for these columns, which hold 0 or 1.
const BOOLEANS: [&str; 5] = ["correct", "won", "rematch", "is_here", "has_work"];

/// These hold a list or a struct, as JSON text.
const JSON: [&str; 8] = [
    "question",
    "questions",
    "shown_to",
    "done",
    "missed",
    "helped",
    "unfinished",
    "settings",
];

fn read_row<T: DeserializeOwned>(row: &Row, columns: &[String]) -> Result<T> {
    let mut fields = Vec::with_capacity(columns.len());
    for (index, column) in columns.iter().map(String::as_str).enumerate() {
        let field = match row.get_ref(index)? {
            ValueRef::Null => continue,
            ValueRef::Integer(number) if BOOLEANS.contains(&column) => Value::Bool(number != 0),
            ValueRef::Integer(number) => number.cast_unsigned().into(),
            text if JSON.contains(&column) => serde_json::from_str(text.as_str()?)?,
            text => text.as_str()?.into(),
        };
        fields.push((BorrowedStrDeserializer::new(column), field));
    }
    Ok(T::deserialize(MapDeserializer::new(fields.into_iter()))?)
}
