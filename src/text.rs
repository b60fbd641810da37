//! Small pieces of English, and making users' text safe to show.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

/// These also head the columns of a table in CSV, so they may not change.
pub const ORDINALS: [&str; 8] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth",
];

const QUOTE_LENGTH: usize = 60;
const ELLIPSIS: &str = "...";
/// The most edits that still count as a typo.
const MAX_EDITS: usize = 2;

/// Whether a character could steer a terminal, or hide or reorder the text around it.
pub fn is_unprintable(c: char) -> bool {
    is_invisible(c) || matches!(c, '\u{200c}' | '\u{200d}')
}

/// Whether a character is unprintable and not one of the two joiners, which Persian and Indic words
/// and some emoji are spelt with.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
        )
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// The ASCII character that a full-width one, or a digit of another script, stands for.
pub fn ascii_form(c: char) -> char {
    let (first, first_in_ascii) = match c {
        '！'..='～' => ('！', b'!'),
        '\u{3000}' => (c, b' '),
        '\u{660}'..='\u{669}' => ('\u{660}', b'0'), // Arabic
        '\u{6f0}'..='\u{6f9}' => ('\u{6f0}', b'0'), // Persian
        '०'..='९' => ('०', b'0'),
        '০'..='৯' => ('০', b'0'),
        '๐'..='๙' => ('๐', b'0'),
        _ => return c,
    };
    char::from(first_in_ascii + (c as u32 - first as u32) as u8)
}

/// What some keys type on another layout, and what the same keys type on a US keyboard.
const SAME_KEYS: [(&str, &str); 5] = [
    // French AZERTY's digit row without Shift, then where Belgian differs.
    ("&é\"'(-è_çà", "1234567890"),
    ("§!", "68"),
    // Russian, then where Ukrainian and Belarusian differ.
    ("йцукенгшщзфывапролдячсмитью", "qwertyuiopasdfghjklzxcvbnm."),
    ("іў", "so"),
    // Greek. Its Q key types a semicolon, which on any other layout must not quit.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

pub fn on_us_keyboard(typed: char) -> char {
    let small = typed.to_lowercase().next().unwrap_or(typed);
    let mut pairs = SAME_KEYS
        .iter()
        .flat_map(|(theirs, ours)| theirs.chars().zip(ours.chars()));
    match pairs.find(|&(theirs, _)| theirs == small) {
        Some((_, ours)) if typed.is_uppercase() => ours.to_ascii_uppercase(),
        Some((_, ours)) => ours,
        None => ascii_form(typed),
    }
}

/// One spelling for what looks the same: accents composed, and full-width forms in ASCII.
pub fn normalised(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfc().map(ascii_form).collect()
    }
}

/// The text with unprintable characters written as escapes.
pub fn printable(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        if is_unprintable(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// At most `length` characters, with dots where the rest was.
pub fn shorten(text: &str, length: usize) -> String {
    if text.chars().nth(length).is_none() {
        return text.to_owned();
    }
    let room = length.saturating_sub(ELLIPSIS.len());
    let kept: String = text.chars().take(room).collect();
    kept + ELLIPSIS
}

/// Shortens text that has a list in it. The cut comes after a comma, since half a number is a wrong
/// one.
pub fn shorten_list(text: &str, length: usize) -> String {
    let short = shorten(text, length);
    match short.rfind([',', '{', '(']) {
        Some(end) if short != text => format!("{}{ELLIPSIS}", &short[..=end]),
        _ => short,
    }
}

/// The columns that the text fills in a terminal.
pub fn width(text: &str) -> usize {
    text.width()
}

/// The text at the right of that many columns. Padding by `{:>n}` counts characters instead.
pub fn align_right(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}

/// A user's text as it appears in an error: short, printable and in quotes.
pub fn quote(text: &str) -> String {
    format!("'{}'", printable(&shorten(text, QUOTE_LENGTH)))
}

/// The items with `separator` between them.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(separator)
}

/// "1, 2 or 3", with `last` as the final link.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Rising numbers, with each run of three or more written as a range: "1", "3-6".
pub fn ranges(numbers: impl IntoIterator<Item = u64>, dash: &str) -> Vec<String> {
    let numbers: Vec<u64> = numbers.into_iter().collect();
    let mut items = Vec::new();
    for run in numbers.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [low, _, .., high] => items.push(format!("{low}{dash}{high}")),
            short => items.extend(short.iter().map(u64::to_string)),
        }
    }
    items
}

/// "1 pile", "2 piles".
pub fn count(number: impl Display, noun: &str) -> String {
    match number.to_string().as_str() {
        "1" => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// The text with its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// An error's message as a sentence of its own.
pub fn sentence(message: impl Display) -> String {
    let text = capital(&message.to_string());
    if text.ends_with(['.', '?']) {
        text
    } else {
        text + "."
    }
}

/// The candidate that `typed` is most likely a typo for.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = typed.chars().count();
    let distances = candidates
        .into_iter()
        .filter(|word| word.chars().count().abs_diff(length) <= MAX_EDITS)
        .map(|word| (strsim::damerau_levenshtein(typed, word), word));
    let (distance, word) = distances.min()?;
    let is_close = distance <= MAX_EDITS && 2 * distance <= length;
    is_close.then_some(word)
}

/// "1:05", as a clock shows it. A part of a second counts as a whole one.
pub fn minutes(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1_000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_never_cut_inside_a_number() {
        assert_eq!(shorten_list("{1,2,6,11,12}", 11), "{1,2,6,...");
        assert_eq!(shorten_list("{1,2,6,11,12}", 13), "{1,2,6,11,12}");
        assert_eq!(shorten_list("{100000000,5}", 8), "{...");
    }

    #[test]
    fn a_quote_cannot_steer_the_terminal() {
        assert_eq!(quote("a\u{1b}[2J\u{202e}"), r"'a\u{1b}[2J\u{202e}'");
        assert_eq!(quote(&"x".repeat(500)).len(), QUOTE_LENGTH + 2);
    }
}
