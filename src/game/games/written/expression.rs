//! Arithmetic on whole numbers, which is all that a written rule can do. A truth is 1 or 0.

use std::sync::LazyLock;

use thiserror::Error;

/// Primes up to here are looked up. A larger number is divided by each smaller one.
const SIEVED: usize = 1 << 20;
/// What the slower operations count as, where an addition is one step.
const DIVISION_STEPS: u64 = 3;
const POWER_STEPS: u64 = 8;
const CONSTANT_STEPS: u64 = 1_000;

#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Number(i64),
    /// Holds the index among the clause's names, of which the pile's own come first.
    Name(usize),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    Prime,
    Isqrt,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    BitAnd,
    BitXor,
    BitOr,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    And,
    Or,
    Gcd,
    Min,
    Max,
}

/// Why an expression has no value. The error is as wide as a value, so that a `Result` comes back
/// in registers.
#[derive(Debug, Clone, Copy, PartialEq, Error)]
#[repr(u64)]
pub enum ArithmeticError {
    #[error("overflows: a number passes 9 * 10^18")]
    Overflow,
    #[error("divides by 0")]
    DivisionByZero,
    #[error("raises to a negative power")]
    NegativePower,
    #[error("takes the root of a negative number")]
    NegativeRoot,
    #[error("uses &, xor or | on a negative number")]
    NegativeBits,
    #[error("takes too long; try shorter ranges")]
    OutOfSteps,
}

/// The values of the names, and the work that may still be done.
#[derive(Default)]
pub struct Machine {
    pub names: Vec<i64>,
    pub steps_left: u64,
}

impl Expression {
    pub const PILE: Self = Self::Name(0);

    pub fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// The expression's fixed cost. `prime` and `gcd` count their further steps as they run.
    pub fn steps(&self) -> u64 {
        match self {
            Self::Number(_) | Self::Name(_) => 1,
            Self::Unary(Unary::Isqrt, operand) => POWER_STEPS + operand.steps(),
            Self::Unary(_, operand) => 2 + operand.steps(),
            Self::Binary(operator, operands) => {
                let own = match operator {
                    Binary::Divide | Binary::Remainder => DIVISION_STEPS,
                    Binary::Power => POWER_STEPS,
                    _ => 1,
                };
                own + operands.iter().map(Self::steps).sum::<u64>()
            }
        }
    }

    /// Whether the expression has a name whose index passes the test.
    pub fn mentions(&self, is_wanted: impl Fn(usize) -> bool + Copy) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(index) => is_wanted(*index),
            Self::Unary(_, operand) => operand.mentions(is_wanted),
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.mentions(is_wanted)),
        }
    }

    /// Whether the expression, and every part of it, changes at a steady rate with this name.
    pub fn is_linear_in(&self, name: usize) -> bool {
        let is_fixed = |part: &Self| !part.mentions(|other| other == name);
        match self {
            Self::Name(_) => true,
            Self::Unary(Unary::Negate, operand) => operand.is_linear_in(name),
            Self::Binary(operator @ (Binary::Add | Binary::Subtract | Binary::Multiply), sides) => {
                sides.iter().all(|side| side.is_linear_in(name))
                    && (*operator != Binary::Multiply || sides.iter().any(is_fixed))
            }
            _ => is_fixed(self),
        }
    }

    /// Whether the expression is only ever true or false.
    pub fn is_a_truth(&self) -> bool {
        use Binary::*;
        match self {
            Self::Binary(BitAnd | BitXor | BitOr, sides) => sides.iter().all(Self::is_a_truth),
            Self::Binary(Equal | Unequal | Less | AtMost | More | AtLeast | And | Or, _) => true,
            _ => matches!(self, Self::Unary(Unary::Not | Unary::Prime, _)),
        }
    }

    /// The expression's value, if it has no name in it and is quick to work out.
    pub fn constant(&self) -> Option<i64> {
        let mut machine = Machine {
            names: Vec::new(),
            steps_left: CONSTANT_STEPS,
        };
        (!self.mentions(|_| true)).then(|| machine.value(self).ok())?
    }
}

impl Machine {
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), ArithmeticError> {
        self.steps_left = self
            .steps_left
            .checked_sub(steps)
            .ok_or(ArithmeticError::OutOfSteps)?;
        Ok(())
    }

    /// Nearly every result is a difference, such as `n-k`, so a difference is evaluated inline.
    #[inline(always)]
    pub fn value(&mut self, expression: &Expression) -> Result<i64, ArithmeticError> {
        let Expression::Binary(Binary::Subtract, operands) = expression else {
            return self.operand(expression);
        };
        let (a, b) = (self.operand(&operands[0])?, self.operand(&operands[1])?);
        a.checked_sub(b).ok_or(ArithmeticError::Overflow)
    }

    /// A leaf is evaluated inline, with no call.
    #[inline(always)]
    fn operand(&mut self, expression: &Expression) -> Result<i64, ArithmeticError> {
        match expression {
            Expression::Number(number) => Ok(*number),
            Expression::Name(index) => Ok(self.names[*index]),
            Expression::Unary(operator, operand) => self.unary(*operator, operand),
            Expression::Binary(operator, operands) => self.binary(*operator, operands),
        }
    }

    fn unary(&mut self, operator: Unary, operand: &Expression) -> Result<i64, ArithmeticError> {
        let number = self.operand(operand)?;
        match operator {
            Unary::Negate => number.checked_neg().ok_or(ArithmeticError::Overflow),
            Unary::Not => Ok((number == 0).into()),
            Unary::Prime => Ok(self.is_prime(number)?.into()),
            Unary::Isqrt => number.checked_isqrt().ok_or(ArithmeticError::NegativeRoot),
        }
    }

    fn binary(
        &mut self,
        operator: Binary,
        [left, right]: &[Expression; 2],
    ) -> Result<i64, ArithmeticError> {
        let a = self.operand(left)?;
        // The right side may make sense only if the left lets it be reached.
        match operator {
            Binary::And if a == 0 => return Ok(0),
            Binary::Or if a != 0 => return Ok(1),
            _ => {}
        }
        let b = self.operand(right)?;
        match operator {
            Binary::Add => a.checked_add(b).ok_or(ArithmeticError::Overflow),
            Binary::Subtract => a.checked_sub(b).ok_or(ArithmeticError::Overflow),
            Binary::Multiply => a.checked_mul(b).ok_or(ArithmeticError::Overflow),
            Binary::Divide => Ok(divide(a, b)?.0),
            Binary::Remainder => Ok(divide(a, b)?.1),
            Binary::Power => power(a, b),
            Binary::BitAnd | Binary::BitXor | Binary::BitOr if a < 0 || b < 0 => {
                Err(ArithmeticError::NegativeBits)
            }
            Binary::BitAnd => Ok(a & b),
            Binary::BitXor => Ok(a ^ b),
            Binary::BitOr => Ok(a | b),
            Binary::Equal => Ok((a == b).into()),
            Binary::Unequal => Ok((a != b).into()),
            Binary::Less => Ok((a < b).into()),
            Binary::AtMost => Ok((a <= b).into()),
            Binary::More => Ok((a > b).into()),
            Binary::AtLeast => Ok((a >= b).into()),
            Binary::And | Binary::Or => Ok((b != 0).into()),
            Binary::Gcd => self.gcd(a, b),
            Binary::Min => Ok(a.min(b)),
            Binary::Max => Ok(a.max(b)),
        }
    }

    #[inline(never)]
    fn gcd(&mut self, a: i64, b: i64) -> Result<i64, ArithmeticError> {
        let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
        while b != 0 {
            self.spend(2 * DIVISION_STEPS)?;
            (a, b) = (b, a % b);
        }
        a.try_into().map_err(|_| ArithmeticError::Overflow)
    }

    fn is_prime(&mut self, number: i64) -> Result<bool, ArithmeticError> {
        static IS_PRIME: LazyLock<Vec<bool>> = LazyLock::new(sieve);
        if number < SIEVED as i64 {
            return Ok(number > 0 && IS_PRIME[number as usize]);
        }
        for divisor in 2..=number.isqrt() {
            self.spend(DIVISION_STEPS)?;
            if number % divisor == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The quotient, rounded down, and what remains.
fn divide(a: i64, b: i64) -> Result<(i64, i64), ArithmeticError> {
    if b == 0 {
        return Err(ArithmeticError::DivisionByZero);
    }
    let quotient = a.checked_div(b).ok_or(ArithmeticError::Overflow)?;
    let remainder = a % b;
    let was_rounded_up = remainder != 0 && (remainder < 0) != (b < 0);
    if was_rounded_up {
        return Ok((quotient - 1, remainder + b));
    }
    Ok((quotient, remainder))
}

#[inline(never)]
fn power(base: i64, exponent: i64) -> Result<i64, ArithmeticError> {
    // From here on, a power overflows unless it is 0, 1 or -1, and then only its parity matters.
    const LARGE: i64 = 64;
    let exponent = match exponent {
        ..0 => return Err(ArithmeticError::NegativePower),
        0..LARGE => exponent,
        LARGE.. => LARGE + exponent % 2,
    };
    base.checked_pow(exponent as u32)
        .ok_or(ArithmeticError::Overflow)
}

fn sieve() -> Vec<bool> {
    let mut is_prime = vec![true; SIEVED];
    is_prime[..2].fill(false);
    for factor in 2..=SIEVED.isqrt() {
        if is_prime[factor] {
            for multiple in (factor * factor..SIEVED).step_by(factor) {
                is_prime[multiple] = false;
            }
        }
    }
    is_prime
}
