//! The values of octal games, their periods, and their winning moves in rows of any length.

use super::kayles;
use super::moves::{Octal, splits, unsplit};
use crate::game::Size;
use crate::game::ruleset::{Misere, Options, Reasoning, Target, Theory, ValueRequest, Values};
use crate::game::shared::chips;
use crate::nimber::sparse_space::{self, Digit, Halves};
use crate::nimber::{Meter, Period, Proof, Recurrence, Refusal};

const LARGEST_PILE: usize = 1_000_000;
/// A code with no end gives a row a move for each of its pins, or for each pair if it splits.
const LARGEST_PILE_IF_ENDLESS: usize = 10_000;
const LARGEST_PILE_IF_ENDLESS_SPLITS: usize = 1_000;
/// The digits that a subtraction game's code is made of.
const SUBTRACTING: [Digit; 2] = [Digit(0), Digit(3)];

impl Theory for Octal {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        chips::sequence(self, &self.word, wanted, meter)
    }

    fn misere(&self) -> Misere {
        let mut written = self.digits.iter().chain(&self.repeating);
        if self.has_code(&kayles::CODE) {
            Misere::Exceptions(&kayles::SIBERT_CONWAY)
        } else if written.all(|digit| SUBTRACTING.contains(digit)) {
            Misere::Tame
        } else {
            Misere::Wild
        }
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let period = target.values.period()?;
        let winners = self.rests(from.number()).flat_map(move |(rest, digit)| {
            let wins = target.wins.clone();
            let whole = unsplit(rest, digit).filter(|option| wins(option));
            let split = recurring(splits(rest, digit), period, move |option| wins(option));
            whole.into_iter().chain(split)
        });
        Some(Box::new(winners))
    }
}

/// The splits that win. Once both rows are in the periodic part these recur with the period, so
/// a whole period without one means that there are no more.
fn recurring(
    splits: impl Iterator<Item = Size>,
    period: Period,
    wins: impl Fn(&Size) -> bool,
) -> impl Iterator<Item = Size> {
    let mut by_left_row = (1..).zip(splits);
    let mut latest = period.start as u64;
    std::iter::from_fn(move || {
        for (left, split) in &mut by_left_row {
            if left > latest + period.length as u64 {
                break;
            }
            if wins(&split) {
                latest = latest.max(left);
                return Some(split);
            }
        }
        None
    })
}

impl Recurrence for Octal {
    fn largest_pile(&self) -> usize {
        if self.repeating.iter().any(|digit| digit.may_split()) {
            LARGEST_PILE_IF_ENDLESS_SPLITS
        } else if self.repeating.is_empty() {
            LARGEST_PILE
        } else {
            LARGEST_PILE_IF_ENDLESS
        }
    }

    fn proof(&self) -> Option<Proof> {
        let most_taken = self.digits.len() - 1;
        let has_an_end = self.repeating.is_empty();
        has_an_end.then_some(Proof::GuySmith { most_taken })
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let digits = Vec::from_iter(self.code().take(length));
        sparse_space::extend(&digits, Halves::Any, values, length, meter)
    }
}
