//! Being suspended and resumed, which only Unix has.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::SIGCONT;
use signal_hook::iterator::Signals;

use super::clock::uptime;

/// Stops this job, unless it leads its session: there would then be no shell to resume it.
pub fn stop_until_resumed() {
    if getsid(None).is_ok_and(|session| session != getpgrp()) {
        kill_current_process_group(Signal::STOP).ok();
    }
}

#[derive(Default)]
struct Resumption {
    /// Set by the signal itself, so that input which follows at once cannot overtake it.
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

/// The [`uptime`] at which the program last went on after being stopped, or else zero.
/// It listens from the first call.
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
