//! Green Hackenbush: cut an edge, and all that is no longer joined to the ground falls.

mod figure;
mod graph;
mod layout;
mod moves;
mod theory;

use crate::game::figure::Direction;
use crate::game::shared::edge_list::EdgeList;
use crate::game::shared::entry::{Entry, Family, Loader, Maker, Sample};
use crate::game::shared::graph_file::{self, BuiltIn, Source};
use crate::game::{ParseError, Rule};
use crate::text::list;
use graph::Graph;
use moves::Hackenbush;

pub const ENTRY: Entry = Entry {
    name: "hackenbush",
    maker: Maker::File {
        example: "hackenbush:@garden",
        make,
    },
    title: "Green Hackenbush",
    family: Family::Disguises,
    spellings: &["hackenbush:FILE", "hackenbush:@garden"],
    samples: &[
        Sample::new("hackenbush:@garden", ""),
        Sample::new("hackenbush:@tree", ""),
        Sample::new("hackenbush:@house", ""),
    ],
};

const DRAWINGS: [BuiltIn; 4] = [
    BuiltIn {
        name: "@garden",
        text: include_str!("../../../../assets/graphs/garden.txt"),
    },
    BuiltIn {
        name: "@tree",
        text: include_str!("../../../../assets/graphs/tree.txt"),
    },
    BuiltIn {
        name: "@house",
        text: include_str!("../../../../assets/graphs/house.txt"),
    },
    BuiltIn {
        name: "@orchard",
        text: include_str!("../../../../assets/graphs/orchard.txt"),
    },
];

fn make(path: &str, loader: Loader) -> Result<Rule, ParseError> {
    let build = |mut source: Source, edges: EdgeList| {
        if !edges.lone.is_empty() {
            source.note("a vertex with no edge on its line was skipped, and has no edge's number");
        }
        let graph = Graph::new(edges)?;
        let floating = graph.all() - graph.standing(graph.all());
        if !floating.is_empty() {
            let edges = list(graph.members().items(floating, " to "), "and");
            source.note(&format!(
                "what is not joined to the ground has already fallen: edge {edges}"
            ));
        }
        Ok(Rule::new(Hackenbush { source, graph }))
    };
    graph_file::load(
        ENTRY.name,
        &DRAWINGS,
        Direction::Undirected,
        (path, loader),
        build,
    )
}
