//! Octal games, Kayles among them: take neighbouring pins from a row, which may split it.

mod code;
mod figure;
mod kayles;
mod moves;
mod theory;

use crate::game::shared::entry::{Entry, Maker, Sample};
use crate::game::shared::scan;
use crate::game::{ParseError, Rule};
use moves::Octal;

pub const ENTRY: Entry = Entry {
    name: "octal",
    maker: Maker::Text {
        example: "octal:0.137",
        scan: scan::list,
        in_books: code::in_books,
        make,
    },
    spellings: &["octal:0.137"],
    samples: &[Sample::new("octal:0.137", "11")],
};

pub const KAYLES_ENTRY: Entry = Entry {
    name: "kayles",
    maker: Maker::Bare(|| Rule::new(Octal::kayles())),
    spellings: &["kayles"],
    samples: &[Sample::new("kayles", "4 9")],
};

fn make(text: &str) -> Result<Rule, ParseError> {
    code::parse(text).map(Rule::new)
}
