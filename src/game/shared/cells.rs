//! What the lines of a batch and of an edge list have in common.
//!
//! - `#` starts a comment, unless it is in quotes, ends a word (`C#`), numbers one (`Room #2`), is a
//!   cell or touches the start of one (`#,a` or `3,#5`), or starts a spreadsheet's error (`#REF!`).
//! - A line is blank if it has only a comment, separators, a Markdown fence or a table's rule.
//! - A tab, `;`, `|` or `,` separates cells, which may be in quotes. `sep=;` names the separator.
//! - Empty cells at the end of a line are padding, as are the bars around a Markdown table's row.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};
use rustc_hash::FxHashMap;

/// A line's separator is the first of these that it has, since a cell may hold the later ones.
pub const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// A spreadsheet's errors in its commonest languages, without their `#`.
const ERRORS: &str = "REF! VALUE! DIV/0! NAME? NUM! NULL! N/A SPILL! CALC! ERROR! BEZUG! WERT! ZAHL! NV NOM? \
    NOMBRE! NOMBRE? VALEUR! VALOR! N/D RIF! VALORE! NOME? VERW! WAARDE! N/B ССЫЛКА! ЗНАЧ! Н/Д";
/// The length of the longest error, in bytes.
const LONGEST_ERROR: usize = 40;
const FENCES: [&str; 2] = ["```", "~~~"];

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || c == '\u{feff}'
}

/// Each character that is not in quotes, with its place.
pub fn unquoted(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_in_quotes = false;
    line.char_indices().filter(move |&(_, c)| {
        is_in_quotes ^= c == '"';
        !is_in_quotes
    })
}

pub fn has_an_open_quote(line: &str) -> bool {
    line.bytes().filter(|&byte| byte == b'"').count() % 2 == 1
}

/// Whether the text starts with one of [`ERRORS`], or with some other, such as `####`, in a row of numbers.
fn starts_with_an_error(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('#') else {
        return false;
    };
    let inside = &inside[..inside.floor_char_boundary(LONGEST_ERROR)];
    let after = inside.trim_start_matches(|c: char| c.is_uppercase() || "/0¡¿!?_#".contains(c));
    let word = inside[..inside.len() - after.len()].trim_start_matches(['¡', '¿']);
    let is_in_a_row = after
        .strip_prefix(SEPARATORS)
        .is_some_and(|cell| cell.starts_with(char::is_numeric));
    ERRORS.split(' ').any(|error| error == word) || (is_in_a_row && word.len() > 1)
}

/// Whether `rest`, which follows `before` on a line, is a comment.
pub fn starts_a_comment(before: &str, rest: &str) -> bool {
    let Some(words) = rest.strip_prefix('#') else {
        return false;
    };
    let is_in_a_name = before.ends_with(char::is_alphabetic)
        || (before.trim_end_matches(' ').ends_with(char::is_alphabetic)
            && words.starts_with(char::is_numeric));
    let is_a_cell = (before.ends_with(SEPARATORS) && !words.starts_with(' '))
        || words.trim_start_matches('"').starts_with([',', ';'])
        || (words.starts_with(" |") && !before.contains(char::is_alphanumeric));
    !is_in_a_name && !is_a_cell && !before.ends_with('#') && !starts_with_an_error(rest)
}

pub fn before_comment(line: &str) -> &str {
    if !line.contains('#') {
        return line;
    }
    let start =
        unquoted(line).find(|&(at, c)| c == '#' && starts_a_comment(&line[..at], &line[at..]));
    start.map_or(line, |(at, _)| &line[..at])
}

/// The line without its comment and its padding, which leaves nothing of a blank line.
pub fn content(line: &str) -> &str {
    let start = line.trim_start_matches(|c| is_padding(c) || c == '"');
    let is_a_rule = (start.contains("---") || line.contains('|'))
        && start.chars().all(|c| is_padding(c) || "-:+".contains(c));
    let is_a_fence =
        FENCES.iter().any(|fence| start.starts_with(fence)) && !start.contains(char::is_numeric);
    let start = start.trim_end_matches(is_padding);
    if start.is_empty() || starts_a_comment("", start) || is_a_rule || is_a_fence {
        return "";
    }
    let line = before_comment(line).trim_start_matches([' ', '\u{feff}']);
    line.strip_prefix('|')
        .unwrap_or(line)
        .trim_end_matches(is_padding)
}

/// The separator that a line such as `sep=;` names.
pub fn named_separator(line: &str) -> Option<char> {
    let mut rest = line
        .trim_start_matches(['"', '\u{feff}'])
        .strip_prefix("sep=")?
        .chars();
    let separator = rest.next().filter(|c| SEPARATORS.contains(c))?;
    rest.all(|c| is_padding(c) || c == '"').then_some(separator)
}

pub fn has_separator(line: &str, separator: char) -> bool {
    // Tabs at the start of a line, or after another separator, may only be spacing.
    let line = line.trim_start();
    let is_spacing = |at: usize| separator == '\t' && line[..at].ends_with([',', ';']);
    line.contains(separator) && unquoted(line).any(|(at, c)| c == separator && !is_spacing(at))
}

pub fn separator_of(line: &str) -> Option<char> {
    SEPARATORS
        .into_iter()
        .find(|&separator| has_separator(line, separator))
}

type CsvReader = (Reader<Cursor<String>>, StringRecord);

thread_local! {
    /// A CSV reader is slow to make, so one is kept for each separator.
    static READERS: RefCell<FxHashMap<char, CsvReader>> = RefCell::default();
}

/// The cells, trimmed and without their padding. If the separator is a space, no cell is empty.
/// Returns `None` if a quote is left open, or the text goes on past the end of a row.
pub fn cut(line: &str, separator: char) -> Option<Vec<String>> {
    // The reader takes a quote for text unless it comes first in its cell.
    let pieces = line.trim_start_matches(' ').split('"').enumerate();
    let pieces = pieces.map(|(index, piece)| match piece.trim_end_matches(' ') {
        trimmed if index % 2 == 0 && trimmed.ends_with(separator) => trimmed,
        _ => piece,
    });
    let mut cells = READERS.with_borrow_mut(|readers| {
        let (reader, record) = readers.entry(separator).or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.has_headers(false).flexible(true);
            builder.delimiter(separator as u8);
            (builder.from_reader(Cursor::default()), StringRecord::new())
        });
        *reader.get_mut() = Cursor::new(Vec::from_iter(pieces).join("\""));
        reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        reader.read_record(record).ok()?;
        let cells = Vec::from_iter(record.iter().map(|cell| cell.trim().to_owned()));
        (!reader.read_record(record).ok()?).then_some(cells)
    })?;
    cells.retain(|cell| separator != ' ' || !cell.is_empty());
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    (!has_an_open_quote(line)).then_some(cells)
}
