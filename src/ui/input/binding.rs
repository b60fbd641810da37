//! Keys joined to their actions, with the words that describe them.

use super::action::Action;
use crate::ui::Key;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Binding {
    /// The key as printed. Two arrows stand for the first two entries of `keys`.
    pub cap: &'static str,
    pub keys: &'static [(Key, Action)],
    /// The word in the footer. Without one, the key is listed only in help.
    pub label: &'static str,
    pub help: &'static str,
    /// The letter that does the same with Ctrl. A browser keeps such keys for itself.
    pub ctrl: Option<char>,
    /// Whether the key would clear away feedback, which a [hasty](super::Pace) press must not.
    pub dismisses_feedback: bool,
}

pub const fn bind(
    cap: &'static str,
    keys: &'static [(Key, Action)],
    label: &'static str,
    help: &'static str,
) -> Binding {
    Binding {
        cap,
        keys,
        label,
        help,
        ctrl: None,
        dismisses_feedback: false,
    }
}

/// The binding that `key` means, and its action. A key's own binding comes before any other.
pub fn look_up(bindings: &[Binding], key: Key) -> Option<(Binding, Action)> {
    for reading in key.readings() {
        for binding in bindings {
            if let Some(action) = binding.action(reading) {
                return Some((*binding, action));
            }
        }
    }
    None
}

impl Binding {
    /// The same keys, described for one screen.
    pub const fn named(self, label: &'static str, help: &'static str) -> Self {
        Self {
            label,
            help,
            ..self
        }
    }

    pub const fn hidden(self) -> Self {
        Self { label: "", ..self }
    }

    pub const fn after_feedback(self) -> Self {
        Self {
            dismisses_feedback: true,
            ..self
        }
    }

    pub const fn or_ctrl(self, letter: char) -> Self {
        Self {
            ctrl: Some(letter),
            ..self
        }
    }

    /// The key that the cap stands for.
    pub fn main_key(&self) -> Key {
        let (key, _) = self.keys[0];
        key
    }

    pub fn main_action(&self) -> Action {
        let (_, action) = self.keys[0];
        action
    }

    /// The action of the second arrow, if the cap is a pair of them.
    pub fn second_action(&self) -> Option<Action> {
        if self.cap.chars().count() != 2 {
            return None;
        }
        self.keys.get(1).map(|&(_, action)| action)
    }

    pub fn moves_the_cursor(&self) -> bool {
        use Action::{Digit, FarLeft, Later, Left, Up};
        matches!(self.main_action(), Up | Left | FarLeft | Later | Digit(_))
    }

    pub fn offers(&self, action: Action) -> bool {
        self.keys.iter().any(|&(_, bound)| bound == action)
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        self.keys
            .iter()
            .find(|(bound, _)| *bound == key)
            .map(|&(_, action)| action)
    }
}
