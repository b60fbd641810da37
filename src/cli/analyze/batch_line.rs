//! Reads the lines of a batch. Beside the comments and cells of [`cells`], their grammar is:
//!
//! - A line with a rule word is a position as it stands, and so is a line with one cell.
//! - In any other line, each cell is one number.
//! - A header, in which every cell names a pile, may come first, perhaps under a title.
//! - A header whose first cell is `#` says that the rows are numbered, and they are refused.

use std::borrow::Cow;

use itertools::Itertools;

use crate::game::cells::{self, SEPARATORS};
use crate::game::{CLOSERS, OPENERS, is_a_link_word, read_number};
use crate::text::{normalised, quote};

const PILE_HEADINGS: [&str; 3] = ["pile", "heap", "stack"];
const POSITION_HEADINGS: [&str; 4] = ["position", "positions", "piles", "heaps"];

#[derive(Default)]
pub struct LineReader {
    /// How many piles the header names.
    columns: Option<usize>,
    /// The one that the header has, or that `sep=,` names. With it, `1,500` is two cells.
    separator: Option<char>,
    has_numbered_rows: bool,
}

impl LineReader {
    /// The line without its comment, unless it is blank or only says how the rows are laid out.
    pub fn content<'t>(&mut self, line: &'t str) -> Option<&'t str> {
        if let Some(separator) = cells::named_separator(line) {
            self.separator = Some(separator);
        } else if line.contains('#') && heads_numbered_rows(line) {
            self.has_numbered_rows = true;
        } else {
            return Some(cells::content(line)).filter(|content| !content.is_empty());
        }
        None
    }

    /// Returns whether the line is a header. It is asked only of one that is no position.
    pub fn take_header(&mut self, line: &str) -> bool {
        let cells = cut(line).unwrap_or_default();
        if cells.len() > 1 && cells.iter().all(|cell| names_a_pile(cell)) {
            self.columns = Some(cells.len());
            self.separator = cells::separator_of(line);
        }
        self.columns.is_some() || names_a_position(line.trim_matches('"'))
    }

    /// The position that a line's content holds, as the notation reads it.
    pub fn position<'t>(&self, line: &'t str) -> Result<Cow<'t, str>, String> {
        let separator = cells::separator_of(line);
        if line.is_ascii() && !line.contains('"') && separator.is_none() && !self.has_numbered_rows
        {
            return Ok(line.into());
        }
        let cells = cut(&with_brackets_blanked(&normalised(line)))?;
        let has_a_word = line
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| word.starts_with(char::is_alphabetic) && !is_a_link_word(word));
        // "3, 4 and 5" is a list in English, and not two cells.
        let is_english = line.contains(", ") && line.contains(" and ");
        let fault = match &cells[..] {
            [first, ..] if self.has_numbered_rows && read_number(first).is_ok() => {
                "the header's # says that its first cell numbers the row; leave out that column"
            }
            [first, second, ..]
                if read_number(first).is_ok() && second.starts_with(char::is_alphabetic) =>
            {
                "its first cell could number the row; leave that out, or put + after it if it is a pile"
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
                "its separator is not the header's"
            }
            _ if self.columns.is_some_and(|piles| cells.len() > piles) => {
                "it has more cells than the header names piles; leave out any numbering"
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
    let could_be_thousands = |numeral: &&&str| numeral.len() == 3 && numeral.starts_with('0');
    if let Some(tail) = numerals.iter().skip(1).find(could_be_thousands) {
        return Err(format!(
            "{} could be the thousands of the number before it; write plain digits",
            quote(tail)
        ));
    }
    let number = |numeral| read_number(numeral).map_err(|error| error.to_string());
    numerals.into_iter().map(number).collect()
}

/// The cells of a line, of which none is empty.
fn cut(line: &str) -> Result<Vec<String>, String> {
    let separator = cells::separator_of(line).unwrap_or(',');
    let cells = cells::cut(line, separator).ok_or("a quote is not closed on this line")?;
    match (1..).zip(&cells).find(|(_, cell)| cell.is_empty()) {
        Some((cell, _)) => Err(format!("cell {cell} is empty; write 0 for an empty pile")),
        None => Ok(cells),
    }
}

/// After `#` and a tab, a row of numbers or one cell of prose is only a comment.
fn heads_numbered_rows(line: &str) -> bool {
    let line = line.trim_matches(['|', ' ']);
    let cells = cells::separator_of(line).and_then(|it| cells::cut(line, it));
    match cells.as_deref() {
        Some([first, only]) => first == "#" && (names_a_pile(only) || names_a_position(only)),
        Some([first, rest @ ..]) => {
            first == "#" && !rest.is_empty() && rest.iter().all(|it| read_number(it).is_err())
        }
        _ => false,
    }
}

fn names_a_pile(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let label = PILE_HEADINGS
        .iter()
        .find_map(|word| heading.strip_prefix(word));
    label.is_some_and(|it| {
        it.trim_start_matches([' ', '_'])
            .chars()
            .all(char::is_alphanumeric)
    })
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
    match read_number(pile.trim_start_matches('*')) {
        Err(_) if pile.contains(|c| matches!(c, ' ' | '-') || SEPARATORS.contains(&c)) => {
            Err(format!(
                "{} is not one number; give each pile a cell, or the position one cell, and leave out any numbering",
                quote(cell)
            ))
        }
        Err(error) if !pile.is_empty() => Err(error.to_string()),
        _ => Ok(()),
    }
}
