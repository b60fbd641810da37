//! A key press, whichever terminal it came from, and whether it was meant.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::text::on_us_keyboard;
use crate::ui::capabilities::Controls;

/// The last Latin letter in Unicode. Later letters belong to other alphabets.
const LAST_LATIN: char = '\u{24f}';

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    /// The key as a browser names it to the server, in one word.
    pub fn name(self) -> String {
        match self {
            Self::Char(_) => self.to_string(),
            Self::Ctrl(letter) => format!("Ctrl-{letter}"),
            named => format!("{named:?}"),
        }
    }

    /// The keys that this one may stand for outside a text field, likeliest first.
    pub(super) fn interpretations(self) -> [Self; 3] {
        let Self::Char(typed) = self else {
            return [self; 3];
        };
        let ours = on_us_keyboard(typed);
        [typed, ours, ours.to_ascii_lowercase()].map(Self::Char)
    }

    /// Why the key did nothing, if its layout is the likely reason.
    pub fn layout_advice(self, controls: Controls) -> Option<String> {
        let Self::Char(typed) = self else {
            return None;
        };
        let ours = on_us_keyboard(typed);
        let advice = if ours == ';' || (ours.is_alphabetic() && ours > LAST_LATIN) {
            match controls.is_a_terminal() {
                true => "Letter keys need a Latin layout. Ctrl-C quits.",
                false => "Letter keys need a Latin layout.",
            }
        } else if ours.is_alphabetic() && !ours.is_ascii() {
            "Digits may need Shift."
        } else {
            return None;
        };
        Some(format!("'{typed}' is not a key here. {advice}"))
    }

    /// Advice on a character that is a digit's key without Shift. AZERTY's `-` and `(` get none,
    /// since an answer may need them.
    pub fn shift_advice(self) -> Option<String> {
        let Self::Char(typed @ ('&' | 'à'..=LAST_LATIN)) = self else {
            return None;
        };
        Some(format!("For a digit in place of '{typed}', hold Shift."))
    }
}

/// As it is printed in the footer and the help.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Left => f.write_str("←"),
            Self::Right => f.write_str("→"),
            Self::PageDown => f.write_str("PgDn"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// Nobody reads anything in less time than this.
const GLANCE: Duration = Duration::from_millis(100);
/// No keyboard repeats faster than this. Closer keys were typed ahead, or sent by a script.
const FASTEST_REPEAT: Duration = Duration::from_millis(10);
/// The longest delay before a held key's first repeat. The delay makes that repeat look like a
/// press.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Terminals do not tell a deliberate Enter from a doubled or a held one, so timing must.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Keystroke {
    #[default]
    Deliberate,
    /// An Enter that closely follows another.
    Hasty,
    /// An Enter that is being held down.
    Held,
}

/// The Enters that have come since any other key.
#[derive(Debug, Default)]
pub struct EnterRun {
    count: usize,
    latest_at: Duration,
    latest: Keystroke,
    /// Whether the latest Enter could be a held key's first repeat.
    followed_a_pause: bool,
    /// Whether the latest Enter was ignored as hasty.
    is_held_back: bool,
}

impl EnterRun {
    pub fn has_several(&self) -> bool {
        self.count > 1
    }

    pub fn hold_back(&mut self) {
        self.is_held_back = true;
    }

    /// Whether an Enter that was ignored as hasty was meant after all, because another key has
    /// followed at once.
    pub fn was_meant(&self, next: Key, now: Duration) -> bool {
        self.is_held_back && next != Key::Enter && now.saturating_sub(self.latest_at) <= GLANCE
    }

    pub fn note(&mut self, key: Key, now: Duration) -> Keystroke {
        if key != Key::Enter {
            *self = Self::default();
            return Keystroke::Deliberate;
        }
        let gap = now.saturating_sub(self.latest_at);
        let is_repeating = self.followed_a_pause && gap >= FASTEST_REPEAT;
        let keystroke = if self.count == 0 || gap > GLANCE {
            Keystroke::Deliberate
        } else if is_repeating || self.latest == Keystroke::Held {
            Keystroke::Held
        } else {
            Keystroke::Hasty
        };
        *self = Self {
            count: self.count + 1,
            latest_at: now,
            latest: keystroke,
            followed_a_pause: self.count > 0 && gap > GLANCE && gap <= LONGEST_PAUSE,
            is_held_back: false,
        };
        keystroke
    }
}
