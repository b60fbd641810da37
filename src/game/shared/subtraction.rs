//! Subtraction games: a move takes one of some amounts from one heap. Such a game gives its amounts,
//! and all the rest follows.

use itertools::Itertools;

use super::chips;
use super::heap::{Heap, Look};
use super::one_range::OneRange;
use crate::game::figure::Grouping;
use crate::game::ruleset::{
    Misere, Options, Profile, Reasoning, Target, Theory, ValueRequest, Values,
};
use crate::game::{IllegalMove, Size};
use crate::nimber::subtraction::{self, MAX_AMOUNTS};
use crate::nimber::{Meter, Proof, Recurrence, Refusal, Sequence};

pub trait Subtraction {
    /// The largest pile that is answered with no period.
    const LARGEST_PILE: usize;

    fn profile(&self) -> Profile;

    /// Rising, and perhaps without end.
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
        let amount = chips::amount_taken(chips, to)?;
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
            None => chips::sequence(self, &Subtraction::profile(self).word, wanted, meter)?,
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
