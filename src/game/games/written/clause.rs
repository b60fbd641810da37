//! A rule as it has been read, and how its clauses are run to give a pile's moves.

use std::iter::repeat_n;

use thiserror::Error;

use super::expression::{ArithmeticError, Binary, Expression, Machine};
use crate::text::{join, quote};

const BYTES_PER_CHARACTER: usize = 60;
/// What setting up a range or a number of copies counts as, beside a step for each of its parts.
const STEPS_PER_GROUP: u64 = 6;
/// A shorter loop is quicker to evaluate round by round than to find the strides of.
const SHORTEST_STRIDING_LOOP: i64 = 4;

#[derive(Debug, PartialEq)]
pub struct Script {
    /// The text between the braces, with single spaces.
    pub source: String,
    /// The name of each of a pile's numbers.
    pub names: Vec<String>,
    /// There is at least one clause.
    pub clauses: Vec<Clause>,
}

#[derive(Debug, PartialEq)]
pub struct Clause {
    /// The clause as it was written.
    text: String,
    pub parts: Vec<Part>,
    /// The outermost loop comes first. Each defines the next name after those of the loops around it.
    loops: Vec<Loop>,
    condition: Option<Expression>,
    /// Whether the condition uses no name of a loop, so that it can be tested before their ranges.
    is_guarded: bool,
    /// The cost of entering each loop, and then the cost of trying one move.
    steps: Vec<u64>,
    /// Whether each round of the innermost loop is a move, whose numbers change by fixed strides.
    has_strides: bool,
}

/// What stands between two commas of a result.
#[derive(Debug, PartialEq)]
pub enum Part {
    Single(Expression),
    /// One of each number from the first to the last.
    Range(Expression, Expression),
    /// A count, and the number to repeat.
    Copies(Expression, Expression),
}

#[derive(Debug, PartialEq)]
pub struct Loop {
    pub name: String,
    pub first: Expression,
    pub last: Expression,
}

/// Why a clause cannot be followed. Each message continues a sentence about the clause.
#[derive(Debug, Error)]
pub enum ClauseError {
    #[error(transparent)]
    Arithmetic(#[from] ArithmeticError),
    /// The kind of game does not allow the move, for this reason.
    #[error("{0}")]
    Forbidden(Box<str>),
}

impl ClauseError {
    #[cold]
    pub fn forbidden(reason: String) -> Self {
        Self::Forbidden(reason.into())
    }
}

/// Is given the numbers of each move, of which none is below 0.
pub trait Visitor: FnMut(&[i64]) -> Result<(), ClauseError> {}

impl<F: FnMut(&[i64]) -> Result<(), ClauseError>> Visitor for F {}

/// The most work that listing one pile's moves may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub steps: u64,
    pub in_words: &'static str,
}

/// The room that running a rule needs, which is kept from pile to pile.
pub struct Runner {
    allowance: Allowance,
    machine: Machine,
    numbers: Vec<i64>,
}

impl Runner {
    pub fn new(allowance: Allowance) -> Self {
        Self {
            allowance,
            machine: Machine::default(),
            numbers: Vec::new(),
        }
    }
}

impl Script {
    /// Visits the moves from `pile`, and returns the steps that this took. The error says why the
    /// rule is refused.
    pub fn run(
        &self,
        pile: &[u64],
        runner: &mut Runner,
        mut visit: impl Visitor,
    ) -> Result<u64, String> {
        let Allowance { steps, in_words } = runner.allowance;
        runner.machine.steps_left = steps;
        runner.machine.names.clear();
        let numbers = pile.iter().map(|&number| number as i64);
        runner.machine.names.extend(numbers);
        for clause in &self.clauses {
            let fault = match clause.run(0, runner, &mut visit) {
                Ok(()) => continue,
                Err(ClauseError::Arithmetic(ArithmeticError::OutOfSteps)) => {
                    format!("is past the limit of {in_words}; try shorter ranges or fewer parts")
                }
                Err(fault) => fault.to_string(),
            };
            let loops = clause.loops.iter().map(|each| &each.name);
            let names = self.names.iter().chain(loops).zip(&runner.machine.names);
            let values = join(names.map(|(name, value)| format!("{name} = {value}")), ", ");
            let clause = quote(&clause.text);
            return Err(format!("with {values}, the clause {clause} {fault}"));
        }
        Ok(steps - runner.machine.steps_left)
    }

    /// About how much memory the clauses take.
    pub fn bytes(&self) -> usize {
        BYTES_PER_CHARACTER * self.source.len()
    }
}

impl Part {
    pub fn single(&self) -> Option<&Expression> {
        match self {
            Self::Single(number) => Some(number),
            Self::Range(..) | Self::Copies(..) => None,
        }
    }

    /// The number, the start of the range, or the count.
    pub fn first(&self) -> &Expression {
        let (Self::Single(first) | Self::Range(first, _) | Self::Copies(first, _)) = self;
        first
    }

    fn steps(&self) -> u64 {
        match self {
            Self::Single(number) => number.steps(),
            Self::Range(one, other) | Self::Copies(one, other) => {
                STEPS_PER_GROUP + one.steps() + other.steps()
            }
        }
    }

    /// Adds the part's numbers, and returns whether they may be a move's.
    #[inline(always)]
    fn add_to(&self, numbers: &mut Vec<i64>, machine: &mut Machine) -> Result<bool, ClauseError> {
        match self {
            Self::Single(number) => {
                let number = machine.value(number)?;
                numbers.push(number);
                Ok(number >= 0)
            }
            Self::Range(first, last) => match (machine.value(first)?, machine.value(last)?) {
                (first, last) if first > last => Ok(true),
                (..0, _) => Ok(false),
                (first, last) => {
                    machine.spend(first.abs_diff(last) + 1)?;
                    numbers.extend(first..=last);
                    Ok(true)
                }
            },
            Self::Copies(count, size) => match (machine.value(count)?, machine.value(size)?) {
                (0, _) | (1.., 0) => Ok(true),
                (..0, _) | (_, ..0) => Ok(false),
                (count, size) => {
                    machine.spend(count as u64)?;
                    numbers.extend(repeat_n(size, count as usize));
                    Ok(true)
                }
            },
        }
    }
}

impl Clause {
    /// `width` is how many numbers a pile has.
    pub fn new(
        text: String,
        parts: Vec<Part>,
        loops: Vec<Loop>,
        condition: Option<Expression>,
        width: usize,
    ) -> Self {
        let entry = |each: &Loop| 1 + each.first.steps() + each.last.steps();
        let mut steps = Vec::from_iter(loops.iter().map(entry));
        let testing = condition.as_ref().map_or(0, Expression::steps);
        steps.push(1 + testing + parts.iter().map(Part::steps).sum::<u64>());
        let is_guarded = !loops.is_empty()
            && condition
                .as_ref()
                .is_some_and(|it| !it.mentions(|name| name >= width));
        if is_guarded {
            steps[0] += testing;
        }
        let innermost = width + loops.len() - 1;
        let is_linear = |part: &Part| part.single().is_some_and(|it| it.is_linear_in(innermost));
        Self {
            has_strides: condition.is_none() && parts.iter().all(is_linear),
            is_guarded,
            text,
            parts,
            loops,
            condition,
            steps,
        }
    }

    /// In a rule of one number: whether the clause only takes amounts that do not depend on the
    /// pile.
    pub fn only_subtracts(&self) -> bool {
        let [Part::Single(Expression::Binary(Binary::Subtract, operands))] = &self.parts[..] else {
            return false;
        };
        let [from, amount] = operands.as_ref();
        let ends = self.loops.iter().flat_map(|each| [&each.first, &each.last]);
        let mut the_rest = ends.chain(&self.condition).chain([amount]);
        *from == Expression::PILE && !the_rest.any(|part| part.mentions(|name| name == 0))
    }

    /// Runs the loops from the one at `depth` inward. After an error, the machine's names are as
    /// they were when it stopped.
    fn run(
        &self,
        depth: usize,
        runner: &mut Runner,
        visit: &mut impl Visitor,
    ) -> Result<(), ClauseError> {
        let Some(each) = self.loops.get(depth) else {
            return self.try_move(runner, visit);
        };
        let machine = &mut runner.machine;
        machine.spend(self.steps[depth])?;
        // A range such as 1..a/b may make sense only if the condition holds.
        let guard = self
            .condition
            .as_ref()
            .filter(|_| depth == 0 && self.is_guarded);
        if guard.is_some_and(|guard| machine.value(guard) == Ok(0)) {
            return Ok(());
        }
        let (first, last) = (machine.value(&each.first)?, machine.value(&each.last)?);
        let is_innermost = depth + 1 == self.loops.len();
        let name = machine.names.len();
        machine.names.push(first);
        let strides = is_innermost && self.has_strides;
        let is_done = match self.parts.len() {
            1 if strides => self.stride::<1>(first, last, machine, visit)?,
            2 if strides => self.stride::<2>(first, last, machine, visit)?,
            3 if strides => self.stride::<3>(first, last, machine, visit)?,
            _ => false,
        };
        if !is_done {
            for value in first..=last {
                runner.machine.names[name] = value;
                if is_innermost {
                    self.try_move(runner, visit)?;
                } else {
                    self.run(depth + 1, runner, visit)?;
                }
            }
        }
        runner.machine.names.pop();
        Ok(())
    }

    /// Runs the innermost loop by adding to each of its `N` numbers, which is several times quicker
    /// than evaluating them. Returns `false`, with no move visited, if some round might fail.
    fn stride<const N: usize>(
        &self,
        first: i64,
        last: i64,
        machine: &mut Machine,
        visit: &mut impl Visitor,
    ) -> Result<bool, ClauseError> {
        let rounds = last.saturating_sub(first).saturating_add(1);
        if rounds < SHORTEST_STRIDING_LOOP {
            return Ok(false);
        }
        let name = machine.names.len() - 1;
        let mut numbers_at = |value: i64| {
            machine.names[name] = value;
            let mut numbers = [0; N];
            for (number, part) in numbers.iter_mut().zip(&self.parts) {
                *number = machine.value(part.single()?).ok()?;
            }
            Some(numbers)
        };
        // What is linear, and overflows at neither end, overflows nowhere between them.
        let [Some(mut numbers), Some(second), Some(_)] =
            [first, first + 1, last].map(&mut numbers_at)
        else {
            return Ok(false);
        };
        let steps = self.steps[self.loops.len()].saturating_mul(rounds as u64);
        if machine.spend(steps).is_err() {
            return Ok(false);
        }
        let strides: [i64; N] = std::array::from_fn(|at| second[at].wrapping_sub(numbers[at]));
        for round in 0..rounds {
            if numbers.iter().all(|&number| number >= 0) {
                visit(&numbers).inspect_err(|_| machine.names[name] = first + round)?;
            }
            numbers = std::array::from_fn(|at| numbers[at].wrapping_add(strides[at]));
        }
        Ok(true)
    }

    #[inline(always)]
    fn try_move(&self, runner: &mut Runner, visit: &mut impl Visitor) -> Result<(), ClauseError> {
        let Runner {
            machine, numbers, ..
        } = runner;
        machine.spend(self.steps[self.loops.len()])?;
        if let Some(condition) = &self.condition
            && machine.value(condition)? == 0
        {
            return Ok(());
        }
        numbers.clear();
        let mut is_a_move = true;
        for part in &self.parts {
            is_a_move &= part.add_to(numbers, machine)?;
        }
        if is_a_move { visit(numbers) } else { Ok(()) }
    }
}
