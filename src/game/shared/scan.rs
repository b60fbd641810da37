//! Takes a word, or a rule word's argument, from the front of a line.

use crate::game::ParseError;
use crate::game::error::{complaint, refuse};
use crate::text::quote;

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
    quoted(rest).ok_or_else(|| complaint!("the path {} has no closing quote", quote(whole)))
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
                "after {piece} it is unclear where the amounts end; join them with commas alone"
            );
        } else if !goes_on {
            let taken = &whole[..whole.len() - rest.len()];
            return Ok(taken.trim_end_matches(';').into());
        }
        *rest = rest.trim_start();
    }
}
