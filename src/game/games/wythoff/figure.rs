//! A pair as two stacks of chips, and as a queen who races to the corner of a board.

use super::moves::{Sides, Wythoff};
use crate::game::figure::{
    Choice, Grid, Grouping, Lane, Part, Picture, Square, Stack, Track, View,
};
use crate::game::ruleset::{Controls, Figure, Typed};
use crate::game::{IllegalMove, Size};

impl Figure for Wythoff {
    fn controls(&self) -> Controls {
        Controls {
            track: "side",
            choice: "more/fewer",
            verb: "take",
            typing: "Type the amount",
            typed: Typed::Arrow,
        }
    }

    fn lane(&self, view: &View) -> Lane {
        let staying = view.after();
        let stack = |side: fn(Square) -> u64| Stack {
            at_start: side(Square::of(view.start)),
            now: side(Square::of(view.now)),
            staying: side(Square::of(staying)),
            grouping: Grouping::Loose,
        };
        Lane::Chips(vec![stack(|square| square.x), stack(|square| square.y)])
    }

    fn picture(&self, view: &View) -> Option<Picture> {
        Some(Picture::Grid(Grid {
            corner: Square::of(view.start),
            piece: Square::of(view.now),
            target: view.preview.as_ref().map(Square::of),
        }))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let track = |sides: Sides| {
            let options = (1..).zip(sides.options(from.clone()));
            options
                .map(|(amount, leaves)| choice(sides, amount, leaves))
                .collect()
        };
        Sides::ALL.map(track).into()
    }

    fn typed_on_track(&self, from: &Size, track: usize, amount: u64) -> Result<Size, IllegalMove> {
        Sides::ALL[track].take(from, amount)
    }
}

fn choice(sides: Sides, amount: u64, leaves: Size) -> Choice {
    let mut parts = vec![Part::Square(Square::of(&leaves))];
    match sides {
        Sides::First => parts.push(Part::Chip { stack: 0, amount }),
        Sides::Second => parts.push(Part::Chip { stack: 1, amount }),
        Sides::Both => {}
    }
    Choice {
        leaves,
        number: amount,
        parts,
    }
}
