//! What stands above the edges.
//!
//! - A header has a word for the start or the end of an edge, or for a weight in its third column.
//!   With two of the usual words, it may be a comment. With others, they must not be vertices.
//! - A title is any row above the header, or a row of words above rows of numbers. None of its words
//!   may be a vertex.

use rustc_hash::FxHashSet;

use super::rows::{EdgeRow, EdgeRows, RowFormat, is_a_number};
use super::{EdgeList, MAX_HEADINGS};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::text::{list, quote};

/// The usual words for each end come first.
const USUAL_WORDS: usize = 5;
const FROM_WORDS: &str = "from source src origin orig start predecessor von quelle origen origine";
const TO_WORDS: &str = "to target destination dst dest targets end sink next successor successors nach ziel destino cible vers";
const WEIGHT_WORDS: &str = "weight cost length distance capacity label";
/// An affix is ignored before or after a heading's word, as in `FromNodeId`.
const AFFIXES: [&str; 4] = ["id", "name", "node", "vertex"];

pub struct Header {
    /// The columns of an edge's start and end.
    pub ends: [usize; 2],
    pub cells: Vec<String>,
    pub form: RowFormat,
    is_usual: bool,
}

/// Where a heading stands among `words`.
fn rank(heading: &str, words: &str) -> Option<usize> {
    let letters = String::from_iter(heading.to_lowercase().matches(char::is_alphanumeric));
    let stem = AFFIXES.iter().fold(&*letters, |stem, affix| {
        stem.trim_start_matches(affix).trim_end_matches(affix)
    });
    words.split(' ').position(|word| word == stem)
}

/// Whether the two are usual words for the start and the end of an edge.
pub fn are_usual_words(start: &str, end: &str) -> bool {
    let is_in = |word, known| rank(word, known).is_some_and(|rank| rank < USUAL_WORDS);
    is_in(start, FROM_WORDS) && is_in(end, TO_WORDS)
}

fn is_a_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !is_a_number(text)
}

impl Header {
    fn of(row: &EdgeRow, rows: &EdgeRows) -> Option<Self> {
        let (cells, form) = rows.fields(row, true).ok()?;
        let find = |words| {
            let ranked = (0..cells.len()).filter_map(|at| Some((rank(&cells[at], words)?, at)));
            ranked.min().map(|(_, at)| at)
        };
        let ends = match (find(FROM_WORDS), find(TO_WORDS), &cells[..], form) {
            (Some(from), Some(to), ..) => [from, to],
            (Some(from), None, [_, _], RowFormat::Cells) => [from, 1 - from],
            (None, Some(to), [_, _], RowFormat::Cells) => [1 - to, to],
            (None, None, [_, _, third], _) if rank(third, WEIGHT_WORDS).is_some() => [0, 1],
            _ => return None,
        };
        let [from, to] = ends.map(|at| &cells[at]);
        let is_usual = are_usual_words(from, to);
        (!is_a_number(from) && !is_a_number(to)).then_some(Self {
            ends,
            cells,
            form,
            is_usual,
        })
    }

    /// The note about this header. The usual words with no other column need none.
    fn note(&self, line: usize) -> Option<String> {
        let [from, to] = self.ends.map(|at| &self.cells[at]);
        let others = self
            .cells
            .iter()
            .filter(|it| !it.is_empty() && ![from, to].contains(it));
        let ignored = match &Vec::from_iter(others.take(MAX_HEADINGS).map(|it| quote(it)))[..] {
            [] if self.is_usual => return None,
            [] => String::new(),
            [one] => format!(", and {one} is ignored"),
            several => format!(", and {} are ignored", list(several, "and")),
        };
        let (from, to) = (quote(from), quote(to));
        Some(format!(
            "line {line} is a header: edges run from {from} to {to}{ignored}"
        ))
    }
}

/// Whether any word among `cells` appears in a row from `start` on. A copy of an earlier row does
/// not count.
fn are_vertices(cells: &[String], rows: &EdgeRows, start: usize) -> bool {
    let words = FxHashSet::from_iter(cells.iter().filter(|cell| is_a_word(cell)));
    let (above, below) = rows.all.split_at(start);
    let is_new =
        |row: &&EdgeRow| is_a_word(&row.text) && above.iter().all(|it| it.text != row.text);
    let fields = |row| rows.fields(row, true);
    let mut rows = below.iter().filter(is_new).flat_map(fields);
    !words.is_empty() && rows.any(|(cells, _)| cells.iter().any(|it| words.contains(it)))
}

/// The header among the `top` rows, and its index.
fn header_row(top: &[Vec<String>], rows: &EdgeRows) -> Option<(usize, Header)> {
    let is_numbers = |row: &[String]| row.len() > 1 && row.iter().all(|cell| is_a_number(cell));
    let mut above_numbers = (0..top.len()).take_while(|&index| !is_numbers(&top[index]));
    let (index, header) = above_numbers.find_map(|index| {
        let (header, below) = (Header::of(&rows.all[index], rows)?, &top[index + 1..]);
        // A sentence may have the words, but no row below has its columns.
        let fits = |row: &Vec<String>| header.ends.iter().all(|&at| at < row.len());
        (below.iter().any(fits) || (below.is_empty() && header.is_usual)).then_some((index, header))
    })?;
    let ends = header.ends.map(|at| header.cells[at].clone());
    let is_an_edge = !header.is_usual && are_vertices(&ends, rows, index + 1);
    (!is_an_edge && !are_vertices(&top[..index].concat(), rows, index)).then_some((index, header))
}

/// How many of the `top` rows are titles, where there is no header.
fn titles(top: &[Vec<String>], rows: &EdgeRows, notes: &mut Vec<String>) -> usize {
    let is_words = |row: &&Vec<String>| match &row[..] {
        [one, other] => is_a_word(one) && !is_a_number(other),
        cells => cells.first().is_some_and(|first| is_a_word(first)),
    };
    let words = top.iter().take_while(is_words).count();
    if words < top.len() && !are_vertices(&top[..words].concat(), rows, words) {
        return words;
    } else if words > 0 && top.len() > 1 && !are_vertices(&top[0], rows, 1) {
        let doubt = "shares no name with another line, but was read as part of the graph; if it is a heading, start it with #";
        notes.push(format!("{} {doubt}", rows.all[0]));
    }
    0
}

/// Removes the titles and the header from the rows, and tells the list what they say.
pub fn take(
    rows: &mut EdgeRows,
    list: &mut EdgeList,
    direction: Direction,
) -> Result<Option<Header>, ParseError> {
    let mut top = Vec::new();
    for row in rows.all.iter().take(MAX_HEADINGS + 1) {
        top.push(rows.fields(row, true)?.0);
    }
    let (index, header) = header_row(&top, rows).unzip();
    let titles = index.unwrap_or_else(|| titles(&top, rows, &mut list.notes));
    let mut headings = std::mem::take(&mut rows.comments);
    let in_a_comment = headings.iter().rev().find_map(|comment| {
        let header = Header::of(comment, rows).filter(|it| it.is_usual)?;
        let fits = |row: &Vec<String>| row.len() == header.cells.len();
        top[titles..]
            .iter()
            .any(fits)
            .then_some((comment.line, header))
    });
    for title in rows.all.drain(..titles) {
        list.notes.push(format!("{title} was skipped as a heading"));
        headings.push(title);
    }
    let says_undirected = |row: &&EdgeRow| {
        row.text
            .to_lowercase()
            .trim_start_matches(['"', '*'])
            .starts_with("undirected")
    };
    list.undirected_line = headings.iter().find(says_undirected).map(|row| row.line);

    let in_a_row = header.map(|header| {
        let row = rows.all.remove(0);
        // A file that was joined from several repeats its header.
        rows.all.retain(|other| other.text != row.text);
        (row.line, header)
    });
    if let Some((line, header)) = in_a_row.or(in_a_comment) {
        rows.doubtful_comment.take_if(|row| row.line == line);
        list.notes.extend(header.note(line));
        return Ok(Some(header));
    }
    match headings.iter().find(|row| runs_backward(row)) {
        Some(row) if direction == Direction::Directed => refuse!(
            "{row} seems to put the end of an edge first; if it does, write the header 'target \
             source' above the edges, and if not, write 'source target'"
        ),
        _ => Ok(None),
    }
}

/// Whether the row names the end of an edge before its start. Either its two halves differ only in
/// those words, as in "To room, From room", or it has two of the usual words side by side.
fn runs_backward(row: &EdgeRow) -> bool {
    let words = row.text.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let (first, second) = words.split_at(words.len() / 2);
    let differences = Vec::from_iter(first.iter().zip(second).filter(|(one, other)| one != other));
    match differences[..] {
        [(end, start)] if rank(end, TO_WORDS).and(rank(start, FROM_WORDS)).is_some() => true,
        _ => words.windows(2).any(|two| are_usual_words(two[1], two[0])),
    }
}
