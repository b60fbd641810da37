//! The computer as the class meets it. Choosing can take a frame, so the class itself never does:
//! whoever waits for the move works it out from their snapshot, and sends it in.

use rand::prelude::*;

use crate::ai::{Opponent, SeededRng, Solved, Strength};
use crate::game::Move;

/// `None` if the game is over.
pub fn choose(solved: &Solved, rng: &mut SeededRng) -> Option<Move> {
    Opponent::new(Strength::Perfect, rng.random()).choose(solved)
}
