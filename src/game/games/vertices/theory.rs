//! A graph is the sum of its connected pieces, and each piece is searched once.

use super::moves::VertexDeletion;
use crate::game::Size;
use crate::game::ruleset::{Misere, Reasoning, Theory, ValueRequest, Values};
use crate::game::shared::memo::Memo;
use crate::nimber::{Budget, Limit, Meter, Refusal};
use crate::text::quote;

/// Spending them all takes a second or two.
const MAX_MOVES: usize = 5_000_000;
const STEPS_PER_MOVE: usize = 200;
/// Finding the pieces that a move leaves takes about this many times as long as a subtraction.
const MOVE_COST: usize = 3;

impl Theory for VertexDeletion {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let refusal = format!(
            "{} is past the search limit of 5,000,000 moves for vertex deletion; \
             try fewer vertices",
            quote(&self.source.word())
        );
        let limit = Limit {
            moves: MAX_MOVES,
            steps_per_move: STEPS_PER_MOVE,
            refusal,
        };
        let values = Memo::build(self, wanted.piles, &mut Budget::new(limit, meter))?;
        Ok(Box::new(values))
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    fn for_each_piece(&self, pile: &Size, visit: &mut dyn FnMut(&Size)) {
        for piece in self.graph.pieces(pile.set()) {
            visit(&self.graph.pile(piece));
        }
    }

    fn move_cost(&self, _from: &Size) -> usize {
        MOVE_COST
    }
}
