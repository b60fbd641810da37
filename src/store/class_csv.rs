//! A class's results, gradebook and logins as plain CSV, for scripts.

use std::io::Write;

use super::sheets::{RESULT_TITLES, SheetCell, gradebook_row, gradebook_titles, result_row};
use crate::class::{Gradebook, NamedResult, Seat};
use crate::learn::timestamp;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet that expects other separators begins a cell after these, even within quotes.
const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

/// A spreadsheet would run a cell such as `=1+1`. An apostrophe keeps it text.
fn defused(text: &str) -> String {
    let mut safe = String::new();
    for part in text.split_inclusive(CELL_ENDS) {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(FORMULA_STARTS) {
            safe.push('\'');
        }
        safe += part;
    }
    safe
}

fn field(cell: SheetCell) -> String {
    match cell {
        SheetCell::Blank => String::new(),
        SheetCell::Text(text) => defused(&text),
        SheetCell::Number(number) => number.to_string(),
        SheetCell::Truth(truth) => truth.to_string(),
        SheetCell::Day(day) => day.to_string(),
        SheetCell::Time(at) => timestamp(at).to_string(),
    }
}

fn write(
    out: impl Write,
    titles: &[impl AsRef<str>],
    rows: impl Iterator<Item = impl IntoIterator<Item = SheetCell>>,
) -> csv::Result<()> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(out);
    writer.write_record(titles.iter().map(|title| defused(title.as_ref())))?;
    for row in rows {
        writer.write_record(row.into_iter().map(field))?;
    }
    Ok(writer.flush()?)
}

pub fn write_gradebook(out: impl Write, book: &Gradebook) -> csv::Result<()> {
    let rows = book.rows.iter().map(|row| gradebook_row(book, row));
    write(out, &gradebook_titles(book), rows)
}

pub fn write_results(
    out: impl Write,
    results: impl Iterator<Item = NamedResult>,
) -> csv::Result<()> {
    write(out, &RESULT_TITLES, results.map(|named| result_row(&named)))
}

pub fn write_logins(out: impl Write, seats: &[&Seat]) -> csv::Result<()> {
    let row = |seat: &&Seat| {
        let id = seat.student_id.clone().unwrap_or_default();
        [seat.name.clone(), id, seat.login()].map(SheetCell::Text)
    };
    write(out, &["student", "id", "login"], seats.iter().map(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_formula_starts_a_cell_whether_it_is_cut_at_commas_or_at_semicolons() {
        for (typed, written) in [
            ("=1+1", "'=1+1"),
            (" @a", "' @a"),
            ("a;=1+1; -2", "a;'=1+1;' -2"),
            ("sam-2", "sam-2"),
            ("binary (2); XOR (1)", "binary (2); XOR (1)"),
        ] {
            assert_eq!(defused(typed), written);
        }
    }
}
