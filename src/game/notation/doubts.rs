//! Numbers that would each read cleanly, but that together could mean something else.

use std::ops::Range;

use super::numbers::{narrow, unpadded};
use crate::game::ParseError;
use crate::game::error::complaint;
use crate::game::shared::decimal::is_digits;
use crate::game::shared::scan::take_while;
use crate::text::quote;

/// The spaces that typesetters and spreadsheets put inside a large number.
const NO_BREAK_SPACES: [&str; 3] = ["\u{a0}", "\u{202f}", "\u{2009}"];

/// A number as it was typed, and what stood between it and the one before.
struct Numeral<'t> {
    gap: &'t str,
    digits: &'t str,
}

impl Numeral<'_> {
    fn is_padded(&self) -> bool {
        self.digits.len() > 1 && self.digits.starts_with('0') && is_digits(self.digits)
    }

    fn has_digits(&self, count: usize) -> bool {
        self.digits.len() == count && is_digits(self.digits)
    }
}

fn numerals(text: &str) -> impl Iterator<Item = Numeral<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let gap = take_while(&mut rest, |c| !c.is_ascii_digit());
        let digits = take_while(&mut rest, |c| c.is_alphanumeric() || matches!(c, '.' | '_'));
        (!digits.is_empty()).then_some(Numeral { gap, digits })
    })
}

/// Refuses the numbers at `place` if leading zeros or narrow spaces hint at binary or at thousands.
pub fn check_numbers(line: &str, place: Range<usize>) -> Result<(), ParseError> {
    let typed = &line[place.clone()];
    if is_beyond_doubt(typed) {
        return Ok(());
    }
    let text: String = typed.chars().map(narrow).collect();
    let numerals = Vec::from_iter(numerals(&text));
    let is_tail = tails(&numerals);
    let is_binary = looks_binary(&numerals);

    let mut offers = Vec::new();
    let error = if let Some(index) = is_tail.iter().position(|&is_tail| is_tail) {
        offers.push(joined(&numerals, &is_tail));
        let (head, tail) = (&numerals[index - 1], &numerals[index]);
        let number = format!("{}{}{}", head.digits, tail.gap, tail.digits);
        complaint!("{} could be one pile or several", quote(&number))
            .or_hinting("write each pile as digits alone, with no leading 0")
    } else if is_binary {
        complaint!("{} could be binary or decimal", quote(typed))
            .or_hinting("start a binary number with 0b, and a decimal one with no 0")
    } else {
        return Ok(());
    };
    if is_binary {
        let marked = numerals
            .iter()
            .map(|Numeral { gap, digits }| format!("{gap}0b{digits}"));
        offers.push(marked.collect());
    }
    offers.push(separate(&numerals, &is_tail));
    Err(error.offering(offers).at(place))
}

/// A quick test that most lines pass: ASCII, with no number that starts with 0.
fn is_beyond_doubt(typed: &str) -> bool {
    let starts_with_zero = |[before, first]: &[u8; 2]| *first == b'0' && !before.is_ascii_digit();
    typed.is_ascii()
        && !typed.starts_with('0')
        && !typed.as_bytes().array_windows().any(starts_with_zero)
}

/// The numerals with each tail of thousands joined on, and each tail of decimals dropped.
fn joined(numerals: &[Numeral], is_tail: &[bool]) -> String {
    let mut text = String::new();
    for (index, Numeral { gap, digits }) in numerals.iter().enumerate() {
        let is_decimals = *digits == "00" && is_tail.get(index + 1) != Some(&true);
        if !is_tail[index] {
            text.extend([*gap, digits]);
        } else if !is_decimals {
            text += digits;
        }
    }
    text
}

/// The numerals as decimal piles, each in a form that raises no doubt.
fn separate(numerals: &[Numeral], is_tail: &[bool]) -> String {
    let mut text = String::new();
    for (numeral, &is_tail) in numerals.iter().zip(is_tail) {
        text += if is_tail { " " } else { numeral.gap };
        text += if numeral.is_padded() {
            unpadded(numeral.digits)
        } else {
            numeral.digits
        };
    }
    text
}

/// All are 0s and 1s, one has a leading 0, and the two readings differ.
fn looks_binary(numerals: &[Numeral]) -> bool {
    let is_bits = |numeral: &Numeral| numeral.digits.chars().all(|c| matches!(c, '0' | '1'));
    let is_above_one = |numeral: &Numeral| unpadded(numeral.digits).len() > 1;
    numerals.iter().all(is_bits)
        && numerals.iter().any(Numeral::is_padded)
        && numerals.iter().any(is_above_one)
}

/// For each numeral, whether it could be the end of the one before: its thousands or its decimals.
fn tails(numerals: &[Numeral]) -> Vec<bool> {
    let mut is_tail = vec![false; numerals.len()];
    for index in 1..numerals.len() {
        let (before, this) = (&numerals[index - 1], &numerals[index]);
        // After a padded number, more padding only keeps columns even.
        let padding_tells = this.is_padded() && (is_tail[index - 1] || !before.is_padded());
        let space_tells = NO_BREAK_SPACES.contains(&this.gap) && before.digits.len() <= 3;
        let goes_on = is_tail[index - 1] && this.gap == before.gap;
        is_tail[index] = (this.has_digits(3) && (padding_tells || space_tells || goes_on))
            || (this.digits == "00" && this.gap == "," && padding_tells);
    }
    // The 500 of `2 500 000` is a tail too.
    for index in (1..numerals.len().saturating_sub(1)).rev() {
        let (before, this, after) = (&numerals[index - 1], &numerals[index], &numerals[index + 1]);
        is_tail[index] |= is_tail[index + 1]
            && this.has_digits(3)
            && this.gap == after.gap
            && before.digits.len() <= 3;
    }
    is_tail
}
