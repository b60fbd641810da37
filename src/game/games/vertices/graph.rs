//! A small graph whose edges have no direction. A vertex is known by its index.

use std::sync::Arc;

use crate::game::error::refuse;
use crate::game::shared::edge_list::EdgeList;
use crate::game::{Members, Names, ParseError, PileLabel, Size, Subset};

#[derive(PartialEq)]
pub struct VertexGraph {
    /// The vertices as the file numbers them, rising.
    numbers: Arc<Vec<u64>>,
    /// For each vertex: itself and its neighbours.
    neighbourhoods: Vec<Subset>,
    names: Option<Names>,
}

impl VertexGraph {
    /// Repeated edges and loops change nothing in this game, so they are allowed.
    pub fn new(list: EdgeList) -> Result<Self, ParseError> {
        if list.vertices.len() > Subset::CAPACITY {
            let (count, limit) = (list.vertices.len(), Subset::CAPACITY);
            refuse!("{count} vertices are past the limit of {limit} for vertex deletion");
        }

        let (in_the_file, names) = list.numbering();
        let mut numbers = in_the_file.clone();
        numbers.sort_unstable();
        let index_of = |end: usize| numbers.partition_point(|&other| other < in_the_file[end]);
        let mut neighbourhoods = Vec::from_iter((0..numbers.len()).map(Subset::only));
        for edge in list.edges {
            let ends = edge.map(index_of);
            for end in ends {
                neighbourhoods[end] = neighbourhoods[end] | Subset::from_iter(ends);
            }
        }
        Ok(Self {
            numbers: numbers.into(),
            neighbourhoods,
            names,
        })
    }

    pub fn members(&self) -> Members<'_> {
        Members {
            noun: "a vertex",
            numbers: &self.numbers,
            names: self.names.as_ref(),
        }
    }

    /// The pile in which these vertices are left.
    pub fn pile(&self, left: Subset) -> Size {
        Size::chosen(left, &self.numbers)
    }

    pub fn all(&self) -> Subset {
        (0..self.numbers.len()).collect()
    }

    pub fn number(&self, vertex: usize) -> u64 {
        self.numbers[vertex]
    }

    pub fn label(&self, vertex: usize) -> PileLabel<'_> {
        self.members().label(self.number(vertex))
    }

    /// A vertex and those of its neighbours that are `left`: all that goes when it is deleted.
    pub fn neighbourhood(&self, vertex: usize, left: Subset) -> Subset {
        self.neighbourhoods[vertex] & left
    }

    /// The vertices whose deletion takes exactly `going`. Twins have the same neighbourhood.
    pub fn deleting(&self, going: Subset, left: Subset) -> impl Iterator<Item = usize> {
        going
            .iter()
            .filter(move |&vertex| self.neighbourhood(vertex, left) == going)
    }

    /// The connected pieces of what is `left`, in the order of their lowest vertices.
    pub fn pieces(&self, mut left: Subset) -> impl Iterator<Item = Subset> {
        std::iter::from_fn(move || {
            let piece = self.piece_of(left.lowest()?, left);
            left = left - piece;
            Some(piece)
        })
    }

    fn piece_of(&self, start: usize, left: Subset) -> Subset {
        let mut piece = Subset::only(start);
        let mut frontier = piece;
        while !frontier.is_empty() && piece != left {
            let mut reached = Subset::default();
            for vertex in frontier.iter() {
                reached = reached | self.neighbourhood(vertex, left);
            }
            frontier = reached - piece;
            piece = piece | frontier;
        }
        piece
    }
}
