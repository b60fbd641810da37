//! A pile in a sum needs its value. Alone, it needs only its Fibonacci numbers.

use super::table::{FibonacciTable, LARGEST_PILE};
use super::zeckendorf::{is_lost, terms};
use super::{Fibonacci, after_taking};
use crate::game::ruleset::{
    Explanation, LoneTheory, Misere, Moves, Options, Reasoning, Theory, ValueRequest, ValueUse,
    Values,
};
use crate::game::{Convention, Size};
use crate::nimber::{Meter, Outcome, Refusal};
use crate::text::join;

impl Theory for Fibonacci {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        // A larger pile is alone or has no move, and can do without the table.
        let piles = wanted.piles.iter().map(|pile| self.chips(pile));
        let largest = piles.filter(|&chips| chips <= LARGEST_PILE).max();
        // Doubling keeps the rebuilds few.
        let known = wanted
            .known
            .and_then(<dyn Values>::as_given::<FibonacciTable>);
        let doubled = known.map_or(0, |table| (2 * table.largest()).min(LARGEST_PILE));
        let largest = largest.map_or(0, |largest| largest.max(doubled));
        Ok(Box::new(FibonacciTable::build(largest, meter)?))
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    fn check_limit(&self, pile: &Size, purpose: ValueUse) -> Result<(), Refusal> {
        let chips = self.chips(pile);
        let reason = match purpose {
            _ if chips <= LARGEST_PILE => return Ok(()),
            ValueUse::Alone => return Ok(()),
            ValueUse::Sum if pile.pair() == (chips, 0) => return Ok(()),
            ValueUse::Sum => {
                format!("a Fibonacci pile of {chips} is past the limit of 1,000 inside a sum")
            }
            ValueUse::Table { .. } => "a Fibonacci table is limited to piles of 1,000".into(),
        };
        Err(Refusal::OutOfReach(reason))
    }

    fn lone_theory(&self, _convention: Convention) -> Option<&dyn LoneTheory> {
        Some(self)
    }
}

/// When the last chip loses, the race is for the one before it.
fn chips_raced_for(pile: &Size, convention: Convention) -> u64 {
    let (chips, _most) = pile.pair();
    match convention {
        Convention::Normal => chips,
        Convention::Misere => chips.saturating_sub(1),
    }
}

/// "20 = 13 + 5 + 2"
fn as_a_sum(chips: u64) -> String {
    match &terms(chips)[..] {
        [_] => format!("{chips} is a Fibonacci number"),
        terms => format!("{chips} = {} in Fibonacci numbers", join(terms, " + ")),
    }
}

impl LoneTheory for Fibonacci {
    fn outcome(&self, pile: &Size, convention: Convention) -> Outcome {
        let (_, most) = pile.pair();
        if most == 0 {
            return Outcome::loss_if(convention == Convention::Normal);
        }
        Outcome::loss_if(is_lost(chips_raced_for(pile, convention), most))
    }

    /// A winning move takes the smallest terms, and no part of another.
    fn candidates(&self, pile: &Size, convention: Convention) -> Options<'_> {
        let chips = self.chips(pile);
        let smallest_first = terms(chips_raced_for(pile, convention)).into_iter().rev();
        Box::new(smallest_first.scan(0, move |amount, term| {
            *amount += term;
            Some(after_taking(*amount, chips))
        }))
    }

    fn explain(&self, pile: &Size, convention: Convention) -> Explanation {
        let (_, most) = pile.pair();
        let chips = chips_raced_for(pile, convention);
        let sum = match convention {
            Convention::Normal => as_a_sum(chips),
            Convention::Misere => format!("Without the last chip, {}", as_a_sum(chips)),
        };
        let (prompt, why) = match terms(chips).pop() {
            None => {
                let only_the_last = "Only the last chip is left.";
                (only_the_last.into(), only_the_last.into())
            }
            Some(smallest) => {
                let comparison = if smallest > most { "more" } else { "no more" };
                (
                    format!("{sum}. Can the smallest group be taken?"),
                    format!(
                        "{sum}. The smallest group, {smallest}, is {comparison} than the \
                         {most} that may be taken."
                    ),
                )
            }
        };
        Explanation {
            prompt,
            why,
            hint: "Split off the largest Fibonacci number again and again, and take the smallest.",
            lost_piles: None,
        }
    }

    fn justify(&self, left: &Size, convention: Convention) -> String {
        let (_, most) = left.pair();
        match (terms(chips_raced_for(left, convention)).pop(), convention) {
            (None, Convention::Normal) => "that takes the last chip".into(),
            (None, Convention::Misere) => "that leaves only the last chip".into(),
            (Some(smallest), _) => {
                format!("the smallest group is then {smallest}, and only {most} may be taken")
            }
        }
    }
}
