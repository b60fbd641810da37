//! The event loop: sleep until something happens, take in all of it, then draw once.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::clock::{now, resumed_at, uptime};
use super::escapes::query;
use super::{Inbox, Input, Painter};
use crate::ui::{App, Effect, Event, Key};

/// Input that never lets up still gets a frame this often.
const LONGEST_DRAIN: Duration = Duration::from_millis(50);
/// Bounded, because a busy class always has more.
const NEWS_PER_FRAME: usize = 4;

/// The place where an app runs: this terminal, or a seat in a class.
pub trait Host {
    fn write(&mut self, bytes: &str) -> io::Result<()>;

    /// Carries out any effect but quitting. The answer goes straight back to the app.
    fn perform(&mut self, effect: Effect) -> Option<Event>;

    /// Called before each frame, and again if it had something to give.
    fn news(&mut self, _app: &App) -> Option<Input> {
        None
    }

    /// Hands the terminal back to the shell, and returns its size once the program is resumed.
    fn suspend(&mut self) -> io::Result<Option<Size>> {
        Ok(None)
    }
}

struct Driver<'a, H> {
    app: &'a mut App,
    host: &'a mut H,
    painter: &'a mut Painter,
}

/// Runs until the app quits or is told to stop.
pub fn drive(
    app: &mut App,
    host: &mut impl Host,
    painter: &mut Painter,
    inbox: &Inbox,
) -> io::Result<()> {
    // A student may be coming back to an app that was kept for them. This first call of
    // `resumed_at` also starts the watch for suspensions.
    app.was_away_until(uptime().max(resumed_at()));
    let mut driver = Driver { app, host, painter };
    loop {
        if driver.take_news()?.is_break() {
            return Ok(());
        }
        driver.paint()?;
        if driver.take_input(inbox)?.is_break() {
            return Ok(());
        }
    }
}

impl<H: Host> Driver<'_, H> {
    fn take_news(&mut self) -> io::Result<ControlFlow<()>> {
        for _ in 0..NEWS_PER_FRAME {
            let Some(news) = self.host.news(self.app) else {
                break;
            };
            if self.take(news)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// Waits for input, takes in whatever else is queued behind it, and ends with a tick.
    fn take_input(&mut self, inbox: &Inbox) -> io::Result<ControlFlow<()>> {
        let mut next = Some(self.wait(inbox));
        let began = Instant::now();
        while let Some(input) = next {
            if self.take(input)?.is_break() {
                return Ok(Break(()));
            }
            if began.elapsed() >= LONGEST_DRAIN {
                break;
            }
            next = inbox.try_recv().ok();
        }
        Ok(self.deliver(Event::Tick))
    }

    /// Sleeps until there is input, or until the app's deadline.
    fn wait(&self, inbox: &Inbox) -> Input {
        let received = match [self.app.deadline(), self.app.next_frame()]
            .into_iter()
            .flatten()
            .min()
        {
            Some(due) => inbox.recv_timeout(due.saturating_sub(uptime())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        match received {
            Ok(input) => input,
            Err(RecvTimeoutError::Timeout) => Input::Wake,
            Err(RecvTimeoutError::Disconnected) => Input::Stop,
        }
    }

    fn paint(&mut self) -> io::Result<()> {
        let bytes = self.painter.paint(self.app);
        if !bytes.is_empty() {
            self.host.write(&bytes)?;
        }
        Ok(())
    }

    fn take(&mut self, input: Input) -> io::Result<ControlFlow<()>> {
        match input {
            Input::Stop => return Ok(Break(())),
            Input::Wake => {}
            Input::Query => self.host.write(query(self.painter.abilities))?,
            Input::Resize(size) => {
                // The time so far went by at the old size, which may have been too small to use.
                let flow = self.deliver(Event::Tick);
                self.painter.resize(size);
                let drawn = Painter::size_drawn(size);
                self.app.resized(drawn.width, drawn.height);
                return Ok(flow);
            }
            Input::Event(Event::Key(Key::Ctrl('l'))) => self.painter.invalidate(),
            Input::Event(Event::Key(Key::Ctrl('z'))) => {
                let flow = self.deliver(Event::Tick);
                if let Some(size) = self.host.suspend()? {
                    self.painter.resize(size);
                }
                return Ok(flow);
            }
            Input::Event(event) => return Ok(self.deliver(event)),
        }
        Ok(Continue(()))
    }

    fn deliver(&mut self, event: Event) -> ControlFlow<()> {
        self.app.was_away_until(resumed_at());
        self.app.set_wall_clock(now());
        for effect in self.app.handle(event, uptime()) {
            if matches!(effect, Effect::Quit) {
                return Break(());
            }
            if let Some(answer) = self.host.perform(effect) {
                self.deliver(answer)?;
            }
        }
        Continue(())
    }
}
