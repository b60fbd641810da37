//! Numbers as people type them, alone and in runs such as `3,4,5` or `1-3-5-7`.

use std::num::IntErrorKind;

use crate::game::ParseError;
use crate::game::error::{complaint, refuse};
use crate::game::limits::{LARGEST_NUMBER, MOST_NUMBERS, check_count};
use crate::game::shared::decimal::{self, Flaw, could_be_thousands, is_digits};
use crate::game::shared::scan::DASHES;
use crate::text::{ascii_form, join, quote};

const LONGEST_NUMBER: usize = 1_000;

/// Brackets around a run show that it is a list, and not one number with its thousands marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brackets {
    Around,
    Absent,
}

/// One whole number: decimal, `1e6`, `0b101` or `0x1f`, with `_` allowed between digits.
pub fn read_number(typed: &str) -> Result<u64, ParseError> {
    let plain: String = typed.chars().filter(|&c| c != '_').map(narrow).collect();
    let read = match plain.split_at_checked(2) {
        Some(("0b" | "0B", digits)) => in_radix(digits, 2),
        Some(("0x" | "0X", digits)) => in_radix(digits, 16),
        _ => decimal::whole(&plain),
    };
    read.map_err(|flaw| explain(flaw, typed, &plain))
}

fn in_radix(digits: &str, radix: u32) -> Result<u64, Flaw> {
    match u64::from_str_radix(digits, radix) {
        Ok(number @ ..=LARGEST_NUMBER) => Ok(number),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(Flaw::NotANumber),
        _ => Err(Flaw::TooLarge),
    }
}

fn explain(flaw: Flaw, typed: &str, plain: &str) -> ParseError {
    let typed = quote(typed);
    match flaw {
        Flaw::Negative => complaint!("{typed} is negative, and a pile holds 0 or more"),
        Flaw::Fraction => complaint!("{typed} is not a whole number; put spaces between piles"),
        Flaw::TooLarge => complaint!("{typed} is past the limit of 10^18 for a pile"),
        Flaw::Rounded(number) => complaint!("{typed} may have been rounded by a spreadsheet")
            .offering([number.to_string()]),
        Flaw::Thousands => {
            let meanings = [
                Some(plain.replace('.', "")),
                plain.strip_suffix(".000").map(String::from),
            ];
            let numbers = meanings
                .into_iter()
                .flatten()
                .filter(|meant| is_plain(meant));
            complaint!("{typed} has a point that could mark thousands or decimals")
                .offering(numbers)
        }
        Flaw::NotANumber if plain.starts_with('#') => {
            complaint!("{typed} is a spreadsheet's error, where a number belongs")
        }
        Flaw::NotANumber => {
            let unmarked = [',', '\'', '’']
                .into_iter()
                .find(|&mark| could_be_thousands(plain, mark))
                .map(|mark| plain.replace(mark, ""));
            let meant = unmarked
                .or(power(plain))
                .or(plain.strip_suffix('.').map(String::from));
            complaint!("{typed} is not a number")
                .offering(meant.filter(|meant| is_plain(meant)))
                .or_hinting("write it in plain digits, such as 12")
        }
    }
}

fn is_plain(text: &str) -> bool {
    is_digits(text) && decimal::whole(text).is_ok()
}

/// The digits of `10^6`, `10**6` or `10⁶`.
fn power(text: &str) -> Option<String> {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let lowered = |c: char| match RAISED.iter().position(|&raised| raised == c) {
        Some(digit) => char::from(b'0' + digit as u8),
        None => c,
    };
    let (base, exponent) = text
        .split_once('^')
        .or(text.split_once("**"))
        .or(text.find(RAISED).map(|at| text.split_at(at)))?;
    let exponent: String = exponent.trim().chars().map(lowered).collect();
    let base: u64 = base.trim().parse().ok()?;
    let power = base.checked_pow(exponent.parse().ok()?)?;
    (power <= LARGEST_NUMBER).then(|| power.to_string())
}

/// Digits and marks as other scripts and input methods type them, in ASCII.
pub fn narrow(c: char) -> char {
    if DASHES.contains(&c) {
        '-'
    } else {
        ascii_form(c)
    }
}

/// Appends the numbers of a run. An offer stands for the whole run.
pub fn read_run(run: &str, brackets: Brackets, numbers: &mut Vec<u64>) -> Result<(), ParseError> {
    // Most runs are one plain number, and a line may have a million of them.
    if let Ok(number @ ..=LARGEST_NUMBER) = run.parse() {
        numbers.push(number);
        return Ok(());
    }
    let pieces = run.split(|c| matches!(narrow(c), ',' | '-'));
    for (count, piece) in pieces.filter(|piece| !piece.is_empty()).enumerate() {
        check_count(count, MOST_NUMBERS)?;
        if piece.len() > LONGEST_NUMBER {
            refuse!(
                "{} is past the limit of 1,000 characters for a number",
                quote(piece)
            );
        }
    }
    let run: String = run.chars().map(narrow).collect();
    let content = run.trim_end_matches(',');
    let content = content
        .strip_suffix(".00")
        .or(content.strip_suffix(".0"))
        .unwrap_or(content);
    if brackets == Brackets::Absent && could_be_thousands(content, ',') {
        let several = join(content.split(',').map(unpadded), " ");
        let error = complaint!("{} could be one pile or several", quote(content));
        return Err(error.offering([content.replace(',', ""), several]));
    }
    let mut start = 0;
    for item in run.split(',') {
        let end = start + item.len();
        read_item(item, numbers).map_err(|error| {
            let in_the_run = |offer: &String| format!("{}{offer}{}", &run[..start], &run[end..]);
            let offers = Vec::from_iter(error.offers().iter().map(in_the_run));
            error.offering(offers)
        })?;
        start = end + 1;
    }
    Ok(())
}

/// What lies between two commas: nothing, a number, or numbers with dashes between them.
fn read_item(item: &str, numbers: &mut Vec<u64>) -> Result<(), ParseError> {
    if item.is_empty() {
        return Ok(());
    }
    if item.contains('^') {
        let terms = Vec::from_iter(item.split('^').map(str::trim));
        let as_xor = terms
            .iter()
            .all(|term| is_plain(term))
            .then(|| terms.join(" "));
        let error = match power(item) {
            Some(_) => complaint!("in {}, ^ could be a power or XOR", quote(item)),
            None if as_xor.is_none() => complaint!("{} is not a number", quote(item)),
            None => complaint!(
                "{} is no power within the limit of 10^18, but could be XOR",
                quote(item)
            ),
        };
        return Err(error
            .offering(power(item).into_iter().chain(as_xor))
            .or_hinting("write each pile in plain digits, up to 10^18"));
    }
    // A dash with no number before it is a minus sign, which `read_number` explains.
    let is_list = item.contains('-') && item.split('-').all(|piece| !piece.is_empty());
    if !is_list || has_an_exponent(item) {
        numbers.push(read_number(item)?);
        return Ok(());
    }
    if is_a_date(item) {
        let error = complaint!(
            "{} looks like a list that a spreadsheet made into a date",
            quote(item)
        );
        return Err(error.offering([join(item.split('-').map(unpadded), " ")]));
    }
    for piece in item.split('-') {
        // Next to a dash that may be a minus, no guess is worth offering.
        numbers.push(read_number(piece).map_err(|error| error.offering([]))?);
    }
    Ok(())
}

/// Beside `1e9`, a sign is part of the exponent or is arithmetic, and never parts two piles.
pub fn has_an_exponent(item: &str) -> bool {
    item.contains('^') || (item.contains(['e', 'E']) && !item.contains(['x', 'X']))
}

/// Such as `2005-03-04`. With no leading zero, it is as likely to be three piles.
fn is_a_date(item: &str) -> bool {
    let lengths = item.split('-').map(str::len);
    lengths.eq([4, 2, 2]) && item.starts_with(['1', '2']) && item.contains("-0")
}

pub fn unpadded(digits: &str) -> &str {
    match digits.trim_start_matches('0') {
        "" => "0",
        significant => significant,
    }
}
