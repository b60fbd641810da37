//! Tries an expression on many piles, so that a clause that gives no move can be refused.

use std::iter::successors;

use super::clause::Loop;
use super::expression::{Expression, Flaw, Machine};

/// Every pile up to this is tried. After it, each is an eighth larger than the last.
const SMALL_PILES: i64 = 1_024;
/// For all the trials of one rule. Once they are spent, nothing more is refused.
pub const MOST_STEPS: u64 = 3_000_000;

/// Whether the expression has values, and all are below 0, for the piles from `least` up.
pub fn stays_negative(
    expression: &Expression,
    loops: &[Loop],
    least: i64,
    machine: &mut Machine,
) -> bool {
    let large = successors(Some(SMALL_PILES), |pile| pile.checked_add(pile / 8));
    let mut has_a_value = false;
    let is_negative = |pile: i64| {
        machine.names = vec![pile];
        match largest(expression, loops, machine) {
            Ok(Some(value)) => {
                has_a_value = true;
                value < 0
            }
            Err(Flaw::OutOfSteps) => false,
            Ok(None) | Err(_) => true,
        }
    };
    (least..SMALL_PILES).chain(large).all(is_negative) && has_a_value
}

/// Its largest value in the loops, whose names take their two ends and ever fewer values between.
fn largest(
    expression: &Expression,
    loops: &[Loop],
    machine: &mut Machine,
) -> Result<Option<i64>, Flaw> {
    let [each, inner @ ..] = loops else {
        machine.spend(expression.steps())?;
        return machine.value(expression).map(Some);
    };
    machine.spend(each.first.steps() + each.last.steps())?;
    let (first, last) = (machine.value(&each.first)?, machine.value(&each.last)?);
    let offsets = successors(Some(0_i64), |offset| offset.checked_mul(4)?.checked_add(1));
    let between = offsets.map_while(|offset| first.checked_add(offset).filter(|&it| it < last));
    let mut most = None;
    for value in between.chain((first <= last).then_some(last)) {
        machine.names.push(value);
        most = most.max(largest(expression, inner, machine)?);
        machine.names.pop();
    }
    Ok(most)
}
