//! Taking turns at long work, so that all the apps of a class use one processor for it.

use std::sync::Arc;

use tokio::sync::{Mutex, MutexGuard};

/// Its copies share one queue. Tokio's lock is used because it goes to whoever asked first.
#[derive(Clone, Default)]
pub struct Turns(Arc<Mutex<()>>);

/// One piece of work's place in the queue. Dropping it ends its turn.
pub struct Worker<'a> {
    turns: &'a Turns,
    turn: Option<MutexGuard<'a, ()>>,
}

impl Turns {
    /// It has no turn yet, so work that proves short never waits.
    pub fn worker(&self) -> Worker<'_> {
        Worker {
            turns: self,
            turn: None,
        }
    }
}

impl Worker<'_> {
    /// Lets everyone who is waiting go first. Call it every few milliseconds.
    pub fn take_next_turn(&mut self) {
        drop(self.turn.take());
        self.turn = Some(self.turns.0.blocking_lock());
    }
}
