//! A pair as two stacks of chips, and as a queen who races to the corner of a board.

use super::moves::{TakenFrom, Wythoff};
use crate::game::figure::{
    Choice, Grid, Grouping, Lane, Part, PilePicture, PileView, Square, Stack, Track,
};
use crate::game::ruleset::{Figure, KeyWords, Typed};
use crate::game::{IllegalMove, Size};

impl Figure for Wythoff {
    fn controls(&self) -> KeyWords {
        KeyWords {
            track: "side",
            choice: "more/fewer",
            verb: "take",
            typing: "Type the amount",
            typed: Typed::Arrow,
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let staying = view.after();
        let stack = |side: fn(Square) -> u64| Stack {
            at_start: side(Square::of(view.start)),
            now: side(Square::of(view.now)),
            staying: side(Square::of(staying)),
            grouping: Grouping::Loose,
        };
        Lane::Chips(vec![stack(|square| square.x), stack(|square| square.y)])
    }

    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        Some(PilePicture::Grid(Grid {
            corner: Square::of(view.start),
            piece: Square::of(view.now),
            target: view.preview.as_ref().map(Square::of),
        }))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let track = |sides: TakenFrom| {
            let options = (1..).zip(sides.options(from.clone()));
            options
                .map(|(amount, leaves)| choice(sides, amount, leaves))
                .collect()
        };
        TakenFrom::ALL.map(track).into()
    }

    fn typed_on_track(&self, from: &Size, track: usize, amount: u64) -> Result<Size, IllegalMove> {
        TakenFrom::ALL[track].take(from, amount)
    }
}

fn choice(sides: TakenFrom, amount: u64, leaves: Size) -> Choice {
    let mut parts = vec![Part::Square(Square::of(&leaves))];
    match sides {
        TakenFrom::First => parts.push(Part::Chip { stack: 0, amount }),
        TakenFrom::Second => parts.push(Part::Chip { stack: 1, amount }),
        TakenFrom::Both => {}
    }
    Choice {
        leaves,
        number: amount,
        parts,
    }
}
