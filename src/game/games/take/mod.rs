//! Subtraction games: take one of the listed amounts from one pile.

mod amounts;

use std::ops::RangeInclusive;

use crate::game::ruleset::{Goal, Profile};
use crate::game::shared::entry::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::shared::one_range::OneRange;
use crate::game::shared::subtraction::Subtraction;
use crate::game::{ParseError, Rule};
use crate::text::{join, list, shorten};

pub const ENTRY: Entry = Entry {
    name: "take",
    maker: Maker::Text {
        example: "take:1-3",
        scan: amounts::scan,
        in_books: amounts::in_books,
        make,
    },
    title: "Take from a list",
    family: Family::Taking,
    spellings: &["take:1,3,4", "take:1-3"],
    samples: &[
        Sample::new("take:1-3", "21"),
        Sample::new("take:1,2", "7"),
        Sample::new("take:1,3,4", "9 11"),
    ],
};

const LONGEST_TITLE: usize = 30;
const LONGEST_WORDS: usize = 60;

#[derive(PartialEq)]
struct Take {
    /// Rising and apart, and never empty.
    ranges: Vec<RangeInclusive<u64>>,
}

fn make(text: &str, _reading: ReadMode) -> Result<Rule, ParseError> {
    let ranges = amounts::parse(text)?;
    Ok(Rule::new(Take { ranges }))
}

impl Take {
    /// The items of a list, with each run of three or more as a range.
    fn items(&self, dash: &str) -> Vec<String> {
        let mut items = Vec::new();
        for range in &self.ranges {
            match (range.start(), range.end()) {
                (low, high) if high - low > 1 => items.push(format!("{low}{dash}{high}")),
                _ => items.extend(range.clone().map(|amount| amount.to_string())),
            }
        }
        items
    }

    fn in_words(&self) -> String {
        shorten(&list(self.items(" to "), "or"), LONGEST_WORDS)
    }
}

impl Subtraction for Take {
    const LARGEST_PILE: usize = 10_000_000;

    fn profile(&self) -> Profile {
        let amounts = self.in_words();
        Profile {
            word: format!("take:{}", join(self.items("-"), ",")),
            title: shorten(&format!("Take {amounts}"), LONGEST_TITLE),
            summary: format!("Take {amounts} from one pile."),
            goal: match self.ranges[0].start() {
                1 => Goal::LastChip,
                _ => Goal::LastMove,
            },
        }
    }

    fn amounts(&self) -> impl Iterator<Item = u64> {
        self.ranges.iter().cloned().flatten()
    }

    fn check_amount(&self, amount: u64) -> Result<(), String> {
        if !self.ranges.iter().any(|range| range.contains(&amount)) {
            return Err(self.in_words());
        }
        Ok(())
    }

    fn largest_amount(&self) -> Option<u64> {
        self.ranges.last().map(|range| *range.end())
    }

    fn one_range(&self) -> Option<OneRange> {
        let [range] = &self.ranges[..] else {
            return None;
        };
        let (least, most) = range.clone().into_inner();
        Some(OneRange { least, most })
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.ranges[..])
    }
}
