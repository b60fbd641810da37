//! The limits that hold for every game.

use super::ParseError;
use super::error::refuse;

pub const LARGEST_NUMBER: u64 = 1_000_000_000_000_000_000;
pub const MAX_PILES: usize = 1_000_000;
/// The most numbers in a pile that is a list.
pub const LONGEST_LIST: usize = 1_000_000;
/// There are enough numbers for [`MAX_PILES`] piles, even if each is a pair.
pub const MAX_NUMBERS: usize = 2 * MAX_PILES;

/// The most piles, and the largest pile, that a board may start with.
pub const BOARD_PILES: usize = 20;
pub const LARGEST_BOARD_PILE: u64 = 1_000;
/// The most coins, edges or vertices that one pile of a board may have.
pub const BOARD_MEMBERS: usize = 64;
/// The most moves in one row, since the cursor goes through them one by one.
pub const BOARD_MOVES: usize = 20_000;
/// The most moves that a row of coins could have, if every coin up to its last head were a head.
pub const BOARD_COIN_MOVES: usize = 50_000;

/// A pile may have 10^18 moves, so code that counts moves or chooses among them stops at this many.
/// A board of single piles has fewer.
pub const MOVES_CONSIDERED: usize = 100_000;

/// `most` is [`MAX_PILES`] or [`MAX_NUMBERS`].
pub fn check_count(count: usize, most: usize) -> Result<(), ParseError> {
    if count > most {
        refuse!("this position is past the limit of 1,000,000 piles");
    }
    Ok(())
}
