//! A pile is the set of edges left.

use super::graph::Graph;
use crate::game::error::refuse;
use crate::game::ruleset::{Goal, Moves, Options, Profile};
use crate::game::shared::disguise::in_pile;
use crate::game::shared::graph_file::Source;
use crate::game::{IllegalMove, ParseError, Remains, Shape, State, Subset};

#[derive(PartialEq)]
pub struct Hackenbush {
    pub source: Source,
    pub graph: Graph,
}

impl Hackenbush {
    fn cutting(&self, edge: usize, from: &State) -> Remains {
        Remains::Whole(State::Set(self.graph.after_cutting(edge, from.set())))
    }

    /// Those of the edges with these numbers that the others do not hold up.
    fn floating(&self, numbers: &[u64]) -> Subset {
        let members = self.graph.members();
        let listed: Subset = numbers
            .iter()
            .filter_map(|&edge| members.index_of(edge))
            .collect();
        listed - self.graph.standing(listed)
    }

    /// The edge whose cutting leaves `to`.
    pub fn edge_cut(&self, from: &State, to: &Remains) -> Option<usize> {
        let mut going = (from.set() - to.whole().set()).iter();
        going.find(|&edge| self.cutting(edge, from) == *to)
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
        Shape::Set(self.graph.members())
    }

    fn options(&self, from: &State) -> Options<'_> {
        let from = from.clone();
        Box::new(from.set().iter().map(move |edge| self.cutting(edge, &from)))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        match self.edge_cut(from, to) {
            Some(_) => Ok(()),
            None => Err(IllegalMove::Forbidden(
                "no one cut leaves just those edges; to cut edge 3 of pile 1, type '1 3'".into(),
            )),
        }
    }

    fn shorthand(&self, from: &State, number: u64) -> Result<Remains, IllegalMove> {
        let reason = match self.graph.members().index_of(number) {
            Some(edge) if from.set().contains(edge) => return Ok(self.cutting(edge, from)),
            Some(_) => format!("edge {number} has already gone"),
            None => format!("there is no edge {number}"),
        };
        Err(IllegalMove::Forbidden(reason))
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        in_pile(self.describe_alone(from, to), pile)
    }

    fn describe_alone(&self, from: &State, to: &Remains) -> Option<String> {
        let edge = self.edge_cut(from, to)? + 1;
        Some(match from.set().len() - to.whole().set().len() - 1 {
            0 => format!("cut edge {edge}"),
            falling => format!("cut edge {edge} and bring down {falling} more"),
        })
    }

    fn chips(&self, _pile: &State) -> u64 {
        0
    }

    fn notes(&self) -> &[String] {
        &self.source.notes
    }

    fn default_pile(&self) -> Option<State> {
        Some(State::Set(self.graph.standing(self.graph.all())))
    }

    fn complete(&self, numbers: &mut Vec<u64>) -> Result<(), ParseError> {
        match self.floating(numbers).lowest() {
            Some(edge) => refuse!(
                "edge {} is not joined to the ground by those listed",
                edge + 1
            ),
            None => Ok(()),
        }
    }

    fn settle(&self, numbers: &mut Vec<u64>) {
        let floating = Vec::from_iter(self.graph.members().numbers_in(self.floating(numbers)));
        numbers.retain(|edge| !floating.contains(edge));
    }
}
