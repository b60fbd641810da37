//! Cuts a rule into numbers, words and signs.

use std::ops::Range;

use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, iterator, opt, preceded};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_while};
use winnow::{LocatingSlice, Parser};

use super::error::RuleError;
use crate::game::notation::narrow;

const LONGEST_RULE: usize = 1_000;
/// Longest first. Some belong to other languages, and are read only to be explained.
const LONG_SIGNS: [&str; 13] = [
    "..=", "...", "..", "<=", ">=", "==", "!=", "=<", "<>", "&&", "||", "**", "//",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Number,
    Word,
    Sign,
    End,
}

#[derive(Debug, Clone)]
pub struct RuleToken<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    /// In bytes.
    pub span: Range<usize>,
}

/// The rule in small letters and ASCII, as far as it has such a form, with each character in its
/// place.
pub fn plain_form(source: &str) -> Result<String, RuleError> {
    if source.chars().nth(LONGEST_RULE).is_some() {
        let cause = "it is past the limit of 1,000 characters";
        return Err(RuleError::new(LONGEST_RULE..LONGEST_RULE, cause));
    }
    let plain = |c: char| match c {
        '×' | '·' | '⋅' | '∗' => '*',
        '÷' => '/',
        _ if c.is_whitespace() => ' ',
        _ => narrow(c).to_ascii_lowercase(),
    };
    Ok(source.chars().map(plain).collect())
}

/// The last is always the end. A character that means nothing is a sign, for the parser to refuse.
pub fn tokens(plain: &str) -> Vec<RuleToken<'_>> {
    let word = (
        one_of(|c: char| c.is_alphabetic()),
        take_while(0.., |c: char| {
            c.is_alphabetic() || c.is_ascii_digit() || c == '_'
        }),
    );
    let kind = alt((
        (digit1, opt(('.', digit1))).value(TokenKind::Number),
        word.value(TokenKind::Word),
        alt(LONG_SIGNS).value(TokenKind::Sign),
        any::<_, EmptyError>.value(TokenKind::Sign),
    ));
    let token = kind
        .with_span()
        .map(|(kind, span): (TokenKind, Range<usize>)| RuleToken {
            kind,
            text: &plain[span.clone()],
            span,
        });
    let mut input = LocatingSlice::new(plain);
    let mut tokens = Vec::from_iter(&mut iterator(&mut input, preceded(space0, token)));
    let end = plain.trim_end().len();
    tokens.push(RuleToken {
        kind: TokenKind::End,
        text: "",
        span: end..end,
    });
    tokens
}
