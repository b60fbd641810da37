//! Octal games, Kayles among them: take neighbouring pins from a row, which may split it.

mod code;
mod kayles;
mod moves;
mod theory;

use crate::game::shared::entry::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::{ParseError, Rule};
use moves::Octal;

pub const ENTRY: Entry = Entry {
    name: "octal",
    maker: Maker::Text {
        example: "octal:0.137",
        scan: code::scan,
        in_books: code::in_books,
        make,
    },
    title: "Any octal code",
    family: Family::Splitting,
    spellings: &["octal:0.137"],
    samples: &[
        Sample::new("octal:4.7", "5 8"),
        Sample::new("octal:0.137", "11"),
        Sample::new("octal:0.1(3)", "4 7"),
    ],
};

pub const KAYLES_ENTRY: Entry = Entry {
    name: "kayles",
    maker: Maker::Bare(|| Rule::new(Octal::kayles())),
    title: "Kayles",
    family: Family::Splitting,
    spellings: &["kayles"],
    samples: &[Sample::new("kayles", "4 9")],
};

pub const DAWSON_ENTRY: Entry = Entry {
    name: "dawson",
    maker: Maker::Bare(|| Rule::new(Octal::dawson())),
    title: "Dawson's chess",
    family: Family::Splitting,
    spellings: &["dawson"],
    samples: &[Sample::new("dawson", "12")],
};

fn make(text: &str, _reading: ReadMode) -> Result<Rule, ParseError> {
    code::parse(text).map(Rule::new)
}
