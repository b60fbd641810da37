//! Taking from `least` to `most`. The values count up in runs of `least`, and start again after
//! `least + most`.

use std::cmp::Reverse;

use crate::game::Size;
use crate::game::ruleset::{Options, Target, Values};
use crate::nimber::Period;

#[derive(Debug, Clone, Copy)]
pub struct OneRange {
    pub least: u64,
    pub most: u64,
}

impl OneRange {
    fn round(self) -> u64 {
        self.least + self.most
    }

    /// The options lie in two rounds at most, and in each, those with one value are one run.
    pub fn winning_options<'a>(self, chips: u64, target: &Target) -> Options<'a> {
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
