//! Writes a change to the tables.

use color_eyre::Result;
use rusqlite::{Connection, OptionalExtension};
use serde_json::json;

use super::database::put;
use super::{merge, personal};
use crate::class::{Change, SavedRoom, Seat, SeatId};
use crate::learn::Record;

/// Returns the earlier result that counts instead, if the change is a second one.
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
        Change::Work(seat, update) => return personal::write(db, *seat, update),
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
        Change::Merge { from, into } => merge::write(db, *from, *into)?,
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
        Some(namesake) => merge::write(db, SeatId(namesake), seat.id),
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
