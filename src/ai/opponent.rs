//! The computer's choice of move.

use std::cmp::Ordering;
use std::fmt;

use rand::prelude::*;

use super::Solved;
use crate::game::{MOVES_CONSIDERED, Move, Pile, Position};

/// The generator behind every seed. Its stream is the same on every platform.
pub type SeededRng = rand::rngs::Xoshiro256PlusPlus;

/// How many replies a lost opponent may weigh, which keeps its move inside one frame. A move that is
/// costly to make counts as several.
const REPLIES_WEIGHED: usize = 50_000;

/// How well the computer plays: the chance that a move is its best, and not just any legal move.
///
/// ```
/// use nimsum::ai::Strength;
///
/// assert_eq!(Strength::percent(50), Some(Strength::Casual));
/// assert_eq!(Strength::percent(85).map(|it| it.to_string()), Some("85%".into()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strength(u8);

#[expect(
    non_upper_case_globals,
    reason = "these read as the variants of a strength"
)]
impl Strength {
    /// Never gives away a win. When lost, it plays the move that is hardest to answer.
    pub const Perfect: Self = Self(100);
    /// Plays its best half of the time.
    pub const Casual: Self = Self(50);
    /// Plays any legal move.
    pub const Random: Self = Self(0);

    /// `None` above 100.
    pub const fn percent(chance: u8) -> Option<Self> {
        if chance <= 100 {
            Some(Self(chance))
        } else {
            None
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Perfect => f.pad("perfect"),
            Self::Casual => f.pad("casual"),
            Self::Random => f.pad("random"),
            Self(chance) => f.pad(&format!("{chance}%")),
        }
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
    is_brisk: bool,
}

impl Opponent {
    /// An opponent whose random choices all come from `seed`.
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self {
            strength,
            rng: SeededRng::seed_from_u64(seed),
            is_brisk: false,
        }
    }

    /// The hardest move to answer usually takes one chip, which makes a long game and a dull lesson.
    /// When this opponent is lost it takes any amount, but ends no pile while it has the choice.
    pub(crate) fn brisk(self) -> Self {
        Self {
            is_brisk: true,
            ..self
        }
    }

    /// A legal move, or `None` if the game is over.
    pub fn choose(&mut self, solved: &Solved) -> Option<Move> {
        let is_careful = self.rng.random_ratio(self.strength.0.into(), 100);
        let position = solved.position();
        if !is_careful {
            return self.any_of(position, position.moves());
        }
        let winning = self.any_of(position, solved.winning_moves());
        if winning.is_some() || !self.is_brisk {
            return winning.or_else(|| self.hardest_to_answer(solved));
        }
        let (moves, _) = considered(position, position.moves());
        let keeps_the_pile = |made: &&Move| !position.piles()[made.pile].is_ended_by(&made.to);
        let keeping = moves.iter().filter(keeps_the_pile).choose(&mut self.rng);
        keeping.or_else(|| moves.choose(&mut self.rng)).cloned()
    }

    fn any_of(&mut self, position: &Position, moves: impl Iterator<Item = Move>) -> Option<Move> {
        let (moves, _) = considered(position, moves);
        moves.choose(&mut self.rng).cloned()
    }

    /// The move after which the smallest share of replies wins.
    /// With too many moves to weigh them all, it weighs those that take the least.
    fn hardest_to_answer(&mut self, solved: &Solved) -> Option<Move> {
        let position = solved.position();
        let (mut moves, cost) = considered(position, position.moves());
        moves.shuffle(&mut self.rng);
        moves.sort_by_cached_key(|legal| position.taken_by(legal));
        moves.truncate(REPLIES_WEIGHED.div_ceil(cost.max(1)));
        if moves.len() == 1 {
            return moves.pop();
        }

        let weighed = moves.into_iter().map(|legal| {
            let replies = Replies::in_position(&solved.at(position.after_legal(&legal)));
            (legal, replies)
        });
        let (hardest, _) = weighed.min_by(|(_, one), (_, other)| one.compare(other))?;
        Some(hardest)
    }
}

/// The moves up to a total cost of [`MOVES_CONSIDERED`], and that total.
fn considered(position: &Position, moves: impl Iterator<Item = Move>) -> (Vec<Move>, usize) {
    let (mut made, mut cost) = (Vec::new(), 0);
    for legal in moves {
        let pile = &position.piles()[legal.pile];
        cost += pile.rule().ruleset().move_cost(pile.state());
        made.push(legal);
        if cost >= MOVES_CONSIDERED {
            break;
        }
    }
    (made, cost)
}

struct Replies {
    winning: u64,
    legal: u64,
}

impl Replies {
    /// The other player wins without moving, so this ranks as easier than any position with a
    /// reply.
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
        let winning = solved.winning_moves().take(MOVES_CONSIDERED).count() as u64;
        Self { winning, legal }
    }

    /// The harder position comes first. If the shares of winning replies are equal, more replies
    /// are harder.
    fn compare(&self, other: &Self) -> Ordering {
        let by_share = (self.winning * other.legal).cmp(&(other.winning * self.legal));
        by_share.then(other.legal.cmp(&self.legal))
    }
}
