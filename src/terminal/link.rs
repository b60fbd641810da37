//! How far the terminal is behind what has been written to it.
//!
//! A write returns once TCP or SSH has buffered it, which on a slow connection is long before it is
//! seen. A terminal answers a query only when it gets that far, so each reply is a receipt.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A few small frames, so that a distant terminal stays smooth, or a single large one.
const MAX_IN_FLIGHT: usize = 1_500;
/// A client can call for queries, and answer none.
const MAX_AWAITED: usize = 1_000;
/// A reply this much slower than the quickest shows that frames are queueing on the way.
const MAX_QUEUEING: Duration = Duration::from_millis(50);
/// A reply can be lost, as when the shell reads it while the program is stopped.
const LOST_AFTER: Duration = Duration::from_secs(10);
/// Once replies have come and then stopped for this long, any that are missing were lost.
const LOST_AFTER_REPLIES: Duration = Duration::from_secs(1);
/// How long leaving may wait for a terminal that is known to answer.
const LAST_REPLY_TIME: Duration = Duration::from_secs(3);
/// Short, because a terminal that never answers makes a quick exit wait this long.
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
    /// Nothing is held back for it, since it may never answer.
    Unheard {
        since: Duration,
    },
    Answering {
        quickest: Duration,
    },
}

/// A query that awaits its reply.
struct Asked {
    at: Duration,
    /// The size of the frame that it follows.
    bytes: usize,
}

pub struct Link {
    /// What is written to ask for a reply.
    query: &'static str,
    state: State,
    in_flight: VecDeque<Asked>,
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

    /// What to write for a reply, even to a terminal that has yet to give one.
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
        self.in_flight.push_back(Asked { at: now, bytes });
        self.query
    }

    pub fn note_reply(&mut self, now: Duration) {
        self.last_heard = now;
        let Some(asked) = self.in_flight.pop_front() else {
            return;
        };
        let taken = now.saturating_sub(asked.at);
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
        let bytes: usize = self.in_flight.iter().map(|asked| asked.bytes).sum();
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

#[cfg(test)]
mod tests {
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
}
