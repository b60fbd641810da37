//! Tells a deliberate Enter from a doubled or a held one. Terminals do not say which it is.

use std::time::Duration;

use super::Key;

/// Nobody reads anything in less time than this.
const GLANCE: Duration = Duration::from_millis(100);
/// No keyboard repeats faster than this. Closer keys were typed ahead, or sent by a script.
const FASTEST_REPEAT: Duration = Duration::from_millis(10);
/// A held key pauses before its first repeat, which so looks like a press. No pause is longer.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Keystroke {
    #[default]
    Deliberate,
    /// An Enter on the heels of another.
    Hasty,
    /// An Enter that is being held down.
    Held,
}

/// The Enters that have come since any other key.
#[derive(Debug, Default)]
pub struct EnterRun {
    count: usize,
    latest_at: Duration,
    latest_pace: Keystroke,
    /// Whether the latest could be a held key's first repeat.
    followed_a_pause: bool,
    /// Whether the latest was not let through.
    is_held_back: bool,
}

impl EnterRun {
    pub fn has_several(&self) -> bool {
        self.count > 1
    }

    pub fn hold_back(&mut self) {
        self.is_held_back = true;
    }

    /// Whether a hasty Enter that was held back was meant after all, as typing on at once shows.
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
        let pace = if self.count == 0 || gap > GLANCE {
            Keystroke::Deliberate
        } else if is_repeating || self.latest_pace == Keystroke::Held {
            Keystroke::Held
        } else {
            Keystroke::Hasty
        };
        *self = Self {
            count: self.count + 1,
            latest_at: now,
            latest_pace: pace,
            followed_a_pause: self.count > 0 && gap > GLANCE && gap <= LONGEST_PAUSE,
            is_held_back: false,
        };
        pace
    }
}
