//! Cuts a file into rows, and a row into its fields.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::fmt;

use super::{MOST_EDGES, MOST_HEADINGS};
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
    /// The last few above the first row, without their marks.
    pub comments: Vec<Row>,
    /// The first line whose comment could be part of an edge.
    pub doubtful_comment: Option<Row>,
    /// The one that the file names, or else that the most rows have.
    pub separator: Option<char>,
    /// A line above the edges that starts with "undirected".
    pub undirected_line: Option<usize>,
    pub notes: Vec<String>,
    cutter: RefCell<Cutter>,
}

#[derive(Clone)]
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
    let starts_a_comment = |&(at, _): &(usize, char)| {
        let (before, rest) = line.split_at(at);
        OTHER_COMMENT_MARKS
            .iter()
            .any(|mark| rest.starts_with(mark))
            && (at == 0 || before.ends_with(char::is_whitespace))
    };
    let comment = cells::unquoted(line).find(starts_a_comment);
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
        if let Some(separator) = cells::named_separator(whole) {
            self.separator = Some(separator);
            return;
        }
        let kept = content(whole);
        let comment = whole.split_once(kept).map_or("", |(_, after)| after);
        let words = comment
            .trim_start_matches(['\u{feff}', ' ', '"'])
            .trim_start_matches(['#', '%', '/', ' ']);
        // As in `#tag,b` or `a,Room #b`, what is taken for a comment could be a name, or the end of one.
        let could_be_a_name = match kept {
            "" => {
                words.starts_with(char::is_alphanumeric)
                    && !comment[..comment.len() - words.len()].ends_with(' ')
            }
            _ => {
                kept.ends_with(char::is_alphabetic)
                    && comment.starts_with(' ')
                    && !cells::content(words).is_empty()
            }
        };
        if could_be_a_name
            && self.doubtful_comment.is_none()
            && separator_of(whole.trim_end_matches(SEPARATORS)).is_some()
        {
            self.doubtful_comment = Some(row(whole));
        }
        if !kept.is_empty() {
            self.all.push(row(kept));
        } else if self.all.is_empty() && words.contains(char::is_alphabetic) {
            let text = cells::content(words);
            // A spreadsheet may have put the comment's first cell in quotes, and the first is gone with the mark.
            let text = text.replacen('"', "", usize::from(cells::has_an_open_quote(text)));
            self.comments.push(Row {
                is_padded: false,
                ..row(&text)
            });
            self.comments
                .drain(..self.comments.len().saturating_sub(MOST_HEADINGS));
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
    let first_colon = text.find(':');
    for (at, c) in cells::unquoted(text).filter(|(_, c)| !c.is_alphanumeric()) {
        let (from, rest) = text.split_at(at);
        for (arrow, has_direction) in ARROWS {
            if let Some(to) = rest.trim_start_matches('\t').strip_prefix(arrow) {
                return Some((from.trim(), to.trim(), Form::Arrow { has_direction }));
            }
        }
        if let Some(to) = rest.strip_prefix(':') {
            let starts_a_list = || {
                is_digits(from.trim())
                    || (to.starts_with(char::is_whitespace) && !has_separator(from.trim(), ' '))
            };
            if to.is_empty() || (first_colon == Some(at) && starts_a_list()) {
                return Some((from.trim(), to.trim(), Form::Colon));
            }
        }
        if SEPARATORS.contains(&c) {
            break;
        }
    }
    None
}
