//! Reads an edge list. Beside the comments and cells of [`cells`](super::cells), its grammar is:
//!
//! - `%` and `//` start comments too.
//! - Titles, a [header] and a judge's [counts] may come first.
//! - An edge is `FROM TO`, in two cells or two words, perhaps in round brackets. Later columns are
//!   ignored if a header names them, or if they could not be vertices.
//! - `FROM -> A, B`, `FROM: A B` and a second cell of numbers such as `1,0` are an edge to each. `A -- B` has no direction.
//! - A vertex may stand alone, but in a directed graph only among such lists.
//! - A vertex is a whole number, or a name that has a letter and starts with a letter or a digit.
//!
//! Anything else is refused by its line, and whatever is skipped, but for a comment, gets a note.

mod edges;
mod header;
mod rows;
#[cfg(test)]
mod tests;

use std::fmt;

use rows::EdgeRows;

use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::game::{Names, ParseError};

const MAX_EDGES: usize = 1_000_000;
/// Titles and a header are within this many rows, or comments, of the first edge.
const MAX_HEADINGS: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Vertex {
    Number(u64),
    Name(String),
}

#[derive(Debug, Default, Clone)]
pub struct EdgeList {
    /// Each once. Some may have no edge.
    pub vertices: Vec<Vertex>,
    /// The indices of each edge's start and end, in the file's order, repeats included.
    pub edges: Vec<[usize; 2]>,
    /// The first line that says that its edge has no direction.
    pub undirected_line: Option<usize>,
    pub notes: Vec<String>,
}

pub fn read(text: &str, direction: Direction) -> Result<EdgeList, ParseError> {
    let mut rows = EdgeRows::of(text)?;
    let mut list = EdgeList::default();
    let header = header::take(&mut rows, &mut list, direction)?;
    let doubt = rows.doubtful_comment.as_ref();
    list.notes
        .extend(doubt.map(|row| format!("{row} has what was taken for a comment; if that is part of a name, put the name in quotes")));
    let list = match header {
        None if let Some(below) = header::read_below(&rows, &mut list, direction) => below,
        _ => edges::read(&rows, 0, header.as_ref(), list, direction)?,
    };
    if list.edges.is_empty() && (list.vertices.is_empty() || direction == Direction::Directed) {
        refuse!("there are no edges; write one FROM TO pair a line");
    }
    Ok(list)
}

impl EdgeList {
    /// The number that stands for each vertex in a pile. If any has a name, these are their ranks.
    pub fn numbering(&self) -> (Vec<u64>, Option<Names>) {
        if let Some(numbers) = self.vertices.iter().map(Vertex::number).collect() {
            return (numbers, None);
        }
        let labels = Vec::from_iter(self.vertices.iter().map(Vertex::to_string));
        let names = Names::new(labels.clone());
        let ranks = labels
            .iter()
            .filter_map(|label| names.find(label))
            .collect();
        (ranks, Some(names))
    }
}

impl Vertex {
    pub fn number(&self) -> Option<u64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Name(_) => None,
        }
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
