//! Students' names: how they are made safe to show, and how they match and sort.

use std::cmp::Ordering;
use std::sync::LazyLock;

use icu_collator::options::{AlternateHandling, CollatorOptions, Strength};
use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};
use unicode_normalization::UnicodeNormalization;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::{is_unprintable, shorten};

/// The limit on a name that a student types, in both characters and columns.
const MAX_TYPED_LENGTH: usize = 20;
/// The limit on a name from the teacher or the class list, in characters.
pub(super) const MAX_NAME_LENGTH: usize = 60;
/// The limit on a name in a table on screen, in characters.
const MAX_SHOWN_LENGTH: usize = 24;

/// Results give this as a rival's name, so no student may have it.
pub const COMPUTER: &str = "Computer";

fn collator(
    strength: Strength,
    punctuation: AlternateHandling,
    digits: CollationNumericOrdering,
) -> CollatorBorrowed<'static> {
    let (mut preferences, mut options) =
        (CollatorPreferences::default(), CollatorOptions::default());
    preferences.numeric_ordering = Some(digits);
    options.strength = Some(strength);
    options.alternate_handling = Some(punctuation);
    Collator::try_new(preferences, options).expect("Unicode's default order is compiled in")
}

/// Whether two names are the same. Case and Unicode spelling do not count, but accents do: Thanh
/// and Thành are two people.
pub fn same_name(a: &str, b: &str) -> bool {
    static SAME: LazyLock<CollatorBorrowed> = LazyLock::new(|| {
        let digits = CollationNumericOrdering::False;
        collator(Strength::Secondary, AlternateHandling::NonIgnorable, digits)
    });
    SAME.compare(a, b).is_eq()
}

/// Whether one name may have been typed for the other. Case, accents, spaces and punctuation do not
/// count.
pub fn names_are_alike(a: &str, b: &str) -> bool {
    static ALIKE: LazyLock<CollatorBorrowed> = LazyLock::new(|| {
        let digits = CollationNumericOrdering::False;
        collator(Strength::Primary, AlternateHandling::Shifted, digits)
    });
    ALIKE.compare(a, b).is_eq()
}

/// Sorts as a school register does: Adam, Ángel, pupil2, pupil10, zack.
pub fn name_order(a: &str, b: &str) -> Ordering {
    static REGISTER: LazyLock<CollatorBorrowed> = LazyLock::new(|| {
        let digits = CollationNumericOrdering::True;
        collator(Strength::Tertiary, AlternateHandling::NonIgnorable, digits)
    });
    REGISTER.compare(a, b).then_with(|| a.cmp(b))
}

pub fn short_name(name: &str) -> String {
    shorten(name, MAX_SHOWN_LENGTH)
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

/// The visible words of a name, with one space between them. The result may be empty.
pub(super) fn visible(text: &str) -> String {
    let mut name = String::new();
    for c in text.chars().filter(|&c| !is_hidden(c)).nfc() {
        let c = if is_blank(c) { ' ' } else { c };
        let is_between_words = name.is_empty() || name.ends_with(' ');
        if !(is_between_words && (c == ' ' || c.width() == Some(0))) {
            name.push(c);
        }
    }
    name.trim_end().into()
}

/// What a student typed, as a name that is safe to draw, fits the roster, and can be seen.
pub(super) fn clean(user: &str) -> String {
    let mut name: String = visible(user).chars().take(MAX_TYPED_LENGTH).collect();
    while name.width() > MAX_TYPED_LENGTH {
        name.pop();
    }
    match name.trim_end() {
        "" => "guest".into(),
        name => name.into(),
    }
}

/// The first word of a name, as any shell and keyboard will take it: `jose` for José Ruiz.
pub(super) fn login_name(name: &str) -> String {
    let plain = |c: char| {
        let is_like = |letter: &char| names_are_alike(&c.to_string(), &letter.to_string());
        ('a'..='z')
            .find(|it| !c.is_ascii() && is_like(it))
            .unwrap_or(c)
    };
    let is_safe = |c: &char| c.is_ascii_alphanumeric() || (!c.is_ascii() && *c != '’');
    let words = name.to_lowercase();
    let mut words = words
        .split(' ')
        .map(|word| String::from_iter(word.chars().filter(is_safe).map(plain)));
    clean(&words.find(|word| !word.is_empty()).unwrap_or_default())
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
        for name in ["O'Brien", "Zoë", "Jean-Luc", "김민준", "अर्जुन", "ليلى"] {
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

    #[test]
    fn accents_tell_two_people_apart_but_need_not_be_typed() {
        assert!(same_name("Zoe\u{308}", "ZOË") && !same_name("Thanh", "Thành"));
        for (typed, name) in [
            ("jose", "José"),
            ("obrien", "O'Brien"),
            ("ada.king", "Ada King"),
        ] {
            assert!(names_are_alike(typed, name), "{typed}");
        }
        assert!(!names_are_alike("007", "7") && !names_are_alike("ada", "adam"));
    }

    #[test]
    fn a_login_needs_no_quotes_and_no_accents() {
        for (name, login) in [
            ("José Ruiz", "jose"),
            ("Łukasz", "lukasz"),
            ("D'Arcy Lee", "darcy"),
            ("-x; rm", "x"),
            ("Мария Ли", "мария"),
            ("अर्जुन", "अर्जुन"),
        ] {
            assert_eq!(login_name(name), login);
        }
    }
}
