//! The graph, with a colour for each piece and a mark on what the previewed move deletes.

use super::moves::{Deletion, VertexDeletion};
use crate::game::figure::{
    Choice, Coverage, Direction, Edge, GraphPicture, Lane, Node, NodeRole, NumberMenu, Part,
    PilePicture, PileView, Track,
};
use crate::game::ruleset::{Figure, KeyWords, Moves, Typed};
use crate::game::{Size, Subset};
use crate::text::{join, list};

impl VertexDeletion {
    fn previewed(&self, view: &PileView) -> Deletion {
        match &view.preview {
            Some(leaves) => self.deletion(view.now, leaves),
            None => Deletion {
                chosen: Subset::default(),
                neighbours: Subset::default(),
            },
        }
    }

    fn numbers(&self, vertices: Subset) -> Vec<u64> {
        self.graph.members().numbers_in(vertices).collect()
    }

    /// The neighbours of `vertex` among `left` that are above it, so that each edge is met once.
    fn higher_neighbours(&self, vertex: usize, left: Subset) -> Subset {
        let neighbours = self.graph.neighbourhood(vertex, left).iter();
        neighbours.filter(|&other| other > vertex).collect()
    }
}

impl Figure for VertexDeletion {
    fn controls(&self) -> KeyWords {
        KeyWords {
            track: "pile",
            choice: "vertex",
            verb: "delete",
            typing: "Type the vertex",
            typed: Typed::Shorthand,
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let left = view.now.set();
        let subject = match left.len() {
            0 => "none left".into(),
            count => format!("{count} left:"),
        };
        Lane::Menu(NumberMenu {
            subject,
            numbers: self.numbers(left),
            chosen: self.numbers(self.previewed(view).chosen),
        })
    }

    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        let left = view.now.set();
        let all = self.graph.all();
        let pieces: Vec<Subset> = self.graph.pieces(left).collect();
        let deletion = self.previewed(view);
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        for vertex in all.iter() {
            let role = if deletion.chosen.contains(vertex) {
                NodeRole::Chosen
            } else if deletion.neighbours.contains(vertex) {
                NodeRole::Leaving
            } else if left.contains(vertex) {
                NodeRole::Plain
            } else {
                NodeRole::Gone
            };
            nodes.push(Node {
                label: self.graph.number(vertex),
                role,
                piece: pieces.iter().position(|piece| piece.contains(vertex)),
                stands_for: None,
            });
            for to in self.higher_neighbours(vertex, all).iter() {
                edges.push(Edge { from: vertex, to });
            }
        }
        Some(PilePicture::Graph(GraphPicture {
            nodes,
            edges,
            direction: Direction::Undirected,
            extent: Coverage::Whole,
            focus: deletion.chosen.lowest().or(left.lowest()),
        }))
    }

    /// "pile 1: 1 joins 2 and 5; 2 joins 3; 8 is alone"
    fn narrate(&self, pile: usize, now: &Size) -> Option<String> {
        let left = now.set();
        let mut clauses = Vec::new();
        for vertex in left.iter() {
            let label = self.graph.label(vertex);
            let higher = self.higher_neighbours(vertex, left);
            if !higher.is_empty() {
                let neighbours = list(self.graph.members().labels_in(higher), "and");
                clauses.push(format!("{label} joins {neighbours}"));
            } else if self.graph.neighbourhood(vertex, left).len() == 1 {
                clauses.push(format!("{label} is alone"));
            }
        }
        Some(format!("pile {pile}: {}", join(clauses, "; ")))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |leaves: Size| {
            let twins = self.numbers(self.deletion(from, &leaves).chosen);
            Choice {
                leaves,
                number: twins[0],
                parts: twins.into_iter().map(Part::Label).collect(),
            }
        };
        vec![self.options(from).map(choice).collect()]
    }
}
