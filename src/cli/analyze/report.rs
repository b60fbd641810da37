//! An analysis as JSON.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::listing::MoveListing;
use crate::ai::Solved;
use crate::cli::output::Exact;
use crate::game::{Convention, Move, Position, Shape, Size};

#[derive(Serialize)]
pub struct Report<'a> {
    position: String,
    misere: bool,
    outcome: &'static str,
    grundy: Option<Exact>,
    winning_move_count: Option<Exact>,
    more: bool,
    winning_moves: Moves<'a>,
}

/// Each is reported as it is written.
struct Moves<'a>(&'a Position, Vec<Move>);

/// The numbers or names of what a pile holds, or of what a move leaves.
struct Labels<'a>(Shape<'a>, &'a Size);

#[derive(Serialize)]
struct MoveReport<'a> {
    pile: usize,
    from: Labels<'a>,
    to: Labels<'a>,
    text: String,
}

impl<'a> Report<'a> {
    pub fn of(solved: &'a Solved) -> Self {
        let position = solved.position();
        let MoveListing {
            moves,
            has_more,
            count,
        } = MoveListing::of(solved);
        Self {
            position: position.to_string(),
            misere: position.convention() == Convention::Misere,
            outcome: solved.outcome().letter(),
            grundy: solved.grundy().map(Exact),
            winning_move_count: count.map(Exact),
            more: has_more,
            winning_moves: Moves(position, moves),
        }
    }
}

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(position, moves) = self;
        let mut list = serializer.serialize_seq(Some(moves.len()))?;
        for made in moves {
            let pile = &position.piles()[made.pile];
            let shape = pile.rule().shape();
            list.serialize_element(&MoveReport {
                pile: made.pile + 1,
                from: Labels(shape, pile.state()),
                to: Labels(shape, &made.to),
                text: position.words(made),
            })?;
        }
        list.end()
    }
}

impl Serialize for Labels<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(shape, size) = self;
        serializer.collect_seq(size.iter().map(|number| shape.label(number)))
    }
}
