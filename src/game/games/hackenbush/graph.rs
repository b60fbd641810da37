//! A small graph that stands on the ground. Edges and vertices are known by their indices.

use crate::game::error::refuse;
use crate::game::shared::edge_list::EdgeList;
use crate::game::{Members, ParseError, Subset};

pub const GROUND: usize = 0;
/// In a file whose vertices have names.
const GROUND_NAMES: [&str; 2] = ["0", "ground"];

#[derive(Debug, Clone, PartialEq)]
pub struct Graph {
    /// The two vertices of each edge, in the file's order.
    pub ends: Vec<[usize; 2]>,
    /// The edges at each vertex.
    pub edges_at: Vec<Subset>,
    /// What each vertex is called in the file.
    pub vertex_names: Vec<String>,
    /// 1, 2, 3, …: what each edge is called.
    numbers: Vec<u64>,
}

impl Graph {
    pub fn new(list: EdgeList) -> Result<Self, ParseError> {
        if list.edges.len() > Subset::CAPACITY {
            let (count, limit) = (list.edges.len(), Subset::CAPACITY);
            refuse!("{count} edges are past the limit of {limit} for Hackenbush");
        }
        let mut graph = Self {
            ends: Vec::new(),
            edges_at: vec![Subset::default()],
            vertex_names: vec!["the ground".into()],
            numbers: (1..=list.edges.len() as u64).collect(),
        };
        let name = |vertex: u64| match &list.names {
            Some(names) => names.get(vertex).into(),
            None => vertex.to_string(),
        };
        for (index, edge) in list.edges.iter().enumerate() {
            let ends = [edge.from, edge.to].map(|vertex| graph.vertex_called(name(vertex)));
            for end in ends {
                graph.edges_at[end] = graph.edges_at[end] | Subset::only(index);
            }
            graph.ends.push(ends);
        }
        if graph.edges_at[GROUND].is_empty() {
            refuse!("no edge touches the ground, which is vertex 0, or among names, 'ground'");
        }
        Ok(graph)
    }

    /// Adds the vertex if it is new.
    fn vertex_called(&mut self, name: String) -> usize {
        if GROUND_NAMES.iter().any(|it| it.eq_ignore_ascii_case(&name)) {
            return GROUND;
        }
        let known = self.vertex_names.iter().rposition(|it| *it == name);
        known.unwrap_or_else(|| {
            self.vertex_names.push(name);
            self.edges_at.push(Subset::default());
            self.edges_at.len() - 1
        })
    }

    pub fn members(&self) -> Members<'_> {
        Members {
            noun: "an edge",
            numbers: &self.numbers,
            names: None,
        }
    }

    pub fn all(&self) -> Subset {
        (0..self.ends.len()).collect()
    }

    pub fn other_end(&self, edge: usize, vertex: usize) -> usize {
        let [one, other] = self.ends[edge];
        if one == vertex { other } else { one }
    }

    /// `start`, and the edges of `left` that are joined to it other than by the ground.
    fn joined_to(&self, start: Subset, left: Subset) -> Subset {
        let mut joined = start;
        let mut frontier = start;
        while !frontier.is_empty() {
            let mut reached = Subset::default();
            for vertex in frontier.iter().flat_map(|edge| self.ends[edge]) {
                if vertex != GROUND {
                    reached = reached | self.edges_at[vertex];
                }
            }
            frontier = (reached & left) - joined;
            joined = joined | frontier;
        }
        joined
    }

    /// Those of `left` that are joined to the ground.
    pub fn standing(&self, left: Subset) -> Subset {
        self.joined_to(self.edges_at[GROUND] & left, left)
    }

    pub fn after_cutting(&self, edge: usize, left: Subset) -> Subset {
        self.standing(left - Subset::only(edge))
    }

    /// What stands of `left`, in pieces that meet only at the ground.
    pub fn plants(&self, mut left: Subset) -> impl Iterator<Item = Subset> {
        std::iter::from_fn(move || {
            let root = (self.edges_at[GROUND] & left).lowest()?;
            let plant = self.joined_to(Subset::only(root), left);
            left = left - plant;
            Some(plant)
        })
    }

    /// The edges of a plant that can be cut without bringing either of their ends down.
    pub fn cycles(&self, plant: Subset) -> Subset {
        let is_in_a_cycle = |&edge: &usize| {
            let after = self.after_cutting(edge, plant);
            let stays_up = |end: usize| end == GROUND || !(self.edges_at[end] & after).is_empty();
            self.ends[edge].into_iter().all(stays_up)
        };
        plant.iter().filter(is_in_a_cycle).collect()
    }
}
