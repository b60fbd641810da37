//! An analysis as JSON.

use serde::Serialize;

use super::listing::Listing;
use crate::ai::Solved;
use crate::cli::output::Exact;
use crate::game::{Convention, Label, LegalMove, Position};

#[derive(Serialize)]
pub struct Report<'a> {
    position: String,
    misere: bool,
    outcome: String,
    grundy: Option<Exact>,
    more: bool,
    winning_moves: Vec<MoveReport<'a>>,
}

#[derive(Serialize)]
struct MoveReport<'a> {
    pile: usize,
    from: Vec<Label<'a>>,
    to: Vec<Label<'a>>,
    text: String,
}

impl<'a> Report<'a> {
    pub fn of(solved: &'a Solved) -> Self {
        let position = solved.position();
        let Listing { moves, has_more } = Listing::of(solved);
        Self {
            position: position.to_string(),
            misere: position.convention() == Convention::Misere,
            outcome: solved.outcome().to_string(),
            grundy: solved.grundy().map(Exact),
            more: has_more,
            winning_moves: moves
                .iter()
                .map(|made| MoveReport::of(position, made))
                .collect(),
        }
    }
}

impl<'a> MoveReport<'a> {
    fn of(position: &'a Position, made: &LegalMove) -> Self {
        let pile = &position.piles()[made.pile];
        let shape = pile.rule().shape();
        let labels = |numbers: Vec<u64>| {
            numbers
                .into_iter()
                .map(|number| shape.label(number))
                .collect()
        };
        Self {
            pile: made.pile + 1,
            from: labels(pile.numbers()),
            to: labels(shape.numbers_left(&made.leaves)),
            text: position.describe_legal(made),
        }
    }
}
