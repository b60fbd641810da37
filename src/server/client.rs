//! A live connection, as the rest of the server sees it.

use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::limits::{CellLoan, Limits};
use super::message::{Comeback, Farewell, GOODBYE};
use crate::class::Ruling;
use crate::lock::lock;
use crate::terminal::{Input, Keyboard, Outbox};
use crate::ui::Event;

pub type ProbeReply<'a> = Pin<Box<dyn Future<Output = bool> + Send + 'a>>;

/// A transport's way to ask whether its client is still there.
pub trait Probe: Send + Sync {
    /// The reply may never come, so the caller must set a deadline.
    fn is_alive(&self) -> ProbeReply<'_>;
}

/// The probe for a client that cannot vanish unnoticed.
pub struct AlwaysAlive;

impl Probe for AlwaysAlive {
    fn is_alive(&self) -> ProbeReply<'_> {
        Box::pin(async { true })
    }
}

pub struct Client {
    /// Other threads only offer input, so a frozen app holds nobody up.
    pub outbox: Outbox,
    /// This starts as true, because the app has yet to see the class.
    has_news: AtomicBool,
    /// Whether the client is being sent a stage's frames, while its own app rests.
    follows_a_stage: AtomicBool,
    probe: Box<dyn Probe>,
    /// The farewell, once the client has been dismissed.
    farewell: watch::Sender<Option<Farewell>>,
    /// The teacher's ruling on this client, until its thread acts on it.
    ruling: Mutex<Option<Ruling>>,
}

impl Client {
    pub fn new(outbox: Outbox, probe: Box<dyn Probe>) -> Self {
        Self {
            outbox,
            has_news: AtomicBool::new(true),
            follows_a_stage: AtomicBool::new(false),
            probe,
            farewell: watch::Sender::new(None),
            ruling: Mutex::default(),
        }
    }

    /// Says that the class has changed. The app is woken once, however many changes follow.
    pub fn notify(&self) {
        let had_news = self.has_news.swap(true, Ordering::SeqCst);
        if !had_news {
            self.outbox.offer(Input::Wake);
        }
    }

    /// Whether the class has changed since the last call.
    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Ordering::SeqCst)
    }

    pub fn follows_a_stage(&self) -> bool {
        self.follows_a_stage.load(Ordering::SeqCst)
    }

    pub fn set_follows_a_stage(&self, follows: bool) {
        self.follows_a_stage.store(follows, Ordering::SeqCst);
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

    pub fn redirect(&self, ruling: Ruling) {
        *lock(&self.ruling) = Some(ruling);
        self.notify();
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

/// More bytes than this at once are not typing, and are held to the byte rate.
const LARGEST_UNTHROTTLED: usize = 1_000;

pub struct ClientInput {
    client: Arc<Client>,
    limits: Limits,
    window: CellLoan,
    keyboard: Keyboard,
    /// A token bucket: how many more keys may be passed on now.
    allowance: f64,
    refilled_at: Instant,
}

impl ClientInput {
    pub(super) fn new(client: Arc<Client>, limits: Limits, window: CellLoan) -> Self {
        Self {
            client,
            limits,
            window,
            keyboard: Keyboard::default(),
            allowance: limits.key_burst,
            refilled_at: Instant::now(),
        }
    }

    /// How long to wait for the rest of a sequence before calling [`Self::flush`].
    pub fn timeout(&self) -> Option<Duration> {
        self.keyboard.timeout()
    }

    pub async fn feed(&mut self, bytes: &[u8]) {
        let inputs = self.keyboard.feed(bytes);
        self.forward(inputs, bytes.len()).await;
    }

    /// Stops waiting for the rest of a sequence.
    pub async fn flush(&mut self) {
        let input = self.keyboard.flush();
        self.forward(Vec::from_iter(input), 0).await;
    }

    /// Marks the end of input. The app answers all that came before it, and then the session ends.
    pub fn finish(&self) {
        self.client.outbox.finish();
    }

    /// Forwards input that the client has already decoded.
    pub async fn pass(&mut self, input: Input) {
        let input = match input {
            Input::Resize(size) => Input::Resize(self.window.fit(size)),
            other => other,
        };
        self.forward(vec![input], 0).await;
    }

    async fn forward(&mut self, inputs: Vec<Input>, byte_count: usize) {
        self.refill();
        let outbox = &self.client.outbox;
        let mut is_flood = false;
        for input in inputs {
            // Hovers and replies are not typing, and more of them cause no more frames.
            if input.is_hover() || matches!(input, Input::Reply) {
                outbox.offer(input);
            } else if self.allowance >= 1.0 {
                outbox.offer(input);
                self.allowance -= 1.0;
            } else {
                is_flood = true;
            }
        }
        if is_flood {
            let notice = "Too many keys arrived at once, so some were ignored.";
            outbox.offer(Input::Event(Event::Notice(notice.into())));
        }
        // Not reading pushes back on the sender, and leaves the processor to the rest of the class.
        if is_flood || byte_count > LARGEST_UNTHROTTLED {
            let seconds = byte_count as f64 / self.limits.bytes_per_second;
            sleep(Duration::from_secs_f64(seconds)).await;
        }
    }

    fn refill(&mut self) {
        let now = Instant::now();
        let earned = (now - self.refilled_at).as_secs_f64() * self.limits.keys_per_second;
        self.allowance = (self.allowance + earned).min(self.limits.key_burst);
        self.refilled_at = now;
    }
}
