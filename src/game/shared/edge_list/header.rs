//! What stands above the edges.
//!
//! - A header names the start or the end of an edge with one of the words below, or has a weight in
//!   its third column. It may be a comment. A row whose words are vertices further down is no header.
//! - A title is a row above the header, or words above rows of numbers, or a first row that is not
//!   written as the edges are. None of its words is a vertex further down.

use rustc_hash::FxHashMap;

use super::rows::{Fields, Form, Row, Rows, is_a_number};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::text::{count, list, quote};

/// The usual words for each end come first. A header with any other gets a note.
const USUAL_WORDS: usize = 4;
const FROM_WORDS: &str = "from source src origin start predecessor von quelle origen origine";
const TO_WORDS: &str = "to target destination dst dest targets end sink next successor successors nach ziel destino cible vers";
const WEIGHT_WORDS: &str = "weight cost length distance capacity label";
/// As in `FromNodeId`.
const AFFIXES: [&str; 4] = ["id", "name", "node", "vertex"];
/// Titles and a header are within this many rows of the top.
const MOST_HEADINGS: usize = 20;

#[derive(Clone, Copy)]
pub struct Columns {
    pub from: usize,
    pub to: usize,
    /// How many columns the header names.
    pub width: usize,
    /// Whether separators cut it, and not spaces.
    pub has_cells: bool,
}

/// Where a heading stands among `words`.
fn rank(heading: &str, words: &str) -> Option<usize> {
    let mut letters = heading.to_lowercase();
    letters.retain(char::is_alphanumeric);
    let stem = AFFIXES.iter().fold(&*letters, |stem, affix| {
        stem.trim_start_matches(affix).trim_end_matches(affix)
    });
    words.split(' ').position(|word| word == stem)
}

/// The columns that a row would name as a header, and whether its words are the usual ones.
fn columns(Fields { cells, form }: &Fields) -> Option<(Columns, bool)> {
    let find = |words: &str| {
        (0..cells.len())
            .filter_map(|at| Some((rank(&cells[at], words)?, at)))
            .min()
    };
    let (from, to, is_usual) = match (find(FROM_WORDS), find(TO_WORDS), &cells[..]) {
        (Some((one, from)), Some((other, to)), _) => (from, to, one.max(other) < USUAL_WORDS),
        (Some((_, from)), None, [_, _]) if *form == Form::Cells => (from, 1 - from, false),
        (None, Some((_, to)), [_, _]) if *form == Form::Cells => (1 - to, to, false),
        (None, None, [_, _, third]) if rank(third, WEIGHT_WORDS).is_some() => (0, 1, false),
        _ => return None,
    };
    let (width, has_cells) = (cells.len(), *form == Form::Cells);
    let has_no_number = !is_a_number(&cells[from]) && !is_a_number(&cells[to]);
    has_no_number.then_some((
        Columns {
            from,
            to,
            width,
            has_cells,
        },
        is_usual,
    ))
}

/// The first rows, and what the rest of the file says about their words.
struct Top {
    fields: Vec<Fields>,
    /// The index of the last row that has each word, apart from copies of the row that it came from.
    last_use: FxHashMap<String, (usize, usize)>,
}

impl Top {
    fn of(rows: &Rows) -> Result<Self, ParseError> {
        let top = rows.all.iter().take(MOST_HEADINGS + 1);
        let fields: Vec<Fields> = top
            .map(|row| rows.fields(row, true))
            .collect::<Result<_, _>>()?;
        let mut last_use = FxHashMap::default();
        for (index, row) in fields.iter().enumerate() {
            for word in row.cells.iter().filter(|cell| is_a_word(cell)) {
                last_use.entry(word.clone()).or_insert((index, index));
            }
        }
        for (index, row) in rows
            .all
            .iter()
            .enumerate()
            .filter(|(_, row)| is_a_word(&row.text))
        {
            for cell in rows.fields(row, true)?.cells {
                if let Some((first, last)) = last_use.get_mut(&cell)
                    && rows.all[*first].text != row.text
                {
                    *last = index;
                }
            }
        }
        Ok(Self { fields, last_use })
    }

    fn is_used_from(&self, start: usize, word: &str) -> bool {
        self.last_use
            .get(word)
            .is_some_and(|&(_, last)| last >= start)
    }

    /// Whether no word of the rows above `end` is in any row from there on.
    fn are_strangers(&self, end: usize) -> bool {
        let mut words = self.fields[..end].iter().flat_map(|row| &row.cells);
        !words.any(|word| self.is_used_from(end, word))
    }

    /// Whether some row from `start` on has both of the columns. So a sentence is no header.
    fn fills(&self, start: usize, columns: Columns) -> bool {
        let mut below = self.fields[start..].iter();
        below.len() == 0 || below.any(|row| row.cells.len() > columns.from.max(columns.to))
    }

    fn header_at(&self, index: usize) -> Option<(Columns, bool)> {
        let cells = &self.fields[index].cells;
        let (columns, is_usual) = columns(&self.fields[index])?;
        let [from, to] =
            [columns.from, columns.to].map(|at| self.is_used_from(index + 1, &cells[at]));
        let is_last = index + 1 == self.fields.len();
        let is_an_edge = if is_usual {
            from && to
        } else {
            from || to || is_last
        };
        (!is_an_edge && self.are_strangers(index) && self.fills(index + 1, columns))
            .then_some((columns, is_usual && !from && !to))
    }

    /// How many titles there are in a file with no header.
    fn titles(&self, rows: &Rows) -> usize {
        let is_wordy = |row: &&Fields| match &row.cells[..] {
            [one, other] => {
                !is_a_number(one) && !is_a_number(other) && (is_a_word(one) || is_a_word(other))
            }
            cells => cells.first().is_some_and(|first| is_a_word(first)),
        };
        let wordy = self.fields.iter().take_while(is_wordy).count();
        if wordy < self.fields.len() && self.are_strangers(wordy) {
            return wordy;
        }
        let Some(last) = self.fields.iter().rfind(|row| row.cells.len() > 1) else {
            return 0;
        };
        let is_prose = |row: &&Fields| match (row.form, &row.cells[..]) {
            (Form::Cells, [only]) => only.contains(' '),
            (Form::Words, [_, _]) => rows.separator.is_some() && last.form == Form::Cells,
            (Form::Words, [_, _, _, ..]) => {
                last.form != Form::Words || last.cells.len() != row.cells.len()
            }
            _ => false,
        };
        let prose = self.fields[..wordy].iter().take_while(is_prose).count();
        (0..=prose)
            .rfind(|&end| self.are_strangers(end))
            .unwrap_or(0)
    }
}

fn is_a_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !is_a_number(text)
}

/// Removes the titles and the header from the rows.
pub fn take(rows: &mut Rows, direction: Direction) -> Result<Option<Columns>, ParseError> {
    let top = Top::of(rows)?;
    let is_no_edge =
        |row: &&Fields| row.cells.len() < 2 || !row.cells.iter().all(|cell| is_a_number(cell));
    let mut above_numbers = 0..top.fields.iter().take_while(is_no_edge).count();
    let header = above_numbers.find_map(|index| Some((index, top.header_at(index)?)));
    let titles = header.map_or_else(|| top.titles(rows), |(index, _)| index);
    let skipped = Vec::from_iter(rows.all.drain(..titles));
    if let [first, others @ ..] = &skipped[..] {
        let more = match others.len() {
            0 => String::new(),
            lines => format!(", with the next {}", count(lines, "line")),
        };
        rows.notes
            .push(format!("{first} was skipped as a heading{more}"));
    }

    if let Some((_, (columns, is_usual))) = header {
        let header = rows.all.remove(0);
        // Files that were joined repeat it.
        rows.all.retain(|row| row.text != header.text);
        rows.notes
            .extend(note(&header, &top.fields[titles], columns, is_usual));
        return Ok(Some(columns));
    }
    for comment in rows.comments.iter().rev().take(MOST_HEADINGS) {
        let Ok(fields) = rows.fields(comment, true) else {
            continue;
        };
        let is_as_wide = top.fields[titles..]
            .iter()
            .any(|row| row.cells.len() == fields.cells.len());
        if let Some((columns, is_usual)) = columns(&fields).filter(|_| is_as_wide) {
            let note = note(comment, &fields, columns, is_usual);
            rows.notes.extend(note);
            return Ok(Some(columns));
        }
    }
    let mut headings = rows.comments.iter().chain(&skipped);
    if direction == Direction::Directed
        && let Some(row) = headings.find(|row| runs_backward(&row.text))
    {
        refuse!(
            "{row} seems to put the end of an edge first; above the edges, write the header \
             'target source' if that is so, or 'source target' if not"
        );
    }
    let starts_with_words = top
        .fields
        .first()
        .is_some_and(|row| row.cells.iter().all(|cell| is_a_word(cell)));
    if titles == 0 && rows.all.len() > 1 && starts_with_words && top.are_strangers(1) {
        rows.notes.push(format!(
            "{} was read as part of the graph, though no other line shares a name with it; \
             if it is a heading, start it with #",
            rows.all[0]
        ));
    }
    Ok(None)
}

/// Whether a usual word for the end of an edge comes just before one for its start.
fn runs_backward(text: &str) -> bool {
    let words = Vec::from_iter(
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty()),
    );
    let is_in = |word: &str, words: &str| rank(word, words).is_some_and(|rank| rank < USUAL_WORDS);
    words
        .array_windows()
        .any(|[one, next]| is_in(one, TO_WORDS) && is_in(next, FROM_WORDS))
}

fn note(
    header: &Row,
    Fields { cells, .. }: &Fields,
    columns: Columns,
    is_usual: bool,
) -> Option<String> {
    let is_other = |&at: &usize| at != columns.from && at != columns.to && !cells[at].is_empty();
    let others = (0..cells.len()).filter(is_other).take(MOST_HEADINGS);
    let ignored = match Vec::from_iter(others.map(|at| quote(&cells[at]))) {
        none if none.is_empty() && is_usual => return None,
        none if none.is_empty() => String::new(),
        one if one.len() == 1 => format!(", and {} is ignored", one[0]),
        several => format!(", and {} are ignored", list(several, "and")),
    };
    let [from, to] = [columns.from, columns.to].map(|at| quote(&cells[at]));
    Some(format!(
        "line {} is a header: edges run from {from} to {to}{ignored}",
        header.line
    ))
}
