//! Which binding a key means under Caps Lock, or on another keyboard layout.

use super::Key;
use crate::text::on_us_keyboard;

/// Later letters belong to other alphabets.
const LAST_LATIN: char = '\u{24f}';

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
        let advice = if ours == ';' || (ours.is_alphabetic() && ours > LAST_LATIN) {
            "Letter keys need a Latin layout. Ctrl-C quits."
        } else if ours.is_alphabetic() && !ours.is_ascii() {
            "Digits may need Shift."
        } else {
            return None;
        };
        Some(format!("'{typed}' is not a key here. {advice}"))
    }

    /// For a field that takes numbers, where AZERTY's `-` and `(` must stay what they are.
    pub fn shift_advice(self) -> Option<String> {
        let Self::Char(typed @ ('&' | 'à'..=LAST_LATIN)) = self else {
            return None;
        };
        Some(format!("For a digit in place of '{typed}', hold Shift."))
    }
}
