//! Reads the list after `take:`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::limits::LARGEST_NUMBER;
use crate::game::shared::decimal::is_digits;
use crate::game::shared::entry::ReadMode;
use crate::game::shared::scan::{self, CLOSERS, DASHES, OPENERS, take_while};
use crate::text::quote;

const MAX_RANGES: usize = 1_000;
/// A list of more amounts than this is refused before they are merged into ranges.
const MAX_UNMERGED: usize = 1_000_000;
const LARGEST_LISTED_AMOUNT: u64 = 1_000_000;

/// What books call the game, before its set.
const BOOK_NAMES: [&str; 4] = ["s", "sub", "subtract", "subtraction"];

/// After `take:` and a space, plain numbers do not show where the amounts end and the piles begin.
pub fn scan(rest: &mut &str, _reading: ReadMode) -> Result<String, ParseError> {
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
pub fn in_books(line: &str) -> Option<(&str, &str)> {
    let mut rest = line;
    let name = take_while(&mut rest, |c| c.is_ascii_alphabetic());
    BOOK_NAMES
        .iter()
        .find(|known| known.eq_ignore_ascii_case(name))?;
    let set = rest.trim_start_matches([' ', '=', ':']);
    set.strip_prefix(OPENERS)?.split_once(CLOSERS)
}

/// The amounts in a list such as `1-3,7`, as rising ranges that do not touch. There is at least one.
pub fn parse(text: &str) -> Result<Vec<RangeInclusive<u64>>, ParseError> {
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
