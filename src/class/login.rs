//! Who is asking for a seat.

use super::Token;
use super::student_name::{clean, visible};

const DIGITS: usize = 4;

/// Tells one connection's login from any other, even under the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LoginId(u64);

#[derive(Debug, Clone)]
pub struct Login {
    pub id: LoginId,
    /// All that was typed, as a name.
    pub(super) name: String,
    pub(super) claim: Option<Claim>,
    /// What a browser keeps, to come back with.
    pub(super) token: Option<Token>,
}

/// What `NAME.NUMBER` means if there is such a seat.
#[derive(Debug, Clone)]
pub(super) struct Claim {
    pub name: String,
    /// 0, which opens nothing, if there are too many digits.
    pub number: u16,
    pub has_a_dot: bool,
    /// Both parts, in case they are only a name.
    pub whole: String,
}

impl Login {
    pub fn new(user: &str) -> Self {
        Self {
            id: LoginId(rand::random()),
            name: clean(user),
            claim: Claim::read(user),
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
    /// The dot may be mistyped or left out, or else the number would become part of a new name, for
    /// all to see.
    fn read(user: &str) -> Option<Self> {
        let whole = visible(user)
            .trim_end_matches(|c: char| c.is_ascii_punctuation())
            .to_owned();
        let before = whole.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &whole[before.len()..];
        let name = before.trim_end_matches(['.', ',', '-', '_', ' ']);
        let has_a_dot = before.ends_with('.');
        if name.is_empty() || digits.is_empty() || !(has_a_dot || digits.len() == DIGITS) {
            return None;
        }
        Some(Self {
            name: clean(name),
            number: digits.parse().unwrap_or(0),
            has_a_dot,
            whole,
        })
    }
}
