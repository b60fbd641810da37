//! What someone needs in order to join a class: its addresses, its code, or a browser's token.

use std::fmt;
use std::ops::Range;

use rand::prelude::*;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::ClassName;
use crate::text::{ascii_form, is_unprintable, on_us_keyboard};

/// The default ports.
pub const SSH_PORT: u16 = 2222;
pub const WEB_PORT: u16 = 8080;

#[derive(Debug, Clone, Default)]
pub struct JoinInfo {
    pub class: ClassName,
    /// One join command for each address, the likeliest first.
    pub commands: Vec<String>,
    /// One URL of the class's page for each address. There are none unless browsers are let in.
    pub pages: Vec<String>,
    /// Whether the room can reach the page, but not SSH.
    pub is_for_browsers_only: bool,
    pub code: Option<Code>,
    pub fingerprint: String,
    /// Advice on letting the room in, given when only this computer can join.
    pub advice: Option<String>,
}

impl JoinInfo {
    /// The join command to show the room.
    pub fn command(&self) -> Option<&str> {
        let command = self.commands.first()?;
        (!self.is_for_browsers_only).then_some(command)
    }

    pub fn page(&self) -> Option<&str> {
        self.pages.first().map(String::as_str)
    }

    /// A link to the class's page, with the code filled in.
    pub fn student_link(&self) -> Option<String> {
        self.link_with(self.code_pair())
    }

    /// A link with the code and a student's login filled in, which opens that student's seat.
    pub fn seat_link(&self, login: &str) -> Option<String> {
        self.link_with(
            self.code_pair()
                .into_iter()
                .chain([("login", login.into())]),
        )
    }

    pub fn projector_link(&self, key: &Token) -> Option<String> {
        self.link_with([("projector", key.to_string())])
    }

    fn code_pair(&self) -> Option<(&'static str, String)> {
        Some(("code", self.code.as_ref()?.to_string()))
    }

    /// A browser sends nothing after `#`, so the values reach no proxy's log.
    fn link_with(&self, pairs: impl IntoIterator<Item = (&'static str, String)>) -> Option<String> {
        let mut fragment = form_urlencoded::Serializer::new(String::new());
        Some(match fragment.extend_pairs(pairs).finish().as_str() {
            "" => self.page()?.into(),
            fragment => format!("{}/#{fragment}", self.page()?),
        })
    }
}

const MAX_LENGTH: usize = 64;
const THREE_DIGITS: Range<i32> = 100..1_000;

/// Short words with one obvious spelling.
const WORDS: &str = "\
    apple banana basket bell bird boat book cake camel camp cat cloud crab cup dog dragon drum \
    duck egg farm fish flag forest fox frog garden gift goat gold hat hill jam king lake lamp \
    lemon lion mango map melon milk moon nest panda park pen pig pond rabbit river robot \
    rocket sand ship snake snow sock star tent tiger train tree wolf zebra";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Code(String);

impl Code {
    /// Two words and three digits, such as `tiger-lemon-427`: about 3.6 million codes.
    pub fn random(rng: &mut impl Rng) -> Self {
        let words: Vec<&str> = WORDS.split(' ').collect();
        let chosen: Vec<&str> = words.sample(rng, 2).copied().collect();
        let number = rng.random_range(THREE_DIGITS);
        Self(format!("{}-{number}", chosen.join("-")))
    }

    pub fn chosen(text: &str) -> Result<Self, &'static str> {
        if normalise(text).is_empty()
            || text.chars().count() > MAX_LENGTH
            || text.contains(is_unprintable)
        {
            return Err("a class code is 1 to 64 printable characters; for no code, use --open");
        }
        Ok(Self(text.into()))
    }

    /// Case, width, spaces and hyphens do not count, nor does the keyboard's layout: a password
    /// prompt hides what is typed, so nobody can see that theirs is the wrong one.
    pub fn accepts(&self, typed: &str) -> bool {
        normalise(typed) == normalise(&self.0)
            || fits_with_gaps(typed, &self.0)
            || fits_unshifted_azerty(typed, &self.0)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::chosen(&text)
    }
}

/// What the hyphen key types, or an editor makes of it. The last is from Japanese input methods.
const HYPHENS: &str = "-‐‑–—−ー";

fn normalise(text: &str) -> String {
    text.chars()
        .map(ascii_form)
        .filter(|&c| !c.is_whitespace() && !HYPHENS.contains(c))
        .flat_map(char::to_lowercase)
        .collect()
}

/// The text that the same keys type on a US keyboard. French AZERTY's hyphen becomes a 6.
fn us_keys(text: &str) -> String {
    let keys: String = text.chars().map(on_us_keyboard).collect();
    normalise(&keys)
}

/// Matches a code that was typed on a layout whose hyphen key is only ever a separator.
fn fits_with_gaps(typed: &str, code: &str) -> bool {
    us_keys(&typed.replace(|c| HYPHENS.contains(c), "")) == normalise(code)
}

const BELGIAN_SIX: char = '§';

/// On French AZERTY without Shift, one key types both the hyphen and the 6, and none types a digit.
/// The code's own hyphens must be all there or all left out, or one guess could fit several codes.
fn fits_unshifted_azerty(typed: &str, code: &str) -> bool {
    let keys = us_keys(typed);
    let has_another_layout = typed.contains(|c: char| c.is_numeric() || c == BELGIAN_SIX);
    !has_another_layout && (keys == us_keys(code) || keys == normalise(code))
}

#[derive(Debug, Clone, Eq, Serialize, Deserialize)]
pub struct Token(String);

impl Token {
    /// A token never comes from a seeded generator, whose other draws could give it away.
    pub fn random() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }
}

/// Tokens are compared in constant time, so that timing gives away no near miss.
impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

impl fmt::Display for Token {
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

    #[test]
    fn a_hyphen_is_a_six_only_where_the_whole_code_is_typed_on_azerty() {
        let code = Code::chosen("cat-693").unwrap();
        for typed in ["cat--ç\"", "cat -ç\"", "cat-§ç\""] {
            assert!(code.accepts(typed), "{typed}");
        }
        for typed in ["cat-93", "cat--93", "cat--ç3"] {
            assert!(!code.accepts(typed), "{typed}");
        }
    }

    #[test]
    fn no_guess_fits_two_codes() {
        let codes = [222, 226, 262, 266, 622, 626, 662, 666];
        let codes = codes.map(|number| Code(format!("cat-dog-{number}")));
        let mut guesses = vec!["cat-dog".to_owned(), "catdog".to_owned()];
        for _ in 0..6 {
            let mut longer = Vec::new();
            for guess in &guesses {
                for key in "-é2§".chars() {
                    longer.push(format!("{guess}{key}"));
                }
            }
            for guess in &longer {
                let fitted = codes.iter().filter(|code| code.accepts(guess)).count();
                assert!(fitted <= 1, "{guess}");
            }
            guesses = longer;
        }
    }
}
