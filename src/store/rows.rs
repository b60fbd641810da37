//! Saves a struct as a row, with a column for each field, and reads it back.
//!
//! A number is saved as its 64 bits, so every `u64` reads back as itself.

use color_eyre::Result;
use itertools::Itertools;
use rusqlite::types::{Value as Cell, ValueRef};
use rusqlite::{Connection, Params, Row, params_from_iter};
use serde::de::DeserializeOwned;
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde_json::Value;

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
        .query_and_then(values, |row| read(row, &columns))?
        .collect()
}

fn read<T: DeserializeOwned>(row: &Row, columns: &[String]) -> Result<T> {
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
