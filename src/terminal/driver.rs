//! The event loop: sleep until something happens, take in all of it, then draw once.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::clock::{now, resumed_at, uptime};
use super::escapes::copy_to_clipboard;
use super::{Inbox, Input, Painter, Viewer};
use crate::play::Motion;
use crate::ui::{App, Capabilities, Effect, Event, Key};

/// Input that never lets up still gets a frame this often.
const LONGEST_DRAIN: Duration = Duration::from_millis(50);
/// Bounded, because a busy class always has more.
const NEWS_PER_FRAME: usize = 4;

/// The place where an app runs: this terminal, or a seat in a class.
pub trait Host {
    fn write(&mut self, bytes: &str) -> io::Result<()>;

    /// Carries out any effect but quitting and copying. The answer goes straight back to the app.
    fn perform(&mut self, effect: Effect) -> Option<Event>;

    /// Called before each frame, and again if it had something to give.
    fn news(&mut self, _app: &App) -> Option<Input> {
        None
    }

    /// The time from which an optional frame of so many cells may be drawn.
    fn book_frame(&mut self, _cells: usize, now: Duration) -> Duration {
        now
    }

    /// How to suspend the program, if it can be.
    fn suspension(&self) -> Option<Suspend> {
        None
    }
}

/// Hands the terminal back to the shell, and returns its size once the program is resumed.
pub type Suspend = fn(Capabilities) -> io::Result<Size>;

struct Driver<'a, H> {
    app: &'a mut App,
    host: &'a mut H,
    viewer: &'a mut Viewer,
    inbox: &'a Inbox,
    /// The mouse's latest place, which the app is told only when a frame or other input follows.
    hover: Option<Event>,
}

/// Runs until the app quits or is told to stop.
pub fn drive(
    app: &mut App,
    host: &mut impl Host,
    viewer: &mut Viewer,
    inbox: &Inbox,
) -> io::Result<()> {
    // A student may be coming back to an app that was kept for them. This first call of
    // `resumed_at` also starts the watch for suspensions.
    app.was_away_until(uptime().max(resumed_at()));
    if viewer.painter.capabilities.motion == Motion::Off {
        app.forbid_motion();
    }
    viewer.invalidate();
    let mut driver = Driver {
        app,
        host,
        viewer,
        inbox,
        hover: None,
    };
    loop {
        if driver.take_news()?.is_break() {
            return Ok(());
        }
        driver.paint()?;
        if driver.take_input()?.is_break() {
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
    fn take_input(&mut self) -> io::Result<ControlFlow<()>> {
        let mut next = Some(self.wait()?);
        let began = Instant::now();
        while let Some(input) = next {
            if self.take(input)?.is_break() {
                return Ok(Break(()));
            }
            // Each line gets its response before the next is read.
            let transcript = self.viewer.transcript.as_ref();
            if began.elapsed() >= LONGEST_DRAIN || transcript.is_some_and(|it| it.awaits_a_response)
            {
                break;
            }
            next = self.inbox.try_receive();
        }
        Ok(self.deliver_in_order(Event::Tick))
    }

    /// Sleeps until a frame is due, or there is input that calls for one.
    fn wait(&mut self) -> io::Result<Input> {
        loop {
            let now = uptime();
            let optional = self.viewer.optional_frame_at(self.app, self.host, now);
            let due = [self.app.deadline(), optional].into_iter().flatten().min();
            let patience = due.map(|due| due.saturating_sub(now));
            if patience == Some(Duration::ZERO) {
                return Ok(Input::Wake);
            }
            if let Some(input) = self.inbox.receive(patience)
                && let Some(input) = self.take_quietly(input)?
            {
                return Ok(input);
            }
        }
    }

    fn paint(&mut self) -> io::Result<()> {
        let bytes = self.viewer.paint(self.app);
        self.write(&bytes)
    }

    fn write(&mut self, bytes: &str) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.host.write(bytes)
    }

    /// Deals with input that calls for no frame at once, and gives any other back.
    fn take_quietly(&mut self, input: Input) -> io::Result<Option<Input>> {
        match input {
            Input::Query => {
                let query = self.viewer.link.query(uptime());
                self.write(query)?;
            }
            Input::Reply => self.viewer.link.note_reply(uptime()),
            Input::Event(hover @ Event::Hover { .. }) => {
                self.hover = Some(hover);
                self.viewer.has_hovered = true;
            }
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    fn take(&mut self, input: Input) -> io::Result<ControlFlow<()>> {
        match self.take_quietly(input)? {
            Some(Input::Stop) => return Ok(Break(())),
            Some(Input::Resize(size)) => {
                // The time so far went by at the old size, which may have been too small to use.
                let flow = self.deliver_in_order(Event::Tick);
                self.viewer.painter.resize(size);
                let drawn = Painter::size_drawn(size);
                self.app.resized(drawn.width, drawn.height);
                return Ok(flow);
            }
            Some(Input::Event(Event::Key(Key::Ctrl('l')))) => self.viewer.invalidate(),
            Some(input) if input.is_suspension() => return self.suspend(),
            Some(Input::Event(event)) => {
                let event = match &mut self.viewer.transcript {
                    Some(transcript) => transcript.take(event),
                    None => Some(event),
                };
                return Ok(event.map_or(Continue(()), |event| self.deliver_in_order(event)));
            }
            Some(Input::Wake | Input::Query | Input::Reply) | None => {}
        }
        Ok(Continue(()))
    }

    fn suspend(&mut self) -> io::Result<ControlFlow<()>> {
        let Some(suspend) = self.host.suspension() else {
            return Ok(Continue(()));
        };
        if self.deliver_in_order(Event::Tick).is_break() {
            return Ok(Break(()));
        }
        let put_off = self
            .viewer
            .settle(self.inbox, |bytes| self.host.write(bytes))?;
        let size = suspend(self.viewer.painter.capabilities)?;
        for input in put_off {
            if self.take(input)?.is_break() {
                return Ok(Break(()));
            }
        }
        self.viewer.painter.resize(size);
        Ok(Continue(()))
    }

    /// The mouse's place comes first, except that a key must not act on a preview never drawn.
    fn deliver_in_order(&mut self, event: Event) -> ControlFlow<()> {
        if let Some(hover) = self.hover.take()
            && !matches!(event, Event::Key(_))
        {
            self.deliver(hover)?;
        }
        self.deliver(event)
    }

    fn deliver(&mut self, event: Event) -> ControlFlow<()> {
        self.app.was_away_until(resumed_at());
        self.app.set_wall_clock(now());
        for effect in self.app.handle(event, uptime()) {
            match effect {
                Effect::Quit => return Break(()),
                Effect::Copy(text) => {
                    let bytes = copy_to_clipboard(&text, self.viewer.painter.capabilities);
                    // If the terminal has gone, the next frame will find that out.
                    self.write(&bytes).ok();
                }
                effect => {
                    if let Some(answer) = self.host.perform(effect) {
                        self.deliver(answer)?;
                    }
                }
            }
        }
        Continue(())
    }
}
