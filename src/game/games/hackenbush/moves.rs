//! A pile is the set of edges left.

use std::sync::Arc;

use itertools::Itertools;

use super::graph::{BranchGraph, Crossing, GROUND};
use crate::game::error::refuse;
use crate::game::ruleset::{Goal, Moves, Options, Profile};
use crate::game::shared::edge_list::{EdgeList, Vertex};
use crate::game::shared::graph_file::Source;
use crate::game::{IllegalMove, Members, ParseError, Shape, Size};
use crate::text::{list, ranges, shorten_list};

const LONGEST_NOTE: usize = 60;

#[derive(PartialEq)]
pub struct Hackenbush {
    pub source: Source,
    pub graph: Arc<BranchGraph>,
    /// What each vertex is called in the file. Only a board shows them, so a large graph has none.
    pub vertex_names: Vec<String>,
    /// 1, 2, 3, …: what each edge is called.
    numbers: Arc<Vec<u64>>,
    /// All that is joined to the ground.
    whole: Size,
}

/// The index of each edge in a pile, rising.
pub fn edges(pile: &Size) -> impl Iterator<Item = usize> {
    pile.iter().map(|number| number as usize - 1)
}

fn is_the_ground(vertex: &Vertex) -> bool {
    match vertex {
        Vertex::Number(number) => *number == 0,
        Vertex::Name(name) => name.eq_ignore_ascii_case("ground"),
    }
}

impl Hackenbush {
    pub fn new(source: Source, file: EdgeList) -> Result<Self, ParseError> {
        // Here the ground comes first, and a vertex with no edge has no place.
        let mut indices = Vec::from_iter(
            file.vertices
                .iter()
                .map(|it| is_the_ground(it).then_some(GROUND as u32)),
        );
        let mut above_ground = Vec::new();
        let mut index_of = |end: usize| {
            *indices[end].get_or_insert_with(|| {
                above_ground.push(&file.vertices[end]);
                above_ground.len() as u32
            })
        };
        let graph = BranchGraph::new(
            file.edges
                .iter()
                .map(|edge| edge.map(&mut index_of))
                .collect(),
        );
        if graph.edges_at(GROUND).next().is_none() {
            refuse!("no edge touches the ground, which is vertex 0, or among names, 'ground'");
        }
        let (graph, order) = graph.in_walking_order();
        let mut game = Self {
            source,
            vertex_names: vec!["the ground".into()],
            numbers: Arc::new((1..=graph.edges() as u64).collect()),
            graph: graph.into(),
            whole: Size::many([]),
        };
        game.whole = game.pile(&game.graph.walk(0..game.graph.edges()));
        if game.members().are_few() {
            game.vertex_names.extend(
                order[1..]
                    .iter()
                    .map(|&vertex| above_ground[vertex - 1].to_string()),
            );
        }
        if indices.contains(&None) {
            game.source
                .note("a vertex with no edge was skipped, and its line has no edge's number");
        }
        if game.whole.len() < game.numbers.len() {
            let floating = game.floating(&game.numbers);
            let edges = shorten_list(&list(ranges(floating, " to "), "and"), LONGEST_NOTE);
            game.source.note(&format!(
                "what is not joined to the ground has already fallen: edge {edges}"
            ));
        }
        Ok(game)
    }

    pub fn members(&self) -> Members<'_> {
        Members {
            noun: "an edge",
            numbers: &self.numbers,
            names: None,
        }
    }

    /// The pile of the edges that a walk crossed.
    pub fn pile(&self, walk: &[Crossing]) -> Size {
        let mut is_left = vec![false; self.graph.edges()];
        walk.iter()
            .for_each(|crossing| is_left[crossing.edge] = true);
        self.members()
            .pile_of(is_left.into_iter().positions(|is_left| is_left))
    }

    pub fn cutting(&self, cut: usize, from: &Size) -> Size {
        self.pile(&self.graph.walk(edges(from).filter(|&edge| edge != cut)))
    }

    /// The numbers of those of these edges that the others do not hold up.
    fn floating(&self, numbers: &[u64]) -> Vec<u64> {
        let indices = || {
            numbers
                .iter()
                .filter_map(|&edge| self.members().index_of(edge))
        };
        let mut stands = vec![false; self.graph.edges()];
        for crossing in self.graph.walk(indices()) {
            stands[crossing.edge] = true;
        }
        let floating = indices().filter(|&edge| !stands[edge]);
        floating.map(|edge| self.numbers[edge]).collect()
    }

    /// If one cut leaves `to`, this is its edge: the only one to go that touches what still stands.
    pub fn edge_cut(&self, from: &Size, to: &Size) -> Option<usize> {
        let mut is_left = vec![false; self.graph.edges()];
        let mut stands = vec![false; self.graph.vertices()];
        stands[GROUND] = true;
        for edge in edges(to) {
            is_left[edge] = true;
            self.graph
                .ends(edge)
                .into_iter()
                .for_each(|end| stands[end] = true);
        }
        edges(from)
            .find(|&edge| !is_left[edge] && self.graph.ends(edge).iter().any(|&end| stands[end]))
    }
}

impl Moves for Hackenbush {
    fn profile(&self) -> Profile {
        Profile {
            word: self.source.word(),
            title: self.source.title("Hackenbush"),
            summary: "Cut one edge. Whatever is no longer joined to the ground falls.".into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Set(self.members())
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let from = from.clone();
        let cuts = Vec::from_iter(edges(&from)).into_iter();
        Box::new(cuts.map(move |edge| self.cutting(edge, &from)))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        match self.edge_cut(from, to) {
            Some(edge) if self.cutting(edge, from) == *to => Ok(()),
            _ => Err(IllegalMove::Forbidden(
                "no one cut leaves just those edges; to cut edge 3 of pile 1, type '1 3'".into(),
            )),
        }
    }

    fn shorthand(&self, from: &Size, number: u64) -> Result<Size, IllegalMove> {
        let reason = match self.members().index_of(number) {
            Some(edge) if from.iter().contains(&number) => return Ok(self.cutting(edge, from)),
            Some(_) => format!("edge {number} has already gone"),
            None => format!("there is no edge {number}"),
        };
        Err(IllegalMove::Forbidden(reason))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> String {
        let edge = self.edge_cut(from, to).unwrap_or_default() + 1;
        match from.len() - to.len() - 1 {
            0 => format!("cut edge {edge}"),
            falling => format!("cut edge {edge} and bring down {falling} more"),
        }
    }

    fn chips(&self, _pile: &Size) -> u64 {
        0
    }

    fn notes(&self) -> &[String] {
        &self.source.notes
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + 2 * size_of_val(&self.numbers[..])
    }

    fn default_pile(&self) -> Option<Size> {
        Some(self.whole.clone())
    }

    fn complete(&self, numbers: &mut Vec<u64>) -> Result<(), ParseError> {
        match self.floating(numbers).into_iter().min() {
            Some(edge) => refuse!("edge {edge} is not joined to the ground by those listed"),
            None => Ok(()),
        }
    }

    fn settle(&self, numbers: &mut Vec<u64>) {
        let floating = self.floating(numbers);
        numbers.retain(|edge| !floating.contains(edge));
    }
}
