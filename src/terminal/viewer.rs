//! One terminal as the event loop knows it: what it shows, and when it can take an optional frame.

use std::io;
use std::time::Duration;

use ratatui::layout::Size;

use super::clock::uptime;
use super::escapes::release_mouse;
use super::link::{Link, Replies};
use super::pace::FrameRate;
use super::{Host, Inbox, Input, Painter, escapes, page};
use crate::terminal::transcript::Transcript;
use crate::ui::{App, Capabilities, Event, Medium};

pub struct Viewer {
    pub(super) painter: Painter,
    /// In plain mode, this prints in place of the painter.
    pub(super) transcript: Option<Transcript>,
    pub(super) link: Link,
    pace: FrameRate,
    cells: usize,
    /// Whether the mouse has moved since the last frame.
    has_hovered: bool,
    /// When the host has said that an optional frame may be drawn.
    turn: Option<Duration>,
}

fn cells_drawn(window: Size) -> usize {
    let drawn = Painter::size_drawn(window);
    usize::from(drawn.width) * usize::from(drawn.height)
}

impl Viewer {
    /// `replies` is what the way in from the terminal allows.
    pub fn new(capabilities: Capabilities, size: Size, replies: Replies) -> Self {
        let link = match capabilities.medium {
            Medium::Terminal => Link::new(replies, escapes::QUERY),
            Medium::Page => Link::new(replies, page::QUERY),
            Medium::Lines { .. } => Link::new(Replies::Impossible, ""),
        };
        Self {
            painter: Painter::new(capabilities, size),
            transcript: match capabilities.medium {
                Medium::Lines { echoes } => Some(Transcript::new(capabilities, echoes)),
                Medium::Terminal | Medium::Page => None,
            },
            link,
            pace: FrameRate::default(),
            cells: cells_drawn(size),
            has_hovered: false,
            turn: None,
        }
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.painter.resize(size);
        self.cells = cells_drawn(size);
    }

    /// Makes the next frame whole.
    pub(super) fn invalidate(&mut self) {
        self.painter.invalidate();
        if let Some(transcript) = &mut self.transcript {
            transcript.invalidate();
        }
    }

    pub(super) fn note_hover(&mut self) {
        self.has_hovered = true;
    }

    /// The bytes that bring the terminal up to date: none if nothing has changed.
    pub(super) fn paint(&mut self, app: &mut App) -> String {
        if let Some(transcript) = &mut self.transcript {
            return transcript.print(app);
        }
        let now = uptime();
        let mut bytes = self.painter.paint(app);
        bytes.insert_str(0, self.link.greeting(now));
        let motion_end = app.motion_end();
        // A key's frame needs no receipt, since it is never held back and keys come slowly.
        let may_be_followed = self.has_hovered || motion_end.is_some();
        if may_be_followed && !bytes.is_empty() {
            bytes += self.link.receipt_for(bytes.len(), now);
        }
        self.pace
            .note_frame(now, bytes.len(), self.cells, motion_end);
        self.has_hovered = false;
        // A turn still to come is kept, so that no seat holds two.
        self.turn.take_if(|turn| *turn <= now);
        bytes
    }

    /// When to draw an optional frame, or to ask again. A moving board sets the mouse's pace too.
    pub(super) fn optional_frame_at(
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
        Some(
            *self
                .turn
                .get_or_insert_with(|| host.book_frame(self.cells, now)),
        )
    }

    /// Turns the mouse off, and waits until the terminal has nothing more on its way here, which
    /// the shell would take for typing. Returns what arrived meanwhile from elsewhere.
    pub fn settle(
        &mut self,
        inbox: &Inbox,
        write: impl FnOnce(&str) -> io::Result<()>,
    ) -> io::Result<Vec<Input>> {
        let mouse = release_mouse(self.painter.capabilities);
        write(&[mouse, self.link.receipt_for(0, uptime())].concat())?;
        let mut others = Vec::new();
        while let Some(give_up_at) = self.link.awaited_until()
            && let Some(patience) = give_up_at.checked_sub(uptime())
            && let Some(input) = inbox.receive(Some(patience))
        {
            match input {
                Input::Reply => self.link.note_reply(uptime()),
                Input::Query
                | Input::Event(
                    Event::Key(_)
                    | Event::Click { .. }
                    | Event::Tap { .. }
                    | Event::Slide { .. }
                    | Event::Hover { .. }
                    | Event::Paste(_),
                ) => {}
                other => others.push(other),
            }
        }
        Ok(others)
    }
}
