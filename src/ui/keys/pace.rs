//! Tells a deliberate Enter from a doubled or a held one. Terminals do not say which it is.

use std::time::Duration;

use super::Key;

/// Nobody reads anything in less time than this.
const GLANCE: Duration = Duration::from_millis(100);
/// No keyboard repeats faster than this. Closer keys were typed ahead, or sent by a script.
const FASTEST_REPEAT: Duration = Duration::from_millis(10);
/// The press itself, and the first repeat, which comes after a pause and so looks like a press.
const ENTERS_BEFORE_REPEATS: usize = 2;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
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
    latest_pace: Pace,
}

impl EnterRun {
    pub fn has_several(&self) -> bool {
        self.count > 1
    }

    pub fn note(&mut self, key: Key, now: Duration) -> Pace {
        if key != Key::Enter {
            *self = Self::default();
            return Pace::Deliberate;
        }
        let gap = now.saturating_sub(self.latest_at);
        let is_repeating = self.count >= ENTERS_BEFORE_REPEATS && gap >= FASTEST_REPEAT;
        let pace = if self.count == 0 || gap > GLANCE {
            Pace::Deliberate
        } else if is_repeating || self.latest_pace == Pace::Held {
            Pace::Held
        } else {
            Pace::Hasty
        };
        *self = Self {
            count: self.count + 1,
            latest_at: now,
            latest_pace: pace,
        };
        pace
    }
}
