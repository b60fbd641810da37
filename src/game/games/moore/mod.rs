//! Moore's Nim: take any amounts from at least one stack, and at most K.

mod columns;
mod figure;
mod moves;
mod table;
mod theory;

use crate::game::error::complaint;
use crate::game::shared::entry::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::shared::scan::{is_separator, take_while};
use crate::game::{ParseError, Rule};
use crate::text::quote;

pub const ENTRY: Entry = Entry {
    name: "moore",
    maker: Maker::Text {
        example: "moore:2",
        scan,
        in_books: |_| None,
        make,
    },
    title: "Moore's Nim",
    family: Family::Taking,
    spellings: &["moore:2"],
    samples: &[Sample::new("moore:2", "3 5 6")],
};

/// Finding a winning move goes through the ways to choose among the stacks.
const MAX_STACKS: usize = 64;
const LARGEST_STACK: u64 = u16::MAX as u64;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Moore {
    /// K: how many stacks one move may take from. It is at least 1.
    reach: usize,
}

fn scan(rest: &mut &str, _reading: ReadMode) -> Result<String, ParseError> {
    *rest = rest.trim_start();
    Ok(take_while(rest, |c| !is_separator(c)).into())
}

fn make(text: &str, _reading: ReadMode) -> Result<Rule, ParseError> {
    match text.strip_suffix(',').unwrap_or(text).parse() {
        Ok(reach @ 1..=MAX_STACKS) => Ok(Rule::new(Moore { reach })),
        _ => Err(complaint!(
            "{} must say how many piles a move may take from, from 1 to {MAX_STACKS}",
            quote(&format!("moore:{text}"))
        )
        .or_hinting("write it as in moore:2 3 5 6")),
    }
}
