//! One clause of a written rule, and the moves that a rule's clauses allow from a pile.
//!
//! A pile's moves once they have been worked out, and a few such lists kept for the next asking.
//!
//! A frame, a hint or the opponent's choice asks about the same piles again and again, and running
//! a rule can take a millisecond.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use thiserror::Error;

use super::expression::{ArithmeticError, Binary, Expression, Machine};
use crate::game::Size;
use crate::lock::lock;
use crate::text::{join, quote};

#[derive(Debug, PartialEq)]
pub struct Clause {
    /// The clause as it was written.
    text: String,
    pub result: Expression,
    /// The other part, if the clause splits the pile.
    pub second_part: Option<Expression>,
    /// The outermost loop comes first. Each defines the next name after those of the loops around it.
    loops: Vec<Loop>,
    condition: Option<Expression>,
    /// The cost of entering each loop, and then the cost of trying one move.
    steps: Vec<u64>,
}

#[derive(Debug, PartialEq)]
pub struct Loop {
    pub name: String,
    pub first: Expression,
    pub last: Expression,
}

/// Why a clause cannot be followed. Each message continues a sentence about the clause.
#[derive(Debug, Clone, Copy, PartialEq, Error)]
pub enum ClauseError {
    #[error(transparent)]
    Arithmetic(#[from] ArithmeticError),
    #[error("leaves {0}, but a move must leave less than n, or the game might never end")]
    NoSmaller(i64),
    #[error(
        "leaves parts of {0} and {1}, which add up to more than n; \
         a comma splits the pile, and a semicolon separates moves"
    )]
    PartsTooLarge(i64, i64),
}

impl Clause {
    pub fn new(
        text: String,
        result: Expression,
        second_part: Option<Expression>,
        loops: Vec<Loop>,
        condition: Option<Expression>,
    ) -> Self {
        let entry = |each: &Loop| 1 + each.first.steps() + each.last.steps();
        let mut steps = Vec::from_iter(loops.iter().map(entry));
        let optional = second_part.iter().chain(&condition);
        steps.push(1 + result.steps() + optional.map(Expression::steps).sum::<u64>());
        Self {
            text,
            result,
            second_part,
            loops,
            condition,
            steps,
        }
    }

    /// Whether it takes amounts that do not depend on the pile.
    pub fn only_subtracts(&self) -> bool {
        let Expression::Binary(Binary::Subtract, operands) = &self.result else {
            return false;
        };
        let [from, amount] = operands.as_ref();
        let ends = self.loops.iter().flat_map(|each| [&each.first, &each.last]);
        let mut the_rest = ends.chain(&self.condition).chain([amount]);
        *from == Expression::PILE
            && self.second_part.is_none()
            && !the_rest.any(|part| part.mentions(|name| name == 0))
    }

    /// `names` are the machine's, as they were when it stopped.
    pub fn explain(&self, fault: ClauseError, names: &[i64]) -> String {
        let words = self.loops.iter().map(|each| each.name.as_str());
        let each = ["n"].into_iter().chain(words).zip(names);
        let values = join(each.map(|(name, value)| format!("{name} = {value}")), ", ");
        format!("with {values}, the clause {} {fault}", quote(&self.text))
    }

    /// Gives `visit` the two parts of each move, of which either may be 0. The machine's only name
    /// is the pile.
    pub fn run(
        &self,
        machine: &mut Machine,
        visit: &mut impl FnMut(u64, u64),
    ) -> Result<(), ClauseError> {
        let depth = machine.names.len() - 1;
        let Some(each) = self.loops.get(depth) else {
            return self.try_move(machine, visit);
        };
        machine.spend(self.steps[depth])?;
        let (first, last) = (machine.value(&each.first)?, machine.value(&each.last)?);
        let is_innermost = depth + 1 == self.loops.len();
        machine.names.push(first);
        for value in first..=last {
            machine.names[depth + 1] = value;
            if is_innermost {
                self.try_move(machine, visit)?;
            } else {
                self.run(machine, visit)?;
            }
        }
        machine.names.pop();
        Ok(())
    }

    #[inline(always)]
    fn try_move(
        &self,
        machine: &mut Machine,
        visit: &mut impl FnMut(u64, u64),
    ) -> Result<(), ClauseError> {
        machine.spend(self.steps[self.loops.len()])?;
        if let Some(condition) = &self.condition
            && machine.value(condition)? == 0
        {
            return Ok(());
        }
        let pile = machine.names[0];
        let one = machine.value(&self.result)?;
        let other = match &self.second_part {
            Some(part) => machine.value(part)?,
            None => 0,
        };
        if one < 0 || other < 0 {
            return Ok(());
        }
        if one >= pile || other >= pile || one + other > pile {
            return Err(match one.min(other) {
                0 => ClauseError::NoSmaller(one + other),
                _ => ClauseError::PartsTooLarge(one, other),
            });
        }
        visit(one as u64, other as u64);
        Ok(())
    }
}

/// Past this, all that is kept is dropped. A pile counts as a few moves by itself.
const MAX_MOVES_KEPT: usize = 50_000;
const MOVES_A_PILE: usize = 8;

/// In this order, those that take least come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WrittenMove {
    pub taken: u64,
    /// 0 unless the pile is split.
    pub shorter_part: u64,
}

impl WrittenMove {
    /// `None` if the parts are more than the pile.
    pub fn leaving(pile: u64, one: u64, other: u64) -> Option<Self> {
        Some(Self {
            taken: pile.checked_sub(one)?.checked_sub(other)?,
            shorter_part: one.min(other),
        })
    }

    pub fn option(self, pile: u64) -> Size {
        let left = self.shorter_part;
        let right = pile - self.taken - left;
        Size::Two(left, right).shorter_row_first()
    }
}

pub struct PileMoves {
    /// Rising, and once each.
    pub moves: Vec<WrittenMove>,
    /// What running the rule took.
    pub steps: u64,
}

#[derive(Default)]
pub struct Listings(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    by_pile: FxHashMap<u64, Arc<PileMoves>>,
    moves: usize,
}

impl Listings {
    pub fn get(&self, pile: u64) -> Option<Arc<PileMoves>> {
        lock(&self.0).by_pile.get(&pile).cloned()
    }

    pub fn keep(&self, pile: u64, listing: Arc<PileMoves>) {
        let mut kept = lock(&self.0);
        if kept.moves > MAX_MOVES_KEPT {
            *kept = Kept::default();
        }
        kept.moves += MOVES_A_PILE + listing.moves.len();
        kept.by_pile.insert(pile, listing);
    }
}

/// What happens to be kept is no part of a rule.
impl PartialEq for Listings {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}
