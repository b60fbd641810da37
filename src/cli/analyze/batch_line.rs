//! Reads the lines of a batch. Beside the comments and cells of [`cells`], their grammar is:
//!
//! - A line with a rule word is a position as it stands, and so is a line with one cell.
//! - In any other line, each cell is one number.
//! - A header, in which every cell names a pile, may come first, perhaps under a title.
//! - Under a header that has any other column, such as `#`, rows of numbers are refused. That header
//!   may be a comment.

use std::borrow::Cow;

use itertools::Itertools;

use crate::game::cells::{self, SEPARATORS};
use crate::game::{CLOSERS, OPENERS, is_a_link_word, read_number, read_pile};
use crate::text::{normalised, quote};

const PILE_HEADINGS: [&str; 3] = ["pile", "heap", "stack"];
/// A heading that ends in one of these, as "Pile sum" does, names no single pile.
const TOTALS: [&str; 6] = ["s", "sizes", "count", "sum", "total", "xor"];
const POSITION_HEADINGS: [&str; 4] = ["position", "positions", "piles", "heaps"];

#[derive(Default)]
pub struct LineReader {
    /// How many piles the header names.
    columns: Option<usize>,
    /// The separator that the header has, or that `sep=,` names. With it, `1,500` is two cells.
    separator: Option<char>,
    /// Whether the header has a column that is no pile.
    has_other_columns: bool,
    /// Whether a row of numbers has come, after which no comment is a header.
    is_among_numbers: bool,
}

impl LineReader {
    /// The line without its comment, unless it is blank or only says how the rows are laid out.
    pub fn content<'t>(&mut self, line: &'t str) -> Option<&'t str> {
        if let Some(separator) = cells::named_separator(line) {
            self.separator = Some(separator);
            return None;
        }
        let content = cells::content(line);
        self.is_among_numbers |= content.starts_with(char::is_numeric);
        // A comment with ", " or "..." in it is prose, and no header.
        let is_prose = || line.contains(", ") || line.contains("...");
        let could_be_a_header = content.is_empty() && !self.is_among_numbers && !is_prose();
        self.has_other_columns |= could_be_a_header && has_other_columns(line);
        Some(content).filter(|content| !content.is_empty())
    }

    /// Returns whether the line is a header. Call this only for a line that is not a position.
    pub fn take_header(&mut self, line: &str) -> bool {
        let cells = cut(line).unwrap_or_default();
        if cells.len() > 1 && cells.iter().all(|cell| names_a_pile(cell)) {
            self.columns = Some(cells.len());
            self.separator = cells::separator_of(line);
        }
        let has_others = has_other_columns(line);
        let is_a_header =
            has_others || self.columns.is_some() || names_a_position(line.trim_matches('"'));
        if is_a_header {
            self.has_other_columns = has_others;
        }
        is_a_header
    }

    /// The position that a line's content holds, as the notation reads it.
    pub fn position<'t>(&self, line: &'t str) -> Result<Cow<'t, str>, String> {
        let separator = cells::separator_of(line);
        let is_plain = line.is_ascii() && !line.contains('"') && separator.is_none();
        if is_plain && !self.has_other_columns {
            return Ok(line.into());
        }
        let cells = cut(&with_brackets_blanked(&normalised(line)))?;
        let has_a_word = line
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| word.starts_with(char::is_alphabetic) && !is_a_link_word(word));
        // "3, 4 and 5" is a list in English, and not two cells.
        let is_english = line.contains(", ") && line.contains(" and ");
        let fault = match &cells[..] {
            [first, ..] if self.has_other_columns && read_number(first).is_ok() => {
                "the header has a column that is not a pile, such as row numbers; delete that \
                 column, or delete the header if it is only a comment"
            }
            [first, second, ..]
                if read_number(first).is_ok() && second.starts_with(char::is_alphabetic) =>
            {
                "the first cell could be a row number; delete it, or put + after it if it is a pile"
            }
            // A spreadsheet doubles the quotes inside a cell, such as those around a path.
            [_] if line.starts_with('"') && line.contains("\"\"") => {
                return Ok(cut(line)?.concat().into());
            }
            _ if cells.len() < 2 || has_a_word || is_english => return Ok(line.into()),
            _ if let Some(error) = cells.iter().find_map(|cell| check_one_pile(cell).err()) => {
                return Err(error);
            }
            _ if self.columns.is_some() && self.separator != separator => {
                "this line and the header use different separators; use the same one in both"
            }
            _ if self.columns.is_some_and(|piles| cells.len() > piles) => {
                "this line has more cells than the header; leave out any numbering"
            }
            _ if self.separator == separator => return Ok(cells.join(" ").into()),
            _ => return Ok(line.into()),
        };
        Err(fault.into())
    }
}

/// The numbers on a line of a judge's input.
pub fn numbers(line: &str) -> Result<Vec<u64>, String> {
    let cells = cut(line)?;
    let numerals = match &cells[..] {
        [only] => Vec::from_iter(only.split_whitespace()),
        _ => Vec::from_iter(cells.iter().map(String::as_str)),
    };
    let number = |numeral| read_pile(numeral).map_err(|error| error.to_string());
    numerals.into_iter().map(number).collect()
}

/// The cells of a line, of which none is empty.
fn cut(line: &str) -> Result<Vec<String>, String> {
    let separator = cells::separator_of(line).unwrap_or(',');
    let cells = cells::cut(line, separator).ok_or("a quote is not closed on this line")?;
    match (1..).zip(&cells).find(|(_, cell)| cell.is_empty()) {
        Some((cell, _)) => Err(format!(
            "cell {cell} is empty; fill it in, with 0 for an empty pile"
        )),
        None => Ok(cells),
    }
}

/// Whether the line is a header that numbers its rows, or names piles and something else.
fn has_other_columns(line: &str) -> bool {
    let line = line.trim_matches(['|', ' ']);
    let cells = cells::separator_of(line).and_then(|it| cells::cut(line, it));
    let cells = cells.unwrap_or_default();
    let piles = cells
        .iter()
        .filter(|cell| names_a_pile(cell.trim_start_matches(['#', ' '])));
    let is_numbered = cells.len() > 2 && ["", "#"].contains(&cells[0].as_str());
    let is_mixed = (1..cells.len()).contains(&piles.count());
    (is_numbered || is_mixed) && cells.iter().all(|cell| read_number(cell).is_err())
}

/// Whether the heading names one pile, as `Pile 1` and `heap_a` do.
fn names_a_pile(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let label = PILE_HEADINGS
        .iter()
        .find_map(|word| heading.strip_prefix(word));
    let label = label.map(|it| it.trim_start_matches([' ', '_', '#']));
    label.is_some_and(|it| it.chars().all(char::is_alphanumeric) && !TOTALS.contains(&it))
}

fn names_a_position(heading: &str) -> bool {
    POSITION_HEADINGS.contains(&heading.to_lowercase().as_str())
}

/// What is in brackets is one cell, whatever separates its numbers.
fn with_brackets_blanked(line: &str) -> String {
    let mut depth = 0_usize;
    let blanked = |c: char| {
        match c {
            _ if OPENERS.contains(&c) => depth += 1,
            _ if CLOSERS.contains(&c) => depth = depth.saturating_sub(1),
            _ if depth > 0 && SEPARATORS.contains(&c) => {}
            _ => return c,
        }
        ' '
    };
    line.chars().map(blanked).collect()
}

fn check_one_pile(cell: &str) -> Result<(), String> {
    let mut words = cell.split(' ').filter(|word| !is_a_link_word(word));
    let pile = words.join(" ");
    let parts = pile.split([' ', '-', ',', ';', '|']);
    let has_several_parts = parts.filter(|it| !it.is_empty()).count() > 1;
    match read_number(pile.trim_start_matches('*')) {
        Err(_) if has_several_parts => Err(format!(
            "{} is not one number; put each pile in its own cell, or the whole position in one \
             cell, and leave out any numbering",
            quote(cell)
        )),
        Err(error) if !pile.is_empty() => Err(error.to_string()),
        _ => Ok(()),
    }
}
