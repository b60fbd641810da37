//! A row of chips for each stack. A move is built a stack at a time.

use super::Moore;
use super::moves::amounts;
use crate::game::figure::{Choice, Grouping, Lane, Part, PileView, Stack, Track};
use crate::game::ruleset::{Figure, KeyWords, Typed};
use crate::game::shared::chips;
use crate::game::{IllegalMove, Size};

fn taking(stacks: &[u64], stack: usize, amount: u64) -> Size {
    let mut left = stacks.to_vec();
    left[stack] -= amount;
    Size::many(left)
}

/// A track for each stack, which is empty unless `is_open` accepts the stack.
fn tracks(stacks: &[u64], is_open: impl Fn(usize) -> bool) -> Vec<Track> {
    let mut tracks = vec![Track::new(); stacks.len()];
    for stack in (0..stacks.len()).filter(|&stack| is_open(stack)) {
        for amount in 1..=stacks[stack] {
            tracks[stack].push(Choice {
                leaves: taking(stacks, stack, amount),
                number: amount,
                parts: vec![Part::Chip { stack, amount }],
            });
        }
    }
    tracks
}

impl Figure for Moore {
    fn controls(&self) -> KeyWords {
        KeyWords {
            typed: Typed::Arrow,
            ..chips::CONTROLS
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let stack = |index: usize| Stack {
            at_start: view.start.list()[index],
            now: view.now.list()[index],
            staying: view.after().list()[index],
            grouping: Grouping::PowersOfTwo,
        };
        Lane::Chips((0..view.now.list().len()).map(stack).collect())
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        tracks(from.list(), |_| true)
    }

    fn further_tracks(&self, from: &Size, so_far: &Size) -> Vec<Track> {
        let left = so_far.list();
        let may_go_on = amounts(from, so_far).len() < self.reach;
        tracks(left, |stack| may_go_on && left[stack] == from.list()[stack])
    }

    fn typed_on_track(&self, from: &Size, stack: usize, amount: u64) -> Result<Size, IllegalMove> {
        match from.list()[stack] {
            chips if chips < amount => Err(IllegalMove::TooMany(chips)),
            _ => Ok(taking(from.list(), stack, amount)),
        }
    }
}
