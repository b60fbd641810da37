//! Subtraction games: take one of the listed amounts from one pile.

mod amounts;
mod one_range;
mod theory;

use std::ops::RangeInclusive;

use crate::game::figure::{Grouping, Lane, Track, View};
use crate::game::ruleset::{Controls, Figure, Goal, Moves, Options, Profile};
use crate::game::shared::chips;
use crate::game::shared::entry::{Entry, Family, Maker, Sample};
use crate::game::{IllegalMove, ParseError, Remains, Rule, Shape, State};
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

fn make(text: &str) -> Result<Rule, ParseError> {
    let ranges = amounts::parse(text)?;
    Ok(Rule::new(Take { ranges }))
}

impl Take {
    /// Rising.
    fn amounts(&self) -> impl Iterator<Item = u64> {
        self.ranges.iter().cloned().flatten()
    }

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

    fn word(&self) -> String {
        format!("take:{}", join(self.items("-"), ","))
    }

    fn in_words(&self) -> String {
        shorten(&list(self.items(" to "), "or"), LONGEST_WORDS)
    }
}

impl Moves for Take {
    fn profile(&self) -> Profile {
        let amounts = self.in_words();
        Profile {
            word: self.word(),
            title: shorten(&format!("Take {amounts}"), LONGEST_TITLE),
            summary: format!("Take {amounts} from one pile."),
            goal: match self.ranges[0].start() {
                1 => Goal::LastChip,
                _ => Goal::LastMove,
            },
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &State) -> Options<'_> {
        let chips = from.number();
        let left = self
            .amounts()
            .map_while(move |amount| chips.checked_sub(amount));
        Box::new(left.map(Remains::number))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        let amount = chips::amount_taken_whole(from, to)?;
        if !self.ranges.iter().any(|range| range.contains(&amount)) {
            return Err(IllegalMove::WrongAmount(self.in_words()));
        }
        Ok(())
    }

    fn shorthand(&self, from: &State, amount: u64) -> Result<Remains, IllegalMove> {
        chips::take(from, amount)
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        chips::describe(pile, from, to)
    }

    fn chips(&self, pile: &State) -> u64 {
        pile.number()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.ranges[..])
    }
}

impl Figure for Take {
    fn controls(&self) -> Controls {
        chips::CONTROLS
    }

    fn lane(&self, view: &View) -> Lane {
        chips::lane(view, Grouping::Loose)
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        chips::tracks(from, self.options(from))
    }
}
