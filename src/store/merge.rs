//! Moves all that is saved of one seat to another.

use std::collections::BTreeMap;

use color_eyre::Result;
use rusqlite::Connection;
use serde_json::json;

use super::database::put;
use super::personal;
use super::personal::Depth;
use crate::class::{ClassResult, SeatId};
use crate::learn::{Bookmark, Record, Update};

pub fn write(db: &Connection, from: SeatId, into: SeatId) -> Result<()> {
    let [other, own] = [from, into].map(|seat| personal::read(db, seat, Depth::Whole));
    let (other, own) = (other?, own?);
    for sql in [
        // Where both seats voted or answered, the other's row stays in the results but has no say.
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
        personal::write(db, into, &update)?;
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

/// For each lesson that is under way at both seats, a place that has the steps of both, or its end.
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
