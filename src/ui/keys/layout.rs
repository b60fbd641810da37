//! Which binding a key means under Caps Lock, or on another keyboard layout.

use super::Key;
use crate::text::ascii_form;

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

fn on_us_keyboard(typed: char) -> char {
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

impl Key {
    /// The keys that this one may stand for outside a text field, likeliest first.
    pub(super) fn readings(self) -> [Self; 3] {
        let Self::Char(typed) = self else {
            return [self; 3];
        };
        let ours = on_us_keyboard(typed);
        [typed, ours, ours.to_ascii_lowercase()].map(Self::Char)
    }

    /// Why the key did nothing, if its layout is the likely reason.
    pub fn layout_advice(self) -> Option<String> {
        let Self::Char(typed) = self else {
            return None;
        };
        let ours = on_us_keyboard(typed);
        let is_foreign = ours == ';' || (ours.is_alphabetic() && !ours.is_ascii());
        is_foreign.then(|| {
            format!("'{typed}' is not a key here. Letter keys need a Latin layout. Ctrl-C quits.")
        })
    }
}
