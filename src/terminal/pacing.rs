//! Decides when an optional frame may be drawn, from how far behind the terminal is and how many
//! bytes a motion has cost.
//!
//! A write returns once TCP or SSH has buffered it, which on a slow connection is long before it is
//! seen. A terminal answers a query only when it gets that far, so each reply is a receipt.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The bytes that may await a receipt: a few small frames, so that a distant terminal stays smooth,
/// or a single large one.
const MAX_IN_FLIGHT: usize = 1_500;
/// Pending queries are bounded, because a client can cause any number and answer none.
const MAX_AWAITED: usize = 1_000;
/// A reply this much slower than the quickest shows that frames are queueing on the way.
const MAX_QUEUEING: Duration = Duration::from_millis(50);
/// A reply can be lost, as when the shell reads it while the program is stopped.
const LOST_AFTER: Duration = Duration::from_secs(10);
/// Once replies have come and then stopped for this long, any that are missing were lost.
const LOST_AFTER_REPLIES: Duration = Duration::from_secs(1);
/// How long leaving may wait for a terminal that is known to answer.
const LAST_REPLY_TIME: Duration = Duration::from_secs(3);
/// The wait for a first reply is short, because a terminal that never answers delays a quick exit
/// by this long.
const FIRST_REPLY_TIME: Duration = Duration::from_millis(500);

/// Whether a terminal's replies can be asked for and read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Replies {
    Possible,
    Impossible,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Mute,
    Unasked,
    /// The terminal has yet to reply. No frame is held back, since it may never do so.
    Unheard {
        since: Duration,
    },
    Answering {
        quickest: Duration,
    },
}

/// A query that awaits its reply.
struct PendingQuery {
    at: Duration,
    /// The size of the frame that it follows.
    bytes: usize,
}

/// How far the terminal is behind what has been written to it.
pub struct Link {
    /// What is written to ask for a reply.
    query: &'static str,
    state: State,
    in_flight: VecDeque<PendingQuery>,
    last_asked: Duration,
    last_heard: Duration,
}

impl Link {
    pub fn new(replies: Replies, query: &'static str) -> Self {
        let state = match replies {
            Replies::Possible => State::Unasked,
            Replies::Impossible => State::Mute,
        };
        Self {
            query,
            state,
            in_flight: VecDeque::new(),
            last_asked: Duration::ZERO,
            last_heard: Duration::ZERO,
        }
    }

    /// What to write before anything else, to learn whether the terminal answers.
    pub fn greeting(&mut self, now: Duration) -> &'static str {
        if self.state != State::Unasked {
            return "";
        }
        self.state = State::Unheard { since: now };
        self.query(now)
    }

    /// The bytes that ask for a reply, even from a terminal that has yet to give one.
    pub fn query(&mut self, now: Duration) -> &'static str {
        if self.state == State::Mute {
            return "";
        }
        self.ask_after(0, now)
    }

    /// What to write after a frame of so many bytes, to learn when it has arrived.
    pub fn receipt_for(&mut self, bytes: usize, now: Duration) -> &'static str {
        if !matches!(self.state, State::Answering { .. }) {
            return "";
        }
        self.ask_after(bytes, now)
    }

    fn ask_after(&mut self, bytes: usize, now: Duration) -> &'static str {
        let have_stopped =
            self.last_heard > self.last_asked && now >= self.last_heard + LOST_AFTER_REPLIES;
        if have_stopped || now >= self.last_asked + LOST_AFTER {
            self.in_flight.clear();
        }
        if self.in_flight.len() >= MAX_AWAITED {
            self.in_flight.pop_front();
        }
        self.last_asked = now;
        self.in_flight.push_back(PendingQuery { at: now, bytes });
        self.query
    }

    pub fn note_reply(&mut self, now: Duration) {
        self.last_heard = now;
        let Some(pending) = self.in_flight.pop_front() else {
            return;
        };
        let taken = now.saturating_sub(pending.at);
        let quickest = match self.state {
            State::Answering { quickest } => quickest.min(taken),
            _ => taken,
        };
        self.state = State::Answering { quickest };
    }

    /// When there is room for an optional frame, unless a reply makes room sooner.
    pub fn clear_at(&self, now: Duration) -> Duration {
        if self.is_behind(now) {
            return self.last_asked + LOST_AFTER;
        }
        now
    }

    fn is_behind(&self, now: Duration) -> bool {
        let (State::Answering { quickest }, Some(oldest)) = (self.state, self.in_flight.front())
        else {
            return false;
        };
        let bytes: usize = self.in_flight.iter().map(|pending| pending.bytes).sum();
        bytes >= MAX_IN_FLIGHT || now > oldest.at + quickest + MAX_QUEUEING
    }

    /// If a reply is still to come, the time to stop waiting for it before leaving.
    pub fn awaited_until(&self) -> Option<Duration> {
        match self.state {
            State::Unheard { since } => Some(since + FIRST_REPLY_TIME),
            _ if self.in_flight.is_empty() => None,
            _ => Some(self.last_asked + LAST_REPLY_TIME),
        }
    }
}

/// The bytes that one motion may write in the usual window. A larger window gets more, by its area.
const MOTION_BYTES: usize = 20_000;
const USUAL_CELLS: usize = 80 * 24;
/// A frame's size is known only once it is drawn, so a motion's budget must have room for this many
/// large ones.
const LARGE_FRAMES_A_MOTION: usize = 5;
const HOVER_FRAME_TIME: Duration = Duration::from_millis(33);

/// Spreads the frames of each motion over its length, within a budget of bytes.
#[derive(Default)]
pub struct FrameRate {
    last_frame_at: Duration,
    motion: Option<MotionBudget>,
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
            let motion = self
                .motion
                .get_or_insert_with(|| MotionBudget::new(end, cells));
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

/// What the motion under way has cost.
struct MotionBudget {
    end: Duration,
    budget: usize,
    spent: usize,
    largest_frame: usize,
    last_frame: usize,
}

impl MotionBudget {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::terminal::escapes::QUERY;

    const NOW: Duration = Duration::from_secs(60);

    fn answering() -> Link {
        let mut link = Link::new(Replies::Possible, QUERY);
        assert_eq!(link.greeting(NOW), QUERY);
        link.note_reply(NOW);
        link
    }

    /// How many frames of this size go out before one is held back, up to 100.
    fn send_frames(link: &mut Link, bytes: usize, now: Duration) -> usize {
        let mut sent = 0;
        while link.clear_at(now) <= now && sent < 100 {
            link.receipt_for(bytes, now);
            sent += 1;
        }
        sent
    }

    #[test]
    fn a_few_small_frames_or_one_large_one_are_in_flight_and_each_reply_frees_one() {
        for (bytes, frames) in [(300, 5), (1_200, 2), (4_000, 1)] {
            let mut link = answering();
            assert_eq!(send_frames(&mut link, bytes, NOW), frames);
            link.note_reply(NOW);
            assert_eq!(send_frames(&mut link, bytes, NOW), 1);
        }
    }

    #[test]
    fn a_late_reply_holds_frames_back_but_a_distant_one_does_not() {
        let later = NOW + Duration::from_millis(200);
        let mut near = answering();
        near.receipt_for(100, NOW);
        assert_eq!(send_frames(&mut near, 100, later), 0);

        let mut distant = Link::new(Replies::Possible, QUERY);
        distant.greeting(NOW - Duration::from_millis(200));
        distant.note_reply(NOW);
        distant.receipt_for(100, NOW);
        assert_eq!(send_frames(&mut distant, 100, later), 14);
    }

    #[test]
    fn the_reply_to_the_keyboards_query_frees_no_frame() {
        let mut link = answering();
        link.query(NOW);
        send_frames(&mut link, 4_000, NOW);
        link.note_reply(NOW);
        assert_eq!(send_frames(&mut link, 4_000, NOW), 0);
    }

    #[test]
    fn a_terminal_that_never_answers_is_asked_once_and_holds_nothing_back() {
        let mut link = Link::new(Replies::Possible, QUERY);
        link.greeting(NOW);
        assert_eq!(link.greeting(NOW), "");
        assert_eq!(link.receipt_for(4_000, NOW), "");
        assert_eq!(send_frames(&mut link, 4_000, NOW), 100);
    }

    #[test]
    fn one_lost_reply_does_not_hold_back_every_later_motion() {
        let mut link = answering();
        link.receipt_for(300, NOW);
        link.receipt_for(300, NOW);
        link.note_reply(NOW + MAX_QUEUEING);
        let next_move = NOW + 2 * LOST_AFTER_REPLIES;
        link.receipt_for(300, next_move);
        assert_eq!(send_frames(&mut link, 300, next_move), 4);
    }

    #[test]
    fn lost_replies_are_forgotten() {
        let mut link = answering();
        send_frames(&mut link, 300, NOW);
        assert_eq!(send_frames(&mut link, 300, NOW + LOST_AFTER), 5);
    }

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
