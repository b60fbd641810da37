//! Runs an app on this machine's own terminal, which is restored however the program ends.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::{panic, thread};

#[cfg(windows)]
use crossterm::event;
use crossterm::terminal;
use ratatui::layout::Size;

use super::escapes::take_mouse;
#[cfg(unix)]
use super::unix::forward_input;
#[cfg(windows)]
use super::windows::forward_input;
use super::{Host, Inbox, Input, Outbox, Replies, Viewer, drive, enter_screen, leave_screen};
use crate::lock::lock;
use crate::text::printable;
use crate::ui::{App, Capabilities, Event};

/// The Windows console would report a reply as keys.
pub const REPLIES: Replies = if cfg!(windows) {
    Replies::Impossible
} else {
    Replies::Possible
};

pub fn print(bytes: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_bytes())?;
    out.flush()
}

fn take_over(capabilities: Capabilities) -> io::Result<()> {
    // This check also turns escape sequences on.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    terminal::enable_raw_mode()?;
    #[cfg(windows)]
    if capabilities.mouse {
        crossterm::execute!(io::stdout(), event::EnableMouseCapture)?;
    }
    print(&enter_screen(capabilities))
}

/// Restores the terminal. Errors are ignored, since it may already be gone.
fn restore(capabilities: Capabilities) {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        #[cfg(windows)]
        crossterm::execute!(io::stdout(), event::DisableMouseCapture).ok();
        print(&leave_screen(capabilities)).ok();
        terminal::disable_raw_mode().ok();
    }
}

pub fn size() -> io::Result<Size> {
    terminal::size().map(Size::from)
}

/// Hands the terminal back to the shell, and returns its size once the program is resumed.
#[cfg(unix)]
pub fn suspend(capabilities: Capabilities) -> io::Result<Size> {
    restore(capabilities);
    super::unix::stop_until_resumed();
    take_over(capabilities)?;
    size()
}

/// This terminal, while it is in raw mode. Its input comes to the inbox.
pub struct RawTerminal {
    pub capabilities: Capabilities,
    pub outbox: Outbox,
    pub inbox: Inbox,
}

/// Takes the terminal over for as long as `work` runs. `outbox` and `inbox` are the two ends of
/// one mailbox.
pub fn hold<T>(
    capabilities: Capabilities,
    (outbox, inbox): (Outbox, Inbox),
    work: impl FnOnce(&RawTerminal) -> io::Result<T>,
) -> io::Result<T> {
    let _reports = HeldReports::start(outbox.clone(), move || restore(capabilities));
    // Signals are watched before the size is read, so that no resize is missed.
    #[cfg(unix)]
    super::unix::watch_signals(&outbox)?;
    let result = take_over(capabilities).and_then(|()| {
        let keys = outbox.clone();
        thread::spawn(move || {
            forward_input(&keys).ok();
            keys.send(Input::Stop).ok();
        });
        work(&RawTerminal {
            capabilities,
            outbox,
            inbox,
        })
    });
    restore(capabilities);
    result
}

impl RawTerminal {
    pub fn run(&self, app: &mut App, host: &mut impl Host) -> io::Result<()> {
        let mut viewer = Viewer::new(self.capabilities, size()?, REPLIES);
        let result = drive(app, host, &mut viewer, &self.inbox);
        // The terminal may already be gone.
        viewer.settle(&self.inbox, print).ok();
        result
    }

    /// Makes the terminal ready for another app, since the last one let go of the mouse.
    pub fn reset(&self) -> io::Result<()> {
        print(take_mouse(self.capabilities))
    }
}

/// Only this many reports are held, since a fault that repeats says nothing new.
const MAX_HELD: usize = 20;

const NOTICE: &str = "Something went wrong inside nimsum. The report is printed when you quit.";

/// Holds back the reports of other threads' panics, which would be lost under the next frame.
/// Dropping it prints them.
struct HeldReports(Arc<Mutex<Option<Vec<String>>>>);

impl HeldReports {
    /// A panic on this thread ends the app, so it is reported at once, after `restore_terminal`.
    fn start(outbox: Outbox, restore_terminal: impl Fn() + Send + Sync + 'static) -> Self {
        let reports = Arc::new(Mutex::new(Some(Vec::new())));
        let held = Self(reports.clone());
        let report_now = panic::take_hook();
        let owner = thread::current().id();
        panic::set_hook(Box::new(move |panic| {
            let thread = thread::current();
            if thread.id() == owner {
                restore_terminal();
                return report_now(panic);
            }
            let mut reports = lock(&reports);
            let Some(reports) = reports.as_mut() else {
                return report_now(panic);
            };
            if reports.len() < MAX_HELD {
                let name = thread.name().unwrap_or("unnamed");
                reports.push(format!("thread '{name}' {panic}"));
            }
            let notice = Event::Notice(NOTICE.into());
            outbox.offer(Input::Event(notice));
        }));
        held
    }
}

impl Drop for HeldReports {
    fn drop(&mut self) {
        let reports = lock(&self.0).take();
        for report in reports.unwrap_or_default() {
            let line = printable(&report.replace('\n', " "));
            writeln!(io::stderr(), "nimsum: {line}").ok();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, native_pty_system};

    use super::*;
    use crate::ui::{Context, Destination, Effect, Event, NoFiles};

    struct Faulty(String);

    impl Host for Faulty {
        fn write(&mut self, _bytes: &str) -> io::Result<()> {
            assert_ne!(self.0, "panic", "a deliberate fault");
            if self.0 == "thread" {
                let failed = thread::spawn(|| panic!("a deliberate fault")).join();
                assert!(failed.is_err());
                return Err(io::Error::other("the end of the test"));
            }
            Err(io::Error::other("a deliberate fault"))
        }

        fn perform(&mut self, _effect: Effect) -> Option<Event> {
            None
        }
    }

    /// The test runs a copy of itself in a pseudo-terminal, which fails on its first frame.
    #[test]
    fn a_panic_or_an_error_is_reported_on_a_restored_terminal() {
        let capabilities = Capabilities::detect(|_| None);
        if let Ok(fault) = std::env::var("NIMSUM_TEST_FAULT") {
            let context =
                Context::new(Default::default(), 0, Default::default(), Box::new(NoFiles));
            let mailbox = crate::terminal::mailbox();
            let mut app = App::new(Destination::Home, context);
            hold(capabilities, mailbox, |held| {
                held.run(&mut app, &mut Faulty(fault))
            })
            .unwrap();
            return;
        }
        for fault in ["panic", "thread", "error"] {
            let pair = native_pty_system().openpty(Default::default()).unwrap();
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["--nocapture", "reported_on_a_restored_terminal"]);
            command.env("NIMSUM_TEST_FAULT", fault);
            let mut child = pair.slave.spawn_command(command).unwrap();
            drop(pair.slave);
            let mut bytes = Vec::new();
            pair.master
                .try_clone_reader()
                .unwrap()
                .read_to_end(&mut bytes)
                .ok();
            child.wait().unwrap();
            let text = String::from_utf8_lossy(&bytes);
            let (_, afterward) = text.split_once(&leave_screen(capabilities)).unwrap();
            assert!(afterward.contains("a deliberate fault"), "{text}");
            let flags = pair.master.get_termios().unwrap().local_flags;
            assert!(format!("{flags:?}").contains("ICANON"));
        }
    }
}
