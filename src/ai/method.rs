//! Chooses the reasoning that decides a position.

use super::table::formula;
use crate::game::{Convention, Position};
use crate::nimber::Formula;

#[derive(Debug, Clone, Copy)]
pub enum SolveMethod {
    /// No move is left.
    Ended,
    /// The pile at this index is the only one with a move, and its game has a theory for that.
    Alone(usize),
    /// One formula covers every pile that has a move.
    Formula(Formula),
    /// Misère play with no known theory.
    Search,
}

impl SolveMethod {
    pub fn of(position: &Position) -> Self {
        let convention = position.convention();
        let piles = position.piles().iter().enumerate();
        let mut live = piles.filter(|(_, pile)| pile.has_move()).peekable();
        let Some((index, first)) = live.next() else {
            return Self::Ended;
        };
        if first.rule().ruleset().lone_theory(convention).is_some() && live.peek().is_none() {
            return Self::Alone(index);
        }
        if convention == Convention::Normal {
            return Self::Formula(Formula::Xor);
        }
        match formula(first.rule(), convention) {
            Some(shared)
                if live.all(|(_, pile)| formula(pile.rule(), convention) == Some(shared)) =>
            {
                Self::Formula(shared)
            }
            _ => Self::Search,
        }
    }
}
