//! The event loop: sleep until something happens, take in all of it, then draw once.

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::clock::{now, resumed_at, uptime};
use super::escapes::{self, copy_to_clipboard, release_mouse};
use super::pacing::{FrameRate, Link, Replies};
use super::transcript::Transcript;
use super::{Inbox, Input, Painter, SharedFrame, page};
use crate::play::Motion;
use crate::ui::{App, Capabilities, Effect, Event, Key, Medium};

/// Input that never lets up still gets a frame this often.
const LONGEST_DRAIN: Duration = Duration::from_millis(50);
/// The news before a frame is bounded, because a busy class always has more.
const NEWS_PER_FRAME: usize = 4;

/// The place where an app runs: this terminal, or a seat in a class.
pub trait Host {
    fn write(&mut self, bytes: &str) -> io::Result<()>;

    /// Carries out any effect but quitting and copying. The answer goes straight back to the app.
    fn perform(&mut self, effect: Effect) -> Option<Event>;

    /// Returns input from the host itself. This is called before each frame, and again after each
    /// `Some`.
    fn news(&mut self, _app: &App) -> Option<Input> {
        None
    }

    /// Called with each frame, before its bytes are written.
    fn note_frame(&mut self, _frame: &Arc<SharedFrame>) {}

    /// Reserves a turn for an optional frame of this many cells, and returns when it may be drawn.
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
    /// The latest hover, which is held back until a frame or other input follows.
    hover: Option<Event>,
    /// The lines that a plain seat sent during a solve, which are answered in turn after it.
    lines_ahead: VecDeque<String>,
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
    if let Some(transcript) = &mut viewer.transcript {
        transcript.invalidate();
    }
    app.set_controls(viewer.painter.capabilities.controls());
    let mut driver = Driver {
        app,
        host,
        viewer,
        inbox,
        hover: None,
        lines_ahead: VecDeque::new(),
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
        if let Some(transcript) = &mut self.viewer.transcript
            && !self.app.is_solving()
            && let Some(line) = self.lines_ahead.pop_front()
        {
            transcript.awaits_a_response = true;
            return Ok(self.deliver_in_order(Event::Line(line)));
        }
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
            let timeout = due.map(|due| due.saturating_sub(now));
            if timeout == Some(Duration::ZERO) {
                return Ok(Input::Wake);
            }
            let received = if self.app.is_solving() {
                self.inbox.receive_past_the_end(timeout)
            } else {
                self.inbox.receive(timeout)
            };
            if let Some(input) = received
                && let Some(input) = self.take_without_frame(input)?
            {
                return Ok(input);
            }
        }
    }

    fn paint(&mut self) -> io::Result<()> {
        let bytes = self.viewer.paint(self.app);
        if let Some(frame) = self.viewer.painter.shown() {
            self.host.note_frame(frame);
        }
        self.write(&bytes)
    }

    fn write(&mut self, bytes: &str) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.host.write(bytes)
    }

    /// Handles input that needs no frame at once, and returns any other.
    fn take_without_frame(&mut self, input: Input) -> io::Result<Option<Input>> {
        match input {
            Input::Query => {
                let query = self.viewer.link.query(uptime());
                self.write(query)?;
            }
            Input::Reply => self.viewer.link.note_reply(uptime()),
            Input::Event(hover) if hover.is_hover() => {
                self.hover = Some(hover);
                self.viewer.has_hovered = true;
            }
            Input::Numbered(number, event) => {
                self.viewer.taken = Some(number);
                return Ok(Some(Input::Event(event)));
            }
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    fn take(&mut self, input: Input) -> io::Result<ControlFlow<()>> {
        match self.take_without_frame(input)? {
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
                match event {
                    Some(Event::Line(line)) if self.must_wait(&line) => {
                        self.lines_ahead.push_back(line)
                    }
                    Some(event) => return Ok(self.deliver_in_order(event)),
                    None => {}
                }
            }
            Some(Input::Wake | Input::Query | Input::Reply | Input::Numbered(..)) | None => {}
        }
        Ok(Continue(()))
    }

    /// A line waits for a solve, and behind any other that is waiting, unless it cancels the solve.
    fn must_wait(&self, line: &str) -> bool {
        if self.app.is_solving() {
            !App::cancels_a_solve(line)
        } else {
            !self.lines_ahead.is_empty()
        }
    }

    fn suspend(&mut self) -> io::Result<ControlFlow<()>> {
        let Some(suspend) = self.host.suspension() else {
            return Ok(Continue(()));
        };
        if self.deliver_in_order(Event::Tick).is_break() {
            return Ok(Break(()));
        }
        let deferred = self
            .viewer
            .settle(self.inbox, |bytes| self.host.write(bytes))?;
        let size = suspend(self.viewer.painter.capabilities)?;
        for input in deferred {
            if self.take(input)?.is_break() {
                return Ok(Break(()));
            }
        }
        self.viewer.painter.resize(size);
        Ok(Continue(()))
    }

    /// Delivers a held hover before the event. A key drops it, so as not to act on a preview that
    /// was never drawn.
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

/// One terminal as the event loop knows it: what it shows, and when it can take an optional frame.
pub struct Viewer {
    painter: Painter,
    /// In plain mode, this prints in place of the painter.
    transcript: Option<Transcript>,
    link: Link,
    pace: FrameRate,
    /// Whether the mouse has moved since the last frame.
    has_hovered: bool,
    /// The time that the host has booked for an optional frame.
    turn: Option<Duration>,
    /// The number of a page's latest key, tap or edit, until the page has been told it.
    taken: Option<u64>,
}

impl Viewer {
    /// `replies` says whether this terminal's replies can be read.
    pub fn new(capabilities: Capabilities, size: Size, replies: Replies) -> Self {
        let link = match capabilities.medium {
            Medium::Terminal => Link::new(replies, escapes::QUERY),
            Medium::Page => Link::new(replies, page::QUERY),
            Medium::Lines { .. } => Link::new(Replies::Impossible, ""),
        };
        Self {
            painter: Painter::new(capabilities, size),
            transcript: match capabilities.medium {
                Medium::Lines { echoes } => Some(Transcript::new(capabilities.glyphs, echoes)),
                Medium::Terminal | Medium::Page => None,
            },
            link,
            pace: FrameRate::default(),
            has_hovered: false,
            turn: None,
            taken: None,
        }
    }

    /// Makes the next frame whole.
    fn invalidate(&mut self) {
        self.painter.invalidate();
        if let Some(transcript) = &mut self.transcript {
            transcript.invalidate();
        }
    }

    /// The bytes that bring the terminal up to date: none if nothing has changed.
    fn paint(&mut self, app: &mut App) -> String {
        if let Some(transcript) = &mut self.transcript {
            return transcript.print(app);
        }
        let now = uptime();
        self.show(self.painter.draw(app), now)
    }

    /// Terminals that have the same look can be shown the same frames.
    pub fn look(&self) -> (Capabilities, Size) {
        (self.painter.capabilities, self.painter.size())
    }

    /// The bytes for a frame that was drawn for this look. A terminal that is behind gets none for
    /// a frame in the middle of a motion.
    pub fn follow(&mut self, frame: Arc<SharedFrame>) -> String {
        let now = uptime();
        let motion_shown = self.painter.shown().and_then(|shown| shown.motion_end);
        let is_optional = motion_shown.is_some() && motion_shown == frame.motion_end;
        if is_optional && self.link.clear_at(now) > now {
            return String::new();
        }
        self.show(frame, now)
    }

    /// Takes input that means nothing to an app which only watches, and returns the bytes to write.
    /// Any other input is given back.
    pub fn take_without_app(&mut self, input: Input) -> Result<&'static str, Input> {
        match input {
            Input::Query => return Ok(self.link.query(uptime())),
            Input::Reply => self.link.note_reply(uptime()),
            Input::Resize(size) => self.painter.resize(size),
            Input::Event(event) if event.is_hover() => {}
            other => return Err(other),
        }
        Ok("")
    }

    fn show(&mut self, frame: Arc<SharedFrame>, now: Duration) -> String {
        let motion_end = frame.motion_end;
        let mut bytes = self.painter.show(frame);
        bytes.insert_str(0, self.link.greeting(now));
        bytes.extend(self.taken.take().map(page::taken));
        // A key's frame needs no receipt, since it is never held back and keys come slowly.
        let may_be_followed = self.has_hovered || motion_end.is_some();
        if may_be_followed && !bytes.is_empty() {
            bytes += self.link.receipt_for(bytes.len(), now);
        }
        let cells = self.painter.cell_count();
        self.pace.note_frame(now, bytes.len(), cells, motion_end);
        self.has_hovered = false;
        // A booking that is still to come is kept, so that no seat holds two.
        self.turn.take_if(|turn| *turn <= now);
        bytes
    }

    /// Returns when to draw an optional frame, or to ask again. While a board moves, hovers wait
    /// for its frames.
    fn optional_frame_at(
        &mut self,
        app: &App,
        host: &mut impl Host,
        now: Duration,
    ) -> Option<Duration> {
        let affordable_at = match app.next_frame() {
            Some(wanted_at) => self.pace.motion_frame_at(wanted_at)?,
            None if self.has_hovered => self.pace.hover_frame_at(),
            None => return None,
        };
        let ready_at = affordable_at.max(self.link.clear_at(now));
        if ready_at > now {
            return Some(ready_at);
        }
        let book = || host.book_frame(self.painter.cell_count(), now);
        Some(*self.turn.get_or_insert_with(book))
    }

    /// Turns the mouse off, and drains the terminal's pending input, which the shell would take for
    /// typing. Returns any other input that arrived meanwhile.
    pub fn settle(
        &mut self,
        inbox: &Inbox,
        write: impl FnOnce(&str) -> io::Result<()>,
    ) -> io::Result<Vec<Input>> {
        let mouse = release_mouse(self.painter.capabilities);
        write(&[mouse, self.link.receipt_for(0, uptime())].concat())?;
        let mut others = Vec::new();
        while let Some(give_up_at) = self.link.awaited_until()
            && let Some(timeout) = give_up_at.checked_sub(uptime())
            && let Some(input) = inbox.receive(Some(timeout))
        {
            match input {
                Input::Reply => self.link.note_reply(uptime()),
                Input::Query
                | Input::Numbered(..)
                | Input::Event(
                    Event::Key(_)
                    | Event::Click { .. }
                    | Event::Over(_)
                    | Event::Hover { .. }
                    | Event::Paste(_),
                ) => {}
                other => others.push(other),
            }
        }
        Ok(others)
    }
}
