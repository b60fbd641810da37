//! The queue that carries input, from any thread, to an event loop.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ratatui::layout::Size;
use tokio::sync::Notify;

use crate::lock::lock;
use crate::ui::{Event, Key};

/// The queue has room for several seconds of a held key, with a hover between each two.
const BACKLOG: usize = 2_048;

#[derive(Debug)]
pub enum Input {
    Event(Event),
    /// A page's key, tap or edit, with the number of its message. The page is told that number
    /// with the frame that shows the result.
    Numbered(u64, Event),
    Resize(Size),
    /// Makes the event loop ask its host for news.
    Wake,
    /// The keyboard needs the terminal to be queried, to tell Esc from the start of a sequence.
    Query,
    /// The terminal has answered a query, and so has taken in all that came before it.
    Reply,
    Stop,
}

impl Input {
    /// Whether this is Ctrl-Z.
    pub fn is_suspension(&self) -> bool {
        matches!(self, Self::Event(Event::Key(Key::Ctrl('z'))))
    }

    pub fn is_hover(&self) -> bool {
        matches!(self, Self::Event(event) if event.is_hover())
    }
}

/// The event loop has ended.
#[derive(Debug)]
pub struct Closed;

#[derive(Default)]
struct Queue {
    inputs: VecDeque<Input>,
    is_closed: bool,
    /// Whether the terminal's input has ended.
    is_finished: bool,
    /// Whether the event loop has read up to that end.
    is_exhausted: bool,
}

impl Queue {
    fn is_full(&self) -> bool {
        self.inputs.len() >= BACKLOG
    }

    /// A hover replaces one just before it, so that a moving mouse cannot crowd out a key.
    fn push(&mut self, input: Input) {
        if input.is_hover() {
            self.inputs.pop_back_if(|last| last.is_hover());
        }
        self.inputs.push_back(input);
    }
}

#[derive(Default)]
struct Mailbox {
    queue: Mutex<Queue>,
    has_input: Condvar,
    has_room: Condvar,
    /// As `has_input`, for a reader that is a task and not a thread.
    wakes_task: Notify,
}

#[derive(Clone)]
pub struct Outbox(Arc<Mailbox>);

pub struct Inbox(Arc<Mailbox>);

pub fn mailbox() -> (Outbox, Inbox) {
    let mailbox = Arc::new(Mailbox::default());
    (Outbox(mailbox.clone()), Inbox(mailbox))
}

impl Outbox {
    /// Waits for room.
    pub fn send(&self, input: Input) -> Result<(), Closed> {
        let room = self
            .0
            .has_room
            .wait_while(lock(&self.0.queue), |queue| queue.is_full());
        let queue = room.unwrap_or_else(PoisonError::into_inner);
        if queue.is_closed {
            return Err(Closed);
        }
        self.put(queue, input);
        Ok(())
    }

    /// Never waits: input that finds no room is dropped.
    pub fn offer(&self, input: Input) {
        let queue = lock(&self.0.queue);
        if !queue.is_full() && !queue.is_closed {
            self.put(queue, input);
        }
    }

    /// Marks the end of input. Once the queue is empty, [`Inbox::receive`] gives [`Input::Stop`].
    pub fn finish(&self) {
        lock(&self.0.queue).is_finished = true;
        self.0.has_input.notify_one();
    }

    fn put(&self, mut queue: MutexGuard<Queue>, input: Input) {
        queue.push(input);
        drop(queue);
        self.0.has_input.notify_one();
        self.0.wakes_task.notify_one();
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0.queue).inputs.is_empty()
    }
}

impl Inbox {
    /// Waits for input without blocking a thread. No input is lost if the wait is dropped.
    pub async fn next(&self) -> Input {
        loop {
            if let Some(input) = self.try_receive() {
                return input;
            }
            self.0.wakes_task.notified().await;
        }
    }

    /// Makes input that has just been taken the next again.
    pub fn put_back(&self, input: Input) {
        lock(&self.0.queue).inputs.push_front(input);
    }

    /// Waits for input, for no longer than `timeout` if there is one. At the end of input, it
    /// gives [`Input::Stop`].
    pub fn receive(&self, timeout: Option<Duration>) -> Option<Input> {
        let mut queue = self.wait_while(timeout, |queue| {
            queue.inputs.is_empty() && !queue.is_finished
        });
        if queue.inputs.is_empty() && queue.is_finished {
            queue.is_exhausted = true;
            return Some(Input::Stop);
        }
        self.take(queue)
    }

    /// As [`Self::receive`], but it goes on waiting at the end of input, for a solve's answer.
    pub fn receive_past_the_end(&self, timeout: Option<Duration>) -> Option<Input> {
        self.take(self.wait_while(timeout, |queue| queue.inputs.is_empty()))
    }

    fn wait_while(
        &self,
        timeout: Option<Duration>,
        must_wait: fn(&mut Queue) -> bool,
    ) -> MutexGuard<'_, Queue> {
        let timeout = timeout.unwrap_or(Duration::MAX);
        let waited = self
            .0
            .has_input
            .wait_timeout_while(lock(&self.0.queue), timeout, must_wait);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn try_receive(&self) -> Option<Input> {
        self.take(lock(&self.0.queue))
    }

    /// Whether a wait has met the end of input.
    pub fn is_exhausted(&self) -> bool {
        lock(&self.0.queue).is_exhausted
    }

    fn take(&self, mut queue: MutexGuard<Queue>) -> Option<Input> {
        if queue.is_full() {
            self.0.has_room.notify_all();
        }
        queue.inputs.pop_front()
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.queue);
        queue.is_closed = true;
        queue.inputs.clear();
        self.0.has_room.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::{iter, thread};

    use super::*;

    #[test]
    fn a_waved_mouse_keeps_one_place_on_each_side_of_a_key() {
        let (outbox, inbox) = mailbox();
        let wave = |row| {
            for column in 0..=5_000 {
                outbox.offer(Input::Event(Event::Hover { column, row }));
            }
        };
        wave(1);
        outbox.offer(Input::Event(Event::Key(Key::Enter)));
        wave(2);
        let inputs = Vec::from_iter(iter::from_fn(|| inbox.try_receive()));
        assert!(matches!(
            inputs[..],
            [
                Input::Event(Event::Hover {
                    column: 5_000,
                    row: 1
                }),
                Input::Event(Event::Key(Key::Enter)),
                Input::Event(Event::Hover {
                    column: 5_000,
                    row: 2
                }),
            ]
        ));
    }

    #[test]
    fn a_full_mailbox_drops_an_offer_and_holds_a_sender_until_there_is_room() {
        let (outbox, inbox) = mailbox();
        for _ in 0..2 * BACKLOG {
            outbox.offer(Input::Wake);
        }
        let sender = thread::spawn(move || while outbox.send(Input::Stop).is_ok() {});
        let inputs = iter::from_fn(|| inbox.receive(None)).take(3 * BACKLOG);
        assert_eq!(
            inputs.filter(|input| matches!(input, Input::Wake)).count(),
            BACKLOG
        );
        drop(inbox);
        sender.join().unwrap();
    }
}
