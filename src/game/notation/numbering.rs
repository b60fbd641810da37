//! The label of an exercise, copied along with its position: `1)`, `(1)`, `1.`, `1:`, `1 -` or `Q1.`.

use super::numbers::narrow;
use crate::game::ParseError;
use crate::game::error::complaint;
use crate::game::shared::decimal::is_digits;
use crate::game::shared::scan::{CLOSERS, DASHES, OPENERS, PLUSES, take_while};
use crate::text::quote;

/// Refuses `line` if `rest`, its part from the first pile on, starts with a label.
pub fn check(line: &str, rest: &str) -> Result<(), ParseError> {
    if starts_with_two_numbers(rest) {
        return Ok(());
    }
    let content =
        rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}'));
    let inside = content.strip_prefix(OPENERS);
    let mut rest = inside.map_or(content, str::trim_start);
    let letters = take_while(&mut rest, |c| c.is_ascii_alphabetic());
    let digits = take_while(&mut rest, |c| {
        c.is_ascii_digit() || (!c.is_ascii() && narrow(c).is_ascii_digit())
    });
    if letters.len() > 1 || (letters.is_empty() && digits.is_empty()) {
        return Ok(());
    }
    let piles = match inside {
        Some(_) => after_bracket(rest).filter(|piles| !goes_on_in_brackets(piles)),
        None => after_bracket(rest)
            .or_else(|| after_stop(rest))
            .or_else(|| after_lone_dash(rest)),
    };
    let Some(piles) = piles.filter(|piles| !piles.is_empty() && !piles.starts_with('#')) else {
        return Ok(());
    };

    let place = line.len() - content.len()..line.len() - piles.len();
    let label = quote(line[place.clone()].trim());
    let as_a_pile = letters.is_empty().then(|| format!("{digits} "));
    Err(
        complaint!("{label} looks like the numbering of an exercise")
            .offering([String::new()].into_iter().chain(as_a_pile))
            .or_hinting("leave it out")
            .at(place),
    )
}

/// A quick test that most lines pass.
fn starts_with_two_numbers(text: &str) -> bool {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    digits > 0 && matches!(text.as_bytes()[digits..], [b' ', b'0'..=b'9', ..])
}

/// What follows `)` or `.)`.
fn after_bracket(rest: &str) -> Option<&str> {
    let after = rest
        .strip_prefix('.')
        .unwrap_or(rest)
        .trim_start()
        .strip_prefix(CLOSERS)?;
    Some(after.strip_prefix(['.', ':']).unwrap_or(after).trim_start())
}

/// What follows a point or a colon, and then a space.
fn after_stop(rest: &str) -> Option<&str> {
    let after = rest
        .strip_prefix(['.', ':'])?
        .strip_prefix(char::is_whitespace)?;
    Some(after.trim_start())
}

/// With no other dash, the one in `1 - 3 4 5` does not join a list.
fn after_lone_dash(rest: &str) -> Option<&str> {
    let after = rest
        .strip_prefix(' ')?
        .strip_prefix(DASHES)?
        .strip_prefix(' ')?
        .trim_start();
    (!after.contains(DASHES) && after.trim_end().contains([' ', ','])).then_some(after)
}

/// Whether what follows `(3)` shows that it is a pile, as in `(3) (4)` or `(3) + 4`.
fn goes_on_in_brackets(after: &str) -> bool {
    let is_one_number = |inside: &str| {
        let number = inside.split_once(CLOSERS).map(|(number, _)| number.trim());
        number.is_some_and(is_digits)
    };
    let is_joined = after.starts_with([',', ';', '"'])
        || after.starts_with(PLUSES)
        || after.starts_with(DASHES);
    is_joined || after.strip_prefix(OPENERS).is_some_and(is_one_number)
}
