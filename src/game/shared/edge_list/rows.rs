//! Cuts a file into rows of cells, without its comments.

use csv::StringRecord;

use super::{MOST_EDGES, too_many_edges};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::shared::comments::{is_blank, starts_a_comment};
use crate::text::{normalised, quote};

/// Looked for in this order. With none of them, the delimiter is a comma.
const DELIMITERS: [u8; 3] = *b";\t|";
/// Other programs' ways to start a comment.
const COMMENT_MARKS: [&str; 2] = ["%", "//"];
/// Room for a title and a header above the most edges.
const MOST_ROWS: usize = MOST_EDGES + 100;
const LONGEST_LINE: usize = 1_000_000;
/// Joins a row's cells, so that a million rows take little more room than their text.
pub const BREAK: char = '\n';

pub struct Row {
    pub line: usize,
    /// The cells, trimmed, with [`BREAK`] between them.
    pub text: String,
}

/// The rows that have something in them.
pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Vec<Row>, ParseError> {
    let text = without_comments(text, notes)?;
    let mut records = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter(&text))
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut record = StringRecord::new();
    let (mut line, mut read_to) = (1, 0);
    let mut first_long_cell = None;
    while records
        .read_record(&mut record)
        .map_err(|error| ParseError::new(error.to_string()))?
    {
        // The reader's own count of lines leaves out the blank ones.
        let end = records.position().byte() as usize;
        let passed = String::from_utf8_lossy(&text.as_bytes()[read_to..end]);
        let own = passed.trim_start_matches('\n');
        let first_line = line + passed.len() - own.len();
        line += passed.matches('\n').count();
        read_to = end;

        if record.as_slice().contains('\n') {
            if own.matches('"').count() % 2 == 1 || own.len() > LONGEST_LINE {
                refuse!("line {first_line} opens a quote that is never closed");
            }
            first_long_cell.get_or_insert(first_line);
        }
        if let Some(text) = joined(&record) {
            rows.push(Row {
                line: first_line,
                text,
            });
        }
        if rows.len() > MOST_ROWS {
            return Err(too_many_edges());
        }
    }
    if let Some(line) = first_long_cell {
        notes.push(format!(
            "line {line} opens a quote, and the lines up to its end are one cell"
        ));
    }
    Ok(rows)
}

fn joined(record: &StringRecord) -> Option<String> {
    let mut text = String::new();
    for (index, cell) in record.iter().enumerate() {
        if index > 0 {
            text.push(BREAK);
        }
        let content = cell.trim().trim_matches('"').trim();
        text.extend(content.chars().map(|c| {
            if c.is_whitespace() && c != '\t' {
                ' '
            } else {
                c
            }
        }));
    }
    text.contains(|c| c != BREAK).then_some(text)
}

/// Keeps every line in its place, so that errors can count them.
fn without_comments(text: &str, notes: &mut Vec<String>) -> Result<String, ParseError> {
    let mut kept = String::new();
    let mut doubt = None;
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1_usize..).zip(lines) {
        let line = line.trim_start_matches('\u{feff}');
        if line.len() > LONGEST_LINE {
            refuse!("line {number} is past the limit of 1,000,000 bytes");
        }
        // Most lines are digits and delimiters, and a file may have a million of them.
        if line.starts_with(|c: char| c.is_ascii_digit())
            && line
                .bytes()
                .all(|byte| byte.is_ascii_digit() || b" ,\t".contains(&byte))
        {
            kept.extend([line, "\n"]);
            continue;
        }
        let line = normalised(line);
        let content = if says_nothing(&line) {
            ""
        } else {
            before_remark(&line)
        };
        if doubt.is_none() && could_be_a_cell(&line, &line[content.len()..]) {
            doubt = Some(format!(
                "line {number}, {}, has a # that was taken to start a comment",
                quote(&line)
            ));
        }
        kept += without_brackets(content);
        kept.push('\n');
    }
    notes.extend(doubt);
    Ok(kept)
}

/// Whether a comment could be data, as in `#ff0000,2,1` or `a,Room #2`.
fn could_be_a_cell(line: &str, comment: &str) -> bool {
    let is_joined_on = comment
        .strip_prefix('#')
        .is_some_and(|text| text.starts_with(char::is_alphanumeric));
    is_joined_on && line.contains([',', ';', '\t'])
}

/// A comment, a rule across a table, or Excel's `sep=;`.
fn says_nothing(line: &str) -> bool {
    let content = line.trim().trim_start_matches('"');
    let is_a_rule = content.contains("---") && content.chars().all(|c| "-|:+ ,;\t".contains(c));
    let names_the_delimiter = content.len() <= "sep=;\"".len() && content.starts_with("sep=");
    let is_marked = COMMENT_MARKS.iter().any(|mark| content.starts_with(mark));
    // A quote alone may close a cell that began above.
    (is_blank(line) && line.matches('"').count() != 1)
        || starts_a_comment(content)
        || is_a_rule
        || names_the_delimiter
        || is_marked
}

/// A mark inside quotes, or on the end of a word as in `C#`, starts no comment.
fn before_remark(line: &str) -> &str {
    if !line.contains(['#', '%', '/']) {
        return line;
    }
    let mut is_in_quotes = false;
    let mut previous = ' ';
    for (at, c) in line.char_indices() {
        let rest = &line[at..];
        let is_marked =
            previous.is_whitespace() && COMMENT_MARKS.iter().any(|mark| rest.starts_with(mark));
        let is_a_comment =
            is_marked || (starts_a_comment(rest) && !previous.is_alphabetic() && previous != '#');
        if is_a_comment && !is_in_quotes {
            return &line[..at];
        }
        is_in_quotes ^= c == '"';
        previous = c;
    }
    line
}

/// `(2, 1)` is a pair. In `2 1 {'colour': 'red', 'weight': 3}`, all that matters of the last
/// column is its opening brace.
fn without_brackets(line: &str) -> &str {
    let content = line.trim().trim_end_matches(',');
    if let Some(pair) = content
        .strip_prefix('(')
        .and_then(|inside| inside.strip_suffix(')'))
    {
        return pair;
    }
    match content.find('{') {
        Some(at) if content.ends_with('}') && content[at..].contains(':') => &content[..=at],
        _ => line,
    }
}

/// Judged from the last row that has any gap, because a title may hold any punctuation.
fn delimiter(text: &str) -> u8 {
    let mut lines = text.lines().map(|line| line.trim_matches(' '));
    let last = lines.rfind(|line| line.contains([';', '\t', '|', ',', ' ']));
    let last = last.unwrap_or_default();
    // A tab at the end is a delimiter only if nothing before it could be one.
    let inner = if last.trim().contains([';', '|', ' ']) {
        last.trim()
    } else {
        last
    };
    let found = DELIMITERS
        .into_iter()
        .find(|&mark| inner.contains(char::from(mark)));
    found.unwrap_or(b',')
}
