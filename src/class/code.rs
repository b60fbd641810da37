//! The class code: easy to say aloud, and forgiving of how it is typed.

use std::fmt;
use std::ops::Range;

use rand::prelude::*;

use crate::text::{ascii_form, is_unprintable, on_us_keyboard};

const LONGEST: usize = 64;
/// What the hyphen key types, or an editor makes of it. The last is from Japanese input methods.
const HYPHENS: &str = "-‐‑–—−ー";
const THREE_DIGITS: Range<i32> = 100..1_000;

/// Short words with one obvious spelling.
const WORDS: &str = "\
    apple banana basket bell bird boat book cake camel camp cat cloud crab cup dog dragon drum \
    duck egg farm fish flag forest fox frog garden gift goat gold hat hill jam king lake lamp \
    lemon lion mango map melon milk moon nest panda park pen pig pond rabbit river robot \
    rocket sand ship snake snow sock star tent tiger train tree wolf zebra";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Code(String);

fn essence(text: &str) -> String {
    text.chars()
        .map(ascii_form)
        .filter(|&c| !c.is_whitespace() && !HYPHENS.contains(c))
        .flat_map(char::to_lowercase)
        .collect()
}

/// A hyphen may be a gap, or AZERTY's 6.
fn has_the_same_keys(typed: &str, code: &str) -> bool {
    let mut wanted = code.chars().peekable();
    for c in typed.chars() {
        let is_next = wanted
            .next_if_eq(&on_us_keyboard(c).to_ascii_lowercase())
            .is_some();
        if !is_next && !c.is_whitespace() && !HYPHENS.contains(c) {
            return false;
        }
    }
    wanted.peek().is_none()
}

impl Code {
    /// Two words and three digits, such as `tiger-lemon-427`: about 3.6 million codes.
    pub fn random(rng: &mut impl Rng) -> Self {
        let words: Vec<&str> = WORDS.split(' ').collect();
        let chosen: Vec<&str> = words.sample(rng, 2).copied().collect();
        let number = rng.random_range(THREE_DIGITS);
        Self(format!("{}-{number}", chosen.join("-")))
    }

    pub fn chosen(text: &str) -> Result<Self, &'static str> {
        if essence(text).is_empty()
            || text.chars().count() > LONGEST
            || text.contains(is_unprintable)
        {
            return Err("a class code is 1 to 64 printable characters; for no code, use --open");
        }
        Ok(Self(text.into()))
    }

    /// Case, width, spaces and hyphens do not count, nor does the keyboard's layout: a password
    /// prompt hides what is typed, so nobody can see that theirs is the wrong one.
    pub fn accepts(&self, typed: &str) -> bool {
        let code = essence(&self.0);
        essence(typed) == code || has_the_same_keys(typed, &code)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_accepted_as_any_input_method_types_it() {
        let code = Code::chosen("tiger-lemon-427").unwrap();
        for typed in [
            "tiger-lemon-４２７",
            "tiger-lemon-'éè",
            "ешпук-дуьщт-427",
            "ｔｉｇｅｒーＬＥＭＯＮ－４２７",
            "tiger–lemon\u{3000}٤٢٧",
        ] {
            assert!(code.accepts(typed), "{typed}");
        }
        assert!(!code.accepts("tiger-lemon-４２８"));
    }
}
