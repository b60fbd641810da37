//! Reads an octal code, such as `0.137`.

use super::moves::Octal;
use crate::game::ParseError;
use crate::game::error::{complaint, refuse};
use crate::game::shared::scan::is_separator;
use crate::nimber::sparse_space::Digit;
use crate::text::quote;

const MOST_DIGITS: usize = 32;
/// Books raise the point.
const POINTS: [char; 5] = ['.', '·', '•', '⋅', '∙'];

fn after_point(code: &str) -> Option<&str> {
    code.strip_prefix('0').unwrap_or(code).strip_prefix(POINTS)
}

/// A code with no rule word before it. One of zeros alone is a spreadsheet's way to write 0.
pub fn in_books(line: &str) -> Option<(&str, &str)> {
    let after = after_point(line)?.trim_start_matches(|c: char| c.is_digit(8));
    let code = &line[..line.len() - after.len()];
    let is_whole_word = after.chars().next().is_none_or(is_separator);
    let allows_a_move = code.contains(|c| matches!(c, '1'..='7'));
    (is_whole_word && allows_a_move).then_some((code, after))
}

pub fn parse(code: &str) -> Result<Octal, ParseError> {
    let word = quote(&format!("octal:{code}"));
    let Some(digits) = after_point(code).filter(|digits| !digits.is_empty()) else {
        let digits = code.strip_prefix("0,").unwrap_or(code);
        let is_octal = !digits.is_empty() && digits.chars().all(|c| c.is_digit(8));
        return Err(complaint!("{word} is not an octal code")
            .offering(is_octal.then(|| format!("octal:0.{digits}")))
            .or_hinting("write a 0, a point and then digits, as in octal:0.137"));
    };
    if let Some(bad) = digits.chars().find(|c| !c.is_digit(8)) {
        let bad = quote(&bad.to_string());
        refuse!("{word} has {bad}, but octal digits run from 0 to 7");
    }
    let significant = digits.trim_end_matches('0').len().max(1);
    if significant > MOST_DIGITS {
        refuse!("{word} is past the limit of {MOST_DIGITS} digits");
    }
    let digits = &digits[..significant];
    Ok(Octal {
        word: format!("octal:0.{digits}"),
        digits: digits.bytes().map(|digit| Digit(digit - b'0')).collect(),
    })
}
