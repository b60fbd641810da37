//! Vertex deletion, or Node Kayles: delete a vertex of a graph together with its neighbours.

mod figure;
mod graph;
mod moves;
mod theory;

use crate::game::figure::Direction;
use crate::game::shared::entry::{Entry, Family, Loader, Maker, Sample};
use crate::game::shared::graph_file::{self, ACYCLIC, BuiltIn};
use crate::game::{ParseError, Rule};
use graph::VertexGraph;
use moves::VertexDeletion;

pub const ENTRY: Entry = Entry {
    name: "vertices",
    maker: Maker::File {
        example: "vertices:@petersen",
        make,
    },
    title: "Vertex deletion",
    family: Family::Boards,
    spellings: &["vertices:FILE", "vertices:@petersen"],
    samples: &[
        Sample::new("vertices:@ring", ""),
        Sample::new("vertices:@grid", ""),
        Sample::new("vertices:@petersen", ""),
    ],
};

const OWN_GRAPHS: [BuiltIn; 3] = [
    BuiltIn {
        name: "@ring",
        text: include_str!("../../../../assets/graphs/ring.txt"),
    },
    BuiltIn {
        name: "@grid",
        text: include_str!("../../../../assets/graphs/grid.txt"),
    },
    BuiltIn {
        name: "@petersen",
        text: include_str!("../../../../assets/graphs/petersen.txt"),
    },
];

fn make(path: &str, loader: Loader) -> Result<Rule, ParseError> {
    let built_ins = [OWN_GRAPHS, ACYCLIC].concat();
    let build = |source, list| {
        let graph = VertexGraph::new(list)?;
        Ok(Rule::new(VertexDeletion { source, graph }))
    };
    graph_file::load(
        ENTRY.name,
        &built_ins,
        Direction::Undirected,
        (path, loader),
        build,
    )
}
