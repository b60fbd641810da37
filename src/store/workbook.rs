//! A class's gradebook and results as one workbook, for people.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use color_eyre::Result;
use color_eyre::eyre::eyre;
use jiff::tz::TimeZone;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::sheets::{RESULT_TITLES, SheetCell, gradebook_row, gradebook_titles, result_row};
use crate::class::{Gradebook, NamedResult};
use crate::learn::timestamp;

/// All that a sheet can hold under its titles.
const MAX_ROWS: usize = 1_048_575;
/// In characters: the widths of the first columns, and of any others.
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
