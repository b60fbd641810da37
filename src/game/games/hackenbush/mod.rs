//! Green Hackenbush: cut an edge, and all that is no longer joined to the ground falls.

mod figure;
mod graph;
mod layout;
mod moves;
mod theory;
mod working;

use crate::game::figure::Direction;
use crate::game::shared::entry::{Entry, Family, Loader, Maker, Sample};
use crate::game::shared::graph_file::{self, BuiltIn};
use crate::game::{ParseError, Rule};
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
    let build = |source, list| Hackenbush::new(source, list).map(Rule::new);
    graph_file::load(
        ENTRY.name,
        &DRAWINGS,
        Direction::Undirected,
        (path, loader),
        build,
    )
}
