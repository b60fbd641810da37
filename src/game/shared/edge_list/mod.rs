//! Reads an edge list as people type it and as spreadsheets and programs save it.
//!
//! Every line is read, noted or refused: nothing but a comment is passed over in silence.

mod counts;
mod foreign;
mod header;
mod refusals;
mod rows;
mod statement;
mod survey;
#[cfg(test)]
mod tests;

use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::game::{Names, ParseError};
use counts::Counts;
use header::shown;
use refusals::bad_row;
use rows::Row;
use survey::Survey;

const MOST_EDGES: usize = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: u64,
    pub to: u64,
}

#[derive(Debug, Default)]
pub struct EdgeList {
    /// In the file's order, repeats included.
    pub edges: Vec<Edge>,
    /// Vertices that are given with no edge, though they may have one elsewhere.
    pub lone: Vec<u64>,
    pub names: Option<Names>,
    /// The first line that says that its edge has no direction.
    pub undirected_line: Option<usize>,
    /// What was skipped or guessed.
    pub notes: Vec<String>,
}

/// In a directed graph, a vertex alone on its line is taken for a mistake.
pub fn read(text: &str, direction: Direction) -> Result<EdgeList, ParseError> {
    foreign::check_text(text)?;
    let mut notes = Vec::new();
    let mut rows = rows::read(text, &mut notes)?;
    let columns = header::take(&mut rows, &mut notes);
    foreign::check_rows(&rows)?;
    let survey = Survey::of(&rows, columns, &mut notes)?;

    let mut list = match with_counts(&rows, &survey, direction, &mut notes) {
        Some(list) => list,
        None => gather(&rows, &survey, direction)?,
    };
    if list.edges.is_empty() && (list.lone.is_empty() || direction == Direction::Directed) {
        refuse!("there are no edges; write one FROM TO pair a line");
    }
    if list.edges.len() > MOST_EDGES {
        return Err(too_many_edges());
    }
    list.names = survey.names;
    list.notes = notes;
    Ok(list)
}

fn too_many_edges() -> ParseError {
    ParseError::new("there are more edges than the limit of 1,000,000")
}

fn gather(rows: &[Row], survey: &Survey, direction: Direction) -> Result<EdgeList, ParseError> {
    let mut list = EdgeList::default();
    for row in rows {
        let statement = row.statement(survey.columns, survey.comma);
        if statement.is_undirected {
            list.undirected_line.get_or_insert(row.line);
        }
        let mut groups = Vec::new();
        for cells in &statement.groups {
            let group: Option<Vec<u64>> = cells.iter().map(|cell| survey.vertex(cell)).collect();
            groups.push(group.ok_or_else(|| bad_row(row))?);
        }
        let may_be_alone = direction == Direction::Undirected || survey.has_lists;
        match &groups[..] {
            [from] if from.len() == 1 && may_be_alone => list.lone.extend(from),
            [from, to] if to.is_empty() && !from.is_empty() => list.lone.extend(from),
            [_, _, ..] if groups.iter().all(|group| !group.is_empty()) => {}
            _ => return Err(bad_row(row)),
        }
        for [starts, ends] in groups.array_windows() {
            for &from in starts {
                list.edges.extend(ends.iter().map(|&to| Edge { from, to }));
            }
        }
    }
    Ok(list)
}

/// The graph below a judge's counts, if its first rows can be nothing else. If they only could be
/// counts, that is noted.
fn with_counts(
    rows: &[Row],
    survey: &Survey,
    direction: Direction,
    notes: &mut Vec<String>,
) -> Option<EdgeList> {
    if survey.names.is_some() || survey.columns.is_some() || survey.has_lists {
        return None;
    }
    let numbers = |row: &Row| {
        row.filled()
            .into_iter()
            .map(statement::number)
            .collect::<Option<Vec<u64>>>()
    };
    let first = numbers(rows.first()?)?;
    let second = numbers(rows.get(1)?).unwrap_or_default();
    let (counts, mut below) = Counts::readings(&first, &second)
        .into_iter()
        .filter(|counts| counts.suit(rows.len()))
        .find_map(|counts| {
            let below = gather(&rows[counts.rows..], survey, Direction::Directed).ok()?;
            counts.fit(&below.edges).then_some((counts, below))
        })?;

    let must_be_counts = direction == Direction::Directed
        && match first[..] {
            [from, to] => counts::closes_a_cycle(Edge { from, to }, &below.edges),
            _ => true,
        };
    let opening = match counts.rows {
        1 => format!("line {}, {},", rows[0].line, shown(&rows[0])),
        _ => format!("the start, {} and {},", shown(&rows[0]), shown(&rows[1])),
    };
    let counted = counts.in_words();
    if !must_be_counts {
        let also = match direction {
            Direction::Directed => "",
            Direction::Undirected => ", and give each vertex with no edge a line of its own",
        };
        notes.push(format!(
            "{opening} was read as part of the graph, but could be counts, of {counted}; \
             if so, put # before it{also}"
        ));
        return None;
    }
    notes.push(format!("{opening} was read as counts, of {counted}"));
    below.lone.extend(counts.all_vertices(&below.edges));
    Some(below)
}
