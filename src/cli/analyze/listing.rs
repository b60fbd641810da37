//! The winning moves that an analysis lists.

use crate::ai::Solved;
use crate::game::LegalMove;

const MOVES_LISTED: usize = 1_000;

pub struct Listing {
    pub moves: Vec<LegalMove>,
    /// Whether some winning moves were left out.
    pub has_more: bool,
}

impl Listing {
    pub fn of(solved: &Solved) -> Self {
        let mut winning = solved.winning_legal_moves();
        let moves = winning.by_ref().take(MOVES_LISTED).collect();
        let has_more = winning.next().is_some();
        Self { moves, has_more }
    }
}
