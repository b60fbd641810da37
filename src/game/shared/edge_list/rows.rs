//! Cuts a file into rows, and a row into its fields.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::fmt;

use super::MOST_EDGES;
use crate::game::ParseError;
use crate::game::error::{complaint, refuse};
use crate::game::shared::cells::{self, Cutter, SEPARATORS, has_separator, separator_of};
use crate::game::shared::decimal::{self, is_digits};
use crate::game::shared::scan::{CLOSERS, OPENERS};
use crate::text::{normalised, quote};

const OTHER_COMMENT_MARKS: [&str; 2] = ["%", "//"];
/// Each with whether it has a direction. A longer one comes before any that it contains.
const ARROWS: [(&str, bool); 4] = [("-->", true), ("->", true), ("→", true), (" -- ", false)];
/// Room for titles and a header above the most edges.
const MOST_ROWS: usize = MOST_EDGES + 100;
const LONGEST_LINE: usize = 1_000_000;
/// In lines, for a cell in quotes.
const TALLEST_CELL: usize = 20;
const ROWS_THAT_CHOOSE_THE_SEPARATOR: usize = 1_000;

pub struct Row {
    pub line: usize,
    pub text: String,
    /// Whether empty cells followed it.
    is_padded: bool,
}

#[derive(Default)]
pub struct Rows {
    pub all: Vec<Row>,
    /// Those above the first row, without their marks.
    pub comments: Vec<Row>,
    /// The one that the file names, or else that the most rows have.
    pub separator: Option<char>,
    pub notes: Vec<String>,
    cutter: RefCell<Cutter>,
}

pub struct Fields {
    pub cells: Vec<String>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Cells,
    Words,
    /// The first field leads to each of the others.
    Colon,
    Arrow {
        has_direction: bool,
    },
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, {},",
            self.line,
            quote(&self.text.replace('\t', " "))
        )
    }
}

pub fn is_a_number(cell: &str) -> bool {
    decimal::whole(cell).is_ok()
}

/// The line without its comment, or the wrapping that Python gives an edge and its attributes.
fn content(line: &str) -> &str {
    let line = cells::content(line);
    let is_a_mark = |at: usize| {
        OTHER_COMMENT_MARKS
            .iter()
            .any(|mark| line[at..].starts_with(mark))
    };
    let starts_a_word = |at: usize| {
        line[..at]
            .trim_start_matches('"')
            .chars()
            .last()
            .is_none_or(char::is_whitespace)
    };
    if line.starts_with('"') && is_a_mark(1) {
        return "";
    }
    let comment = cells::unquoted(line)
        .find(|&(at, c)| "%/".contains(c) && is_a_mark(at) && starts_a_word(at));
    let line = comment.map_or(line, |(at, _)| line[..at].trim_end());
    match line.strip_suffix('}').and_then(|line| line.find(" {'")) {
        Some(at) => &line[..at + " {".len()],
        _ => line
            .strip_prefix('(')
            .and_then(|pair| pair.strip_suffix(')'))
            .unwrap_or(line),
    }
}

impl Rows {
    pub fn of(text: &str) -> Result<Self, ParseError> {
        let mut rows = Self::default();
        let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
        while let Some((line, typed)) = lines.next() {
            if typed.len() > LONGEST_LINE {
                refuse!("line {line} is past the limit of 1,000,000 bytes");
            }
            let mut whole = normalised(typed);
            for _ in 0..TALLEST_CELL {
                if cells::has_an_open_quote(content(&whole))
                    && let Some((_, more)) = lines.next()
                {
                    whole = format!("{whole}\n{}", normalised(more)).into();
                } else {
                    break;
                }
            }
            rows.add(line, &whole);
            if rows.all.len() > MOST_ROWS {
                refuse!("there are more lines than the limit of 1,000,000");
            }
        }
        let top = &rows.all[..rows.all.len().min(ROWS_THAT_CHOOSE_THE_SEPARATOR)];
        let rows_with = |separator| {
            top.iter()
                .filter(|row| has_separator(&row.text, separator))
                .count()
        };
        let commonest = SEPARATORS
            .into_iter()
            .min_by_key(|&it| Reverse(rows_with(it)));
        let spaced = top
            .iter()
            .filter(|row| separator_of(&row.text).is_none() && has_separator(&row.text, ' '));
        let usual = commonest.filter(|&it| rows_with(it) >= spaced.count().max(1));
        rows.separator = rows.separator.or(usual);
        Ok(rows)
    }

    fn add(&mut self, line: usize, whole: &str) {
        let row = |text: &str| Row {
            line,
            text: text.replace(['\u{a0}', '\u{202f}'], " "),
            is_padded: whole.trim_end_matches(' ').ends_with(SEPARATORS),
        };
        match content(whole) {
            _ if let Some(separator) = cells::named_separator(whole) => {
                self.separator = Some(separator)
            }
            "" => {
                let words = whole.trim_start_matches(['\u{feff}', ' ', '"', '#', '%', '/']);
                let is_a_tag = whole.trim_start_matches('"').strip_prefix('#') == Some(words);
                let comment = row(cells::content(words).trim_end_matches('"'));
                if is_a_tag
                    && !self.all.is_empty()
                    && self.notes.is_empty()
                    && separator_of(&comment.text).is_some()
                {
                    self.notes.push(format!(
                        "{} starts with #, so it was skipped as a comment",
                        row(whole)
                    ));
                }
                if self.all.is_empty() && !comment.text.is_empty() {
                    self.comments.push(comment);
                }
            }
            text => self.all.push(row(text)),
        }
    }

    /// Under a header of cells, a colon is part of a name, and `has_colons` is false.
    pub fn fields(&self, row: &Row, has_colons: bool) -> Result<Fields, ParseError> {
        let unclosed = || complaint!("line {} has a quote that is never closed", row.line);
        self.cut_up(&row.text, row.is_padded, has_colons)
            .ok_or_else(unclosed)
    }

    fn cut_up(&self, text: &str, is_padded: bool, has_colons: bool) -> Option<Fields> {
        let cut = |text: &str, separator| self.cutter.borrow_mut().cut(text, separator);
        if let Some((from, to, form)) = link(text)
            && (has_colons || form != Form::Colon || to.is_empty())
        {
            let to = to
                .strip_prefix(OPENERS)
                .and_then(|it| it.strip_suffix(CLOSERS))
                .unwrap_or(to);
            let between = separator_of(to).unwrap_or(if form == Form::Colon { ' ' } else { ',' });
            let cells = [cut(from, ',')?, cut(to, between)?].concat();
            return Some(Fields { cells, form });
        }
        let usual = self
            .separator
            .filter(|&it| text.starts_with(it) || has_separator(text, it));
        let (cells, form) = match usual.or_else(|| separator_of(text)) {
            Some(separator) => (cut(text, separator)?, Form::Cells),
            None => (cut(text.trim_start(), ' ')?, Form::Words),
        };
        // A spreadsheet may hold a whole edge in one cell, or a name with spaces beside an empty cell.
        let is_an_edge = |cell: &str| link(cell).is_some() || cell.split(' ').all(is_a_number);
        match &cells[..] {
            [only] if only.len() < text.len() && !only.contains('"') && is_an_edge(only) => {
                self.cut_up(only, false, has_colons)
            }
            [_] if text.starts_with('"') => Some(Fields {
                cells,
                form: Form::Cells,
            }),
            _ if form == Form::Words
                && is_padded
                && self.separator.is_some()
                && !is_an_edge(text) =>
            {
                Some(Fields {
                    cells: cut(text, ',')?,
                    form: Form::Cells,
                })
            }
            _ => Some(Fields { cells, form }),
        }
    }
}

/// The two sides of an arrow or a colon, if the row's first cell has one.
fn link(text: &str) -> Option<(&str, &str, Form)> {
    let text = text.trim_start();
    for (at, c) in cells::unquoted(text) {
        let (from, rest) = text.split_at(at);
        if c.is_alphanumeric() {
            continue;
        }
        for (arrow, has_direction) in ARROWS {
            if let Some(to) = rest.trim_start_matches('\t').strip_prefix(arrow) {
                return Some((from.trim(), to.trim(), Form::Arrow { has_direction }));
            }
        }
        if let Some(to) = rest.strip_prefix(':')
            && (to.is_empty()
                || is_digits(from.trim())
                || (to.starts_with(char::is_whitespace) && !has_separator(from.trim(), ' ')))
        {
            return Some((from.trim(), to.trim(), Form::Colon));
        }
        if SEPARATORS.contains(&c) {
            break;
        }
    }
    None
}
