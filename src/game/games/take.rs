//! Subtraction games: take one of the listed amounts from one pile.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::error::refuse;
use crate::game::limits::LARGEST_NUMBER;
use crate::game::ruleset::{Goal, Profile};
use crate::game::scan::{self, CLOSERS, DASHES, OPENERS, is_digits, take_while};
use crate::game::shared::subtraction::{OneRange, Subtraction};
use crate::game::{ParseError, Rule};
use crate::text::{join, list, quote, shorten};

pub const ENTRY: Entry = Entry {
    name: "take",
    maker: Maker::Text {
        example: "take:1-3",
        scan,
        in_books,
        make,
    },
    title: "Take 1 to 3",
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
    /// The ranges ascend and do not touch. There is at least one.
    ranges: Vec<RangeInclusive<u64>>,
}

fn make(text: &str, _reading: ReadMode) -> Result<Rule, ParseError> {
    let ranges = parse(text)?;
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
            summary: match amounts.as_str() {
                "1" => "Take 1 chip from one pile.".into(),
                _ => format!("Take {amounts} chips from one pile."),
            },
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

const MAX_RANGES: usize = 1_000;
/// A list of more amounts than this is refused before they are merged into ranges.
const MAX_UNMERGED: usize = 1_000_000;
const LARGEST_LISTED_AMOUNT: u64 = 1_000_000;

/// What books call the game, before its set.
const BOOK_NAMES: [&str; 4] = ["s", "sub", "subtract", "subtraction"];

/// After `take:` and a space, plain numbers do not show where the amounts end and the piles begin.
fn scan(rest: &mut &str, _reading: ReadMode) -> Result<String, ParseError> {
    let is_a_number = |word: &str| is_digits(word.trim_end_matches([',', ';', '.']));
    if rest.starts_with(char::is_whitespace)
        && let Some([first, second, third]) = rest.split_whitespace().next_array()
        && is_digits(first)
        && is_a_number(second)
        && is_a_number(third)
    {
        refuse!(
            "in {} it is unclear where the amounts end and the piles begin; join the amounts with \
             commas, as in take:1,3,4",
            quote(rest.trim())
        );
    }
    scan::list(rest)
}

/// `S(1,2)`, `S = {1,2}` or `subtraction(1,2)`.
fn in_books(line: &str) -> Option<(&str, &str)> {
    let mut rest = line;
    let name = take_while(&mut rest, |c| c.is_ascii_alphabetic());
    BOOK_NAMES
        .iter()
        .find(|known| known.eq_ignore_ascii_case(name))?;
    let set = rest.trim_start_matches([' ', '=', ':']);
    set.strip_prefix(OPENERS)?.split_once(CLOSERS)
}

/// The amounts in a list such as `1-3,7`, as ascending ranges that do not touch. There is at least
/// one.
fn parse(text: &str) -> Result<Vec<RangeInclusive<u64>>, ParseError> {
    let word = quote(&format!("take:{text}"));
    let amount = |digits: &str| match digits.trim().parse::<u128>() {
        Ok(0) => refuse!("{word} lists 0, but a move must take at least 1"),
        Ok(amount) if amount <= LARGEST_NUMBER.into() => Ok(amount as u64),
        Ok(_) => refuse!("{word} is past the limit of 10^18 for an amount"),
        Err(_) => refuse!("{word} is not a list of whole amounts, such as take:1,3,4 or take:1-3"),
    };
    let text = text.replace("..", "-");
    // A space can only be inside brackets, where it may stand for a comma.
    let has_only_spaces = !text.contains([',', ';']) && !text.contains(DASHES);
    let is_break = |c: char| matches!(c, ',' | ';') || (has_only_spaces && c == ' ');
    let mut ranges = BTreeSet::new();
    for item in text.trim().split(is_break) {
        let (low, high) = item.split_once(DASHES).unwrap_or((item, item));
        let (low, high) = (amount(low)?, amount(high)?);
        if low > high {
            refuse!("{word} has a range that runs backward; put the smaller amount first");
        } else if ranges.insert((low, high)) && ranges.len() > MAX_UNMERGED {
            refuse!("{word} is past the limit of 1,000 amounts or ranges");
        }
    }
    let merged = ranges.into_iter().coalesce(|last, next| match last.1 + 1 {
        end if next.0 <= end => Ok((last.0, last.1.max(next.1))),
        _ => Err((last, next)),
    });
    let ranges = Vec::from_iter(merged.map(|(low, high)| low..=high));
    match &ranges[..] {
        _ if ranges.len() > MAX_RANGES => {
            refuse!("{word} is past the limit of 1,000 amounts or ranges")
        }
        [_, .., last] if *last.end() > LARGEST_LISTED_AMOUNT => refuse!(
            "{word} is past the limit of 1,000,000 for an amount, which only a single range may pass"
        ),
        _ => Ok(ranges),
    }
}
