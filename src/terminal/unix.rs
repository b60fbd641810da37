//! What only a Unix terminal has: input as raw bytes, signals and job control.

use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{self, RecvTimeoutError, SendError, SyncSender};
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::mailbox::Closed;
use super::{Input, Keyboard, Outbox};
use crate::ui::{Event, Key};

const LARGEST_PACKET: usize = 4_096;
/// The delay between reads of a terminal that another program has left in non-blocking mode.
const READ_AGAIN_AFTER: Duration = Duration::from_millis(10);

/// Turns signals into input, on a thread that sleeps until one comes.
pub fn watch_signals(outbox: &Outbox) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
    let outbox = outbox.clone();
    thread::spawn(move || {
        for signal in signals.forever() {
            let input = match signal {
                SIGWINCH => crossterm::terminal::size()
                    .map_or(Input::Wake, |size| Input::Resize(size.into())),
                SIGTSTP => Input::Event(Event::Key(Key::Ctrl('z'))),
                _ => Input::Stop,
            };
            outbox.send(input).ok();
        }
    });
    Ok(())
}

/// Returns once the terminal has closed, or the app has ended.
pub fn forward_input(outbox: &Outbox) -> Result<(), Closed> {
    let (sender, packets) = mpsc::sync_channel(1);
    thread::spawn(move || read_packets(&sender));
    let mut keyboard = Keyboard::default();
    loop {
        let timeout = keyboard.timeout().unwrap_or(Duration::MAX);
        let inputs = match packets.recv_timeout(timeout) {
            Ok(packet) => keyboard.feed(&packet),
            Err(RecvTimeoutError::Timeout) => Vec::from_iter(keyboard.flush()),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        for input in inputs {
            outbox.send(input)?;
        }
    }
}

fn read_packets(packets: &SyncSender<Vec<u8>>) -> Result<(), SendError<Vec<u8>>> {
    let mut buffer = [0; LARGEST_PACKET];
    loop {
        match io::stdin().read(&mut buffer) {
            Ok(length @ 1..) => packets.send(buffer[..length].to_vec())?,
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                thread::sleep(READ_AGAIN_AFTER);
            }
            Ok(_) | Err(_) => return Ok(()),
        }
    }
}

/// Stops this job, unless it leads its session: there would then be no shell to resume it.
pub fn stop_until_resumed() {
    if getsid(None).is_ok_and(|session| session != getpgrp()) {
        kill_current_process_group(Signal::STOP).ok();
    }
}
