//! Subtraction games: a move takes one of some amounts from one heap. Such a game gives its amounts,
//! and all the rest follows.

use std::cmp::Reverse;

use itertools::Itertools;

use super::heap::{self, Heap, Look};
use super::values;
use crate::game::figure::Grouping;
use crate::game::ruleset::{
    Misere, Options, Profile, Reasoning, Target, Theory, ValueRequest, Values,
};
use crate::game::{IllegalMove, Size};
use crate::nimber::subtraction::{self, MAX_AMOUNTS};
use crate::nimber::{Meter, Period, Proof, Recurrence, Refusal, Sequence};

pub trait Subtraction {
    /// The largest pile that is answered with no period.
    const LARGEST_PILE: usize;

    fn profile(&self) -> Profile;

    /// The amounts ascend, perhaps without end.
    fn amounts(&self) -> impl Iterator<Item = u64>;

    /// Accepts exactly the amounts. The error gives them in words.
    fn check_amount(&self, amount: u64) -> Result<(), String>;

    /// With no largest amount, no repetition proves a period.
    fn largest_amount(&self) -> Option<u64> {
        None
    }

    /// The formula, if the amounts are one range.
    fn one_range(&self) -> Option<OneRange> {
        None
    }

    fn bytes(&self) -> usize {
        0
    }
}

fn sizes_left(game: &impl Subtraction, chips: u64) -> impl Iterator<Item = u64> {
    game.amounts()
        .map_while(move |amount| chips.checked_sub(amount))
}

impl<Game: Subtraction> Heap for Game {
    fn profile(&self) -> Profile {
        Subtraction::profile(self)
    }

    fn look(&self) -> Look {
        Look::Chips(Grouping::Loose)
    }

    fn options(&self, chips: u64) -> Options<'_> {
        Box::new(sizes_left(self, chips).map(Size::One))
    }

    fn check(&self, chips: u64, to: &Size) -> Result<(), IllegalMove> {
        let amount = heap::amount_taken(chips, to)?;
        self.check_amount(amount).map_err(IllegalMove::WrongAmount)
    }

    fn bytes(&self) -> usize {
        Subtraction::bytes(self)
    }
}

impl<Game: Subtraction> Theory for Game {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(match self.one_range() {
            Some(range) => Box::new(range),
            None => values::sequence(self, &Subtraction::profile(self).word, wanted, meter)?,
        })
    }

    /// Every subtraction game is tame (Ferguson 1974).
    fn misere(&self) -> Misere {
        Misere::Tame
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Backward
    }

    /// Going straight to the sequence is several times quicker than asking whether each option wins.
    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        if let Some(range) = self.one_range() {
            return Some(range.winning_options(from.number(), &target));
        }
        let sequence = target.values.as_given::<Sequence>()?;
        let is_close = move |size: u64| {
            sequence
                .value(size)
                .is_none_or(|it| it | 1 == target.value | 1)
        };
        let mut sizes = sizes_left(self, from.number());
        Some(Box::new(std::iter::from_fn(move || {
            let mut tried = 0;
            let winning = sizes.find(|&size| {
                tried += 1;
                is_close(size) && (target.wins)(&Size::One(size))
            });
            target.effort.spend(tried);
            winning.map(Size::One)
        })))
    }
}

impl<Game: Subtraction> Recurrence for Game {
    fn largest_pile(&self) -> usize {
        Self::LARGEST_PILE
    }

    fn proof(&self) -> Option<Proof> {
        let most_taken = self.largest_amount()? as usize;
        Some(Proof::Window { most_taken })
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let usable = || self.amounts().take_while(|&amount| amount < length as u64);
        if usable().nth(MAX_AMOUNTS).is_none() {
            let amounts = Vec::from_iter(usable().map(|amount| amount as u32));
            return subtraction::extend(&amounts, values, length, meter);
        }
        let ranges = usable()
            .map(|amount| amount..=amount)
            .coalesce(|run, next| {
                if run.end() + 1 == *next.start() {
                    Ok(*run.start()..=*next.end())
                } else {
                    Err((run, next))
                }
            });
        subtraction::extend_by_ranges(&Vec::from_iter(ranges), values, length, meter)
    }
}

/// Taking from `least` to `most`. The values count up in runs of `least`, and start again after
/// `least + most`.
#[derive(Debug, Clone, Copy)]
pub struct OneRange {
    pub least: u64,
    pub most: u64,
}

impl OneRange {
    fn round(self) -> u64 {
        self.least + self.most
    }

    /// The options span at most two periods, and in each period, the options of one value are a
    /// run.
    fn winning_options<'a>(self, chips: u64, target: &Target) -> Options<'a> {
        let mut runs = Vec::new();
        let smallest = chips.saturating_sub(self.most);
        let beyond_largest = (chips + 1).saturating_sub(self.least);
        let first_round = smallest - smallest % self.round();
        for round in [first_round, first_round + self.round()] {
            for value in [target.value, target.value ^ 1] {
                let start_of =
                    |value: u64| round + value.saturating_mul(self.least).min(self.round());
                let run = start_of(value).max(smallest)..start_of(value + 1).min(beyond_largest);
                if !run.is_empty() && (target.wins)(&Size::One(run.start)) {
                    runs.push(run);
                }
            }
        }
        runs.sort_by_key(|run| Reverse(run.start));
        // A chain knows its exact length, which may be 10^18.
        let none: Options = Box::new(std::iter::empty());
        runs.into_iter().fold(none, |so_far, run| {
            Box::new(so_far.chain(run.rev().map(Size::One)))
        })
    }
}

impl Values for OneRange {
    fn value(&self, pile: &Size) -> Option<u64> {
        Some(pile.number() % self.round() / self.least)
    }

    fn bytes(&self) -> usize {
        0
    }

    fn period(&self) -> Option<Period> {
        let length = self.round().try_into().ok()?;
        Some(Period { start: 0, length })
    }
}
