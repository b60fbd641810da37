//! Counts the connections that have no seat yet, and the wrong codes, by address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::limits::Limits;
use crate::class::Code;
use crate::lock::lock;

const MINUTE: Duration = Duration::from_secs(60);

pub const BARRED: &str =
    "too many wrong class codes from this address; wait a minute and try again";
const BUSY: &str = "too many people are logging in at once; try again in a moment";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CodeRefusal {
    Wrong,
    /// For the right code too, so that guessing on tells nothing.
    Barred,
}

pub struct LoginLimiter {
    limits: Limits,
    waiting: Mutex<HashMap<IpAddr, usize>>,
    wrong_codes: Mutex<HashMap<IpAddr, WrongCodes>>,
}

/// Forgotten a minute after the first.
struct WrongCodes {
    count: u32,
    since: Instant,
}

/// A place among those logging in, given up when it is dropped.
pub struct LoginPermit {
    limiter: Arc<LoginLimiter>,
    address: IpAddr,
}

impl LoginLimiter {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            waiting: Mutex::default(),
            wrong_codes: Mutex::default(),
        }
    }

    /// The error is the reason to give the client.
    pub fn acquire(self: &Arc<Self>, address: IpAddr) -> Result<LoginPermit, &'static str> {
        let mut waiting = lock(&self.waiting);
        let from_address = waiting.get(&address).copied().unwrap_or(0);
        let in_all: usize = waiting.values().sum();
        if from_address >= self.limits.waiting_per_address || in_all >= self.limits.waiting {
            return Err(BUSY);
        }
        waiting.insert(address, from_address + 1);
        Ok(LoginPermit {
            limiter: self.clone(),
            address,
        })
    }

    pub fn is_barred(&self, address: IpAddr) -> bool {
        let mut wrong_codes = lock(&self.wrong_codes);
        wrong_codes.retain(|_, wrong| wrong.since.elapsed() < MINUTE);
        wrong_codes
            .get(&address)
            .is_some_and(|wrong| wrong.count >= self.limits.wrong_codes_per_minute)
    }

    /// `code` is `None` if anyone may join.
    pub fn check(
        &self,
        code: Option<&Code>,
        typed: &str,
        address: IpAddr,
    ) -> Result<(), CodeRefusal> {
        if self.is_barred(address) {
            return Err(CodeRefusal::Barred);
        }
        if code.is_some_and(|code| !code.accepts(typed)) {
            self.note_wrong_code(address);
            return Err(CodeRefusal::Wrong);
        }
        Ok(())
    }

    fn note_wrong_code(&self, address: IpAddr) {
        let mut wrong_codes = lock(&self.wrong_codes);
        let wrong = wrong_codes.entry(address).or_insert(WrongCodes {
            count: 0,
            since: Instant::now(),
        });
        wrong.count += 1;
    }
}

impl Drop for LoginPermit {
    fn drop(&mut self) {
        let mut waiting = lock(&self.limiter.waiting);
        if let Some(count) = waiting.get_mut(&self.address) {
            *count -= 1;
        }
        waiting.retain(|_, count| *count > 0);
    }
}
