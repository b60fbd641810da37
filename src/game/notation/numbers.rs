//! Whole numbers as people type them.

use std::num::IntErrorKind;

use crate::game::ParseError;
use crate::game::error::{complaint, refuse};
use crate::game::limits::LARGEST_NUMBER;
use crate::game::shared::decimal::{self, NumberError, could_be_thousands};
use crate::game::shared::scan::{CLOSERS, DASHES, OPENERS, is_separator, take_while};
use crate::text::{ascii_form, join, quote};

/// A comma, and the spaces that typesetters and spreadsheets put inside a large number.
const THOUSANDS_MARKS: [char; 5] = [',', '，', '\u{a0}', '\u{202f}', '\u{2009}'];

/// One whole number: decimal, `1e6`, `0b101` or `0x1f`, with `_` allowed between digits.
pub fn read_number(typed: &str) -> Result<u64, ParseError> {
    if let Ok(number @ ..=LARGEST_NUMBER) = typed.parse() {
        return Ok(number);
    }
    let plain: String = typed.chars().filter(|&c| c != '_').map(narrow).collect();
    let read = match plain.split_at_checked(2) {
        Some(("0b" | "0B", digits)) => in_radix(digits, 2),
        Some(("0x" | "0X", digits)) => in_radix(digits, 16),
        _ => decimal::whole(&plain),
    };
    read.map_err(|flaw| complaint!("{} {flaw}", quote(typed)))
}

/// A number among others, where a leading zero is unclear.
pub fn read_pile(typed: &str) -> Result<u64, ParseError> {
    let mut digits = typed.chars().map(narrow);
    if digits.next() == Some('0') && digits.next().is_some_and(|c| c.is_ascii_digit()) {
        let typed = quote(typed);
        refuse!(
            "{typed} could be binary, or part of the number before it; write a pile with no leading 0, or with 0b for binary"
        );
    }
    read_number(typed)
}

fn in_radix(digits: &str, radix: u32) -> Result<u64, NumberError> {
    match u64::from_str_radix(digits, radix) {
        Ok(number @ ..=LARGEST_NUMBER) => Ok(number),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(NumberError::NotANumber),
        _ => Err(NumberError::TooLarge),
    }
}

/// Digits and marks as other scripts and input methods type them, in ASCII.
pub fn narrow(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        _ if DASHES.contains(&c) => '-',
        _ => ascii_form(c),
    }
}

/// Takes what stands where a number belongs. A sign belongs to it at its start, or beside an exponent,
/// so that `5E+00` is read and `1e9+7` is refused.
pub fn take_numeral<'t>(rest: &mut &'t str) -> &'t str {
    let whole = *rest;
    let (mut has_an_exponent, mut is_hex) = (false, false);
    let mut characters = whole.char_indices().skip(1);
    let end = characters.find(|&(_, c)| match narrow(c).to_ascii_lowercase() {
        '0'..='9' => false,
        ' ' => true,
        '+' | '-' => !has_an_exponent || is_hex,
        '#' => !whole.starts_with('#'),
        c => {
            has_an_exponent |= c == 'e';
            is_hex |= c == 'x';
            c == ',' || is_separator(c)
        }
    });
    let numeral;
    (numeral, *rest) = whole.split_at(end.map_or(whole.len(), |(at, _)| at));
    numeral
}

/// Refuses, and takes, a run such as `1,500` at the front of `rest`. Brackets around it make it a list.
pub fn check_for_thousands(before: &str, rest: &mut &str) -> Result<(), ParseError> {
    let after_digits = rest.trim_start_matches(char::is_numeric);
    let Some(mark) = after_digits
        .chars()
        .next()
        .filter(|c| THOUSANDS_MARKS.contains(c))
    else {
        return Ok(());
    };
    // A run is judged once, at its start.
    if before
        .strip_suffix(mark)
        .is_some_and(|it| it.ends_with(char::is_numeric))
    {
        return Ok(());
    }
    let mut after = *rest;
    let typed = take_while(&mut after, |c| c.is_numeric() || c == mark).trim_end_matches(mark);
    let (run, mark) = (String::from_iter(typed.chars().map(narrow)), narrow(mark));
    let is_a_list = before.trim_end().ends_with(OPENERS) && after.trim_start().starts_with(CLOSERS);
    if is_a_list || !could_be_thousands(&run, mark) {
        return Ok(());
    }
    *rest = &rest[typed.len()..];
    let piles = run.split(mark).filter_map(|it| it.parse::<u64>().ok());
    Err(complaint!("{} could be one pile or several", quote(&run))
        .offering([run.replace(mark, ""), join(piles, " ")])
        .or_hinting("write each pile as digits alone, with spaces between piles"))
}
