//! The winning moves that an analysis lists, and how many there are.

use crate::ai::{Effort, Solved};
use crate::game::Move;

const MOVES_LISTED: usize = 1_000;
/// A move on a list gives the whole list again, so the listing stops once it has this many numbers.
const NUMBERS_LISTED: usize = 1_000_000;
/// For listing the moves, and again for counting them. Spending it takes about half a second.
const EFFORT: usize = 30_000_000;

pub struct MoveListing {
    pub moves: Vec<Move>,
    /// Whether the list was cut short.
    pub has_more: bool,
    /// `None` if they cannot be counted quickly.
    pub count: Option<u64>,
}

impl MoveListing {
    pub fn of(solved: &Solved) -> Self {
        let effort = Effort::up_to(EFFORT);
        let (mut moves, mut numbers) = (Vec::new(), 0);
        for winning in solved.winning_moves_within(effort.clone()) {
            if moves.len() == MOVES_LISTED || numbers >= NUMBERS_LISTED {
                let count = solved.count_winning_moves(&Effort::up_to(EFFORT));
                return Self {
                    moves,
                    has_more: true,
                    count,
                };
            }
            numbers += solved.position().piles()[winning.pile].state().len();
            moves.push(winning);
        }
        Self {
            has_more: effort.gave_up(),
            count: (!effort.gave_up()).then_some(moves.len() as u64),
            moves,
        }
    }
}

/// The first move that a listing would have.
pub fn first_winning_move(solved: &Solved) -> Option<Move> {
    solved.winning_moves_within(Effort::up_to(EFFORT)).next()
}
