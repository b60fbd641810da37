//! A proof that an expression is always below 0, so that its clause or its range allows no move.

use std::cell::Cell;

use itertools::{EitherOrBoth, Itertools};

use super::clause::Loop;
use super::expression::{Binary, Expression, Unary};

/// The piles that a proof covers: those of `width` numbers, each of which is `least` or more.
#[derive(Clone, Copy)]
pub struct Piles {
    pub width: usize,
    pub least: i64,
}

/// Whether the expression is below 0 at each of the piles, and in every round of the loops.
/// `false` says only that no proof was found.
///
/// The expression is bounded from above by a linear form in its names. Each loop's name is then
/// replaced by the end of its range that makes the form largest, until only the pile is left.
pub fn is_always_negative(expression: &Expression, loops: &[Loop], piles: Piles) -> bool {
    let proof = Proof {
        piles,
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
    piles: Piles,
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
            .checked_sub(2 + self.piles.width)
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
        let (&constant, slopes) = form.terms.split_first()?;
        let largest = slopes.iter().try_fold(constant, |sum, &slope| {
            sum.checked_add(slope.checked_mul(self.piles.least.into())?)
                .filter(|_| slope <= 0)
        })?;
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
