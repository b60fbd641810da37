//! Reads the tokens of a line: words, names, paths, lists and whole numbers.

use std::num::IntErrorKind;

use thiserror::Error;

use super::ParseError;
use super::error::{parse_error, refuse};
use super::limits::LARGEST_NUMBER;
use crate::text::{ascii_form, quote};

pub const DASHES: [char; 4] = ['-', '–', '—', '−'];
pub const OPENERS: [char; 3] = ['(', '[', '{'];
pub const CLOSERS: [char; 3] = [')', ']', '}'];
pub const PLUSES: [char; 2] = ['+', '⊕'];
const QUOTES: [char; 2] = ['"', '\''];

pub fn take_while<'t>(rest: &mut &'t str, keep: impl Fn(char) -> bool) -> &'t str {
    let end = rest.find(|c| !keep(c)).unwrap_or(rest.len());
    let (taken, left) = rest.split_at(end);
    *rest = left;
    taken
}

pub fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace()
            || OPENERS.contains(&c)
            || CLOSERS.contains(&c)
            || PLUSES.contains(&c)
            || matches!(
                c,
                ';' | '|' | '"' | '“' | '”' | '、' | '\u{200b}' | '\u{feff}'
            ))
}

/// One word of a vertex's name.
pub fn name<'t>(rest: &mut &'t str) -> &'t str {
    take_while(rest, |c| !is_separator(c) && !matches!(c, ',' | '#'))
}

/// The text in the quotes that come next, if they are closed. A doubled quote stands for itself.
pub fn quoted(rest: &mut &str) -> Option<String> {
    let mark = rest.chars().next().filter(|c| QUOTES.contains(c))?;
    let mut pieces = Vec::new();
    while let Some(inside) = rest.strip_prefix(mark) {
        let piece;
        (piece, *rest) = inside.split_once(mark)?;
        pieces.push(piece);
    }
    Some(pieces.join(&mark.to_string()))
}

/// The text as it must be written for [`quoted`] to read it back.
pub fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A path runs to the next space, unless it is in quotes.
pub fn path(rest: &mut &str) -> Result<String, ParseError> {
    *rest = rest.trim_start();
    let whole = *rest;
    if !whole.starts_with(QUOTES) {
        return Ok(take_while(rest, |c| !c.is_whitespace()).to_owned());
    }
    quoted(rest).ok_or_else(|| parse_error!("the path {} has no closing quote", quote(whole)))
}

/// A path as it must be written for [`path`] to read it back.
pub fn quote_path(path: &str) -> String {
    if path.contains(char::is_whitespace) || path.contains(QUOTES) {
        in_quotes(path)
    } else {
        path.into()
    }
}

/// A list is `1,3,4`, `1, 3, 4` or `{1, 3, 4}`.
pub fn list(rest: &mut &str) -> Result<String, ParseError> {
    *rest = rest.trim_start();
    if let Some(opened) = rest.strip_prefix(OPENERS)
        && let Some((inside, after)) = opened.split_once(CLOSERS)
    {
        *rest = after;
        return Ok(inside.into());
    }
    let whole = *rest;
    loop {
        let piece = take_while(rest, |c| {
            !c.is_whitespace() && !OPENERS.contains(&c) && c != '"'
        });
        let goes_on = piece.ends_with(',');
        if (goes_on && piece.matches(',').count() > 1) || rest.trim_start().starts_with(',') {
            let piece = quote(piece);
            refuse!(
                "after {piece} it is unclear where the amounts end and the piles begin; put \
                 commas between the amounts, with no spaces"
            );
        } else if !goes_on {
            let taken = &whole[..whole.len() - rest.len()];
            return Ok(taken.trim_end_matches(';').into());
        }
        *rest = rest.trim_start();
    }
}

/// The ASCII form of a digit or a mark from another script or input method.
pub fn to_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        _ if DASHES.contains(&c) => '-',
        _ => ascii_form(c),
    }
}

/// One whole number: decimal, `1e6`, `0b101` or `0x1f`, with `_` allowed between digits.
pub fn read_number(typed: &str) -> Result<u64, ParseError> {
    if let Ok(number @ ..=LARGEST_NUMBER) = typed.parse() {
        return Ok(number);
    }
    let plain: String = typed.chars().filter(|&c| c != '_').map(to_ascii).collect();
    let read = match plain.split_at_checked(2) {
        Some(("0b" | "0B", digits)) => in_radix(digits, 2),
        Some(("0x" | "0X", digits)) => in_radix(digits, 16),
        _ => whole_number(&plain),
    };
    read.map_err(|flaw| parse_error!("{} {flaw}", quote(typed)))
}

/// Reads a number that stands among others, where a leading zero is ambiguous.
pub fn read_pile(typed: &str) -> Result<u64, ParseError> {
    let mut digits = typed.chars().map(to_ascii);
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

/// Why a text is not a whole number within the limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub enum NumberError {
    #[error("is not a number; write it in plain digits")]
    NotANumber,
    #[error("is negative; write a number that is 0 or more")]
    Negative,
    #[error("is not a whole number")]
    Fraction,
    #[error("is past the limit of 10^18")]
    TooLarge,
    #[error("has a point that could mark thousands or decimals; write it in plain digits")]
    Thousands,
    #[error("may have been rounded by a spreadsheet; write all its digits")]
    Rounded,
    #[error("is an error value from a spreadsheet; correct that cell")]
    SpreadsheetError,
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the text is a number with `mark` before each three digits.
pub fn could_be_thousands(text: &str, mark: char) -> bool {
    let Some((head, groups)) = text.split_once(mark) else {
        return false;
    };
    let is_group = |group: &str| group.len() == 3 && is_digits(group);
    is_digits(head)
        && matches!(head.parse::<u16>(), Ok(1..=999))
        && groups.split(mark).all(is_group)
}

/// A spreadsheet saves a number this large in scientific form, with most of its digits dropped.
const LEAST_ROUNDED: u64 = 100_000_000_000;

/// Reads a whole number as spreadsheets and programs print it: `3`, `3.0`, `1e6` or `5E+00`. No
/// float is used, so the result is exact.
pub fn whole_number(text: &str) -> Result<u64, NumberError> {
    if let Ok(number @ ..=LARGEST_NUMBER) = text.parse() {
        return Ok(number);
    }
    if could_be_thousands(text, '.') {
        return Err(NumberError::Thousands);
    } else if text.starts_with('#')
        && text.len() > 1
        && !text.ends_with(|c: char| c.is_numeric() || c.is_lowercase())
    {
        return Err(NumberError::SpreadsheetError);
    }
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let power: i16 = exponent.parse().map_err(|_| NumberError::NotANumber)?;
    if !is_digits(decimals) || !(units.is_empty() || is_digits(units)) || mantissa.is_empty() {
        return Err(NumberError::NotANumber);
    }
    if unsigned != text {
        return Err(NumberError::Negative);
    }

    let digits = format!("{units}{decimals}");
    let significant = match digits.trim_end_matches('0') {
        "" => return Ok(0),
        significant => significant,
    };
    let zeros = i64::from(power) + units.len() as i64 - significant.len() as i64;
    let zeros = u32::try_from(zeros).map_err(|_| NumberError::Fraction)?;
    let scaled = || {
        significant
            .parse::<u64>()
            .ok()?
            .checked_mul(10_u64.checked_pow(zeros)?)
    };
    let Some(number @ ..=LARGEST_NUMBER) = scaled() else {
        return Err(NumberError::TooLarge);
    };
    // The exponent moves the point no further than the digits that are given.
    let has_every_digit = decimals.len() as i64 >= power.into();
    if exponent.starts_with('+') && number >= LEAST_ROUNDED && !has_every_digit {
        return Err(NumberError::Rounded);
    }
    Ok(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_exactly_or_not_at_all() {
        for (text, read) in [
            ("007", Ok(7)),
            ("3.00", Ok(3)),
            ("5E+00", Ok(5)),
            ("2.5e3", Ok(2_500)),
            ("120e-1", Ok(12)),
            ("0.000000000000000000e+00", Ok(0)),
            ("9.99999999999999999e17", Ok(999_999_999_999_999_999)),
            ("1e18", Ok(LARGEST_NUMBER)),
            ("1.1e18", Err(NumberError::TooLarge)),
            ("1e30000", Err(NumberError::TooLarge)),
            ("1.23457E+11", Err(NumberError::Rounded)),
            ("1.5", Err(NumberError::Fraction)),
            ("3.000", Err(NumberError::Thousands)),
            ("-2", Err(NumberError::Negative)),
            ("e5", Err(NumberError::NotANumber)),
            ("3.", Err(NumberError::NotANumber)),
            ("NaN", Err(NumberError::NotANumber)),
        ] {
            assert_eq!(whole_number(text), read, "{text}");
        }
    }
}
