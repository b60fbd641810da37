//! The counts of vertices and edges that a programming judge puts above an edge list.
//!
//! They are `V E`, on one line or two, or either number alone. They must fit the rows below, and
//! unless they could not be part of the graph, they stay part of it, with a note.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::EdgeRows;
use super::{EdgeList, MAX_EDGES, Vertex, edges};
use crate::game::figure::Direction;
use crate::game::shared::decimal;
use crate::text::{count, join};

/// The graph below the counts, if the first rows are taken for counts. The list has no vertex yet.
pub fn read_below(rows: &EdgeRows, list: &mut EdgeList, direction: Direction) -> Option<EdgeList> {
    let numbers_in = |index: usize| -> Option<Vec<u64>> {
        let (cells, _) = rows.fields(rows.all.get(index)?, false).ok()?;
        cells.iter().map(|cell| decimal::whole(cell).ok()).collect()
    };
    let first = numbers_in(0)?;
    let rows_below = |taken: usize| (rows.all.len() - taken) as u64;
    let (taken, vertices, edges) = match (&first[..], &numbers_in(1).unwrap_or_default()[..]) {
        (&[vertices, edges], _) => (1, Some(vertices), Some(edges)),
        (&[vertices], &[edges]) => (2, Some(vertices), Some(edges)),
        (&[edges], _) if edges == rows_below(1) => (1, None, Some(edges)),
        (&[vertices], _) => (1, Some(vertices), None),
        _ => return None,
    };
    if rows_below(taken) == 0 || edges.is_some_and(|edges| edges != rows_below(taken)) {
        return None;
    }
    let mut below = edges::read(rows, taken, None, list.clone(), Direction::Directed).ok()?;
    let used = below.vertices.iter().map(Vertex::number);
    let used: FxHashSet<u64> = used.collect::<Option<_>>()?;
    // Vertices are numbered from 0 or from 1. Any more than these are refused as too many.
    let lowest = u64::from(!used.contains(&0));
    let counted = lowest..lowest + vertices.unwrap_or(0).min(MAX_EDGES as u64 + 1);
    if vertices.is_some() && !used.iter().all(|vertex| counted.contains(vertex)) {
        return None;
    }

    let are_counts = match (&first[..], direction) {
        (&[from, to], Direction::Directed) => leads(to, from, &below),
        ([_, _], Direction::Undirected) => false,
        (_, Direction::Directed) => true,
        (_, Direction::Undirected) => edges.is_some() || vertices == Some(used.len() as u64),
    };
    let noun = |number| if number == 1 { "vertex" } else { "vertices" };
    let counts = [
        vertices.map(|it| format!("{it} {}", noun(it))),
        edges.map(|it| count(it, "edge")),
    ];
    let counts = join(counts.iter().flatten(), " and ");
    let place = join(&rows.all[..taken], " with ");
    if !are_counts {
        list.notes.push(format!(
            "{place} was read as part of the graph, but could be counts, of {counts}; if so, put # \
             before it, and give any vertex with no edge a line of its own"
        ));
        return None;
    }
    below
        .notes
        .push(format!("{place} was read as counts, of {counts}"));
    let unused = counted.filter(|vertex| !used.contains(vertex));
    below.vertices.extend(unused.map(Vertex::Number));
    Some(below)
}

/// Whether the edges lead from one vertex to another, so that an edge back would close a cycle.
fn leads(start: u64, goal: u64, list: &EdgeList) -> bool {
    let mut successors = FxHashMap::<&Vertex, Vec<&Vertex>>::default();
    for [from, to] in list.edges.iter().map(|it| it.map(|at| &list.vertices[at])) {
        successors.entry(from).or_default().push(to);
    }
    let [start, goal] = [start, goal].map(Vertex::Number);
    let mut waiting = vec![&start];
    while let Some(vertex) = waiting.pop() {
        if *vertex == goal {
            return true;
        }
        waiting.extend(successors.remove(vertex).unwrap_or_default());
    }
    false
}
