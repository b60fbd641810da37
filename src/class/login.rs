//! Who is asking for a seat.

use std::net::IpAddr;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Token;
use crate::text::is_unprintable;

/// In characters, and in columns.
pub(super) const LONGEST_NAME: usize = 20;

#[derive(Debug, Clone)]
pub struct Login {
    /// All that was typed, as a name.
    pub(super) name: String,
    pub(super) claim: Option<Claim>,
    pub(super) address: IpAddr,
    /// What a browser keeps, to come back with.
    pub(super) token: Option<Token>,
}

/// What `NAME.NUMBER` means if there is such a seat.
#[derive(Debug, Clone)]
pub(super) struct Claim {
    pub name: String,
    pub number: u16,
}

impl Login {
    pub fn new(user: &str, address: IpAddr) -> Self {
        Self {
            name: clean(user),
            claim: Claim::read(user),
            address,
            token: None,
        }
    }

    pub fn with_token(self, token: Token) -> Self {
        Self {
            token: Some(token),
            ..self
        }
    }
}

impl Claim {
    fn read(user: &str) -> Option<Self> {
        let (name, digits) = user.rsplit_once('.')?;
        Some(Self {
            name: clean(name),
            number: digits.parse().ok()?,
        })
    }
}

/// Spaces, and the other characters that take room but draw nothing: the empty Braille pattern,
/// the Hangul fillers, the Khitan filler, and music's null notehead.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{2800}' | '\u{16fe4}' | '\u{1d159}')
        || matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}')
}

/// Variation selectors, tags and the like. They would make two names look the same, and terminals
/// disagree about what they do to the width.
fn is_hidden(c: char) -> bool {
    is_unprintable(c)
        || matches!(
            c,
            '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        )
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{fff0}'..='\u{fffc}')
        || matches!(c, '\u{e0000}'..='\u{e0fff}')
}

/// A name that is safe to draw, fits the roster, and can be seen.
pub(super) fn clean(user: &str) -> String {
    let mut name = String::new();
    for c in user.chars().filter(|&c| !is_hidden(c)) {
        let c = if is_blank(c) { ' ' } else { c };
        let is_between_words = name.is_empty() || name.ends_with(' ');
        if is_between_words && (c == ' ' || c.width() == Some(0)) {
            continue;
        }
        name.push(c);
        if name.width() > LONGEST_NAME || name.chars().count() > LONGEST_NAME {
            name.pop();
            break;
        }
    }
    match name.trim_end() {
        "" => "guest".into(),
        name => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_cleaned_and_bounded() {
        for (user, name) in [
            ("a\u{1b}[2Jda\r\n", "a[2Jda"),
            (&"x".repeat(900), &"x".repeat(20)),
            (&"山".repeat(30), &"山".repeat(10)),
            (" Ada \u{2800} King\u{3164}", "Ada King"),
            ("ada\u{fe0f}\u{e0041}", "ada"),
        ] {
            assert_eq!(clean(user), name);
        }
    }

    #[test]
    fn real_names_are_kept_as_typed() {
        for name in [
            "O'Brien",
            "Zoe\u{308}",
            "Jean-Luc",
            "김민준",
            "अर्जुन",
            "ليلى",
        ] {
            assert_eq!(clean(name), name);
        }
    }

    #[test]
    fn a_name_that_draws_nothing_becomes_guest() {
        for user in [
            "",
            "\u{202e}\u{7}",
            "\u{2800}\u{2800}",
            "\u{115f}\u{1160}",
            "\u{3164} \u{ffa0}",
            "\u{301}\u{3000}\u{301}",
        ] {
            assert_eq!(clean(user), "guest", "{user:?}");
        }
    }
}
