//! The three ways to take from a pair.

use crate::game::ruleset::{Goal, Moves, Options, Profile};
use crate::game::{IllegalMove, Shape, Size};

#[derive(PartialEq)]
pub struct Wythoff;

/// What a move takes from.
#[derive(Clone, Copy)]
pub enum TakenFrom {
    First,
    Second,
    Both,
}

impl TakenFrom {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Both];

    pub fn take(self, from: &Size, amount: u64) -> Result<Size, IllegalMove> {
        let (a, b) = from.pair();
        let less = |side: u64| side.checked_sub(amount).ok_or(IllegalMove::TooMany(side));
        Ok(match self {
            Self::First => Size::Two(less(a)?, b),
            Self::Second => Size::Two(a, less(b)?),
            Self::Both => Size::Two(less(a)?, less(b)?),
        })
    }

    /// What taking 1, 2, 3, … leaves.
    pub fn options(self, from: Size) -> impl Iterator<Item = Size> {
        (1..).map_while(move |amount| self.take(&from, amount).ok())
    }
}

impl Moves for Wythoff {
    fn profile(&self) -> Profile {
        Profile {
            word: "wythoff".into(),
            title: "Wythoff".into(),
            summary: "Take any number from one side of a pair, or the same number from both."
                .into(),
            goal: Goal::LastChip,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Pair
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let from = from.clone();
        Box::new(
            TakenFrom::ALL
                .into_iter()
                .flat_map(move |sides| sides.options(from.clone())),
        )
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let (a, b) = from.pair();
        let (x, y) = to.pair();
        let first = a.checked_sub(x).ok_or(IllegalMove::TooMany(a))?;
        let second = b.checked_sub(y).ok_or(IllegalMove::TooMany(b))?;
        match (first, second) {
            (0, 0) => Err(IllegalMove::NothingTaken),
            (0, _) | (_, 0) => Ok(()),
            _ if first == second => Ok(()),
            _ => Err(IllegalMove::UnequalAmounts),
        }
    }

    fn shorthand(&self, _from: &Size, _amount: u64) -> Result<Size, IllegalMove> {
        Err(IllegalMove::NeedsPair)
    }

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> String {
        let (a, b) = from.pair();
        let (x, y) = to.pair();
        match (a - x, b - y) {
            (amount, 0) => format!("take {amount} from the first side of pile {pile}"),
            (0, amount) => format!("take {amount} from the second side of pile {pile}"),
            (amount, _) => format!("take {amount} from both sides of pile {pile}"),
        }
    }

    fn chips(&self, pile: &Size) -> u64 {
        let (a, b) = pile.pair();
        a + b
    }
}
