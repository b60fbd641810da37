//! The computer's choice of move.

use std::cmp::Ordering;
use std::fmt;

use rand::prelude::*;

use super::Solved;
use crate::game::{LegalMove, MOVES_CONSIDERED, Move, Pile};

/// The generator behind every seed. Its stream is the same on every platform.
pub type SeededRng = rand::rngs::Xoshiro256PlusPlus;

/// How many replies a lost opponent may weigh, which keeps its move inside one frame.
const REPLIES_WEIGHED: usize = 50_000;

/// How well the computer plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// Never gives away a win. When lost, it plays the move that is hardest to answer.
    Perfect,
    /// Plays like `Perfect` half of the time, and otherwise like `Random`.
    Casual,
    /// Plays any legal move.
    Random,
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Perfect => "perfect",
            Self::Casual => "casual",
            Self::Random => "random",
        })
    }
}

/// A computer player. The same seed and the same positions give the same moves.
///
/// ```
/// use nimsum::ai::{Opponent, Solved, Strength};
/// use nimsum::game::{Move, Size};
///
/// let solved = Solved::new("misere 1 1 5".parse()?)?;
/// let chosen = Opponent::new(Strength::Perfect, 7).choose(&solved);
/// assert_eq!(chosen, Some(Move::new(2, Size::One(1))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Opponent {
    strength: Strength,
    rng: SeededRng,
}

impl Opponent {
    /// An opponent whose random choices all come from `seed`.
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self {
            strength,
            rng: SeededRng::seed_from_u64(seed),
        }
    }

    /// A legal move, or `None` if the game is over.
    pub fn choose(&mut self, solved: &Solved) -> Option<Move> {
        let is_careful = match self.strength {
            Strength::Perfect => true,
            Strength::Casual => self.rng.random(),
            Strength::Random => false,
        };
        let chosen = if is_careful {
            let winning = self.any_of(solved.winning_legal_moves());
            winning.or_else(|| self.hardest_to_answer(solved))?
        } else {
            self.any_of(solved.position().legal_moves())?
        };
        Some(solved.position().to_move(&chosen))
    }

    fn any_of(&mut self, moves: impl Iterator<Item = LegalMove>) -> Option<LegalMove> {
        let moves: Vec<LegalMove> = moves.take(MOVES_CONSIDERED).collect();
        moves.choose(&mut self.rng).cloned()
    }

    /// The move after which the smallest share of replies wins.
    /// With too many moves to weigh them all, it weighs those that take the least.
    fn hardest_to_answer(&mut self, solved: &Solved) -> Option<LegalMove> {
        let position = solved.position();
        let mut moves: Vec<LegalMove> = position.legal_moves().take(MOVES_CONSIDERED).collect();
        moves.shuffle(&mut self.rng);
        moves.sort_by_cached_key(|legal| position.piles()[legal.pile].taken_by(&legal.leaves));
        moves.truncate(REPLIES_WEIGHED.div_ceil(moves.len().max(1)));

        let mut hardest: Option<(LegalMove, Replies)> = None;
        for legal in moves {
            let replies = Replies::in_position(&solved.at(position.after_legal(&legal)));
            if hardest
                .as_ref()
                .is_none_or(|(_, best)| replies.compare(best).is_lt())
            {
                hardest = Some((legal, replies));
            }
        }
        hardest.map(|(legal, _)| legal)
    }
}

struct Replies {
    winning: u64,
    legal: u64,
}

impl Replies {
    /// The other player has won without having to find anything, which is easier than any search.
    const NONE_NEEDED: Self = Self {
        winning: 2,
        legal: 1,
    };

    fn in_position(solved: &Solved) -> Self {
        let options = solved.position().piles().iter().flat_map(Pile::options);
        let legal = options.take(MOVES_CONSIDERED).count() as u64;
        if legal == 0 {
            return Self::NONE_NEEDED;
        }
        let winning = solved.winning_legal_moves().take(MOVES_CONSIDERED).count() as u64;
        Self { winning, legal }
    }

    /// Harder comes first. Of equal shares, the one with more to choose from is harder.
    fn compare(&self, other: &Self) -> Ordering {
        let by_share = (self.winning * other.legal).cmp(&(other.winning * self.legal));
        by_share.then(other.legal.cmp(&self.legal))
    }
}
