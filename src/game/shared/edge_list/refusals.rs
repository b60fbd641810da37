//! Why a row is no edge, and what would make it one.

use super::header::shown;
use super::rows::Row;
use super::statement::{Spelling, Statement, number};
use crate::game::ParseError;
use crate::game::error::{complaint, refuse};
use crate::game::names::LONGEST_NAME;
use crate::game::shared::decimal::{self, Flaw};
use crate::text::{is_unprintable, quote};

const ROWS_COMPARED: usize = 20;
/// A position or a move could not be written with one of these in a name.
const NOT_IN_NAMES: [&str; 10] = [",", ";", "\"", "#", "{", "}", "<", ">", "→", "--"];

pub fn bad_row(row: &Row) -> ParseError {
    complaint!(
        "line {} has {} where two vertices, FROM and TO, belong",
        row.line,
        shown(row)
    )
}

/// Whether the first column counts the rows, as R and pandas have it do.
fn are_numbered(rows: &[Row]) -> bool {
    let firsts = rows
        .iter()
        .filter(|row| row.filled().len() > 2)
        .map(|row| number(row.filled()[0]));
    let firsts = Vec::from_iter(firsts.take(ROWS_COMPARED));
    let is_next = |[before, after]: &[Option<u64>; 2]| before.map(|number| number + 1) == *after;
    matches!(firsts[..], [Some(0 | 1), _, ..]) && firsts.array_windows().all(is_next)
}

pub fn third_column(row: &Row, statement: &Statement, rows: &[Row]) -> ParseError {
    if are_numbered(rows) {
        return complaint!(
            "line {} has {}, where the first column could be a vertex or the row's number; \
             make the header 'row from to', or 'from to weight' if it is a vertex",
            row.line,
            shown(row)
        );
    }
    let vertices = [statement.groups.concat(), statement.extra.clone()].concat();
    let has_a_word_too_many = statement.spelling == Spelling::Arrows
        && statement.extra.iter().any(|cell| number(cell).is_none());
    if has_a_word_too_many
        || vertices
            .iter()
            .any(|cell| number(cell).is_none() && check_name(cell, row).is_err())
    {
        return bad_row(row).or_hinting("if a name has a space, put a comma between the two");
    }
    let as_edges = quote(&format!("{}: {}", vertices[0], vertices[1..].join(" ")));
    let header = quote(&format!(
        "from to weight{}",
        " other".repeat(statement.extra.len() - 1)
    ));
    complaint!(
        "line {} has {}, where the third column could be a vertex or a weight; write {as_edges} \
         for an edge to each, or put the header {header} above plain rows",
        row.line,
        shown(row)
    )
}

/// Why a cell that is not a number is not a name either.
pub fn check_name(cell: &str, row: &Row) -> Result<(), ParseError> {
    let (line, name) = (row.line, quote(cell));
    if cell.starts_with('#') {
        refuse!("line {line} has {name}, a spreadsheet's error, where a vertex belongs");
    }
    match decimal::whole(cell) {
        Err(Flaw::TooLarge) => refuse!("line {line} has {name}, which is past the limit of 10^18"),
        Err(Flaw::Rounded(_)) => {
            refuse!("line {line} has {name}, which a spreadsheet may have rounded")
        }
        Err(Flaw::NotANumber) if cell.contains(char::is_alphabetic) => {}
        _ => return Err(bad_row(row)),
    }
    if cell.chars().nth(LONGEST_NAME).is_some() {
        refuse!(
            "line {line} has {name}, which is past the limit of {LONGEST_NAME} characters for a name"
        );
    }
    // In a table, a spreadsheet would take such a name for a formula.
    if !cell.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        refuse!("line {line} has {name}, but a name must start with a letter or a digit");
    }
    if cell.ends_with(':') {
        return Err(bad_row(row));
    }
    let unprintable = cell.matches(is_unprintable).next();
    if let Some(mark) = NOT_IN_NAMES
        .into_iter()
        .find(|mark| cell.contains(mark))
        .or(unprintable)
    {
        refuse!(
            "line {line} has {name}, and a name cannot have {} in it",
            quote(mark)
        );
    }
    Ok(())
}
