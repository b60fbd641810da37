//! A pile is the set of vertices left.

use super::graph::VertexGraph;
use crate::game::ruleset::{Goal, Moves, Options, Profile};
use crate::game::shared::graph_file::Source;
use crate::game::{IllegalMove, PileLabel, Shape, Size, Subset};
use crate::text::list;

/// A move's words list no more vertices than this, one by one.
const MAX_NAMED: usize = 4;

#[derive(PartialEq)]
pub struct VertexDeletion {
    pub source: Source,
    pub graph: VertexGraph,
}

/// What a legal move does.
pub struct Deletion {
    /// The vertex that is chosen, with any twins: choosing one of those is the same move.
    pub chosen: Subset,
    pub neighbours: Subset,
}

impl VertexDeletion {
    pub fn deletion(&self, from: &Size, to: &Size) -> Deletion {
        let going = from.set() - to.set();
        let chosen = self.graph.deleting(going, from.set()).collect();
        Deletion {
            chosen,
            neighbours: going - chosen,
        }
    }

    /// "vertex 3", "vertex 3 or 4", or "any of vertices 3 to 9".
    fn name_choice(&self, twins: Subset) -> String {
        let members = self.graph.members();
        if twins.len() <= MAX_NAMED {
            format!("vertex {}", list(members.labels_in(twins), "or"))
        } else {
            format!(
                "any of vertices {}",
                list(members.items(twins, " to "), "and")
            )
        }
    }

    /// What goes with the chosen vertex, as the items of a list.
    fn name_companions(&self, deletion: &Deletion) -> Vec<String> {
        let mut names = match deletion.chosen.len() {
            1 => Vec::new(),
            2 => vec!["the other".into()],
            _ => vec!["the others".into()],
        };
        let count = deletion.neighbours.len();
        if count <= MAX_NAMED {
            let labels = self.graph.members().labels_in(deletion.neighbours);
            names.extend(labels.map(|label| label.to_string()));
        } else {
            names.push(format!("{count} neighbours"));
        }
        names
    }
}

fn already_gone(vertex: PileLabel) -> IllegalMove {
    IllegalMove::Forbidden(format!("vertex {vertex} has already gone"))
}

impl Moves for VertexDeletion {
    fn profile(&self) -> Profile {
        Profile {
            word: self.source.word(),
            title: self.source.title("Vertices of"),
            summary: "Delete one vertex. Its neighbours, the vertices joined to it, go too.".into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Set(self.graph.members())
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let left = from.set();
        Box::new(left.iter().filter_map(move |vertex| {
            let going = self.graph.neighbourhood(vertex, left);
            let is_lowest_twin = self.graph.deleting(going, left).next() == Some(vertex);
            is_lowest_twin.then(|| self.graph.pile(left - going))
        }))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        if let Some(returning) = (to.set() - from.set()).lowest() {
            return Err(already_gone(self.graph.label(returning)));
        }
        if self.deletion(from, to).chosen.is_empty() {
            let reason = "no vertex leaves just those when it is deleted with its neighbours";
            return Err(IllegalMove::Forbidden(reason.into()));
        }
        Ok(())
    }

    fn shorthand(&self, from: &Size, number: u64) -> Result<Size, IllegalMove> {
        let left = from.set();
        match self.graph.members().index_of(number) {
            Some(vertex) if left.contains(vertex) => {
                let going = self.graph.neighbourhood(vertex, left);
                Ok(self.graph.pile(left - going))
            }
            Some(vertex) => Err(already_gone(self.graph.label(vertex))),
            None => Err(IllegalMove::Forbidden(format!(
                "there is no vertex {number}"
            ))),
        }
    }

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> String {
        let deletion = self.deletion(from, to);
        let delete = format!(
            "delete {} from pile {pile}",
            self.name_choice(deletion.chosen)
        );
        let companions = self.name_companions(&deletion);
        if companions.is_empty() {
            delete
        } else {
            format!("{delete}, with {}", list(companions, "and"))
        }
    }

    fn chips(&self, _pile: &Size) -> u64 {
        0
    }

    fn notes(&self) -> &[String] {
        &self.source.notes
    }

    fn default_pile(&self) -> Option<Size> {
        Some(self.graph.pile(self.graph.all()))
    }
}
