//! A list in a sum needs its value. Alone, it needs only its binary columns.

use super::Moore;
use super::columns::{counts, is_endgame};
use super::moves::takes_of;
use super::table::MooreTable;
use crate::game::ruleset::{
    Explanation, LoneTheory, Misere, Moves, Options, Reasoning, Target, Theory, ValueRequest,
    ValueUse, Values,
};
use crate::game::{Convention, Size};
use crate::nimber::{Meter, Outcome, Refusal};
use crate::text::{count, list};

impl Theory for Moore {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let table = MooreTable::build(*self, wanted.piles, meter)?;
        let is_covered = |pile: &&Size| table.covers(pile) == Ok(true);
        if wanted.purpose != ValueUse::Alone && !wanted.piles.iter().all(is_covered) {
            let reason = "in a sum, Moore's Nim needs its Grundy value, and that is past the \
                          search limit of 500,000,000 moves; try fewer or smaller piles";
            return Err(Refusal::OutOfReach(reason.into()));
        }
        Ok(Box::new(table))
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    /// Any list that was searched has few enough options to try them all.
    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        self.reaches_all(from.list())
            .then(|| match self.chips(from).checked_sub(target.value) {
                Some(amount @ 1..) => takes_of(amount, from.list().into(), 0),
                _ => Box::new(std::iter::empty()),
            })
    }

    fn lone_theory(&self, _convention: Convention) -> Option<&dyn LoneTheory> {
        Some(self)
    }
}

impl LoneTheory for Moore {
    fn outcome(&self, pile: &Size, convention: Convention) -> Outcome {
        Outcome::loss_if(self.is_lost(pile.list(), convention))
    }

    fn candidates(&self, pile: &Size, convention: Convention) -> Options<'_> {
        self.lost_lists(pile.list(), convention)
    }

    fn explain(&self, pile: &Size, convention: Convention) -> Explanation {
        let modulus = self.modulus();
        let is_lost = self.is_lost(pile.list(), convention);
        if is_endgame(pile.list(), convention) {
            let ones = self.chips(pile);
            let not = if is_lost { "" } else { "not " };
            return Explanation {
                prompt: format!("No pile is above 1: leave one more than a multiple of {modulus}."),
                why: format!(
                    "No pile is above 1, so the rule has changed. The count of ones, {ones}, is \
                     {not}one more than a multiple of {modulus}."
                ),
                hint: "Take whole piles, and count the ones that you leave.",
                lost_piles: None,
            };
        }
        let counts = list(counts(pile.list()), "and");
        let all = if is_lost { "all" } else { "not all" };
        let until = match convention {
            Convention::Normal => "",
            Convention::Misere => ", until no pile is above 1",
        };
        Explanation {
            prompt: format!(
                "Count each column's groups. Leave a multiple of {modulus} in each{until}."
            ),
            why: format!("The binary columns have {counts} ones: {all} multiples of {modulus}."),
            hint: "Put the highest wrong column right first. A pile that you have taken from may \
                   then have any digits below it.",
            lost_piles: None,
        }
    }

    fn justify(&self, left: &Size, convention: Convention) -> String {
        let modulus = self.modulus();
        if is_endgame(left.list(), convention) {
            let piles = count(self.chips(left), "single chip");
            format!("that leaves {piles}, one more than a multiple of {modulus}")
        } else {
            let name = self.shape().name(left);
            format!("every column of {name} has a multiple of {modulus} ones")
        }
    }

    fn column_modulus(&self) -> Option<u64> {
        Some(self.modulus() as u64)
    }
}
