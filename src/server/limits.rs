//! What the server puts up with. Each is well above what a real class does.
//! docs/classroom.md lists them.

use std::time::Duration;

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
    /// For a browser to send its request, and its first message. Nobody is typing meanwhile.
    pub request_time: Duration,
    pub wrong_codes_per_connection: usize,
    /// From one address.
    pub wrong_codes_per_minute: u32,
    /// How long a screen may stay unchanged. Watching the teacher's board counts as change, and
    /// so does the mouse, but only when it previews something new.
    pub idle_time: Duration,
    /// How long a client may refuse to take a frame, or give no sign of life.
    pub frozen_time: Duration,
    /// Between signs of life to a page. Proxies drop a socket that is quiet for a minute.
    pub heartbeat: Duration,
    /// How long a class may have no console and no student before it stops.
    pub deserted_time: Duration,
    pub key_burst: f64,
    pub keys_per_second: f64,
    pub bytes_per_second: f64,
    /// Fewer, since each small message of a page's is read by itself.
    pub page_bytes_per_second: f64,
    /// About a fifth of what a local game may search.
    pub solver_steps: u64,
    /// No solve goes on while the server holds more bytes than this.
    pub solving_memory: usize,
    /// What large windows may borrow between them. A cell takes about 100 bytes.
    pub spare_cells: u32,
    /// For motion and the mouse, between all the seats: about 1,000 frames of 80×24.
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
