//! The queue that carries input, from any thread, to an event loop.

use std::sync::mpsc;

use ratatui::layout::Size;

use crate::ui::Event;

/// Room for several seconds of a held key.
const BACKLOG: usize = 1_024;

#[derive(Debug)]
pub enum Input {
    Event(Event),
    Resize(Size),
    /// Nothing but a reason to ask the host for news.
    Wake,
    /// The keyboard wants the terminal to be asked something, so that it replies.
    Query,
    Stop,
}

pub type Outbox = mpsc::SyncSender<Input>;
pub type Inbox = mpsc::Receiver<Input>;

pub fn mailbox() -> (Outbox, Inbox) {
    mpsc::sync_channel(BACKLOG)
}
