//! What stands above the edges.
//!
//! - A header has a word for the start or the end of an edge, or for a weight in its third column.
//!   With two of the usual words, it may be a comment. With others, they must not be vertices.
//! - A title is any row above the header, or a row of words above rows of numbers. None of its words
//!   may be a vertex.

use rustc_hash::FxHashMap;

use super::MOST_HEADINGS;
use super::rows::{Fields, Form, Row, Rows, is_a_number};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::text::{count, list, quote};

/// The usual words for each end come first.
const USUAL_WORDS: usize = 5;
const FROM_WORDS: &str = "from source src origin orig start predecessor von quelle origen origine";
const TO_WORDS: &str = "to target destination dst dest targets end sink next successor successors nach ziel destino cible vers";
const WEIGHT_WORDS: &str = "weight cost length distance capacity label";
/// As in `FromNodeId`.
const AFFIXES: [&str; 4] = ["id", "name", "node", "vertex"];

pub struct Header {
    pub from: usize,
    pub to: usize,
    pub fields: Fields,
    is_usual: bool,
}

/// Where a heading stands among `words`.
fn rank(heading: &str, words: &str) -> Option<usize> {
    let letters = heading
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "");
    let stem = AFFIXES.iter().fold(&*letters, |stem, affix| {
        stem.trim_start_matches(affix).trim_end_matches(affix)
    });
    words.split(' ').position(|word| word == stem)
}

/// Whether the two are usual words for the ends of an edge, in either order.
pub fn are_usual_words(one: &str, other: &str) -> bool {
    let is_in = |word, known| rank(word, known).is_some_and(|rank| rank < USUAL_WORDS);
    (is_in(one, FROM_WORDS) && is_in(other, TO_WORDS))
        || (is_in(one, TO_WORDS) && is_in(other, FROM_WORDS))
}

fn is_a_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !is_a_number(text)
}

impl Header {
    fn of(fields: &Fields) -> Option<Self> {
        let (cells, has_cells) = (&fields.cells, fields.form == Form::Cells);
        let find = |words| {
            (0..cells.len())
                .filter_map(|at| Some((rank(&cells[at], words)?, at)))
                .min()
        };
        let (from, to, is_usual) = match (find(FROM_WORDS), find(TO_WORDS), &cells[..]) {
            (Some((one, from)), Some((other, to)), _) => (from, to, one.max(other) < USUAL_WORDS),
            (Some((_, from)), None, [_, _]) if has_cells => (from, 1 - from, false),
            (None, Some((_, to)), [_, _]) if has_cells => (1 - to, to, false),
            (None, None, [_, _, third]) if rank(third, WEIGHT_WORDS).is_some() => (0, 1, false),
            _ => return None,
        };
        let fields = fields.clone();
        let header = Self {
            from,
            to,
            fields,
            is_usual,
        };
        Some(header).filter(|header| !header.ends().into_iter().any(is_a_number))
    }

    fn ends(&self) -> [&str; 2] {
        [self.from, self.to].map(|at| self.fields.cells[at].as_str())
    }

    /// None is needed for the usual words with no other column.
    fn note(&self, line: usize) -> Option<String> {
        let is_other = |cell: &&String| !cell.is_empty() && !self.ends().contains(&cell.as_str());
        let others = self
            .fields
            .cells
            .iter()
            .filter(is_other)
            .take(MOST_HEADINGS);
        let ignored = match &Vec::from_iter(others.map(|cell| quote(cell)))[..] {
            [] if self.is_usual => return None,
            [] => String::new(),
            [one] => format!(", and {one} is ignored"),
            several => format!(", and {} are ignored", list(several, "and")),
        };
        let [from, to] = self.ends().map(quote);
        Some(format!(
            "line {line} is a header: edges run from {from} to {to}{ignored}"
        ))
    }
}

/// For each word of the `top` rows: the index of the last row that has it. Copies of a row do not count.
fn last_uses<'t>(top: &'t [Fields], rows: &Rows) -> Result<FxHashMap<&'t str, usize>, ParseError> {
    let words = top
        .iter()
        .flat_map(|row| &row.cells)
        .filter(|cell| is_a_word(cell));
    let mut uses = FxHashMap::from_iter(words.map(|word| (word.as_str(), 0)));
    for (index, row) in rows.all.iter().enumerate() {
        let earlier = &rows.all[..index.min(top.len())];
        if is_a_word(&row.text) && earlier.iter().all(|other| other.text != row.text) {
            for cell in rows.fields(row, true)?.cells {
                uses.get_mut(cell.as_str())
                    .into_iter()
                    .for_each(|last| *last = index);
            }
        }
    }
    Ok(uses)
}

/// Removes the titles and the header from the rows.
pub fn take(rows: &mut Rows, direction: Direction) -> Result<Option<Header>, ParseError> {
    let top = rows
        .all
        .iter()
        .take(MOST_HEADINGS + 1)
        .map(|row| rows.fields(row, true));
    let top: Vec<Fields> = top.collect::<Result<_, _>>()?;
    let last_uses = last_uses(&top, rows)?;
    let is_used_from =
        |start: usize, word: &str| last_uses.get(word).is_some_and(|&last| last >= start);
    let could_be_titles = |end: usize| {
        !top[..end]
            .iter()
            .flat_map(|row| &row.cells)
            .any(|word| is_used_from(end, word))
    };
    let header_at = |index: usize| {
        let (header, below) = (Header::of(&top[index])?, &top[index + 1..]);
        // A sentence may have the words, but no row below has its columns.
        let fits = below
            .iter()
            .any(|row| row.cells.len() > header.from.max(header.to));
        let is_no_edge =
            header.is_usual || !header.ends().iter().any(|end| is_used_from(index + 1, end));
        ((fits || (below.is_empty() && header.is_usual)) && is_no_edge && could_be_titles(index))
            .then_some((index, header))
    };
    let is_numbers =
        |row: &Fields| row.cells.len() > 1 && row.cells.iter().all(|cell| is_a_number(cell));
    let is_words = |row: &&Fields| match &row.cells[..] {
        [one, other] => is_a_word(one) && !is_a_number(other),
        cells => cells.first().is_some_and(|first| is_a_word(first)),
    };
    let header = (0..top.len())
        .take_while(|&index| !is_numbers(&top[index]))
        .find_map(header_at);
    let titles = match (&header, top.iter().take_while(is_words).count()) {
        (Some((index, _)), _) => *index,
        (None, words) if words < top.len() && could_be_titles(words) => words,
        (None, words) => {
            if words > 0 && top.len() > 1 && could_be_titles(1) {
                let doubt =
                    "was read as part of the graph, though no other line shares a name with it";
                rows.notes.push(format!(
                    "{} {doubt}; if it is a heading, start it with #",
                    rows.all[0]
                ));
            }
            0
        }
    };

    let skipped = Vec::from_iter(rows.all.drain(..titles));
    match &skipped[..] {
        [] => {}
        [title] => rows.notes.push(format!("{title} was skipped as a heading")),
        [title, more @ ..] => rows.notes.push(format!(
            "{title} was skipped as a heading, with the next {}",
            count(more.len(), "line")
        )),
    }
    let headings = || rows.comments.iter().chain(&skipped);
    let undirected = headings().find(|row| {
        row.text
            .to_lowercase()
            .trim_start_matches(['"', '*'])
            .starts_with("undirected")
    });
    rows.undirected_line = undirected.map(|row| row.line);
    if let Some((_, header)) = header {
        let row = rows.all.remove(0);
        // Files that were joined repeat it.
        rows.all.retain(|other| other.text != row.text);
        rows.notes.extend(header.note(row.line));
        return Ok(Some(header));
    }
    let in_a_comment = rows.comments.iter().rev().find_map(|comment| {
        let header = Header::of(&rows.fields(comment, true).ok()?)?;
        let fits = top[titles..]
            .iter()
            .any(|row| row.cells.len() == header.fields.cells.len());
        (fits && header.is_usual).then_some((comment.line, header))
    });
    if let Some((line, header)) = in_a_comment {
        rows.doubtful_comment.take_if(|row| row.line == line);
        rows.notes.extend(header.note(line));
        return Ok(Some(header));
    }
    match headings().find(|row| runs_backward(row)) {
        Some(row) if direction == Direction::Directed => refuse!(
            "{row} seems to put the end of an edge first; above the edges, write the header \
             'target source' if that is so, or 'source target' if not"
        ),
        _ => Ok(None),
    }
}

/// Whether a word for the end of an edge comes just before one for its start. In a sentence, only the
/// usual words count.
fn runs_backward(row: &Row) -> bool {
    let words = row.text.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let is_in =
        |word, known| rank(word, known).is_some_and(|rank| rank < USUAL_WORDS || words.len() == 2);
    words
        .array_windows()
        .any(|[one, next]| is_in(one, TO_WORDS) && is_in(next, FROM_WORDS))
}
