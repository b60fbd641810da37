//! How the program's own types go into a column, and come out again.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Error, Result, ToSql};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::class::SeatId;

/// A value that is saved as JSON text.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign) -> Result<()> {
        let text = serde_json::to_string(&self.0).map_err(unsavable)?;
        text.into_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let read = serde_json::from_str(value.as_str()?);
        read.map(Self).map_err(FromSqlError::other)
    }
}

/// A value that serde writes as one string, such as a date or an enum's name.
pub struct Word<T>(pub T);

impl<T: Serialize> ToSql for Word<T> {
    fn to_sql(&self, column: Assign) -> Result<()> {
        let word = serde_json::to_value(&self.0).and_then(serde_json::from_value::<String>);
        word.map_err(unsavable)?.into_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Word<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let read: Result<T, value::Error> = T::deserialize(value.as_str()?.into_deserializer());
        read.map(Self).map_err(FromSqlError::other)
    }
}

fn unsavable(error: serde_json::Error) -> Error {
    Error::ToSqlConversionFailure(error.into())
}

impl ToSql for SeatId {
    fn to_sql(&self, column: Assign) -> Result<()> {
        self.0.to_sql(column)
    }
}

impl FromSql for SeatId {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        u32::column_result(value).map(Self)
    }
}
