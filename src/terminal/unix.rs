//! Signals, job control and hang-ups.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::clock::uptime;
use super::{Input, Outbox};
use crate::ui::{Event, Key};

/// Turns signals and the closing of the terminal into input. Neither thread wakes until then.
pub fn watch(outbox: &Outbox) -> io::Result<()> {
    let signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let on_signal = outbox.clone();
    thread::spawn(move || forward_signals(signals, &on_signal));
    let on_hang_up = outbox.clone();
    thread::spawn(move || stop_on_hang_up(&on_hang_up));
    Ok(())
}

fn forward_signals(mut signals: Signals, outbox: &Outbox) {
    for signal in signals.forever() {
        let input = match signal {
            SIGTSTP => Input::Event(Event::Key(Key::Ctrl('z'))),
            _ => Input::Stop,
        };
        outbox.send(input).ok();
    }
}

/// Crossterm spins on a closed terminal, and SIGHUP does not always arrive to end it.
fn stop_on_hang_up(outbox: &Outbox) {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
    while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
    if watched[0].revents().contains(PollFlags::HUP) {
        outbox.send(Input::Stop).ok();
    }
}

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
