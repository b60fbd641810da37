//! Reads the lines of a batch. Beside the comments and cells of [`cells`], their grammar is:
//!
//! - A line with a rule word is a position as it stands, and so is a line with one cell.
//! - In any other line, each cell is one number.
//! - A header, in which every cell names a pile, may come first, perhaps under a title.
//! - A header whose first cell is `#` says that the rows are numbered, and they are refused.

use std::borrow::Cow;

use crate::game::cells::{self, Cutter, SEPARATORS};
use crate::game::{CLOSERS, OPENERS, is_a_link_word, read_number};
use crate::text::{count, normalised, quote};

const PILE_HEADINGS: [&str; 3] = ["pile", "heap", "stack"];
const POSITION_HEADINGS: [&str; 4] = ["position", "positions", "piles", "heaps"];
const OPEN_QUOTE: &str = "a quote is not closed on this line";

#[derive(Default)]
pub struct LineReader {
    cutter: Cutter,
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
            return None;
        }
        if self.heads_numbered_rows(line.trim_matches(['|', ' '])) {
            self.has_numbered_rows = true;
            return None;
        }
        Some(cells::content(line)).filter(|content| !content.is_empty())
    }

    fn cut(&mut self, line: &str) -> Result<Vec<String>, String> {
        let separator = cells::separator_of(line).unwrap_or(',');
        self.cutter.cut(line, separator).ok_or(OPEN_QUOTE.into())
    }

    /// After `#` and a tab, a row of numbers or one cell of prose is only a comment.
    fn heads_numbered_rows(&mut self, line: &str) -> bool {
        let is_a_heading = |cell: &String| read_number(cell).is_err();
        line.contains('#')
            && match self.cut(line).as_deref() {
                Ok([first, only]) => first == "#" && (names_a_pile(only) || names_a_position(only)),
                Ok([first, rest @ ..]) => {
                    first == "#" && !rest.is_empty() && rest.iter().all(is_a_heading)
                }
                _ => false,
            }
    }

    /// Returns whether the line is a header. It is asked only of one that is no position.
    pub fn take_header(&mut self, line: &str) -> bool {
        let cells = self.cut(line).unwrap_or_default();
        if cells.len() > 1 && cells.iter().all(|cell| names_a_pile(cell)) {
            self.columns = Some(cells.len());
            self.separator = cells::separator_of(line);
        }
        self.columns.is_some() || names_a_position(line.trim_matches('"'))
    }

    /// The position that a line's content holds, as the notation reads it.
    pub fn position<'t>(&mut self, line: &'t str) -> Result<Cow<'t, str>, String> {
        if self.has_numbered_rows
            && read_number(self.cut(line)?.first().map_or("", String::as_str)).is_ok()
        {
            return Err(
                "the header's # says that its first cell numbers the row; leave out that column"
                    .into(),
            );
        }
        let separator = cells::separator_of(line);
        if line.is_ascii() && !line.contains('"') && separator.is_none() {
            return Ok(line.into());
        }
        let cells = self.cut(&with_brackets_blanked(&normalised(line)))?;
        let mut words = line
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.starts_with(char::is_alphabetic));
        // "3, 4 and 5" is a list in English, and not two cells.
        let is_english = line.contains(", ") && line.contains(" and ");
        match &cells[..] {
            // A spreadsheet doubles the quotes inside a cell, such as those around a path.
            [_] if line.starts_with('"') && line.contains("\"\"") => {
                return Ok(self.cut(line)?.concat().into());
            }
            [] | [_] => {}
            [first, second, ..]
                if read_number(first).is_ok() && second.starts_with(char::is_alphabetic) =>
            {
                let first = quote(first);
                return Err(format!(
                    "{first} could number the row; leave it out, or put + after it if it is a pile"
                ));
            }
            _ if is_english || words.any(|word| !is_a_link_word(word)) => {
                // The notation finds an empty cell between other separators.
                if separator == Some('\t') {
                    check_for_gaps(&cells)?;
                }
            }
            _ => {
                check_for_gaps(&cells)?;
                for cell in &cells {
                    let words =
                        Vec::from_iter(cell.split(' ').filter(|word| !is_a_link_word(word)));
                    if !words.is_empty() {
                        number_in(words.join(" ").trim_start_matches('*'))?;
                    }
                }
                match (self.columns, self.separator == separator) {
                    (Some(_), false) => return Err("its separator is not the header's".into()),
                    (Some(piles), _) if cells.len() > piles => {
                        let (cells, piles) = (cells.len(), count(piles, "pile"));
                        return Err(format!(
                            "it has {cells} cells, but the header names {piles}; leave out any numbering"
                        ));
                    }
                    (_, true) => return Ok(cells.join(" ").into()),
                    (None, false) => {}
                }
            }
        }
        Ok(line.into())
    }

    /// The numbers on a line of a judge's input.
    pub fn numbers(&mut self, line: &str) -> Result<Vec<u64>, String> {
        let cells = self.cut(line)?;
        check_for_gaps(&cells)?;
        let numerals = match &cells[..] {
            [only] => Vec::from_iter(only.split_whitespace()),
            _ => Vec::from_iter(cells.iter().map(String::as_str)),
        };
        if let Some(tail) = numerals
            .iter()
            .skip(1)
            .find(|it| it.len() == 3 && it.starts_with('0'))
        {
            let tail = quote(tail);
            return Err(format!(
                "{tail} could be the thousands of the number before it; write plain digits"
            ));
        }
        numerals.into_iter().map(number_in).collect()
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

fn check_for_gaps(cells: &[String]) -> Result<(), String> {
    match cells.iter().position(String::is_empty) {
        Some(index) => Err(format!(
            "cell {} is empty; write 0 for an empty pile",
            index + 1
        )),
        None => Ok(()),
    }
}

fn number_in(cell: &str) -> Result<u64, String> {
    read_number(cell).map_err(|error| {
        let groups = cell.split(|c: char| !c.is_alphanumeric() && c != '.');
        match groups.filter(|group| group.contains(char::is_numeric)).count() {
            2.. => format!(
                "{} is several numbers in one cell; give each pile a cell, or the position one cell, and leave out any numbering",
                quote(cell)
            ),
            _ => error.to_string(),
        }
    })
}
