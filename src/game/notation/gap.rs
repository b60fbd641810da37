//! What stands between two words or numbers of a position.

use super::numbers::narrow;
use super::term::Term;
use super::words::{AND, XOR};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::shared::cells::starts_a_comment;
use crate::game::shared::scan::{self, CLOSERS, OPENERS, PLUSES, is_separator};
use crate::text::quote;

#[derive(Default)]
pub struct Gap {
    pub mark: Option<Mark>,
    /// Whether it has `+`, `⊕` or `xor`.
    pub is_a_sum: bool,
    pub has_and: bool,
    pub opens: bool,
    pub closes: bool,
    /// Whether it has brackets with nothing in them.
    pub has_empty_list: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// A comma, a semicolon or a bar.
    Separator(char),
    Dash,
    SpacedDash,
}

impl Gap {
    /// Takes it from the front of `rest`, which is the end of `line`, and counts the open brackets.
    pub fn take(
        line: &str,
        rest: &mut &str,
        term: Option<&Term>,
        depth: &mut usize,
    ) -> Result<Self, ParseError> {
        let mut gap = Self::default();
        // Most gaps are one space before a digit, and a line may have a million of them.
        if let [b' ', b'0'..=b'9', ..] = rest.as_bytes() {
            *rest = &rest[1..];
            return Ok(gap);
        }
        let start = line.len() - rest.len();
        let is_at_a_name = |rest: &str| {
            term.and_then(Term::names)
                .is_some_and(|it| it.take(&mut { rest }).is_some())
        };
        let mut has_an_empty_cell = false;
        while let Some(typed) = rest.chars().next() {
            let (before, mut after) = (&line[..line.len() - rest.len()], &rest[typed.len_utf8()..]);
            match narrow(typed) {
                ' ' => {}
                '0'..='9' => break,
                '#' if starts_a_comment(before, rest) => {
                    after = after.trim_start_matches(|c| c != '\n')
                }
                '"' if is_at_a_name(rest) => break,
                c @ (',' | ';' | '|' | '、') => {
                    has_an_empty_cell |= start == 0 || gap.mark.is_some();
                    gap.mark = Some(Mark::Separator(c));
                }
                '-' if gap.mark.is_none()
                    && term.is_some_and(|term| !term.is_bare())
                    && let Some(dash) = dash(before, after) =>
                {
                    gap.mark = Some(dash)
                }
                c if PLUSES.contains(&c) => gap.is_a_sum = true,
                c if OPENERS.contains(&c) => (*depth, gap.opens) = (*depth + 1, true),
                c if CLOSERS.contains(&c) && *depth == 0 => {
                    let place = quote(before.rsplit(' ').next().unwrap_or_default());
                    refuse!(
                        "the bracket after {place} was never opened; leave out an exercise's number"
                    );
                }
                c if CLOSERS.contains(&c) => {
                    *depth -= 1;
                    gap.has_empty_list |= gap.opens;
                    gap.closes = true;
                }
                c if is_separator(c) => {}
                // Before a pile, as in `take:1,2 and 3`, these words would join other things.
                c if c.is_alphabetic()
                    && term.is_some_and(Term::has_a_pile)
                    && !is_at_a_name(rest) =>
                {
                    after = rest;
                    match scan::name(&mut after).to_lowercase().as_str() {
                        AND => gap.has_and = true,
                        XOR => gap.is_a_sum = true,
                        _ => break,
                    }
                }
                _ => break,
            }
            *rest = after;
        }
        if has_an_empty_cell && !rest.is_empty() {
            refuse!(
                "there is an empty cell before {}; write 0 for an empty pile",
                quote(rest)
            );
        }
        Ok(gap)
    }
}

/// A dash between two numbers, with a space on both sides or on neither. Any other is a minus sign.
fn dash(before: &str, after: &str) -> Option<Mark> {
    let joins = before.trim_end().ends_with(char::is_alphanumeric)
        && after.trim_start().starts_with(char::is_numeric);
    match (
        before.ends_with(char::is_whitespace),
        after.starts_with(char::is_whitespace),
    ) {
        (true, true) if joins => Some(Mark::SpacedDash),
        (false, false) if joins => Some(Mark::Dash),
        _ => None,
    }
}
