//! The limits that keep one client, or a crowd, from taking the whole server.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use crate::class::Code;
use crate::lock::lock;
use crate::terminal::Painter;

/// How long a client gets to take its last words, or to show that it is still there.
pub const GRACE: Duration = Duration::from_secs(2);
pub const WRONG_CODE_DELAY: Duration = Duration::from_millis(300);

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub seats: usize,
    /// Connections that are logging in: in all, and from one address. As many again may be
    /// waiting at the door.
    pub waiting: usize,
    pub waiting_per_address: usize,
    pub login_time: Duration,
    /// How long a browser has for its request, and for its first message. Nobody is typing
    /// meanwhile.
    pub request_time: Duration,
    pub wrong_codes_per_connection: usize,
    /// The wrong codes that one address may send in a minute.
    pub wrong_codes_per_minute: u32,
    /// How long a screen may stay unchanged. Watching the teacher's board counts as change, and
    /// so does the mouse, but only when it previews something new.
    pub idle_time: Duration,
    /// How long a client may refuse to take a frame, or give no sign of life.
    pub frozen_time: Duration,
    /// The time between heartbeats to a page. Proxies drop a socket that is quiet for a minute.
    pub heartbeat: Duration,
    /// How long a class may have no console and no student before it stops.
    pub deserted_time: Duration,
    pub key_burst: f64,
    pub keys_per_second: f64,
    pub bytes_per_second: f64,
    /// A page gets a lower rate, since each of its small messages is read by itself.
    pub page_bytes_per_second: f64,
    /// The limit on one solve, which is about a fifth of a local game's.
    pub solver_steps: u64,
    /// No solve goes on while the server holds more bytes than this.
    pub solving_memory: usize,
    /// What large windows may borrow between them. A cell takes about 100 bytes.
    pub spare_cells: u32,
    /// The cells that all the seats together may draw for motion and the mouse: about 1,000 frames
    /// of 80×24.
    pub optional_cells_per_second: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            seats: 1_200,
            waiting: 512,
            waiting_per_address: 384,
            login_time: Duration::from_secs(120),
            request_time: Duration::from_secs(10),
            wrong_codes_per_connection: 6,
            wrong_codes_per_minute: 400,
            idle_time: Duration::from_secs(2 * 60 * 60),
            frozen_time: Duration::from_secs(120),
            heartbeat: Duration::from_secs(20),
            deserted_time: Duration::from_secs(3 * 60 * 60),
            key_burst: 1_000.0,
            keys_per_second: 500.0,
            bytes_per_second: 500_000.0,
            page_bytes_per_second: 50_000.0,
            solver_steps: 150_000_000,
            solving_memory: 500_000_000,
            spare_cells: 1_500_000,
            optional_cells_per_second: 2_000_000.0,
        }
    }
}

const MINUTE: Duration = Duration::from_secs(60);

pub const BARRED: &str = "too many wrong codes from this address; wait a minute and try again";
const BUSY: &str = "too many people are logging in at once; try again in a moment";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CodeRefusal {
    Wrong,
    /// The right code is refused too, so that further guesses reveal nothing.
    Barred,
}

pub struct LoginLimiter {
    limits: Limits,
    waiting: Mutex<HashMap<IpAddr, usize>>,
    wrong_codes: Mutex<HashMap<IpAddr, WrongCodes>>,
}

/// One address's wrong codes, which are forgotten a minute after the first.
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

pub struct FrameBudget {
    cells_per_second: f64,
    /// When the frames booked so far have had their time.
    free_at: Mutex<Duration>,
}

impl FrameBudget {
    pub fn new(cells_per_second: f64) -> Self {
        Self {
            cells_per_second,
            free_at: Mutex::default(),
        }
    }

    /// Returns when the frame may be drawn. Its work grows with its area.
    pub fn book(&self, cells: usize, now: Duration) -> Duration {
        let mut free_at = lock(&self.free_at);
        let turn = now.max(*free_at);
        *free_at = turn + Duration::from_secs_f64(cells as f64 / self.cells_per_second);
        turn
    }
}

/// Every seat can have a window of this size. A larger one borrows the rest.
const ASSURED: Size = Size::new(120, 40);

/// The cells that are still to be borrowed.
pub type SpareCells = Arc<Mutex<u32>>;

/// One seat's share of the cells, given back when it is dropped.
pub struct CellLoan {
    spare: SpareCells,
    borrowed: u32,
}

impl CellLoan {
    pub fn new(spare: SpareCells) -> Self {
        Self { spare, borrowed: 0 }
    }

    /// The size to draw at, for a terminal of this size.
    pub fn fit(&mut self, terminal: Size) -> Size {
        let wanted = Painter::size_drawn(terminal);
        let extra = cells(wanted).saturating_sub(cells(ASSURED));
        let mut spare = lock(&self.spare);
        *spare += std::mem::take(&mut self.borrowed);
        if extra > *spare {
            let width = wanted.width.min(ASSURED.width);
            let height = wanted.height.min(ASSURED.height);
            return Size::new(width, height);
        }
        *spare -= extra;
        self.borrowed = extra;
        wanted
    }
}

impl Drop for CellLoan {
    fn drop(&mut self) {
        *lock(&self.spare) += self.borrowed;
    }
}

fn cells(size: Size) -> u32 {
    u32::from(size.width) * u32::from(size.height)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_TIME: Duration = Duration::from_millis(33);

    /// The frames that each seat gets in a second, when all of them want every frame.
    fn frames_a_second(seats: usize, cells: usize) -> Vec<usize> {
        let budget = FrameBudget::new(Limits::default().optional_cells_per_second);
        let mut wanted_at = vec![Duration::ZERO; seats];
        let mut frames = vec![0; seats];
        loop {
            let seat = (0..seats).min_by_key(|&seat| wanted_at[seat]).unwrap();
            let turn = budget.book(cells, wanted_at[seat]);
            if turn >= Duration::from_secs(1) {
                return frames;
            }
            frames[seat] += 1;
            wanted_at[seat] = turn + FRAME_TIME;
        }
    }

    #[test]
    fn a_class_of_thirty_gets_every_frame() {
        assert!(
            frames_a_second(30, 80 * 24)
                .iter()
                .all(|&frames| frames >= 30)
        );
    }

    #[test]
    fn a_full_class_shares_the_frames_evenly_and_large_windows_cost_more() {
        let usual = frames_a_second(300, 80 * 24);
        assert!(usual.iter().all(|frames| (3..=4).contains(frames)));
        let large = frames_a_second(300, 160 * 48);
        assert!(large.iter().all(|&frames| frames <= 1));
    }

    #[test]
    fn large_windows_share_the_spare_cells_and_give_them_back() {
        let largest = Size::new(500, 200);
        let spare = Arc::new(Mutex::new(100_000));
        let mut first = CellLoan::new(spare.clone());
        let mut second = CellLoan::new(spare.clone());
        assert_eq!(first.fit(Size::new(9_999, 9_999)), largest);
        assert_eq!(first.fit(largest), largest);
        assert_eq!(second.fit(largest), ASSURED);
        assert_eq!(second.fit(Size::new(160, 48)), Size::new(160, 48));

        first.fit(Size::new(80, 24));
        assert_eq!(second.fit(largest), largest);
        drop(second);
        assert_eq!(*lock(&spare), 100_000);
    }
}
