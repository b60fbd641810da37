//! A row of coins. A move starts at a head, and may go on to its left.

use super::Turning;
use super::moves::{after_turning, heads, place, turned};
use crate::game::figure::{Choice, Coins, Lane, Part, PileView, Stretch, Strip, Track};
use crate::game::ruleset::{Figure, KeyWords, Typed};
use crate::game::{Size, Subset};

/// The choice of `coin`, which makes the move turn `coins`.
fn choice(from: &Size, coin: usize, coins: Subset) -> Choice {
    Choice {
        leaves: after_turning(from, coins),
        number: place(coin),
        parts: vec![Part::Label(place(coin))],
    }
}

impl Figure for Turning {
    fn controls(&self) -> KeyWords {
        KeyWords {
            track: "pile",
            choice: "coin",
            verb: "turn",
            typing: "Type the place",
            typed: Typed::Arrow,
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let head = |&place: &u64| Stretch {
            places: place..=place,
            value: self.worth(place),
        };
        Lane::Strip(Strip {
            coins: Coins::Turning,
            length: view.start.list().last().copied().unwrap_or(1),
            now: view.now.list().into(),
            after: view.after().list().into(),
            nim_piles: view.now.list().iter().map(head).collect(),
        })
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let alone = |head: usize| choice(from, head, Subset::only(head));
        vec![heads(from).iter().map(alone).collect()]
    }

    fn further_tracks(&self, from: &Size, so_far: &Size) -> Vec<Track> {
        let so_far = turned(from, so_far);
        let left_of_head = 0..so_far.highest().unwrap_or(0);
        let added = |coin: usize| Some(choice(from, coin, self.adding(so_far, coin)?));
        vec![left_of_head.filter_map(added).collect()]
    }
}
