//! The way to an app's event loop. Nothing here waits, so a frozen app holds nobody up.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::terminal::{Input, Outbox};
use crate::ui::Event;

pub struct Notifier {
    pub outbox: Outbox,
    has_news: AtomicBool,
}

impl Notifier {
    /// It starts with news, because the app has yet to see the class.
    pub fn new(outbox: Outbox) -> Self {
        Self {
            outbox,
            has_news: AtomicBool::new(true),
        }
    }

    /// Input that finds the mailbox full is dropped.
    pub fn send(&self, input: Input) {
        self.outbox.offer(input);
    }

    pub fn send_notice(&self, notice: String) {
        self.send(Input::Event(Event::Notice(notice)));
    }

    /// Says that the class has changed. The app is woken once, however many changes follow.
    pub fn notify(&self) {
        let had_news = self.has_news.swap(true, Ordering::SeqCst);
        if !had_news {
            self.send(Input::Wake);
        }
    }

    /// Whether the class has changed since the last call.
    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Ordering::SeqCst)
    }
}
