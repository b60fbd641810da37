//! Class results as CSV, for a program or for a spreadsheet.

use std::io::Write;

use jiff::tz::TimeZone;

use crate::class::ClassResult;
use crate::learn::timestamp;

pub const JOURNAL: &str = "class";

/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Excel shows a longer number as a power of ten.
const MOST_DIGITS_SHOWN: usize = 11;
/// A month, and "am" or "pm".
const MOST_WORDS_IN_A_DATE: usize = 2;
/// Excel's limit on a text inside a formula.
const LONGEST_LITERAL: usize = 255;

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

pub fn write_csv(mut out: impl Write, results: &[ClassResult], reader: &Reader) -> csv::Result<()> {
    if matches!(reader, Reader::Spreadsheet(_)) {
        out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    }
    // Every text cell is quoted, because some spreadsheets split at semicolons.
    let mut rows = csv::WriterBuilder::new()
        .has_headers(false)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(out);
    rows.write_record(["time", "student", "activity", "item", "answer", "correct"])?;
    for result in results {
        rows.serialize((
            reader.time(result.at),
            reader.typed(&result.student),
            defused(&result.activity),
            defused(&result.item),
            reader.typed(&result.answer),
            result.correct,
        ))?;
    }
    Ok(rows.flush()?)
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
