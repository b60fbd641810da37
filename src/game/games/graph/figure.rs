//! A token on its graph, and the vertices that it can go to.

use std::collections::BTreeSet;

use super::moves::TokenGame;
use crate::game::figure::{
    Choice, Coverage, Direction, Edge, GraphPicture, Lane, Node, NodeRole, NumberMenu, Part,
    PilePicture, PileView, Track,
};
use crate::game::ruleset::{Figure, KeyWords, Typed};
use crate::game::{IllegalMove, Size};
use crate::text::{list, shorten};

/// Of a larger graph, only what is near the token is offered for drawing.
const MAX_VERTICES_DRAWN: usize = 64;
/// An excerpt has this many successors on each side of the target, and as many replies to each.
const EXCERPT_REACH: usize = 20;
const LONGEST_NARRATION: usize = 200;

fn target(view: &PileView) -> Option<u64> {
    view.preview.as_ref().map(|remains| remains.number())
}

impl TokenGame {
    /// The token, where it can go, and where the other player could go from there. They rise.
    fn excerpt(&self, view: &PileView) -> Vec<u64> {
        let token = view.now.number();
        let successors = self.graph.successors(token);
        let chosen = successors.partition_point(|&vertex| Some(vertex) < target(view));
        let first = chosen.saturating_sub(EXCERPT_REACH);
        let mut vertices = BTreeSet::from([token]);
        for &next in successors[first..].iter().take(2 * EXCERPT_REACH) {
            vertices.insert(next);
            vertices.extend(self.graph.successors(next).iter().take(EXCERPT_REACH));
        }
        vertices.into_iter().collect()
    }

    fn node(&self, vertex: u64, view: &PileView) -> Node {
        let token = view.now.number();
        let role = if Some(vertex) == target(view) {
            NodeRole::Chosen
        } else if vertex == token {
            NodeRole::Token
        } else if view.others.iter().any(|other| other.number() == vertex) {
            NodeRole::OtherToken
        } else if self.graph.has_edge(token, vertex) {
            NodeRole::Reachable
        } else {
            NodeRole::Plain
        };
        Node {
            label: vertex,
            role,
            piece: None,
            stands_for: Some(Size::One(vertex)),
        }
    }
}

impl Figure for TokenGame {
    fn controls(&self) -> KeyWords {
        KeyWords {
            track: "token",
            choice: "edge",
            verb: "move",
            typing: "Type the vertex",
            typed: Typed::Arrow,
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let token = view.now.number();
        let successors = self.graph.successors(token);
        let label = self.graph.members().label(token);
        let subject = match successors {
            [] => format!("on {label}, stuck"),
            _ => format!("on {label} →"),
        };
        Lane::Menu(NumberMenu {
            subject,
            numbers: successors.into(),
            chosen: Vec::from_iter(target(view)),
        })
    }

    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        let (vertices, extent) = if self.graph.vertices.len() <= MAX_VERTICES_DRAWN {
            (self.graph.vertices.to_vec(), Coverage::Whole)
        } else {
            (self.excerpt(view), Coverage::Excerpt)
        };
        let mut edges = Vec::new();
        for (from, &vertex) in vertices.iter().enumerate() {
            let ends = self
                .graph
                .successors(vertex)
                .iter()
                .filter_map(|next| vertices.binary_search(next).ok());
            edges.extend(ends.map(|to| Edge { from, to }));
        }
        Some(PilePicture::Graph(GraphPicture {
            nodes: vertices
                .iter()
                .map(|&vertex| self.node(vertex, view))
                .collect(),
            edges,
            direction: Direction::Directed,
            extent,
            focus: vertices.binary_search(&view.now.number()).ok(),
        }))
    }

    fn narrate(&self, pile: usize, now: &Size) -> Option<String> {
        let members = self.graph.members();
        let successors = self.graph.successors(now.number()).iter();
        let successors = list(successors.map(|&vertex| members.label(vertex)), "or");
        let successors = shorten(&successors, LONGEST_NARRATION);
        Some(format!("token {pile} can go to {successors}"))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |&vertex: &u64| Choice {
            leaves: Size::One(vertex),
            number: vertex,
            parts: vec![Part::Label(vertex)],
        };
        let successors = self.graph.successors(from.number());
        vec![successors.iter().map(choice).collect()]
    }

    fn typed_on_track(&self, _: &Size, _: usize, vertex: u64) -> Result<Size, IllegalMove> {
        Ok(Size::One(vertex))
    }
}
