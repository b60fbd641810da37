//! Reads an octal code, such as `0.137`, `4.7` or `0.1(3)`.

use super::moves::Octal;
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::shared::entry::ReadMode;
use crate::game::shared::scan::{self, OPENERS, is_separator};
use crate::nimber::sparse_space::Digit;
use crate::text::quote;

const MAX_DIGITS: usize = 32;
/// Books raise the point.
const POINTS: [char; 5] = ['.', '·', '•', '⋅', '∙'];

/// The digits in the brackets at the start of `text`, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (inside, after) = text.strip_prefix('(')?.split_once(')')?;
    let is_digits = !inside.is_empty() && inside.chars().all(|c| c.is_ascii_digit());
    is_digits.then_some((inside, after))
}

/// In `octal:0.77(5)` and `octal:0.77(5)(3)` the brackets hold piles, since nothing else does.
pub fn scan(rest: &mut &str, reading: ReadMode) -> Result<String, ParseError> {
    let code = scan::list(rest)?;
    let Some((repeating, after)) = bracketed(rest) else {
        return Ok(code);
    };
    let next = after.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    let is_a_list = next.starts_with(OPENERS) && bracketed(next).is_none();
    let has_piles = next.starts_with(char::is_numeric) || is_a_list;
    if reading != ReadMode::Rule && !has_piles {
        return Ok(code);
    }
    *rest = after;
    Ok(format!("{code}({repeating})"))
}

/// A code with no rule word before it. One of zeros alone is a spreadsheet's way to write 0.
pub fn in_books(line: &str) -> Option<(&str, &str)> {
    let digits = line
        .strip_prefix('0')
        .unwrap_or(line)
        .strip_prefix(POINTS)?;
    let after = digits.trim_start_matches(|c: char| c.is_digit(8));
    let after = bracketed(after).map_or(after, |(_, after)| after);
    let code = &line[..line.len() - after.len()];
    let is_whole_word = after.chars().next().is_none_or(is_separator);
    let allows_a_move = code.contains(|c| matches!(c, '1'..='7'));
    (is_whole_word && allows_a_move).then_some((code, after))
}

pub fn parse(code: &str) -> Result<Octal, ParseError> {
    let word = quote(&format!("octal:{code}"));
    let (lead, digits) = match code.split_once(POINTS) {
        Some(("" | "0", digits)) if !digits.is_empty() => ("0", digits),
        Some(("4", digits)) => ("4", digits),
        _ => refuse!(
            "{word} is not an octal code; write a 0 or a 4, a point and then digits, as in octal:0.137"
        ),
    };
    let in_brackets = digits.strip_suffix(')').and_then(|it| it.split_once('('));
    let (mut once, mut repeating) = in_brackets.unwrap_or((digits, ""));
    if let Some(bad) = once
        .chars()
        .chain(repeating.chars())
        .find(|c| !c.is_digit(8))
    {
        let bad = quote(&bad.to_string());
        refuse!("{word} has {bad}, but octal digits run from 0 to 7");
    }
    if repeating.chars().all(|c| c == '0') {
        repeating = "";
        once = match once.trim_end_matches('0') {
            "" => "0",
            significant => significant,
        };
    }
    if once.len() + repeating.len() > MAX_DIGITS {
        refuse!("{word} is past the limit of {MAX_DIGITS} digits");
    }
    let read = |digits: &str| digits.bytes().map(|digit| Digit(digit - b'0')).collect();
    Ok(Octal {
        word: match repeating {
            "" => format!("octal:{lead}.{once}"),
            _ => format!("octal:{lead}.{once}({repeating})"),
        },
        digits: read(&format!("{lead}{once}")),
        repeating: read(repeating),
    })
}
