//! A class's name, which is also its folder's on any system.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::{join, quote};

const DEFAULT: &str = "default";
const MAX_LENGTH: usize = 40;
const PUNCTUATION: &str = " -_.";
/// Windows reserves these names for devices. The numbered ones are followed by a digit.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// Case does not tell two names apart, because some file systems cannot.
#[derive(Debug, Clone)]
pub struct ClassName(String);

impl ClassName {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// `nimsum serve` for this class with more flags, as a shell would take it.
    pub fn command(&self, flags: &str) -> String {
        let class = match &self.0 {
            _ if self.is_default() => String::new(),
            name if name.contains(' ') => format!(" --class \"{name}\""),
            name => format!(" --class {name}"),
        };
        format!("nimsum serve{class} {flags}").trim_end().into()
    }

    /// Tells a teacher whose console has closed how to come back to the class, or end it.
    pub fn how_to_go_on(&self) -> String {
        let (attach, stop) = (self.command("--attach"), self.command("--stop"));
        format!("The class is still running.\nTo come back: {attach}\nTo end it:    {stop}")
    }

    /// The name as it appears within a sentence.
    pub fn in_words(&self) -> String {
        if self.is_default() {
            "the default class".into()
        } else {
            format!("class {self}")
        }
    }
}

impl Default for ClassName {
    fn default() -> Self {
        Self(DEFAULT.into())
    }
}

impl PartialEq for ClassName {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }
}

impl FromStr for ClassName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = text.trim().split(' ').filter(|word| !word.is_empty());
        let name: String = join(words, " ").nfc().collect();
        let is_allowed =
            |c: char| c.is_alphanumeric() || is_combining_mark(c) || PUNCTUATION.contains(c);
        let is_well_formed = name.starts_with(char::is_alphanumeric)
            && name.chars().all(is_allowed)
            && !name.ends_with('.')
            && name.chars().count() <= MAX_LENGTH;
        if !is_well_formed {
            return Err(format!(
                "a class's name is up to {MAX_LENGTH} letters and digits, with spaces, dots, - or _ \
                 between them, such as 7B"
            ));
        }
        if is_a_device(&name) {
            return Err(format!(
                "Windows reserves the name {}; choose another",
                quote(&name)
            ));
        }
        Ok(Self(name))
    }
}

fn is_a_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_lowercase();
    match stem.strip_suffix(|c: char| c.is_ascii_digit()) {
        Some(kind) => NUMBERED_DEVICES.contains(&kind),
        None => DEVICES.contains(&stem.as_str()),
    }
}

impl fmt::Display for ClassName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_path() {
        let too_long = "x".repeat(MAX_LENGTH + 1);
        for bad in [
            "", "..", "../x", "a/b", "a\\b", "c:", ".a", "a.", "-a", "a\n7", "NUL", "com1.a",
            &too_long,
        ] {
            assert!(bad.parse::<ClassName>().is_err(), "{bad}");
        }
        for good in ["7B", "Year 9 maths", "3.a", "六年一組", "कक्षा-7", "com"] {
            assert_eq!(good.parse::<ClassName>().unwrap().to_string(), good);
        }
    }

    #[test]
    fn case_and_the_way_an_accent_is_typed_do_not_count() {
        assert_eq!("3e\u{300}me".parse::<ClassName>(), " 3ÈME ".parse());
    }
}
