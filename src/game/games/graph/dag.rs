//! A directed graph with no cycle.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::game::error::{complaint, refuse};
use crate::game::shared::edge_list::EdgeList;
use crate::game::{Members, Names, ParseError};
use crate::text::join;

const MAX_VERTICES: usize = 100_000;
const BYTES_PER_VERTEX: usize = 80;
const LONGEST_CYCLE_SHOWN: usize = 12;

#[derive(Debug, PartialEq, Eq)]
pub struct Dag {
    /// Rising.
    pub vertices: Arc<Vec<u64>>,
    /// Each vertex comes after all those that it leads to.
    pub ends_first: Vec<u64>,
    successors: FxHashMap<u64, Vec<u64>>,
    names: Option<Names>,
}

#[derive(Clone, Copy)]
enum Visit {
    OnPath,
    Finished,
}

/// A vertex on the path of a depth-first search, and how many of its edges have been followed.
struct Step {
    vertex: u64,
    followed: usize,
}

impl Dag {
    pub fn new(list: EdgeList) -> Result<Self, ParseError> {
        if let Some(line) = list.undirected_line {
            refuse!(
                "line {line} has an undirected edge, which a token could cross for ever; \
                 the rule vertices: plays on such a graph"
            );
        }
        if list.vertices.len() > MAX_VERTICES {
            refuse!("there are more vertices than the limit of 100,000");
        }
        let (mut vertices, names) = list.numbering();
        let mut edges = Vec::from_iter(list.edges.iter().map(|edge| edge.map(|end| vertices[end])));
        edges.sort_unstable();
        edges.dedup();
        let mut successors = FxHashMap::<u64, Vec<u64>>::default();
        for [from, to] in edges {
            successors.entry(from).or_default().push(to);
        }
        vertices.sort_unstable();
        let mut dag = Self {
            vertices: vertices.into(),
            ends_first: Vec::new(),
            successors,
            names,
        };
        dag.ends_first = dag.sort_topologically()?;
        Ok(dag)
    }

    pub fn members(&self) -> Members<'_> {
        Members {
            noun: "a vertex",
            numbers: &self.vertices,
            names: self.names.as_ref(),
        }
    }

    /// Where the edges from `vertex` lead, rising.
    pub fn successors(&self, vertex: u64) -> &[u64] {
        self.successors.get(&vertex).map_or(&[], Vec::as_slice)
    }

    pub fn bytes(&self) -> usize {
        let edges: usize = self.successors.values().map(Vec::capacity).sum();
        let names = self.names.as_ref().map_or(0, Names::bytes);
        BYTES_PER_VERTEX * self.vertices.len() + names + edges * size_of::<u64>()
    }

    pub fn has_edge(&self, from: u64, to: u64) -> bool {
        self.successors(from).binary_search(&to).is_ok()
    }

    /// Depth first, on a stack of its own because a chain can be 100,000 long.
    fn sort_topologically(&self) -> Result<Vec<u64>, ParseError> {
        let mut order = Vec::new();
        let mut visits = FxHashMap::default();
        let mut path = Vec::new();
        for &start in self.vertices.iter() {
            if !visits.contains_key(&start) {
                path.push(Step {
                    vertex: start,
                    followed: 0,
                });
            }
            while let Some(step) = path.last_mut() {
                let Some(&next) = self.successors(step.vertex).get(step.followed) else {
                    visits.insert(step.vertex, Visit::Finished);
                    order.push(step.vertex);
                    path.pop();
                    continue;
                };
                visits.insert(step.vertex, Visit::OnPath);
                step.followed += 1;
                match visits.get(&next) {
                    None => path.push(Step {
                        vertex: next,
                        followed: 0,
                    }),
                    Some(Visit::OnPath) => return Err(cycle_error(&path, next, self.members())),
                    Some(Visit::Finished) => {}
                }
            }
        }
        Ok(order)
    }
}

fn cycle_error(path: &[Step], repeated: u64, members: Members) -> ParseError {
    let vertices = path.iter().map(|step| step.vertex);
    let cycle: Vec<u64> = vertices.skip_while(|&vertex| vertex != repeated).collect();
    let labels = cycle.iter().map(|&vertex| members.label(vertex));
    let mut shown = join(labels.take(LONGEST_CYCLE_SHOWN), " -> ");
    if cycle.len() > LONGEST_CYCLE_SHOWN {
        shown += " -> ...";
    }
    let repeated = members.label(repeated);
    complaint!("there is a cycle, {shown} -> {repeated}, so a game might never end")
}
