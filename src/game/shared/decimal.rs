//! Whole numbers as spreadsheets and programs print them: `3`, `3.0`, `1e6` or `5E+00`.

use thiserror::Error;

use crate::game::limits::LARGEST_NUMBER;

/// From here on, a spreadsheet saves a number in scientific form with most of its digits dropped.
const LEAST_ROUNDED: u64 = 100_000_000_000;

/// Why a text is not a whole number within the limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub enum NumberError {
    #[error("is not a number; write it in plain digits")]
    NotANumber,
    #[error("is negative, and only 0 or more will do")]
    Negative,
    #[error("is not a whole number")]
    Fraction,
    #[error("is past the limit of 10^18")]
    TooLarge,
    #[error("has a point that could mark thousands or decimals; write it in plain digits")]
    Thousands,
    #[error("may have been rounded by a spreadsheet; write all its digits")]
    Rounded,
    #[error("is a spreadsheet's error")]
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

/// Exactly: nothing passes through a float.
pub fn whole(text: &str) -> Result<u64, NumberError> {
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
            assert_eq!(whole(text), read, "{text}");
        }
    }
}
