//! Writes a change to the tables.

use color_eyre::Result;
use rusqlite::{Connection, OptionalExtension};
use serde_json::json;

use super::rows::put;
use super::work;
use crate::class::{Change, SavedRoom, Seat, SeatId};
use crate::learn::Record;

/// Returns the earlier result that counts instead, if the change is a second one.
pub fn write(db: &Connection, change: &Change) -> Result<Option<Record>> {
    match change {
        Change::Secrets {
            code,
            projector_key,
        } => {
            put(
                db,
                "class",
                json!({"id": 1, "code": code, "projector_key": projector_key}),
            )?;
        }
        Change::Room(room) => put(db, "class", json!({"id": 1, "room": SavedRoom::of(room)}))?,
        Change::Seat(seat) => write_seat(db, seat)?,
        Change::Visit(seat, at) => put(db, "visit", json!({"seat": seat, "at": at}))?,
        Change::Work(seat, update) => return work::write(db, *seat, update),
        // A changed vote keeps its row, so an export that is under way meets it exactly once.
        Change::Result(result) => put(db, "result", json!(result))?,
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
    let sql = "DELETE FROM seat WHERE name = ? AND number IS NULL RETURNING id";
    if let Some(namesake) = db
        .query_row(sql, [&seat.name], |row| row.get(0))
        .optional()?
    {
        let ids = [seat.id.0, namesake];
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
        db.execute(sql, [seat.0])?;
    }
    Ok(())
}
