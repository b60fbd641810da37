//! Wythoff's game: take any number from one side of a pair, or the same from both.

mod cold;
mod figure;
mod grid;
mod moves;
mod theory;

use crate::game::Rule;
use crate::game::shared::entry::{Entry, Family, Maker, Sample};

pub const ENTRY: Entry = Entry {
    name: "wythoff",
    maker: Maker::Bare(|| Rule::new(moves::Wythoff)),
    title: "Wythoff's queen",
    family: Family::Boards,
    spellings: &["wythoff"],
    samples: &[Sample::new("wythoff", "9 6")],
};
