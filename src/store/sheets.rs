//! A class's tables, and the CSV files and workbooks that hold them.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use color_eyre::Result;
use color_eyre::eyre::eyre;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::class::{Gradebook, GradebookRow, NamedResult, Seat};
use crate::learn::lesson::StepMark;
use crate::learn::timestamp;

const RESULT_TITLES: [&str; 6] = ["time", "student", "activity", "item", "answer", "correct"];

enum SheetCell {
    Blank,
    /// The cell stays text, even if it looks like a number or a formula.
    Text(String),
    Number(usize),
    Truth(bool),
    Day(Date),
    /// A time in seconds since 1970.
    Time(u64),
}

fn or_blank<T>(value: Option<T>, cell: fn(T) -> SheetCell) -> SheetCell {
    value.map_or(SheetCell::Blank, cell)
}

fn gradebook_titles(book: &Gradebook) -> Vec<String> {
    let first = [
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
    let mut titles = Vec::from(first.map(String::from));
    titles.extend(
        (1..)
            .zip(&book.quizzes)
            .map(|(number, quiz)| quiz.title(number)),
    );
    titles.extend(StepMark::ALL.map(|mark| format!("steps {}", mark.word())));
    titles.push("id".into());
    titles
}

/// A score is a bare number, because `7/10` would be taken for a date.
fn gradebook_row(book: &Gradebook, row: &GradebookRow) -> Vec<SheetCell> {
    let mut cells = vec![
        SheetCell::Text(row.name.clone()),
        SheetCell::Number(row.days.len()),
        SheetCell::Number(book.days),
        or_blank(row.days.last().copied(), SheetCell::Day),
        SheetCell::Number(row.lessons.len()),
        SheetCell::Number(row.stars),
        SheetCell::Number(row.trained.len()),
        or_blank(book.quiz_percent(row), SheetCell::Number),
        SheetCell::Text(row.misses.worst()),
    ];
    let scores = book.quizzes.iter().map(|quiz| row.right_in(quiz));
    cells.extend(scores.map(|score| or_blank(score, SheetCell::Number)));
    cells.extend(StepMark::ALL.map(|mark| SheetCell::Number(row.steps_marked(mark))));
    cells.push(or_blank(row.student_id.clone(), SheetCell::Text));
    cells
}

fn result_row(named: &NamedResult) -> [SheetCell; RESULT_TITLES.len()] {
    let result = &named.result;
    [
        SheetCell::Time(result.at),
        SheetCell::Text(named.student.to_string()),
        SheetCell::Text(result.kind.to_string()),
        SheetCell::Text(result.item_in_words()),
        SheetCell::Text(result.answer_in_words(named.rival.as_deref())),
        or_blank(result.correct, SheetCell::Truth),
    ]
}

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet that expects other separators begins a cell after these, even within quotes.
const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

/// A spreadsheet would run a cell such as `=1+1`. An apostrophe keeps it text.
fn escape_formulas(text: &str) -> String {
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
        SheetCell::Text(text) => escape_formulas(&text),
        SheetCell::Number(number) => number.to_string(),
        SheetCell::Truth(truth) => truth.to_string(),
        SheetCell::Day(day) => day.to_string(),
        SheetCell::Time(at) => timestamp(at).to_string(),
    }
}

fn write_csv(
    out: impl Write,
    titles: &[impl AsRef<str>],
    rows: impl Iterator<Item = impl IntoIterator<Item = SheetCell>>,
) -> csv::Result<()> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(out);
    writer.write_record(titles.iter().map(|title| escape_formulas(title.as_ref())))?;
    for row in rows {
        writer.write_record(row.into_iter().map(field))?;
    }
    Ok(writer.flush()?)
}

pub fn write_gradebook(out: impl Write, book: &Gradebook) -> csv::Result<()> {
    let rows = book.rows.iter().map(|row| gradebook_row(book, row));
    write_csv(out, &gradebook_titles(book), rows)
}

pub fn write_results(
    out: impl Write,
    results: impl Iterator<Item = NamedResult>,
) -> csv::Result<()> {
    write_csv(out, &RESULT_TITLES, results.map(|named| result_row(&named)))
}

pub fn write_logins(out: impl Write, seats: &[&Seat]) -> csv::Result<()> {
    let row = |seat: &&Seat| {
        let id = seat.student_id.clone().unwrap_or_default();
        [seat.name.clone(), id, seat.login()].map(SheetCell::Text)
    };
    write_csv(out, &["student", "id", "login"], seats.iter().map(row))
}

/// A sheet can hold this many rows under its titles.
const MAX_ROWS: usize = 1_048_575;
/// The widths of the first columns, in characters. Later columns get `OTHER_WIDTH`.
const GRADEBOOK_WIDTHS: [u8; 9] = [28, 9, 9, 12, 9, 9, 9, 9, 40];
const RESULT_WIDTHS: [u8; 6] = [20, 28, 10, 44, 36, 9];
const OTHER_WIDTH: u8 = 15;

/// Times are in `zone`. Returns how many results there were.
pub fn write_workbook(
    out: impl Write + Send,
    book: &Gradebook,
    results: impl Iterator<Item = NamedResult>,
    zone: &TimeZone,
) -> Result<usize> {
    let write = || -> Result<usize> {
        let mut workbook = Workbook::new();
        let rows = book.rows.iter().map(|row| gradebook_row(book, row));
        let titles = gradebook_titles(book);
        add_sheet(
            &mut workbook,
            "Gradebook",
            &titles,
            &GRADEBOOK_WIDTHS,
            rows,
            zone,
        )?;

        let mut rows = results.map(|named| result_row(&named)).peekable();
        let (mut name, mut written) = ("Results".to_owned(), 0);
        for next in 2.. {
            let some = rows.by_ref().take(MAX_ROWS);
            written += add_sheet(
                &mut workbook,
                &name,
                &RESULT_TITLES,
                &RESULT_WIDTHS,
                some,
                zone,
            )?;
            if rows.peek().is_none() {
                break;
            }
            name = format!("Results {next}");
        }
        workbook.save_to_writer(out)?;
        Ok(written)
    };
    // The library keeps the rows in a temporary file, and panics if it cannot write there.
    catch_unwind(AssertUnwindSafe(write))
        .unwrap_or_else(|_| Err(eyre!("the disk that holds temporary files may be full")))
}

/// Returns how many rows there were.
fn add_sheet(
    workbook: &mut Workbook,
    name: &str,
    titles: &[impl AsRef<str>],
    widths: &[u8],
    rows: impl Iterator<Item = impl IntoIterator<Item = SheetCell>>,
    zone: &TimeZone,
) -> Result<usize, XlsxError> {
    let title_format = Format::new().set_bold().set_text_wrap();
    let [text_format, day_format, time_format] =
        ["@", "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"].map(|code| Format::new().set_num_format(code));
    let sheet = workbook.add_worksheet_with_low_memory()?;
    sheet.set_name(name)?.set_freeze_panes(1, 1)?;
    for (column, title) in (0..).zip(titles) {
        let width = widths.get(usize::from(column)).unwrap_or(&OTHER_WIDTH);
        sheet.set_column_width(column, *width)?;
        sheet.write_string_with_format(0, column, title.as_ref(), &title_format)?;
    }
    let mut written = 0;
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                SheetCell::Blank => continue,
                SheetCell::Text(text) => {
                    sheet.write_string_with_format(row, column, text, &text_format)
                }
                SheetCell::Number(number) => sheet.write_number(row, column, number as f64),
                SheetCell::Truth(truth) => sheet.write_boolean(row, column, truth),
                SheetCell::Day(day) => sheet.write_with_format(row, column, &day, &day_format),
                SheetCell::Time(at) => {
                    let time = zone.to_datetime(timestamp(at));
                    sheet.write_with_format(row, column, &time, &time_format)
                }
            }?;
        }
        written += 1;
    }
    Ok(written)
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
            assert_eq!(escape_formulas(typed), written);
        }
    }
}
