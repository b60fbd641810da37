//! Reads one line of a batch. Beside the comments and cells of [`cells`], its grammar is:
//!
//! - A line with a word in it is a position as it stands, and so is a line with one cell.
//! - In any other line, each cell is one number.
//! - The first line may be a header, in which every cell names a pile.

use std::borrow::Cow;

use crate::game::cells::{self, Cutter};
use crate::game::read_number;
use crate::text::{normalised, quote};

const HEADINGS: [&str; 4] = ["pile", "heap", "stack", "position"];
const BRACKETS: [char; 6] = ['(', '[', '{', ')', ']', '}'];

/// The line without its comment, unless it is blank or only names the separator.
pub fn content(line: &str) -> Option<&str> {
    Some(cells::content(line)).filter(|it| !it.is_empty() && cells::named_separator(line).is_none())
}

pub fn is_a_header(line: &str, cutter: &mut Cutter) -> bool {
    if !line
        .trim_start_matches('"')
        .starts_with(char::is_alphabetic)
    {
        return false;
    }
    let is_a_heading = |cell: &String| {
        let cell = cell.to_lowercase();
        let label = HEADINGS.iter().find_map(|word| cell.strip_prefix(word));
        label.is_some_and(|label| {
            label
                .trim_start_matches(['s', ' ', '_'])
                .chars()
                .all(char::is_alphanumeric)
        })
    };
    let cells = cutter
        .cut(line, cells::separator_of(line).unwrap_or(','))
        .unwrap_or_default();
    // `piles 3` is a position, and so is `piles 3,4`, whose second cell is no heading.
    cells.iter().all(is_a_heading)
        && (cells.len() > 1 || !line.contains(char::is_numeric))
        && !cells.is_empty()
}

/// The position that a line's content holds, as the notation reads it.
pub fn position_text<'t>(line: &'t str, cutter: &mut Cutter) -> Result<Cow<'t, str>, String> {
    let mut words = line.split(|c: char| !c.is_alphanumeric());
    let may_have_cells = !line.is_ascii() || cells::separator_of(line).is_some();
    if may_have_cells && !words.any(|word| word.starts_with(char::is_alphabetic)) {
        let plain = with_brackets_blanked(&normalised(line));
        if let Some(separator) = cells::separator_of(&plain)
            && let several @ [_, _, ..] = &cut(&plain, separator, cutter)?[..]
        {
            numbers_in(several)?;
        }
    }
    // A spreadsheet doubles the quotes inside a cell, such as those around a path.
    let is_quoted = line.starts_with('"') && line.contains("\"\"");
    match is_quoted
        .then(|| cutter.cut(line, ','))
        .flatten()
        .as_deref()
    {
        Some([only]) => Ok(only.clone().into()),
        _ => Ok(line.into()),
    }
}

/// What is in brackets is one cell, whatever separates its numbers.
fn with_brackets_blanked(line: &str) -> String {
    let mut depth = 0_usize;
    let blanked = |c: char| {
        match BRACKETS.iter().position(|&bracket| bracket == c) {
            Some(..3) => depth += 1,
            Some(_) => depth = depth.saturating_sub(1),
            None if depth > 0 && cells::SEPARATORS.contains(&c) => {}
            None => return c,
        }
        ' '
    };
    line.chars().map(blanked).collect()
}

fn cut(line: &str, separator: char, cutter: &mut Cutter) -> Result<Vec<String>, String> {
    cutter
        .cut(line, separator)
        .ok_or_else(|| "a quote is never closed".into())
}

/// The one number in each cell.
fn numbers_in(cells: &[String]) -> Result<Vec<u64>, String> {
    let number = |(index, cell): (usize, &String)| {
        let groups = cell.split(|c: char| !c.is_alphanumeric() && c != '.');
        read_number(cell.trim_start_matches('*')).map_err(|error| match groups.filter(|it| it.contains(char::is_numeric)).count() {
            0 if cell.is_empty() => format!("cell {} is empty; write 0 for an empty pile", index + 1),
            2.. => format!(
                "{} is several numbers in one cell, beside other cells; give each pile a cell, or \
                 the position one cell, and leave out any numbering",
                quote(cell)
            ),
            _ => error.to_string(),
        })
    };
    cells.iter().enumerate().map(number).collect()
}

/// The numbers on a line of a judge's input.
pub fn numbers(line: &str, cutter: &mut Cutter) -> Result<Vec<u64>, String> {
    let cells = cut(line, cells::separator_of(line).unwrap_or(','), cutter)?;
    let [only] = &cells[..] else {
        return numbers_in(&cells);
    };
    let words = only.split_whitespace();
    words
        .map(|word| read_number(word).map_err(|error| error.to_string()))
        .collect()
}
