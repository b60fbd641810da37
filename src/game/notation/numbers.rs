//! Whole numbers as people type them.

use std::num::IntErrorKind;

use crate::game::ParseError;
use crate::game::error::{complaint, refuse};
use crate::game::limits::LARGEST_NUMBER;
use crate::game::shared::cells::starts_with_an_error;
use crate::game::shared::decimal::{self, Flaw, could_be_thousands};
use crate::game::shared::scan::{CLOSERS, DASHES, is_separator, take_while};
use crate::text::{ascii_form, join, quote};

const LONGEST_NUMBER: usize = 1_000;
/// A comma, and the spaces that typesetters and spreadsheets put inside a large number.
const THOUSANDS_MARKS: [char; 4] = [',', '\u{a0}', '\u{202f}', '\u{2009}'];

/// One whole number: decimal, `1e6`, `0b101` or `0x1f`, with `_` allowed between digits.
pub fn read_number(typed: &str) -> Result<u64, ParseError> {
    if let Ok(number @ ..=LARGEST_NUMBER) = typed.parse() {
        return Ok(number);
    }
    if typed.len() > LONGEST_NUMBER {
        refuse!(
            "{} is past the limit of 1,000 characters for a number",
            quote(typed)
        );
    }
    let plain: String = typed.chars().filter(|&c| c != '_').map(narrow).collect();
    let read = match plain.split_at_checked(2) {
        Some(("0b" | "0B", digits)) => in_radix(digits, 2),
        Some(("0x" | "0X", digits)) => in_radix(digits, 16),
        _ => decimal::whole(&plain),
    };
    read.map_err(|flaw| {
        let fault = match flaw {
            Flaw::Negative => "is negative, and a pile holds 0 or more",
            Flaw::Fraction => "is not a whole number; put spaces between piles",
            Flaw::TooLarge => "is past the limit of 10^18 for a pile",
            Flaw::Rounded => "may have been rounded by a spreadsheet; write all its digits",
            Flaw::Thousands => {
                "has a point that could mark thousands or decimals; write it in plain digits"
            }
            Flaw::NotANumber
                if plain.starts_with('#') && plain[1..].ends_with(|c: char| !c.is_numeric()) =>
            {
                "is a spreadsheet's error, where a number belongs"
            }
            Flaw::NotANumber => "is not a number; write each pile in plain digits, such as 12",
        };
        complaint!("{} {fault}", quote(typed))
    })
}

fn in_radix(digits: &str, radix: u32) -> Result<u64, Flaw> {
    match u64::from_str_radix(digits, radix) {
        Ok(number @ ..=LARGEST_NUMBER) => Ok(number),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(Flaw::NotANumber),
        _ => Err(Flaw::TooLarge),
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
    let is_an_error = starts_with_an_error(whole);
    let (mut has_an_exponent, mut is_hex) = (false, false);
    let mut characters = whole.char_indices().skip(1);
    let end = characters.find(|&(_, c)| match narrow(c).to_ascii_lowercase() {
        '0'..='9' => false,
        ' ' => true,
        '+' | '-' => !has_an_exponent || is_hex,
        '#' => !is_an_error,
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
pub fn check_for_thousands(
    before: &str,
    rest: &mut &str,
    is_opened: bool,
) -> Result<(), ParseError> {
    let next = rest
        .trim_start_matches(char::is_numeric)
        .chars()
        .next()
        .map(narrow);
    let Some(mark) = next.filter(|next| THOUSANDS_MARKS.contains(next)) else {
        return Ok(());
    };
    if before.chars().last().map(narrow) == Some(mark)
        && before.chars().nth_back(1).is_some_and(char::is_numeric)
    {
        return Ok(());
    }
    let mut after = *rest;
    let typed =
        take_while(&mut after, |c| c.is_numeric() || narrow(c) == mark).trim_end_matches(mark);
    let run = String::from_iter(typed.chars().map(narrow));
    if !could_be_thousands(&run, mark) || (is_opened && after.trim_start().starts_with(CLOSERS)) {
        return Ok(());
    }
    *rest = &rest[typed.len()..];
    let several = join(
        run.split(mark)
            .filter_map(|group| group.parse::<u64>().ok()),
        " ",
    );
    Err(complaint!("{} could be one pile or several", quote(&run))
        .offering([run.replace(mark, ""), several])
        .or_hinting("write each pile as digits alone, with spaces between piles"))
}
