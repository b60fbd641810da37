//! Graph games: slide one token along an edge of a graph that has no cycle.

mod dag;
mod figure;
mod moves;
mod theory;

use crate::game::figure::Direction;
use crate::game::shared::entry::{Entry, Family, Loader, Maker, Sample};
use crate::game::shared::graph_file::{self, ACYCLIC};
use crate::game::{ParseError, Rule};
use dag::Dag;
use moves::TokenGame;

pub const ENTRY: Entry = Entry {
    name: "graph",
    maker: Maker::File {
        example: "graph:@river",
        make,
    },
    title: "Tokens on a map",
    family: Family::Boards,
    spellings: &["graph:FILE", "graph:@river"],
    samples: &[
        Sample::new("graph:@river", "9 8"),
        Sample::new("graph:@diamond", "5"),
        Sample::new("graph:@divisors", "36 18"),
    ],
};

fn make(path: &str, loader: Loader) -> Result<Rule, ParseError> {
    let build = |source, list| {
        let graph = Dag::new(list)?;
        Ok(Rule::new(TokenGame { source, graph }))
    };
    graph_file::load(
        ENTRY.name,
        &ACYCLIC,
        Direction::Directed,
        (path, loader),
        build,
    )
}
