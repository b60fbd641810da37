//! One person's work in the tables `person` and `progress`: a student's, or the user's own.

use color_eyre::Result;
use rusqlite::Connection;
use serde_json::json;

use super::rows::{put, select};
use crate::class::SeatId;
use crate::learn::{Record, Update, Work};

/// How much of someone's work to read.
#[derive(Clone, Copy)]
pub enum Depth {
    /// The game to continue and the settings, which are quick however many records there are.
    State,
    Whole,
}

pub fn read(db: &Connection, SeatId(person): SeatId, depth: Depth) -> Result<Work> {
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
pub fn write(db: &Connection, SeatId(person): SeatId, update: &Update) -> Result<Option<Record>> {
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
        let mut state = read(db, SeatId(person), Depth::State)?;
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
