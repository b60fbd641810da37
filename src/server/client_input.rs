//! Passes a client's keys and resizes to its app, no faster than the limits allow.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use tokio::time::sleep;

use super::client::Client;
use super::limits::Limits;
use super::window::CellLoan;
use crate::terminal::{Input, Keyboard};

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

    /// For a client that has a keyboard of its own.
    pub async fn pass(&mut self, input: Input) {
        match input {
            Input::Resize(size) => self.resize(size).await,
            input => self.forward(vec![input], 0).await,
        }
    }

    pub async fn resize(&mut self, size: Size) {
        let size = self.window.fit(size);
        self.forward(vec![Input::Resize(size)], 0).await;
    }

    async fn forward(&mut self, inputs: Vec<Input>, byte_count: usize) {
        self.refill();
        let notifier = &self.client.notifier;
        let mut is_flood = false;
        for input in inputs {
            // Nobody types these, and the event loop draws no faster for more of them.
            if input.is_hover() || matches!(input, Input::Reply) {
                notifier.send(input);
            } else if self.allowance >= 1.0 {
                notifier.send(input);
                self.allowance -= 1.0;
            } else {
                is_flood = true;
            }
        }
        if is_flood {
            notifier.send_notice("Too many keys at once, so some were ignored.".into());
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
