//! A live connection, as the rest of the server sees it.

use std::pin::Pin;
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

use super::farewell::{Comeback, Farewell, GOODBYE};
use super::notifier::Notifier;
use crate::class::Ruling;
use crate::lock::lock;
use crate::terminal::Outbox;

pub type ProbeReply<'a> = Pin<Box<dyn Future<Output = bool> + Send + 'a>>;

/// A transport's way to ask whether its client is still there.
pub trait Probe: Send + Sync {
    /// It may never finish: the caller sets the deadline.
    fn is_alive(&self) -> ProbeReply<'_>;
}

pub struct Client {
    pub notifier: Notifier,
    probe: Box<dyn Probe>,
    /// Set to the words that the client is sent away with.
    farewell: watch::Sender<Option<Farewell>>,
    /// Where the teacher has sent it, until its thread has taken it there.
    ruling: Mutex<Option<Ruling>>,
}

impl Client {
    pub fn new(outbox: Outbox, probe: Box<dyn Probe>) -> Self {
        Self {
            notifier: Notifier::new(outbox),
            probe,
            farewell: watch::Sender::new(None),
            ruling: Mutex::default(),
        }
    }

    pub async fn answers_within(&self, limit: Duration) -> bool {
        timeout(limit, self.probe.is_alive()).await == Ok(true)
    }

    /// The first reason given is the one that the client hears.
    pub fn dismiss(&self, reason: Farewell) {
        self.farewell.send_modify(|farewell| {
            farewell.get_or_insert(reason);
        });
    }

    pub fn send_on(&self, ruling: Ruling) {
        *lock(&self.ruling) = Some(ruling);
        self.notifier.notify();
    }

    pub fn has_ruling(&self) -> bool {
        lock(&self.ruling).is_some()
    }

    pub fn take_ruling(&self) -> Option<Ruling> {
        lock(&self.ruling).take()
    }

    pub fn is_dismissed(&self) -> bool {
        self.farewell.borrow().is_some()
    }

    /// Returns once the client has been dismissed.
    pub async fn dismissed(&self) {
        let mut farewell = self.farewell.subscribe();
        farewell.wait_for(Option::is_some).await.ok();
    }

    pub fn farewell(&self) -> Farewell {
        let given = self.farewell.borrow().clone();
        given.unwrap_or_else(|| Farewell::new(GOODBYE, Comeback::Soon))
    }
}
