//! What the server says to a client outside the app, and to the teacher.

use std::sync::Mutex;

use serde::Serialize;

use crate::class::JoinError;
use crate::lock::lock;
use crate::terminal::{Input, Outbox};
use crate::ui::Event;

/// More unread notices than this would fill the console.
const MAX_KEPT: usize = 4;

pub struct Notices {
    /// Where a headless server writes notices as they come, with joins and leaves.
    log: Option<Outbox>,
    unread: Mutex<Vec<String>>,
}

impl Notices {
    pub fn new(log: Option<Outbox>) -> Self {
        Self {
            log,
            unread: Mutex::default(),
        }
    }

    pub fn log(&self, line: String) {
        if let Some(log) = &self.log {
            log.offer(Input::Event(Event::Notice(line)));
        }
    }

    /// Logs the notice, and keeps it for the next console that asks.
    pub fn tell(&self, notice: String) {
        self.log(notice.clone());
        let mut unread = lock(&self.unread);
        if unread.len() < MAX_KEPT && !unread.contains(&notice) {
            unread.push(notice);
        }
    }

    pub fn take_unread(&self) -> Option<String> {
        let unread = std::mem::take(&mut *lock(&self.unread));
        (!unread.is_empty()).then(|| unread.join(" "))
    }
}

/// The words when nothing has gone wrong.
pub const GOODBYE: &str = "Goodbye.";
pub const CRASHED: &str = "Sorry: something went wrong with your screen. Please join again.";

#[derive(Debug, Clone, Serialize)]
pub struct Farewell {
    pub words: String,
    pub comeback: Comeback,
}

/// When a client should go back to its seat.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Comeback {
    Soon,
    /// Only when the student asks. Reconnecting unasked could take the seat from them, or fail in
    /// the same way again.
    Asked,
    Never,
}

impl Farewell {
    pub fn new(words: impl Into<String>, comeback: Comeback) -> Self {
        Self {
            words: words.into(),
            comeback,
        }
    }

    pub fn for_good(words: impl Into<String>) -> Self {
        Self::new(words, Comeback::Never)
    }
}

impl From<JoinError> for Farewell {
    fn from(error: JoinError) -> Self {
        let comeback = match error {
            JoinError::Closed(_) | JoinError::TooOften => Comeback::Soon,
            _ => Comeback::Never,
        };
        Self::new(error.to_string(), comeback)
    }
}
