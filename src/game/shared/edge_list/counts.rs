//! The counts of vertices and edges that a programming judge puts before an edge list.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, MOST_EDGES};
use crate::text::count;

/// What the first rows would say, if they were counts.
#[derive(Clone, Copy)]
pub struct Counts {
    pub rows: usize,
    vertices: Option<u64>,
    edges: Option<u64>,
}

impl Counts {
    /// Each way to read the numbers of the first two rows as counts, the likeliest first.
    pub fn readings(first: &[u64], second: &[u64]) -> Vec<Self> {
        let counts = |rows, vertices, edges| Self {
            rows,
            vertices,
            edges,
        };
        match (first, second) {
            (&[vertices, edges], _) => vec![counts(1, Some(vertices), Some(edges))],
            (&[vertices], &[edges]) => vec![counts(2, Some(vertices), Some(edges))],
            (&[one], _) => vec![counts(1, None, Some(one)), counts(1, Some(one), None)],
            _ => Vec::new(),
        }
    }

    /// Whether a file of this many rows, these included, has one for each edge.
    pub fn suit(self, rows: usize) -> bool {
        rows > self.rows
            && self
                .edges
                .is_none_or(|count| count == (rows - self.rows) as u64)
    }

    /// Vertices may be numbered from 0 or from 1.
    pub fn fit(self, edges: &[Edge]) -> bool {
        let vertices = self.vertices.map(|_| self.all_vertices(edges));
        let is_counted = |edge: &Edge| {
            vertices
                .as_ref()
                .is_none_or(|all| all.contains(&edge.from) && all.contains(&edge.to))
        };
        edges.iter().all(is_counted)
    }

    pub fn all_vertices(self, edges: &[Edge]) -> std::ops::Range<u64> {
        let has_zero = edges.iter().any(|edge| edge.from == 0 || edge.to == 0);
        let first = u64::from(!has_zero);
        // Any more are refused as too many, just as these are.
        first..first + self.vertices.unwrap_or(0).min(MOST_EDGES as u64)
    }

    /// "5 vertices and 3 edges"
    pub fn in_words(self) -> String {
        let vertices = self.vertices.map(|number| match number {
            1 => "1 vertex".into(),
            _ => format!("{number} vertices"),
        });
        let edges = self.edges.map(|number| count(number, "edge"));
        Vec::from_iter(vertices.into_iter().chain(edges)).join(" and ")
    }
}

/// Whether `edges` lead back from the end of `first` to its start.
pub fn closes_a_cycle(first: Edge, edges: &[Edge]) -> bool {
    let mut successors = FxHashMap::<u64, Vec<u64>>::default();
    for edge in edges {
        successors.entry(edge.from).or_default().push(edge.to);
    }
    let mut reached = FxHashSet::default();
    let mut waiting = vec![first.to];
    while let Some(vertex) = waiting.pop() {
        if reached.insert(vertex) {
            waiting.extend(successors.remove(&vertex).unwrap_or_default());
        }
    }
    reached.contains(&first.from)
}
