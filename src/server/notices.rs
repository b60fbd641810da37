//! What the server has to tell the teacher, whether or not they are at a console.

use std::sync::Mutex;

use crate::lock::lock;
use crate::terminal::{Input, Outbox};
use crate::ui::Event;

/// More than this, unread, would fill the console.
const MAX_KEPT: usize = 4;

pub struct Notices {
    /// Where a headless server writes them as they come, with joins and leaves.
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

    /// It is logged, and kept for the next console that asks.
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
