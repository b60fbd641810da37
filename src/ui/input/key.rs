//! A key press, whichever terminal it came from.

use serde::{Deserialize, Serialize};

use crate::text::on_us_keyboard;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

/// The keys that were held while a character was typed. AltGr arrives as both.
#[derive(Clone, Copy)]
pub struct HeldKeys {
    pub ctrl: bool,
    pub alt: bool,
}

impl Key {
    pub fn typed(c: char, held: HeldKeys) -> Option<Self> {
        if held.ctrl == held.alt {
            return Some(Self::Char(c));
        }
        match c {
            _ if held.alt => None,
            'h' => Some(Self::Backspace),
            'j' => Some(Self::Enter),
            _ => Some(Self::Ctrl(c)),
        }
    }
}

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
