//! Cuts a file into rows, and a row into its fields.

use std::fmt;

use itertools::Itertools;

use super::{MAX_EDGES, MAX_HEADINGS};
use crate::game::ParseError;
use crate::game::error::{parse_error, refuse};
use crate::game::scan::{CLOSERS, OPENERS, is_digits, whole_number};
use crate::game::shared::cells::{self, SEPARATORS, cut, has_separator, separator_of};
use crate::text::{normalised, quote};

/// A longer arrow comes before any that it contains.
pub const ARROWS: [&str; 4] = ["-->", "->", "→", LINE];
/// The arrow of an edge with no direction.
pub const LINE: &str = " -- ";
const LONGEST_LINE: usize = 1_000_000;
/// The most lines that a cell in quotes may span.
const TALLEST_CELL: usize = 20;
const ROWS_THAT_CHOOSE_THE_SEPARATOR: usize = 1_000;

pub struct EdgeRow {
    pub line: usize,
    pub text: String,
    /// Whether empty cells followed the row's text.
    is_padded: bool,
}

#[derive(Default)]
pub struct EdgeRows {
    pub all: Vec<EdgeRow>,
    /// The comments above the first row, without their marks.
    pub comments: Vec<EdgeRow>,
    /// The first row of cells whose comment could be a name, as in `#tag,b` or `a,Room #b`.
    pub doubtful_comment: Option<EdgeRow>,
    /// The separator that the file names, or else the one that the most rows have.
    pub separator: Option<char>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowFormat {
    Cells,
    Words,
    /// With a colon or an arrow, the first field leads to each of the others.
    Colon,
    Arrow(&'static str),
}

impl fmt::Display for EdgeRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = quote(&self.text.replace('\t', " "));
        write!(f, "line {}, {text},", self.line)
    }
}

pub fn is_a_number(cell: &str) -> bool {
    whole_number(cell).is_ok()
}

/// The line without its comment, or the wrapping that Python gives an edge and its attributes.
fn content(line: &str) -> &str {
    let line = cells::content(line);
    let comment = cells::unquoted(line).find(|&(at, c)| {
        (c == '%' || line[at..].starts_with("//")) && (at == 0 || line[..at].ends_with([' ', '\t']))
    });
    let line = comment.map_or(line, |(at, _)| line[..at].trim_end());
    let unwrapped = match line.strip_suffix('}').and_then(|line| line.find(" {'")) {
        Some(at) => line.get(..at + " {".len()),
        None => line.strip_prefix('(').and_then(|it| it.strip_suffix(')')),
    };
    unwrapped.unwrap_or(line)
}

impl EdgeRows {
    pub fn of(text: &str) -> Result<Self, ParseError> {
        let mut rows = Self::default();
        let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
        while let Some((line, typed)) = lines.next() {
            if typed.len() > LONGEST_LINE {
                refuse!("line {line} is past the limit of 1,000,000 bytes");
            } else if rows.all.len() > MAX_EDGES + MAX_HEADINGS {
                refuse!("there are more lines than the limit of 1,000,000");
            }
            let mut whole = normalised(typed);
            while cells::has_an_open_quote(content(&whole))
                && let Some((_, more)) = lines.next().filter(|it| it.0 <= line + TALLEST_CELL)
            {
                whole = format!("{whole}\n{}", normalised(more)).into();
            }
            match cells::named_separator(&whole) {
                None => rows.add(line, &whole),
                named => rows.separator = named,
            }
        }
        let top = || rows.all.iter().take(ROWS_THAT_CHOOSE_THE_SEPARATOR);
        let rows_with = |it| top().filter(|row| has_separator(&row.text, it)).count();
        let spaced =
            top().filter(|row| separator_of(&row.text).is_none() && has_separator(&row.text, ' '));
        let commonest = SEPARATORS.into_iter().rev().max_by_key(|&it| rows_with(it));
        rows.separator = rows
            .separator
            .or(commonest.filter(|&it| rows_with(it) >= spaced.count().max(1)));
        Ok(rows)
    }

    fn add(&mut self, line: usize, whole: &str) {
        let row = |text: &str, is_padded| EdgeRow {
            line,
            text: text.replace(['\u{a0}', '\u{202f}'], " "),
            is_padded,
        };
        let kept = content(whole);
        let marked = whole.trim_start_matches(['\u{feff}', ' ', '"']);
        let words = marked.trim_start_matches(['#', '%', '/']);
        let could_be_a_name = match kept {
            "" => words.starts_with(char::is_alphanumeric),
            _ => {
                kept.ends_with(char::is_alphabetic)
                    && !whole
                        .trim_end_matches(|c: char| !c.is_alphanumeric())
                        .ends_with(kept)
            }
        };
        if could_be_a_name && separator_of(whole.trim_end_matches(SEPARATORS)).is_some() {
            self.doubtful_comment
                .get_or_insert_with(|| row(whole, false));
        }
        if !kept.is_empty() {
            let is_padded = whole.trim_end_matches(' ').ends_with(SEPARATORS);
            self.all.push(row(kept, is_padded));
        } else if self.all.is_empty() && words.contains(char::is_alphabetic) {
            // A spreadsheet may have put the mark inside the first cell's quotes.
            let words = words.replacen('"', "", cells::has_an_open_quote(words).into());
            self.comments.push(row(cells::content(&words), false));
            self.comments
                .drain(..self.comments.len().saturating_sub(MAX_HEADINGS));
        }
    }

    /// Under a header of cells, a colon is part of a name, and `has_colons` is false.
    pub fn fields(
        &self,
        row: &EdgeRow,
        has_colons: bool,
    ) -> Result<(Vec<String>, RowFormat), ParseError> {
        let unclosed = || parse_error!("line {} has a quote that is never closed", row.line);
        self.cut_up(&row.text, row.is_padded, has_colons)
            .ok_or_else(unclosed)
    }

    fn cut_up(
        &self,
        text: &str,
        is_padded: bool,
        has_colons: bool,
    ) -> Option<(Vec<String>, RowFormat)> {
        if let Some((from, to, form)) = link(text)
            && (has_colons || form != RowFormat::Colon || to.is_empty())
        {
            let inside = to
                .strip_prefix(OPENERS)
                .and_then(|it| it.strip_suffix(CLOSERS));
            let to = inside.unwrap_or(to);
            let between =
                separator_of(to).unwrap_or(if form == RowFormat::Colon { ' ' } else { ',' });
            return Some(([cut(from, ',')?, cut(to, between)?].concat(), form));
        }
        let usual = self
            .separator
            .filter(|&it| text.starts_with(it) || has_separator(text, it));
        if let Some(separator) = usual.or_else(|| separator_of(text)) {
            return Some((cut(text, separator)?, RowFormat::Cells));
        }
        // A spreadsheet may hold a whole edge in one cell, or a name with spaces beside an empty cell.
        let is_an_edge = |cell: &str| link(cell).is_some() || cell.split(' ').all(is_a_number);
        let words = cut(text.trim_start(), ' ')?;
        match &words[..] {
            [only] if text.starts_with('"') && is_an_edge(only) && !only.contains('"') => {
                self.cut_up(only, false, has_colons)
            }
            [_] if text.starts_with('"') => Some((words, RowFormat::Cells)),
            _ if is_padded && self.separator.is_some() && !is_an_edge(text) => {
                Some((cut(text, ',')?, RowFormat::Cells))
            }
            _ => Some((words, RowFormat::Words)),
        }
    }
}

/// The two sides of an arrow or a colon, if the row's first cell has one.
fn link(text: &str) -> Option<(&str, &str, RowFormat)> {
    let text = text.trim_start();
    let first_colon = text.find(':');
    let marks = cells::unquoted(text).filter(|(_, c)| !c.is_alphanumeric());
    for (at, _) in marks.take_while_inclusive(|(_, c)| !SEPARATORS.contains(c)) {
        let (from, rest) = (&text[..at], text[at..].trim_start_matches('\t'));
        if let Some(arrow) = ARROWS.into_iter().find(|arrow| rest.starts_with(arrow)) {
            return Some((from, rest[arrow.len()..].trim(), RowFormat::Arrow(arrow)));
        }
        let starts_a_list = |to: &str| {
            is_digits(from.trim())
                || (to.starts_with(char::is_whitespace) && !has_separator(from.trim(), ' '))
        };
        if let Some(to) = text[at..].strip_prefix(':')
            && (to.is_empty() || (first_colon == Some(at) && starts_a_list(to)))
        {
            return Some((from, to.trim(), RowFormat::Colon));
        }
    }
    None
}
