//! A key press, whichever terminal it came from.

use serde::{Deserialize, Serialize};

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
