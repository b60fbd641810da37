//! A pile is one token, and its number is the vertex that it is on.

use super::dag::Dag;
use crate::game::ruleset::{Goal, Moves, Options, Profile};
use crate::game::shared::graph_file::Source;
use crate::game::{IllegalMove, Shape, Size};

#[derive(PartialEq)]
pub struct TokenGame {
    pub source: Source,
    pub graph: Dag,
}

impl Moves for TokenGame {
    fn profile(&self) -> Profile {
        Profile {
            word: self.source.word(),
            title: self.source.title("Graph"),
            summary: "Slide one token along one edge. Tokens may share a vertex.".into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Vertex(self.graph.members())
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let successors = self.graph.successors(from.number());
        Box::new(successors.iter().copied().map(Size::One))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let from = from.number();
        let to = to.number();
        if self.graph.has_edge(from, to) {
            return Ok(());
        }
        let members = self.graph.members();
        Err(match members.names {
            Some(names) if members.index_of(to).is_some() => IllegalMove::Forbidden(format!(
                "there is no edge from {} to {}",
                names.get(from),
                names.get(to)
            )),
            _ => IllegalMove::NoEdge(from, to),
        })
    }

    /// A number could be meant as an amount to take, but a name could not.
    fn shorthand(&self, _from: &Size, vertex: u64) -> Result<Size, IllegalMove> {
        match self.graph.members().names {
            Some(_) => Ok(Size::One(vertex)),
            None => Err(IllegalMove::NeedsVertex),
        }
    }

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> String {
        let from = self.shape().name(from);
        let to = self.shape().name(to);
        format!("move token {pile} from {from} to {to}")
    }

    fn chips(&self, _token: &Size) -> u64 {
        0
    }

    fn notes(&self) -> &[String] {
        &self.source.notes
    }

    fn bytes(&self) -> usize {
        self.graph.bytes()
    }
}
