//! Keeps someone who has no seat yet until they give its number, or the teacher answers them.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::connection::{Connection, Remote, fresh_context};
use super::limits::Limits;
use crate::class::{Challenge, Code, Credential};
use crate::lock::lock;
use crate::terminal::{Host, Input};
use crate::ui::{App, Destination, Effect, Event, NoFiles};

/// `None` if they quit, or the connection ends.
pub fn ask(
    connection: &Connection,
    remote: &mut Remote,
    challenge: Challenge,
) -> Option<Credential> {
    loop {
        let has_console = connection.shared.hub.has_console();
        let door = Destination::Door {
            challenge: challenge.clone(),
            has_console,
        };
        let mut app = App::new(door, fresh_context(Box::new(NoFiles)));
        let mut host = DoorHost {
            connection,
            has_console,
            is_out_of_date: false,
            number: None,
        };
        remote.run(&mut app, &mut host).ok()?;
        if connection.is_cut_off() {
            return None;
        }
        let ruling = connection.client.take_ruling().map(Credential::Teacher);
        let proof = ruling.or(host.number.map(Credential::Number));
        if proof.is_some() || !host.is_out_of_date {
            return proof;
        }
    }
}

struct DoorHost<'a> {
    connection: &'a Connection,
    /// What the screen says, and whether a console has come or gone since.
    has_console: bool,
    is_out_of_date: bool,
    number: Option<u16>,
}

impl Host for DoorHost<'_> {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.connection.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        if let Effect::GiveSeatNumber(number) = effect {
            self.number.get_or_insert(number);
        }
        None
    }

    fn news(&mut self, _app: &App) -> Option<Input> {
        let Connection { shared, client, .. } = self.connection;
        if client.take_news() {
            self.is_out_of_date = shared.hub.has_console() != self.has_console;
        }
        let has_an_answer = self.number.is_some() || client.has_ruling();
        (has_an_answer || self.is_out_of_date || self.connection.is_cut_off())
            .then_some(Input::Stop)
    }
}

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
            let mut wrong_codes = lock(&self.wrong_codes);
            let wrong = wrong_codes.entry(address).or_insert(WrongCodes {
                count: 0,
                since: Instant::now(),
            });
            wrong.count += 1;
            return Err(CodeRefusal::Wrong);
        }
        Ok(())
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
