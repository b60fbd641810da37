//! Cuts the file of a class list into rows of cells.
//!
//! - A workbook is `.xlsx`. Its list is on the sheet that is named for the class, or else on the
//!   only one that is more than a few notes.
//! - Any other file is text, in UTF-8 unless a byte order mark says otherwise. Its separator is the
//!   one that a first line such as `sep=;` names, or else the one that cuts the most rows.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use color_eyre::Result;
use color_eyre::eyre::{WrapErr, bail, ensure};

use super::{files, text_file};
use crate::class::{ClassList, ClassName, ListRow};
use crate::text::{join, quote};

const MAX_MEGABYTES: u64 = 2;
const MAX_ROWS: usize = 1_500;
const MAX_COLUMNS: usize = 500;
const MAX_FORMAT_LENGTH: usize = 30;
const ZIP: &[u8] = b"PK\x03\x04";
/// The comma is last so that it loses a tie, because a name may hold one.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAVE_AGAIN: &str = "save it as an Excel workbook (.xlsx), or as CSV UTF-8";

/// The error may have several lines.
pub fn read_class_list(path: &Path, class: &ClassName) -> Result<ClassList, String> {
    let rows = rows_of(path, class).map_err(|error| format!("{error:#}"));
    rows.and_then(ClassList::read).map_err(|reason| {
        let file = files::shown(path.file_name().map_or(path, Path::new));
        format!("nobody was added, because the class list '{file}' cannot be read:\n{reason}")
    })
}

fn rows_of(path: &Path, class: &ClassName) -> Result<Vec<ListRow>> {
    let file = fs::metadata(path)?;
    // A pipe or a device could block the console for ever.
    ensure!(file.is_file(), "it is not a plain file");
    ensure!(
        file.len() <= MAX_MEGABYTES << 20,
        "it is past the limit of {MAX_MEGABYTES} MB"
    );
    let bytes = fs::read(path)?;
    if bytes.starts_with(ZIP) {
        return workbook_rows(bytes, class);
    }
    text_rows(&text_file::decode(&bytes)?)
}

fn check_size(rows: usize, columns: usize) -> Result<()> {
    ensure!(rows <= MAX_ROWS, "it is past the limit of {MAX_ROWS} rows");
    ensure!(
        columns <= MAX_COLUMNS,
        "it is past the limit of {MAX_COLUMNS} columns"
    );
    Ok(())
}

fn text_rows(text: &str) -> Result<Vec<ListRow>> {
    let (text, separators) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', named, b'\n', ..] => (&text["sep=;".len()..], vec![*named]),
        _ => (text, SEPARATORS.into()),
    };
    let is_blank = |line: &&str| !line.contains(char::is_alphanumeric);
    check_size(text.lines().filter(|line| !is_blank(line)).count(), 0)?;
    let readings = separators
        .into_iter()
        .map(|separator| parse_csv(text, separator));
    let rows_cut = |rows: &Vec<ListRow>| rows.iter().filter(|row| row.cells.len() > 1).count();
    let rows = readings
        .min_by_key(|rows| Reverse(rows_cut(rows)))
        .unwrap_or_default();
    check_size(0, rows.iter().map(|row| row.cells.len()).max().unwrap_or(0))?;
    Ok(rows)
}

fn parse_csv(text: &str, separator: u8) -> Vec<ListRow> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator);
    // With text in memory and rows of any length, the reader has no way to fail.
    let records = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    let row = |record: csv::StringRecord| {
        let start = record.position()?;
        // The position is where the previous record ended, before any blank lines.
        let rest = text.as_bytes().get(start.byte() as usize..)?;
        let blank_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
        // The CSV reader takes a quote after a space as text, but whoever typed it meant a quote.
        let bare = |cell: &str| {
            let inner = cell
                .trim()
                .strip_prefix('"')
                .and_then(|it| it.strip_suffix('"'));
            inner.unwrap_or(cell).to_owned()
        };
        Some(ListRow {
            number: start.line() as usize + blank_lines,
            cells: record.iter().map(bare).collect(),
        })
    };
    records.filter_map(row).collect()
}

type Workbook = Xlsx<Cursor<Vec<u8>>>;

fn workbook_rows(bytes: Vec<u8>, class: &ClassName) -> Result<Vec<ListRow>> {
    let mut workbook = Workbook::new(Cursor::new(bytes)).wrap_err(format!(
        "it is damaged, or another kind of file; {SAVE_AGAIN}"
    ))?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    if let Some(own) = sheets
        .iter()
        .find(|it| it.name.parse().as_ref() == Ok(class))
    {
        return sheet_rows(&mut workbook, &own.name);
    }
    let mut filled = Vec::new();
    for sheet in sheets {
        let rows = sheet_rows(&mut workbook, &sheet.name)?;
        filled.extend((!rows.is_empty()).then(|| (quote(&sheet.name), rows)));
    }
    // Notes have no header, and are shorter than a list.
    let lists = filled
        .iter()
        .filter(|(_, rows)| ListRow::header_in(rows).is_some());
    let students = lists.map(|(_, rows)| rows.len() - 1).max().unwrap_or(0);
    filled.retain(|(_, rows)| ListRow::header_in(rows).is_some() || rows.len() >= students);
    if filled.len() > 1 {
        bail!(
            "it has the sheets {}; rename this class's sheet to '{class}', or save that sheet as \
             a file of its own",
            join(filled.iter().map(|(name, _)| name), ", ")
        );
    }
    Ok(filled.pop().unwrap_or_default().1)
}

/// Reads one cell at a time, since one stray cell far away would make the whole range enormous.
fn sheet_rows(workbook: &mut Workbook, name: &str) -> Result<Vec<ListRow>> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let mut rows = BTreeMap::<u32, Vec<String>>::new();
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let format = reader
            .styles()
            .get(style)
            .and_then(|it| it.number_format.as_ref());
        let text = cell_text(cell.get_value(), format.map_or("", |it| &it.format_code));
        if text.is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        let column = column as usize;
        check_size(rows.len(), column + 1)?;
        let cells = rows.entry(row).or_default();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }
    // A header must be as wide as the rows under it, as it is when a spreadsheet saves CSV.
    let width = rows.values().map(Vec::len).max().unwrap_or(0);
    let row = |(index, mut cells): (u32, Vec<String>)| {
        cells.resize(width, String::new());
        let number = index as usize + 1;
        ListRow { number, cells }
    };
    Ok(rows.into_iter().map(row).collect())
}

fn cell_text(value: &DataRef, format: &str) -> String {
    // The format `000` shows 7 as 007.
    let digits = if format.bytes().all(|it| it == b'0') && format.len() <= MAX_FORMAT_LENGTH {
        format.len()
    } else {
        0
    };
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) => text.clone(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(number) => format!("{number:0digits$}"),
        DataRef::Float(number) => format!("{number:0digits$}"),
        DataRef::Bool(truth) => truth.to_string(),
        // A date or an error is neither a name nor an ID.
        _ => char::REPLACEMENT_CHARACTER.into(),
    }
}
