//! The wall clock, for timestamps, and a steady one, for durations.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::learn::local_day;

/// The time since 1970. It jumps when the machine wakes, or its clock is set.
pub fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The local day, which `TZ` can change.
pub fn today() -> Date {
    local_day(now().as_secs(), &TimeZone::system())
}

/// The time since the program first asked. It never goes back.
pub fn uptime() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(unix)]
pub use super::job_control::resumed_at;

/// Only Unix suspends a program.
#[cfg(not(unix))]
pub fn resumed_at() -> Duration {
    Duration::ZERO
}
