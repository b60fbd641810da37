//! Writes a change to the tables.

use rusqlite::{Connection, OptionalExtension, Result, params};

use super::columns::{Json, Word};
use super::work;
use crate::class::{Change, ClassResult, SavedRoom, Seat, SeatId};
use crate::learn::Record;

/// Returns the earlier result that counts instead, if the change is a second one.
pub fn write(db: &Connection, change: &Change) -> Result<Option<Record>> {
    match change {
        Change::Secrets {
            code,
            projector_key,
        } => {
            let secrets = (code.as_ref().map(Word), projector_key.as_ref().map(Word));
            db.execute("UPDATE class SET code = ?, projector_key = ?", secrets)?;
        }
        Change::Room(room) => write_room(db, &SavedRoom::of(room))?,
        Change::Seat(seat) => write_seat(db, seat)?,
        Change::Visit(seat, at) => {
            db.execute("INSERT OR IGNORE INTO visit VALUES (?, ?)", (seat, at))?;
        }
        Change::Work(seat, update, result) => {
            let first = work::write(db, *seat, update)?;
            if let (None, Some(result)) = (&first, result) {
                write_result(db, result)?;
            }
            return Ok(first);
        }
        Change::Result(result) => write_result(db, result)?,
        Change::Vacate(seat) => vacate(db, *seat)?,
        Change::Erase(seat) => {
            db.execute("DELETE FROM result WHERE seat = ?", [seat])?;
            vacate(db, *seat)?;
        }
    }
    Ok(None)
}

pub fn write_room(db: &Connection, room: &SavedRoom) -> Result<()> {
    db.execute("UPDATE class SET room = ?", [Json(room)])
        .map(drop)
}

/// A seat takes over any results that were left under its name.
fn write_seat(db: &Connection, seat: &Seat) -> Result<()> {
    db.execute(
        "INSERT OR REPLACE INTO seat VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            seat.id,
            seat.name,
            seat.joined_as,
            seat.number,
            Word(seat.role),
            seat.address.map(Word),
            seat.token.as_ref().map(Word),
            (!seat.is_here).then_some(seat.left_at),
        ],
    )?;
    let sql = "DELETE FROM seat WHERE name = ? AND number IS NULL RETURNING id";
    let namesake: Option<SeatId> = db
        .query_row(sql, [&seat.name], |row| row.get(0))
        .optional()?;
    if let Some(namesake) = namesake {
        let ids = [seat.id, namesake];
        db.execute("UPDATE OR REPLACE result SET seat = ? WHERE seat = ?", ids)?;
        db.execute("UPDATE result SET rival = ? WHERE rival = ?", ids)?;
    }
    Ok(())
}

/// Leaves only the seat's results, and its name if there are any.
fn vacate(db: &Connection, seat: SeatId) -> Result<()> {
    for sql in [
        "DELETE FROM progress WHERE person = ?1",
        "DELETE FROM person WHERE id = ?1",
        "DELETE FROM visit WHERE seat = ?1",
        "INSERT OR REPLACE INTO seat (id, name) SELECT id, name FROM seat WHERE id = ?1",
        "DELETE FROM seat WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM result WHERE seat = ?1)",
    ] {
        db.execute(sql, [seat])?;
    }
    Ok(())
}

/// A changed vote keeps its row, so that an export which is under way meets it exactly once.
pub fn write_result(db: &Connection, result: &ClassResult) -> Result<()> {
    let sql = "INSERT INTO result VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET at = excluded.at, answer = excluded.answer, correct = excluded.correct";
    db.prepare_cached(sql)?.execute(params![
        result.at,
        result.seat,
        Word(result.kind),
        result.item,
        result.number,
        result.answer,
        result.correct,
        result.won,
        result.rival,
        result.is_a_rematch,
        result.score,
        result.ballot.map(u64::cast_signed),
        result.quiz.map(|quiz| quiz.id.cast_signed()),
        result.quiz.map(|quiz| quiz.questions),
        result.idea,
    ])?;
    Ok(())
}
