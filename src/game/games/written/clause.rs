//! One clause of a written rule: the moves that it allows, and a proof that it allows none.

use std::cell::Cell;

use itertools::{EitherOrBoth, Itertools};
use thiserror::Error;

use super::expression::{ArithmeticError, Binary, Expression, Machine, Unary};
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

    /// Whether the clause only takes amounts that do not depend on the pile.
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

    /// The error in words. `names` are the machine's values when it stopped.
    pub fn explain(&self, fault: ClauseError, names: &[i64]) -> String {
        let words = self.loops.iter().map(|each| each.name.as_str());
        let each = ["n"].into_iter().chain(words).zip(names);
        let values = join(each.map(|(name, value)| format!("{name} = {value}")), ", ");
        format!("with {values}, the clause {} {fault}", quote(&self.text))
    }

    /// Gives `visit` the two parts of each move, of which either may be 0. The machine must start
    /// with the pile as its only name.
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

/// Whether the expression is below 0 at every pile from `least_pile` up, and in every round of the
/// loops. `false` says only that no proof was found.
///
/// The expression is bounded from above by a linear form in its names. Each loop's name is then
/// replaced by the end of its range that makes the form largest, until only the pile is left.
pub fn is_always_negative(expression: &Expression, loops: &[Loop], least_pile: i64) -> bool {
    let proof = Proof {
        least_pile,
        loops,
        steps_left: MAX_STEPS.into(),
    };
    let largest = proof
        .upper(expression, 1)
        .and_then(|form| proof.largest(form));
    largest.is_some_and(|largest| largest < 0)
}

/// Nested loops can make the proof exponential, so it gives up after this many steps.
const MAX_STEPS: u32 = 1_000;

struct Proof<'c> {
    least_pile: i64,
    loops: &'c [Loop],
    steps_left: Cell<u32>,
}

impl Proof<'_> {
    /// A form that `sign` times the expression never exceeds. `sign` is 1 or -1.
    fn upper(&self, expression: &Expression, sign: i128) -> Option<Form> {
        self.steps_left.set(self.steps_left.get().checked_sub(1)?);
        if let Some(number) = expression.constant() {
            return Some(Form::constant(sign * i128::from(number)));
        }
        let (operator, [left, right]) = match expression {
            &Expression::Name(index) => {
                let terms = std::iter::repeat_n(0, index + 1).chain([sign]).collect();
                return Some(Form { terms, divisor: 1 });
            }
            Expression::Unary(Unary::Negate, operand) => return self.upper(operand, -sign),
            Expression::Binary(operator, operands) => (*operator, operands.as_ref()),
            _ => return (sign < 0).then(|| Form::constant(0)),
        };
        let scaled = |factor: i128, other| {
            self.upper(other, sign * factor.signum())?
                .times(factor.abs(), 1)
        };
        let [left_number, right_number] = [left, right].map(|side| side.constant().map(i128::from));
        match (operator, left_number, right_number) {
            (Binary::Add, ..) => self.upper(left, sign)?.plus(&self.upper(right, sign)?),
            (Binary::Subtract, ..) => self.upper(left, sign)?.plus(&self.upper(right, -sign)?),
            (Binary::Multiply, Some(factor), _) if factor != 0 => scaled(factor, right),
            (Binary::Multiply, _, Some(factor)) if factor != 0 => scaled(factor, left),
            (Binary::Divide, _, Some(divisor @ 1..)) => {
                let rounding = Form::constant(if sign < 0 { divisor - 1 } else { 0 });
                self.upper(left, sign)?.plus(&rounding)?.times(1, divisor)
            }
            (Binary::Divide, Some(dividend @ 0..), _) if sign > 0 => {
                Some(Form::constant(dividend / self.least(right)?))
            }
            (Binary::Remainder, _, Some(divisor @ 1..)) => {
                Some(Form::constant(if sign < 0 { 0 } else { divisor - 1 }))
            }
            (Binary::Multiply, ..) if let Expression::Unary(Unary::Negate, positive) = left => self
                .upper(
                    &Expression::binary(operator, (**positive).clone(), right.clone()),
                    -sign,
                ),
            (Binary::Multiply, ..) if sign < 0 => {
                self.least(left)?;
                self.upper(left, sign)?.times(self.least(right)?, 1)
            }
            // A power of positive numbers is at least its base.
            (Binary::Power, ..) if sign < 0 => {
                self.least(left).and(self.least(right))?;
                self.upper(left, sign)
            }
            _ => None,
        }
    }

    /// A positive number that the expression is never below, if one can be found.
    fn least(&self, expression: &Expression) -> Option<i128> {
        let least = -self.largest(self.upper(expression, -1)?)?;
        (least > 0).then_some(least)
    }

    /// A whole number that the form's whole values never exceed.
    fn largest(&self, mut form: Form) -> Option<i128> {
        while let Some(each) = form
            .terms
            .len()
            .checked_sub(3)
            .and_then(|index| self.loops.get(index))
        {
            let coefficient = form.terms.pop()?;
            if coefficient != 0 {
                let end = if coefficient > 0 {
                    &each.last
                } else {
                    &each.first
                };
                form = form.plus(
                    &self
                        .upper(end, coefficient.signum())?
                        .times(coefficient.checked_abs()?, form.divisor)?,
                )?;
            }
        }
        let largest = match form.terms[..] {
            [constant] => constant,
            [constant, slope @ ..=0] => {
                constant.checked_add(slope.checked_mul(self.least_pile.into())?)?
            }
            _ => return None,
        };
        Some(largest.div_euclid(form.divisor))
    }
}

/// A constant and then a coefficient for each name, all over one positive divisor.
struct Form {
    terms: Vec<i128>,
    divisor: i128,
}

impl Form {
    fn constant(number: i128) -> Self {
        Self {
            terms: vec![number],
            divisor: 1,
        }
    }

    /// Returns `None` if a number overflows, as [`Self::plus`] does.
    fn times(&self, factor: i128, divisor: i128) -> Option<Self> {
        let terms = self.terms.iter().map(|term| term.checked_mul(factor));
        Some(Self {
            terms: terms.collect::<Option<_>>()?,
            divisor: self.divisor.checked_mul(divisor)?,
        })
    }

    fn plus(&self, other: &Self) -> Option<Self> {
        let ours = self.times(other.divisor, other.divisor)?;
        let theirs = other.times(self.divisor, self.divisor)?;
        let pairs = ours
            .terms
            .into_iter()
            .zip_longest(theirs.terms)
            .map(EitherOrBoth::or_default);
        let terms = pairs.map(|(one, other)| one.checked_add(other));
        Some(Self {
            terms: terms.collect::<Option<_>>()?,
            divisor: ours.divisor,
        })
    }
}
