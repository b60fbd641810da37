//! Rules for winning at Nim that learners make up for themselves, and that do not work.

use super::reasons::nim_piles;
use crate::ai::Solved;
use crate::game::Move;

/// With fewer piles, some of the rules are true.
const FEWEST_PILES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FalseRule {
    TakeTheNimSum,
    MakeTwoPilesEqual,
    UseTheBiggestPile,
    MakeTheTotalEven,
}

impl FalseRule {
    /// From the one that allows fewest moves, and so is least likely to fit by chance.
    pub const ALL: [Self; 4] = [
        Self::TakeTheNimSum,
        Self::MakeTwoPilesEqual,
        Self::UseTheBiggestPile,
        Self::MakeTheTotalEven,
    ];

    /// Whether someone who believed the rule might make this legal move.
    pub fn allows(self, made: &Move, solved: &Solved) -> bool {
        let Some(mut piles) = nim_piles(solved) else {
            return false;
        };
        let before = piles.remove(made.pile);
        let after: u64 = made.to.iter().sum();
        match self {
            Self::TakeTheNimSum => Some(before - after) == solved.grundy(),
            Self::MakeTwoPilesEqual => after > 0 && piles.contains(&after),
            Self::UseTheBiggestPile => piles.iter().all(|&other| other <= before),
            Self::MakeTheTotalEven => (piles.iter().sum::<u64>() + after).is_multiple_of(2),
        }
    }

    pub fn allows_a_win(self, solved: &Solved) -> bool {
        let mut wins = solved.winning_moves();
        wins.any(|winning| self.allows(&winning, solved))
    }

    /// The rule that a losing move seems to follow.
    pub fn behind(losing: &Move, solved: &Solved) -> Option<Self> {
        if solved.position().live_piles().count() < FEWEST_PILES {
            return None;
        }
        // Where the biggest pile does have a winning move, choosing it was no mistake.
        let was_right = |rule: Self| rule == Self::UseTheBiggestPile && rule.allows_a_win(solved);
        let mut rules = Self::ALL.into_iter();
        rules.find(|&rule| rule.allows(losing, solved) && !was_right(rule))
    }

    pub fn warning(self) -> &'static str {
        match self {
            Self::TakeTheNimSum => {
                "You took the nim-sum, but it says which digits to flip, not how many to take."
            }
            Self::MakeTwoPilesEqual => "You made two piles equal, but the other piles count too.",
            Self::UseTheBiggestPile => "You used the biggest pile, but no move in it wins here.",
            Self::MakeTheTotalEven => "The total is even, but that is not enough.",
        }
    }
}
