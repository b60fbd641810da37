//! What stands above the edges.
//!
//! - A header has a word for the start or the end of an edge, or for a weight in its third column.
//!   With two of the usual words, it may be a comment. With others, they must not be vertices.
//! - A title is any row above the header, or a row of words above rows of numbers. None of its words
//!   may be a vertex.

use rustc_hash::FxHashSet;

use super::rows::{Form, Row, Rows, is_a_number};
use super::{EdgeList, MOST_HEADINGS};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::text::{list, quote};

/// The usual words for each end come first.
const USUAL_WORDS: usize = 5;
const FROM_WORDS: &str = "from source src origin orig start predecessor von quelle origen origine";
const TO_WORDS: &str = "to target destination dst dest targets end sink next successor successors nach ziel destino cible vers";
const WEIGHT_WORDS: &str = "weight cost length distance capacity label";
/// As in `FromNodeId`.
const AFFIXES: [&str; 4] = ["id", "name", "node", "vertex"];

pub struct Header {
    /// The columns of an edge's start and end.
    pub ends: [usize; 2],
    pub cells: Vec<String>,
    pub form: Form,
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
    fn of(row: &Row, rows: &Rows) -> Option<Self> {
        let (cells, form) = rows.fields(row, true).ok()?;
        let find = |words| {
            Some(
                (0..cells.len())
                    .filter_map(|at| Some((rank(&cells[at], words)?, at)))
                    .min()?
                    .1,
            )
        };
        let ends = match (find(FROM_WORDS), find(TO_WORDS), &cells[..], form) {
            (Some(from), Some(to), ..) => [from, to],
            (Some(from), None, [_, _], Form::Cells) => [from, 1 - from],
            (None, Some(to), [_, _], Form::Cells) => [1 - to, to],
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

    /// None is needed for the usual words with no other column.
    fn note(&self, line: usize) -> Option<String> {
        let [from, to] = self.ends.map(|at| &self.cells[at]);
        let others = self
            .cells
            .iter()
            .filter(|it| !it.is_empty() && ![from, to].contains(it));
        let ignored = match &Vec::from_iter(others.take(MOST_HEADINGS).map(|it| quote(it)))[..] {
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

/// Whether any of the cells is a word that a row from `start` on has. A copy of the row before does not count.
fn are_vertices<'c>(
    cells: impl IntoIterator<Item = &'c String>,
    rows: &Rows,
    start: usize,
) -> bool {
    let words = FxHashSet::from_iter(cells.into_iter().filter(|cell| is_a_word(cell)));
    let (above, below) = rows.all.split_at(start);
    let is_new = |row: &&Row| is_a_word(&row.text) && above.iter().all(|it| it.text != row.text);
    let fields = below
        .iter()
        .filter(is_new)
        .flat_map(|row| rows.fields(row, true));
    !words.is_empty()
        && fields
            .flat_map(|(cells, _)| cells)
            .any(|it| words.contains(&it))
}

/// Removes the titles and the header from the rows, and tells the list what they say.
pub fn take(
    rows: &mut Rows,
    list: &mut EdgeList,
    direction: Direction,
) -> Result<Option<Header>, ParseError> {
    let top = rows.all.iter().take(MOST_HEADINGS + 1);
    let top: Vec<_> = top
        .map(|row| Ok(rows.fields(row, true)?.0))
        .collect::<Result<_, _>>()?;
    let could_be_titles = |end: usize| !are_vertices(top[..end].iter().flatten(), rows, end);
    let is_numbers = |row: &[String]| row.len() > 1 && row.iter().all(|cell| is_a_number(cell));
    let in_a_row = (0..top.len())
        .take_while(|&index| !is_numbers(&top[index]))
        .filter_map(|index| Some((index, Header::of(&rows.all[index], rows)?)))
        // A sentence may have the words, but no row below has its columns.
        .find(|(index, header)| match &top[index + 1..] {
            [] => header.is_usual,
            below => below
                .iter()
                .any(|row| header.ends.iter().all(|&at| at < row.len())),
        })
        .filter(|(index, header)| {
            let ends = header.ends.map(|at| &header.cells[at]);
            (header.is_usual || !are_vertices(ends, rows, index + 1)) && could_be_titles(*index)
        });
    let is_words = |row: &&Vec<String>| match &row[..] {
        [one, other] => is_a_word(one) && !is_a_number(other),
        cells => cells.first().is_some_and(|first| is_a_word(first)),
    };
    let titles = match (&in_a_row, top.iter().take_while(is_words).count()) {
        (Some((index, _)), _) => *index,
        (None, words) if words < top.len() && could_be_titles(words) => words,
        (None, 1..) if top.len() > 1 && could_be_titles(1) => {
            let doubt = "shares no name with another line, but was read as part of the graph; if it is a heading, start it with #";
            list.notes.push(format!("{} {doubt}", rows.all[0]));
            0
        }
        _ => 0,
    };
    let skipped = Vec::from_iter(rows.all.drain(..titles));
    list.notes.extend(
        skipped
            .iter()
            .map(|row| format!("{row} was skipped as a heading")),
    );
    let headings = || rows.comments.iter().chain(&skipped);
    let undirected = headings().find(|row| {
        words_of(row)
            .next()
            .is_some_and(|it| it.eq_ignore_ascii_case("undirected"))
    });
    list.undirected_line = undirected.map(|row| row.line);

    let in_a_comment = |comment: &Row| {
        let header = Header::of(comment, rows).filter(|it| it.is_usual)?;
        let fits = top[titles..]
            .iter()
            .any(|row| row.len() == header.cells.len());
        fits.then_some((comment.line, header))
    };
    let (line, header) = if let Some((_, header)) = in_a_row {
        let row = rows.all.remove(0);
        // Files that were joined repeat it.
        rows.all.retain(|other| other.text != row.text);
        (row.line, header)
    } else if let Some(found) = rows.comments.iter().rev().find_map(in_a_comment) {
        found
    } else if let Some(row) =
        headings().find(|row| direction == Direction::Directed && runs_backward(row))
    {
        refuse!(
            "{row} seems to put the end of an edge first; above the edges, write the header \
             'target source' if that is so, or 'source target' if not"
        )
    } else {
        return Ok(None);
    };
    rows.doubtful_comment.take_if(|row| row.line == line);
    list.notes.extend(header.note(line));
    Ok(Some(header))
}

fn words_of(row: &Row) -> impl Iterator<Item = &str> {
    row.text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// Whether a word for the end of an edge comes just before one for its start. In a sentence, only the
/// usual words count.
fn runs_backward(row: &Row) -> bool {
    match &Vec::from_iter(words_of(row))[..] {
        [end, start] => rank(end, TO_WORDS).and(rank(start, FROM_WORDS)).is_some(),
        words => words
            .array_windows()
            .any(|[end, start]| are_usual_words(start, end)),
    }
}
