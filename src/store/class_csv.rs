//! A class's results and its gradebook as CSV, for a program or for a spreadsheet.

use std::io::{self, Write};

use jiff::tz::TimeZone;

use crate::class::{Gradebook, NamedResult};
use crate::learn::timestamp;

/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Excel shows a longer number as a power of ten.
const MOST_DIGITS_SHOWN: usize = 11;
/// A month, and "am" or "pm".
const MOST_WORDS_IN_A_DATE: usize = 2;
/// Excel's limit on a text inside a formula.
const LONGEST_LITERAL: usize = 255;

const GRADEBOOK_TITLES: [&str; 9] = [
    "student",
    "days present",
    "days held",
    "last present",
    "lessons",
    "stars",
    "training days",
    "quiz percent",
    "most missed",
];

/// What will open the file.
pub enum Reader {
    /// Gets times in UTC, and no more added to a cell than makes it safe.
    Program,
    /// Gets times in this zone, and cells that it cannot mistake for numbers or dates.
    Spreadsheet(TimeZone),
}

impl Reader {
    fn time(&self, at: u64) -> String {
        let time = timestamp(at);
        match self {
            Self::Program => time.to_string(),
            Self::Spreadsheet(zone) => zone.to_datetime(time).strftime("%F %T").to_string(),
        }
    }

    /// A cell that a student typed.
    fn typed(&self, cell: &str) -> String {
        match self {
            Self::Spreadsheet(_) if !is_formula(cell) && could_be_converted(cell) => {
                format!("=\"{}\"", cell.replace('"', "\"\""))
            }
            _ => defused(cell),
        }
    }
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(FORMULA_STARTS)
}

/// A spreadsheet would run a cell such as `=1+1`. An apostrophe keeps it text.
fn defused(cell: &str) -> String {
    if is_formula(cell) {
        format!("'{cell}")
    } else {
        cell.into()
    }
}

/// Whether a spreadsheet might show something else: for `007`, `1e5`, `mar-2` or `true`.
fn could_be_converted(cell: &str) -> bool {
    if cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false") {
        return true;
    }
    let is_plain_number = cell.len() <= MOST_DIGITS_SHOWN
        && cell
            .parse()
            .is_ok_and(|number: u64| number.to_string() == cell);
    let words = cell.split(|c: char| !c.is_alphabetic());
    !is_plain_number
        && cell.contains(char::is_numeric)
        && cell.len() <= LONGEST_LITERAL
        && words.filter(|word| !word.is_empty()).count() <= MOST_WORDS_IN_A_DATE
}

fn writer<W: Write>(mut out: W, reader: &Reader) -> io::Result<csv::Writer<W>> {
    if matches!(reader, Reader::Spreadsheet(_)) {
        out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    }
    // Every text cell is quoted, because some spreadsheets split at semicolons.
    Ok(csv::WriterBuilder::new()
        .has_headers(false)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(out))
}

/// For a spreadsheet. A score is a bare number, because `7/10` would be taken for a date.
pub fn write_gradebook(out: impl Write, book: &Gradebook) -> csv::Result<()> {
    let reader = Reader::Spreadsheet(TimeZone::UTC);
    let mut rows = writer(out, &reader)?;
    let mut titles = Vec::from(GRADEBOOK_TITLES.map(String::from));
    for (number, quiz) in (1..).zip(&book.quizzes) {
        titles.push(format!(
            "quiz {number} on {}, out of {}",
            quiz.day, quiz.questions
        ));
    }
    rows.write_record(titles)?;
    for row in &book.rows {
        let mut cells = vec![
            reader.typed(&row.name),
            row.days.len().to_string(),
            book.days.to_string(),
            or_blank(row.days.last()),
            row.lessons.len().to_string(),
            row.stars.to_string(),
            row.trained.len().to_string(),
            or_blank(book.quiz_percent(row)),
            defused(&row.misses.worst()),
        ];
        cells.extend((0..book.quizzes.len()).map(|quiz| or_blank(row.right_in(quiz))));
        rows.write_record(cells)?;
    }
    Ok(rows.flush()?)
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Returns how many there were.
pub fn write_results(
    out: impl Write,
    results: impl Iterator<Item = NamedResult>,
    reader: &Reader,
) -> csv::Result<usize> {
    let mut rows = writer(out, reader)?;
    rows.write_record(["time", "student", "activity", "item", "answer", "correct"])?;
    let mut written = 0;
    for named in results {
        let result = &named.result;
        rows.serialize((
            reader.time(result.at),
            reader.typed(&named.student),
            result.kind,
            defused(&result.item_in_words()),
            reader.typed(&result.answer_in_words(named.rival.as_deref())),
            result.correct,
        ))?;
        written += 1;
    }
    rows.flush()?;
    Ok(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheet_shows_what_the_student_typed() {
        let reader = Reader::Spreadsheet(TimeZone::UTC);
        for kept in ["ada", "O'Brien", "0", "101", "take 2 from pile 1"] {
            assert_eq!(reader.typed(kept), kept);
        }
        for text in [
            "007",
            "0101",
            "101010101010",
            "1e5",
            "1 2",
            "3/4",
            "mar-2",
            "True",
        ] {
            assert_eq!(reader.typed(text), format!("=\"{text}\""));
            assert_eq!(Reader::Program.typed(text), text);
        }
        assert_eq!(reader.typed("1\"&A1&\""), "=\"1\"\"&A1&\"\"\"");
        assert_eq!(reader.typed("=1+1"), "'=1+1");
    }
}
