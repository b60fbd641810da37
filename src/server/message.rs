//! What the server says to a client outside the app, and to the teacher.

use std::sync::Mutex;

use ratatui::layout::Size;
use serde::{Deserialize, Serialize};

use crate::class::JoinError;
use crate::lock::lock;
use crate::terminal::{Input, Outbox};
use crate::ui::{ControlId, Event, Key, TextEdit};

#[derive(Serialize, Deserialize)]
pub enum ToServer {
    Key(Key),
    Click([u16; 2]),
    Tap(ControlId),
    Over(ControlId),
    Edit(TextEdit),
    Hover([u16; 2]),
    Paste(String),
    Resize([u16; 2]),
    Query,
    Reply,
}

impl ToServer {
    /// `None` for what does not come from the terminal.
    pub fn of(input: Input) -> Option<Self> {
        Some(match input {
            Input::Event(Event::Key(key)) => Self::Key(key),
            Input::Event(Event::Click { column, row }) => Self::Click([column, row]),
            Input::Event(Event::Hover { column, row }) => Self::Hover([column, row]),
            Input::Event(Event::Paste(text)) => Self::Paste(text),
            Input::Resize(Size { width, height }) => Self::Resize([width, height]),
            Input::Query => Self::Query,
            Input::Reply => Self::Reply,
            Input::Event(_) | Input::Wake | Input::Stop => return None,
        })
    }

    pub fn input(self) -> Input {
        match self {
            Self::Key(key) => Input::Event(Event::Key(key)),
            Self::Click([column, row]) => Input::Event(Event::Click { column, row }),
            Self::Tap(control) => Input::Event(Event::Tap(control)),
            Self::Over(control) => Input::Event(Event::Over(control)),
            Self::Edit(edit) => Input::Event(Event::Edit(edit)),
            Self::Hover([column, row]) => Input::Event(Event::Hover { column, row }),
            Self::Paste(text) => Input::Event(Event::Paste(text)),
            Self::Resize([width, height]) => Input::Resize(Size { width, height }),
            Self::Query => Input::Query,
            Self::Reply => Input::Reply,
        }
    }
}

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
