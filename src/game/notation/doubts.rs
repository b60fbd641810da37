//! Numbers that would each read cleanly, but that together could mean something else.

use std::ops::Range;

use super::numbers::{narrow, unpadded};
use crate::game::ParseError;
use crate::game::error::complaint;
use crate::game::shared::decimal::is_digits;
use crate::game::shared::scan::{CLOSERS, DASHES, OPENERS, take_while};
use crate::text::quote;

/// The spaces that typesetters and spreadsheets put inside a large number.
const NO_BREAK_SPACES: [&str; 3] = ["\u{a0}", "\u{202f}", "\u{2009}"];

/// Refuses a line that starts as an exercise does: `1)`, `(1)`, `1.`, `1:`, `1 -`, `a)` or `Q1.`.
pub fn check_numbering(line: &str) -> Result<(), ParseError> {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if matches!(after_digits.as_bytes(), [b' ', b'0'..=b'9', ..]) && after_digits.len() < line.len()
    {
        return Ok(());
    }
    let content =
        line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}'));
    let mut rest = content.strip_prefix(OPENERS).unwrap_or(content);
    let is_opened = rest.len() < content.len();
    let letter = take_while(&mut rest, |c| c.is_ascii_alphabetic());
    let digits = take_while(&mut rest, |c| narrow(c).is_ascii_digit());
    let mark = take_while(&mut rest, |c| {
        CLOSERS.contains(&c) || matches!(c, '.' | ':')
    });
    let mut after = rest.trim_start();
    let is_spaced = after.len() < rest.len();

    let is_numbering = match mark {
        _ if letter.len() > 1 || (letter.is_empty() && digits.is_empty()) => false,
        "" => match after.strip_prefix(DASHES) {
            // With no other dash, the one in `1 - 3 4 5` does not join a list.
            Some(piles) if is_spaced && piles.starts_with(' ') => {
                after = piles.trim_start();
                !is_opened && !after.contains(DASHES) && after.trim_end().contains([' ', ','])
            }
            _ => false,
        },
        "." | ":" => is_spaced,
        _ => !is_opened || !goes_on_in_brackets(after),
    };
    if !is_numbering || after.is_empty() || after.starts_with('#') {
        return Ok(());
    }
    let place = line.len() - content.len()..line.len() - after.len();
    let number = letter.is_empty().then_some(digits);
    Err(numbering(&line[place.clone()], number).at(place))
}

/// Whether what follows `(3)` shows that it is a pile, as in `(3) (4)` or `(3) + 4`.
fn goes_on_in_brackets(after: &str) -> bool {
    let is_one_number = |inside: &str| {
        let number = inside.split_once(CLOSERS).map(|(number, _)| number.trim());
        number.is_some_and(is_digits)
    };
    let is_joined = after.starts_with(['+', '⊕', ',', ';', '"']) || after.starts_with(DASHES);
    is_joined || after.strip_prefix(OPENERS).is_some_and(is_one_number)
}

/// `typed` is the label with its marks, and `number` is the pile that it could be instead.
pub fn numbering(typed: &str, number: Option<&str>) -> ParseError {
    let as_a_pile = number.map(|number| format!("{number} "));
    complaint!(
        "{} looks like the numbering of an exercise",
        quote(typed.trim())
    )
    .offering([String::new()].into_iter().chain(as_a_pile))
    .or_hinting("leave it out")
}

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
    let starts_with_zero = |[before, first]: &[u8; 2]| *first == b'0' && !before.is_ascii_digit();
    if typed.is_ascii()
        && !typed.starts_with('0')
        && !typed.as_bytes().array_windows().any(starts_with_zero)
    {
        return Ok(());
    }
    let text: String = typed.chars().map(narrow).collect();
    let numerals = Vec::from_iter(numerals(&text));
    let respell = |spell: &dyn Fn(usize, &Numeral) -> String| -> String {
        let spelt = numerals
            .iter()
            .enumerate()
            .map(|(index, numeral)| spell(index, numeral));
        spelt.collect()
    };

    let is_tail = tails(&numerals);
    let first_tail = is_tail.iter().position(|&is_tail| is_tail);
    let joined = first_tail.map(|_| {
        respell(
            &|index, Numeral { gap, digits }| match (is_tail[index], *digits) {
                (true, "00") if is_tail.get(index + 1) != Some(&true) => String::new(),
                (true, _) => (*digits).into(),
                (false, _) => format!("{gap}{digits}"),
            },
        )
    });
    let binary = looks_binary(&numerals)
        .then(|| respell(&|_, Numeral { gap, digits }| format!("{gap}0b{digits}")));

    let error = match (first_tail, &binary) {
        (None, None) => return Ok(()),
        (None, Some(_)) => complaint!("{} could be binary or decimal", quote(typed))
            .or_hinting("start a binary number with 0b, and a decimal one with no 0"),
        (Some(index), _) => {
            let (head, tail) = (&numerals[index - 1], &numerals[index]);
            let number = format!("{}{}{}", head.digits, tail.gap, tail.digits);
            complaint!("{} could be one pile or several", quote(&number))
                .or_hinting("write each pile as digits alone, with no leading 0")
        }
    };
    let separate = respell(&|index, numeral| {
        let gap = if is_tail[index] { " " } else { numeral.gap };
        let is_padded = numeral.is_padded();
        let digits = if is_padded {
            unpadded(numeral.digits)
        } else {
            numeral.digits
        };
        format!("{gap}{digits}")
    });
    let offers = [joined, binary, Some(separate)].into_iter().flatten();
    Err(error.offering(offers).at(place))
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
