//! One person's work in the tables `person` and `progress`: a student's, or the user's own.

use rusqlite::types::FromSql;
use rusqlite::{Connection, Error, OptionalExtension, Result, Row, ToSql, named_params, params};

use super::columns::{Json, Word};
use crate::class::SeatId;
use crate::learn::{Answer, GameId, Place, Record, SprintScore, Update, Work};

/// The columns of `progress` that hold a record. Each type of record leaves most of them null.
const COLUMNS: [&str; 22] = [
    "at", "type", "question", "bits", "base", "correct", "millis", "timing", "id", "steps", "step",
    "done", "position", "rival", "won", "kind", "score", "seconds", "method", "day", "stars",
    "number",
];

/// The game to continue and the settings, without the records.
pub fn read_state(db: &Connection, person: SeatId) -> Result<Work> {
    let sql = "SELECT game, settings FROM person WHERE id = ?";
    let work = db.query_row(sql, [person], |row| {
        Ok(Work {
            records: Vec::new(),
            unfinished: row.get::<_, Option<_>>(0)?.map(|Json(game)| game),
            settings: row
                .get::<_, Option<_>>(1)?
                .map(|Json(it)| it)
                .unwrap_or_default(),
        })
    });
    Ok(work.optional()?.unwrap_or_default())
}

pub fn read_all(db: &Connection, person: SeatId) -> Result<Work> {
    Ok(Work {
        records: select(db, "person = ? ORDER BY entry", params![person])?,
        ..read_state(db, person)?
    })
}

/// If the game or the daily position already has a result, this changes nothing, and returns that
/// result: the first one counts.
pub fn write(db: &Connection, person: SeatId, update: &Update) -> Result<Option<Record>> {
    if let Some(first) = first_result(db, person, update)? {
        return Ok(Some(first));
    }
    let forget = |game: GameId| {
        let sql = "UPDATE person SET game = NULL, game_id = NULL WHERE id = ? AND game_id = ?";
        db.execute(sql, (person, game.0))
    };
    match update {
        Update::Record(record) => insert(db, person, record, None),
        Update::Result(game, record) => {
            insert(db, person, record, Some(*game)).and_then(|_| forget(*game))
        }
        Update::Forget(game) => forget(*game),
        Update::Keep(game) => db.execute(
            "INSERT INTO person (id, game, game_id) VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET game = ?2, game_id = ?3",
            (person, Json(game), game.conditions.id.0),
        ),
        Update::Settings(settings) => db.execute(
            "INSERT INTO person (id, settings) VALUES (?1, ?2)
             ON CONFLICT DO UPDATE SET settings = ?2",
            (person, Json(settings)),
        ),
    }?;
    Ok(None)
}

fn first_result(db: &Connection, person: SeatId, update: &Update) -> Result<Option<Record>> {
    let of_game = |game: GameId| select(db, "person = ? AND game_id = ?", params![person, game.0]);
    let mut found = match update {
        Update::Result(game, _) => of_game(*game)?,
        // A game that is taken back from its own end goes on, though it has had its result.
        Update::Keep(game) if !game.conditions.counted => of_game(game.conditions.id)?,
        Update::Record(Record::Daily { day, number, .. }) => {
            let position = params![person, Word(day), number];
            select(db, "person = ? AND day = ? AND number = ?", position)?
        }
        _ => Vec::new(),
    };
    Ok(found.pop())
}

fn insert(db: &Connection, person: SeatId, record: &Record, game: Option<GameId>) -> Result<usize> {
    let insert = |kind: &str, at: &u64, fields: &[(&str, &dyn ToSql)]| {
        let game = game.map(|game| game.0);
        let common = named_params! {":person": person, ":game_id": game, ":type": kind, ":at": at};
        let values = [common, fields].concat();
        let parameters = Vec::from_iter(values.iter().map(|&(name, _)| name)).join(", ");
        let sql = format!(
            "INSERT INTO progress (entry, {}) VALUES (
                (SELECT coalesce(max(entry), 0) + 1 FROM progress WHERE person = :person),
                {parameters})",
            parameters.replace(':', "")
        );
        db.prepare_cached(&sql)?.execute(&values[..])
    };
    match record {
        Record::Answer(answer) => insert(
            "answer",
            &answer.at,
            named_params! {
                ":question": Json(&answer.question),
                ":bits": answer.bits,
                ":base": Word(answer.base),
                ":correct": answer.correct,
                ":millis": answer.millis,
                ":timing": Word(answer.timing),
            },
        ),
        Record::Lesson { at, id } => insert("lesson", at, named_params! {":id": id}),
        Record::Place(place) => insert(
            "place",
            &place.at,
            named_params! {
                ":id": place.id,
                ":steps": place.steps,
                ":step": place.step,
                ":done": Json(&place.done),
            },
        ),
        Record::Game {
            at,
            position,
            rival,
            won,
        } => {
            let fields = named_params! {":position": position, ":rival": Word(rival), ":won": won};
            insert("game", at, fields)
        }
        Record::Sprint(sprint) => insert(
            "sprint",
            &sprint.at,
            named_params! {
                ":kind": Word(sprint.kind),
                ":score": sprint.score,
                ":seconds": sprint.seconds,
                ":bits": sprint.bits,
                ":base": Word(sprint.base),
            },
        ),
        Record::Card { at, method } => insert("card", at, named_params! {":method": Word(method)}),
        Record::Training { at, day } => insert("training", at, named_params! {":day": Word(day)}),
        Record::Level { at, id, stars } => {
            insert("level", at, named_params! {":id": id, ":stars": stars})
        }
        Record::Daily {
            at,
            day,
            number,
            correct,
        } => {
            let fields = named_params! {":day": Word(day), ":number": number, ":correct": correct};
            insert("daily", at, fields)
        }
    }
}

fn select(db: &Connection, condition: &str, values: &[&dyn ToSql]) -> Result<Vec<Record>> {
    let columns = COLUMNS.join(", ");
    let sql = format!("SELECT {columns} FROM progress WHERE {condition}");
    db.prepare_cached(&sql)?
        .query_map(values, record)?
        .collect()
}

/// rusqlite's own search by name asks SQLite for every column's name, for every row.
fn get<T: FromSql>(row: &Row, column: &str) -> Result<T> {
    let index = COLUMNS.iter().position(|&name| name == column);
    row.get(index.ok_or_else(|| Error::InvalidColumnName(column.into()))?)
}

fn record(row: &Row) -> Result<Record> {
    let at = get(row, "at")?;
    Ok(match get::<String>(row, "type")?.as_str() {
        "answer" => Record::Answer(Answer {
            at,
            question: get::<Json<_>>(row, "question")?.0,
            bits: get(row, "bits")?,
            base: get::<Word<_>>(row, "base")?.0,
            correct: get(row, "correct")?,
            millis: get(row, "millis")?,
            timing: get::<Word<_>>(row, "timing")?.0,
        }),
        "lesson" => Record::Lesson {
            at,
            id: get(row, "id")?,
        },
        "place" => Record::Place(Place {
            at,
            id: get(row, "id")?,
            steps: get(row, "steps")?,
            step: get(row, "step")?,
            done: get::<Json<_>>(row, "done")?.0,
        }),
        "game" => Record::Game {
            at,
            position: get(row, "position")?,
            rival: get::<Word<_>>(row, "rival")?.0,
            won: get(row, "won")?,
        },
        "sprint" => Record::Sprint(SprintScore {
            at,
            kind: get::<Word<_>>(row, "kind")?.0,
            score: get(row, "score")?,
            seconds: get(row, "seconds")?,
            bits: get(row, "bits")?,
            base: get::<Word<_>>(row, "base")?.0,
        }),
        "card" => Record::Card {
            at,
            method: get::<Word<_>>(row, "method")?.0,
        },
        "training" => Record::Training {
            at,
            day: get::<Word<_>>(row, "day")?.0,
        },
        "level" => Record::Level {
            at,
            id: get(row, "id")?,
            stars: get(row, "stars")?,
        },
        "daily" => Record::Daily {
            at,
            day: get::<Word<_>>(row, "day")?.0,
            number: get(row, "number")?,
            correct: get(row, "correct")?,
        },
        other => {
            return Err(Error::InvalidColumnType(
                1,
                other.into(),
                rusqlite::types::Type::Text,
            ));
        }
    })
}
