//! One terminal as the event loop knows it: what it shows, and when it can take an optional frame.

use std::io;
use std::time::Duration;

use ratatui::layout::Size;

use super::clock::uptime;
use super::escapes::release_mouse;
use super::link::{Link, Replies};
use super::transcript::Transcript;
use super::{Host, Inbox, Input, Painter, escapes, page};
use crate::ui::{App, Capabilities, Event, Medium};

pub struct Viewer {
    pub(super) painter: Painter,
    /// In plain mode, this prints in place of the painter.
    pub(super) transcript: Option<Transcript>,
    pub(super) link: Link,
    pace: FrameRate,
    /// Whether the mouse has moved since the last frame.
    pub(super) has_hovered: bool,
    /// When the host has said that an optional frame may be drawn.
    turn: Option<Duration>,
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
                Medium::Lines { echoes } => Some(Transcript::new(capabilities.glyphs, echoes)),
                Medium::Terminal | Medium::Page => None,
            },
            link,
            pace: FrameRate::default(),

            has_hovered: false,
            turn: None,
        }
    }

    /// Makes the next frame whole.
    pub(super) fn invalidate(&mut self) {
        self.painter.invalidate();
        if let Some(transcript) = &mut self.transcript {
            transcript.invalidate();
        }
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
        let cells = self.painter.cell_count();
        self.pace.note_frame(now, bytes.len(), cells, motion_end);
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
        let book = || host.book_frame(self.painter.cell_count(), now);
        Some(*self.turn.get_or_insert_with(book))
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

/// All that one motion may write in the usual window. A larger one gets more, by its area.
const MOTION_BYTES: usize = 20_000;
const USUAL_CELLS: usize = 80 * 24;
/// A frame's size is known only once it is drawn, so each is assumed to take this part of the bytes.
const LARGE_FRAMES_A_MOTION: usize = 5;
const HOVER_FRAME_TIME: Duration = Duration::from_millis(33);

#[derive(Default)]
pub struct FrameRate {
    last_frame_at: Duration,
    motion: Option<Spending>,
}

/// What the motion under way has cost.
struct Spending {
    end: Duration,
    budget: usize,
    spent: usize,
    largest_frame: usize,
    last_frame: usize,
}

impl Spending {
    fn new(end: Duration, cells: usize) -> Self {
        let budget = MOTION_BYTES * cells.max(USUAL_CELLS) / USUAL_CELLS;
        Self {
            end,
            budget,
            spent: 0,
            largest_frame: budget / LARGE_FRAMES_A_MOTION,
            last_frame: 0,
        }
    }

    /// The wait that spreads the frames which can still be afforded over the time that is left.
    fn gap_after(&self, last_frame_at: Duration) -> Option<Duration> {
        // Room is kept for the next frame, and for the one that shows the board at rest.
        let kept_frames = 2;
        let committed = self.spent + kept_frames * self.largest_frame;
        let spare_bytes = self.budget.checked_sub(committed + 1)?;
        let spare_frames = spare_bytes / self.last_frame.max(1);
        let time_left = self.end.saturating_sub(last_frame_at);
        Some(time_left.div_f64((spare_frames + kept_frames) as f64))
    }
}

impl FrameRate {
    /// Counts any frame, optional or not, in a window of so many cells.
    pub fn note_frame(
        &mut self,
        now: Duration,
        bytes: usize,
        cells: usize,
        motion_end: Option<Duration>,
    ) {
        self.last_frame_at = now;
        self.motion.take_if(|motion| Some(motion.end) != motion_end);
        if let Some(end) = motion_end {
            let motion = self.motion.get_or_insert_with(|| Spending::new(end, cells));
            motion.spent += bytes;
            motion.largest_frame = motion.largest_frame.max(bytes);
            motion.last_frame = bytes;
        }
    }

    /// When the frame that a moving board wants can be afforded, if ever.
    pub fn motion_frame_at(&self, wanted_at: Duration) -> Option<Duration> {
        let gap = self.motion.as_ref()?.gap_after(self.last_frame_at)?;
        Some(wanted_at.max(self.last_frame_at + gap))
    }

    pub fn hover_frame_at(&self) -> Duration {
        self.last_frame_at + HOVER_FRAME_TIME
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FRAME_TIME: Duration = Duration::from_millis(33);
    const MOVE: Duration = Duration::from_millis(450);
    const WIN: Duration = Duration::from_millis(1_550);

    struct Shown {
        bytes: usize,
        longest_gap: Duration,
    }

    /// Plays one motion from the time `start`, whose frames have these sizes in turn.
    fn play(
        pace: &mut FrameRate,
        start: Duration,
        length: Duration,
        cells: usize,
        sizes: &[usize],
    ) -> Shown {
        let end = start + length;
        let mut shown = Shown {
            bytes: 0,
            longest_gap: Duration::ZERO,
        };
        let mut now = start;
        for &bytes in sizes.iter().cycle() {
            shown.bytes += bytes;
            if now == end {
                break;
            }
            pace.note_frame(now, bytes, cells, Some(end));
            let next = pace
                .motion_frame_at(now + FRAME_TIME)
                .unwrap_or(end)
                .min(end);
            shown.longest_gap = shown.longest_gap.max(next - now);
            now = next;
        }
        shown
    }

    fn play_first(length: Duration, cells: usize, sizes: &[usize]) -> Shown {
        play(
            &mut FrameRate::default(),
            Duration::ZERO,
            length,
            cells,
            sizes,
        )
    }

    #[test]
    fn ordinary_moves_stay_smooth() {
        for bytes in [0, 300, 800] {
            assert_eq!(
                play_first(MOVE, USUAL_CELLS, &[bytes]).longest_gap,
                FRAME_TIME
            );
        }
        assert!(play_first(MOVE, USUAL_CELLS, &[1_200]).longest_gap < Duration::from_millis(50));
    }

    #[test]
    fn costly_frames_are_spread_over_the_whole_motion() {
        assert!(play_first(WIN, USUAL_CELLS, &[1_000]).longest_gap < WIN / 10);
    }

    #[test]
    fn a_larger_window_has_a_larger_budget() {
        assert_eq!(play_first(MOVE, 160 * 48, &[3_000]).longest_gap, FRAME_TIME);
    }

    #[test]
    fn each_motion_has_its_own_budget() {
        let mut pace = FrameRate::default();
        play(&mut pace, Duration::ZERO, MOVE, USUAL_CELLS, &[4_000]);
        let next = play(&mut pace, MOVE, MOVE, USUAL_CELLS, &[300]);
        assert_eq!(next.longest_gap, FRAME_TIME);
    }

    proptest! {
        #[test]
        fn a_motion_stays_under_its_budget_whatever_its_frames(
            sizes in prop::collection::vec(prop_oneof![0..1_200_usize, Just(4_000)], 1..50),
            length in prop::sample::select(vec![MOVE, WIN, MOVE + WIN]),
        ) {
            prop_assert!(play_first(length, USUAL_CELLS, &sizes).bytes < 20_000);
        }
    }
}
