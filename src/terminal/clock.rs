//! The wall clock, a steady clock for durations, and when the program was last resumed.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::learn::local_day;

/// The time since 1970, which jumps when the machine wakes or its clock is set.
pub fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The local day, which `TZ` can change.
pub fn today() -> Date {
    local_day(now().as_secs(), &TimeZone::system())
}

/// The monotonic time since the first call.
pub fn uptime() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(unix)]
pub use resumption::resumed_at;

/// Only Unix suspends a program.
#[cfg(not(unix))]
pub fn resumed_at() -> Duration {
    Duration::ZERO
}

#[cfg(unix)]
mod resumption {
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock};
    use std::thread;
    use std::time::Duration;

    use signal_hook::consts::SIGCONT;
    use signal_hook::iterator::Signals;

    use super::uptime;

    #[derive(Default)]
    struct Resumption {
        /// The signal handler sets this itself, so that input which follows at once cannot overtake
        /// it.
        is_unrecorded: Arc<AtomicBool>,
        uptime_micros: AtomicU64,
    }

    static RESUMPTION: LazyLock<Resumption> = LazyLock::new(|| {
        let resumption = Resumption::default();
        let listening = signal_hook::flag::register(SIGCONT, resumption.is_unrecorded.clone())
            .and_then(|_| Signals::new([SIGCONT]));
        if let Ok(mut signals) = listening {
            thread::spawn(move || {
                for _ in signals.forever() {
                    resumed_at();
                }
            });
        }
        resumption
    });

    /// The [`uptime`] at which the program was last resumed, or else zero. The first call starts
    /// listening for `SIGCONT`.
    pub fn resumed_at() -> Duration {
        let Resumption {
            is_unrecorded,
            uptime_micros,
        } = &*RESUMPTION;
        if is_unrecorded.load(SeqCst) {
            uptime_micros.fetch_max(uptime().as_micros() as u64, SeqCst);
            is_unrecorded.store(false, SeqCst);
        }
        Duration::from_micros(uptime_micros.load(SeqCst))
    }
}
