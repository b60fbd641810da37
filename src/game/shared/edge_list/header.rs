//! Finds where the edges begin, below any title, and what a header says of their columns.

use super::rows::{BREAK, Row};
use super::statement::number;
use crate::text::{count, join, list, quote};

const FROM_WORDS: [&str; 10] = [
    "from",
    "source",
    "src",
    "origin",
    "start",
    "predecessor",
    "von",
    "quelle",
    "origen",
    "origine",
];
const TO_WORDS: [&str; 16] = [
    "to",
    "target",
    "targets",
    "dst",
    "dest",
    "destination",
    "end",
    "sink",
    "next",
    "successor",
    "successors",
    "nach",
    "ziel",
    "destino",
    "cible",
    "vers",
];
/// As in `FromNodeId`.
const AFFIXES: [&str; 4] = ["id", "name", "node", "vertex"];
/// A header with one of these in its third column has the edge in its first two.
const WEIGHT_WORDS: [&str; 6] = ["weight", "cost", "length", "distance", "capacity", "label"];
/// A title and a header are within this many rows of the top.
const MOST_HEADINGS: usize = 20;

/// Where a header says that the ends of an edge are.
#[derive(Clone, Copy)]
pub struct Columns {
    pub from: usize,
    pub to: usize,
    /// How many columns it accounts for.
    pub width: usize,
}

/// Removes the title and the header, and notes all that it skips or guesses.
pub fn take(rows: &mut Vec<Row>, notes: &mut Vec<String>) -> Option<Columns> {
    let mut leading = 0..rows
        .iter()
        .take(MOST_HEADINGS)
        .take_while(|row| is_words(row))
        .count();
    let header = leading.find_map(|index| Some((index, header_at(rows, index)?)));
    let titles = header.map_or_else(|| count_titles(rows), |(index, _)| index);
    if let Some(first) = rows[..titles].first() {
        let mut note = format!(
            "line {}, {}, was skipped as a heading",
            first.line,
            shown(first)
        );
        if titles > 1 {
            note += &format!(", with the next {}", count(titles - 1, "line"));
        }
        notes.push(note);
    }
    rows.drain(..titles);

    let Some((_, columns)) = header else {
        if rows.len() > 1 && is_words(&rows[0]) && is_a_stranger(&rows[0], &rows[1..]) {
            notes.push(format!(
                "line {}, {}, was read as part of the graph, though no other line shares a name \
                 with it; if it is a heading, start it with #",
                rows[0].line,
                shown(&rows[0])
            ));
        }
        return None;
    };
    let header = rows.remove(0);
    // Files that were joined repeat it.
    rows.retain(|row| row.text != header.text);
    notes.extend(note_on(&header, columns, rows));
    Some(columns)
}

pub fn shown(row: &Row) -> String {
    let cells = row.text.split(BREAK).filter(|cell| !cell.is_empty());
    quote(&join(cells, " "))
}

fn note_on(header: &Row, columns: Columns, below: &[Row]) -> Option<String> {
    let fields = header_fields(header);
    let (from, to) = (fields[columns.from], fields[columns.to]);
    let is_other =
        |&(at, field): &(usize, &&str)| at != columns.from && at != columns.to && !field.is_empty();
    let others = Vec::from_iter(
        fields
            .iter()
            .enumerate()
            .filter(is_other)
            .map(|(_, field)| quote(field)),
    );
    let is_a_guess = if below.first().is_some_and(is_words) {
        !are_standard([from, to])
    } else {
        !FROM_WORDS.contains(&stem(from).as_str()) || !TO_WORDS.contains(&stem(to).as_str())
    };
    let mut note = format!(
        "line {} is a header: edges run from {} to {}",
        header.line,
        quote(from),
        quote(to)
    );
    if !others.is_empty() {
        let verb = if others.len() == 1 { "is" } else { "are" };
        note += &format!(
            ", and {} {verb} ignored",
            list(others.iter().take(MOST_HEADINGS), "and")
        );
    }
    (is_a_guess || !others.is_empty()).then_some(note)
}

/// Whether two headings are too usual to be the names of vertices.
fn are_standard([from, to]: [&str; 2]) -> bool {
    matches!(stem(from).as_str(), "from" | "source")
        && matches!(stem(to).as_str(), "to" | "target" | "destination")
}

/// Whether a row could be a heading. A pair with a number in it, or digits with no word, is not.
fn is_words(row: &Row) -> bool {
    let words = row.words();
    let is_number =
        |word: &&str| number(word).is_some() || word.parse::<f64>().is_ok_and(f64::is_finite);
    let has = |wanted: fn(char) -> bool| words.iter().any(|word| word.contains(wanted));
    match &words[..] {
        _ if has(char::is_numeric) && !has(char::is_alphabetic) => false,
        [_, _] => !words.iter().any(is_number),
        _ => !words.first().is_some_and(is_number),
    }
}

/// Whether none of a row's words stands in any of `others`, but for copies of it.
fn is_a_stranger(row: &Row, others: &[Row]) -> bool {
    let mut words = items(row);
    words.retain(|word| word.contains(char::is_alphabetic));
    words.truncate(MOST_HEADINGS);
    !others
        .iter()
        .any(|other| uses_any(other, &words) && other.text != row.text)
}

/// Its words, with any list among them split.
fn items(row: &Row) -> Vec<&str> {
    let items = row.words().into_iter().flat_map(|word| word.split(','));
    items.map(str::trim).collect()
}

fn uses_any(row: &Row, words: &[&str]) -> bool {
    let stands_apart = |(at, word): (usize, &str)| {
        let (before, after) = (&row.text[..at], &row.text[at + word.len()..]);
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    };
    // Looking at the text first spares cutting up each of a million rows.
    let is_used = |word: &&str| {
        row.text.contains(word)
            && row.text.match_indices(word).any(stands_apart)
            && items(row).contains(word)
    };
    words.iter().any(is_used)
}

/// With no header: the words above the numbers, or above names, the rows unlike any edge.
fn count_titles(rows: &[Row]) -> usize {
    let top = rows.iter().take(MOST_HEADINGS + 1);
    let above_numbers = top.take_while(|row| is_words(row)).count();
    let (above, below) = rows.split_at(above_numbers);
    let could_be_titles = above.len() <= MOST_HEADINGS;
    if !below.is_empty() && could_be_titles && above.iter().all(|row| is_a_stranger(row, below)) {
        return above_numbers;
    }
    let Some(last) = rows.iter().rfind(|row| row.words().len() > 1) else {
        return 0;
    };
    let is_a_title = |&(index, row): &(usize, &Row)| {
        let is_spaced_words = !row.is_delimited() && row.words() == row.filled();
        let is_unlike_an_edge = match row.words().len() {
            1 => false,
            2 => last.is_delimited(),
            count => last.is_delimited() || count != last.words().len(),
        };
        is_words(row)
            && is_spaced_words
            && is_unlike_an_edge
            && is_a_stranger(row, &rows[index + 1..])
    };
    rows.iter()
        .enumerate()
        .take(MOST_HEADINGS)
        .take_while(is_a_title)
        .count()
}

/// `from -> to` is a header too.
fn header_fields(row: &Row) -> Vec<&str> {
    if row.is_delimited() {
        row.fields()
    } else {
        row.words()
    }
}

/// The columns, if this row is a header and not an edge between vertices such as `start` and `end`.
fn header_at(rows: &[Row], index: usize) -> Option<Columns> {
    let row = &rows[index];
    let fields = header_fields(row);
    let columns = columns(&fields, row.is_delimited())?;
    let ends = [fields[columns.from], fields[columns.to]];
    let Some(next) = rows.get(index + 1) else {
        return are_standard(ends).then_some(columns);
    };
    let is_a_sentence = !row.is_delimited()
        && columns.from.max(columns.to) > 1
        && fields.len() != next.fields().len();
    let is_alike = |above: &Row| {
        above.is_delimited() == row.is_delimited() && above.filled().len() == row.filled().len()
    };
    let follows_an_edge = is_words(next) && rows[..index].iter().any(is_alike);
    let is_used = |other: &Row| other.text != row.text && uses_any(other, &ends);
    let is_an_edge = rows[index + 1..].iter().any(is_used);
    (!is_a_sentence && !follows_an_edge && !is_an_edge).then_some(columns)
}

fn stem(field: &str) -> String {
    let mut stem = field.to_lowercase();
    stem.retain(char::is_alphanumeric);
    for affix in AFFIXES {
        stem = stem
            .trim_start_matches(affix)
            .trim_end_matches(affix)
            .into();
    }
    stem
}

fn columns(fields: &[&str], is_delimited: bool) -> Option<Columns> {
    let stems = Vec::from_iter(fields.iter().map(|field| stem(field)));
    // The words that come first in a list are the surest.
    let find = |words: &[&str]| {
        words
            .iter()
            .find_map(|word| stems.iter().position(|stem| stem == word))
    };
    let filled = Vec::from_iter((0..fields.len()).filter(|&at| !fields[at].is_empty()));
    let (from, to) = match (find(&FROM_WORDS), find(&TO_WORDS), &filled[..]) {
        (Some(from), Some(to), _) => (from, to),
        (Some(from), None, &[first, second]) if is_delimited => (from, first + second - from),
        (None, Some(to), &[first, second]) if is_delimited => (first + second - to, to),
        (None, None, &[first, second, third]) if WEIGHT_WORDS.contains(&stems[third].as_str()) => {
            (first, second)
        }
        _ => return None,
    };
    let width = filled.last()? + 1;
    Some(Columns { from, to, width })
}
