//! Fibonacci Nim: take up to twice as many as the last move did. A pile is its chips, and the most
//! that may be taken from them.

use super::{Entry, Family, Maker, Sample};
use crate::game::error::refuse;
use crate::game::figure::{Choice, Grouping, Lane, PileView, Stack, Track};
use crate::game::ruleset::{
    Explanation, Figure, Goal, KeyWords, LoneTheory, MoveWords, Moves, Options, Profile, Theory,
    ValueRequest, ValueUse, Values,
};
use crate::game::shared::heap;
use crate::game::{Convention, IllegalMove, ParseError, Rule, Shape, Size};
use crate::nimber::{Meter, Outcome, Refusal};
use crate::text::join;

pub const ENTRY: Entry = Entry {
    name: "fibonacci",
    maker: Maker::Bare(|| Rule::new(Fibonacci)),
    title: "Fibonacci Nim",
    family: Family::Taking,
    spellings: &["fibonacci"],
    samples: &[Sample::new("fibonacci", "20")],
};

#[derive(PartialEq)]
struct Fibonacci;

/// There must be at least `amount` chips.
fn after_taking(amount: u64, chips: u64) -> Size {
    let left = chips - amount;
    Size::Two(left, left.min(2 * amount))
}

impl Moves for Fibonacci {
    fn profile(&self) -> Profile {
        let summary = "The first move may take any number of chips, but not all. After that, take at most twice what the other player just took.";
        ENTRY.profile(summary, Goal::LastChip)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Capped
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let (chips, most) = from.pair();
        Box::new((1..most + 1).map(move |amount| after_taking(amount, chips)))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let (chips, most) = from.pair();
        let left = Size::One(self.chips(to));
        let amount = heap::amount_taken(chips, &left)?;
        if amount > most {
            let reason = format!("you may take at most {most} this turn");
            return Err(IllegalMove::Forbidden(reason));
        }
        let option = after_taking(amount, chips);
        if option != *to {
            let reason = format!("taking {amount} leaves '{option}'");
            return Err(IllegalMove::Forbidden(reason));
        }
        Ok(())
    }

    fn shorthand(&self, from: &Size, amount: u64) -> Result<Size, IllegalMove> {
        let chips = self.chips(from);
        if amount > chips {
            return Err(IllegalMove::TooMany(chips));
        }
        Ok(after_taking(amount, chips))
    }

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> MoveWords {
        heap::describe_chips(pile, self.chips(from) - self.chips(to))
    }

    fn chips(&self, pile: &Size) -> u64 {
        let (chips, _most) = pile.pair();
        chips
    }

    fn complete(&self, numbers: &mut Vec<u64>) -> Result<(), ParseError> {
        match numbers[..] {
            [chips] => numbers.push(chips.saturating_sub(1)),
            [_, _] => {}
            _ => refuse!(
                "'fibonacci' takes one pile, and perhaps the most that may be taken from it; \
                 for a sum, write the rule word again"
            ),
        }
        Ok(())
    }
}

impl Figure for Fibonacci {
    fn controls(&self) -> KeyWords {
        heap::TAKING_CHIPS
    }

    fn lane(&self, view: &PileView) -> Lane {
        let (at_start, now) = (self.chips(view.start), self.chips(view.now));
        Lane::Chips(vec![Stack {
            at_start,
            now,
            staying: self.chips(view.after()),
            grouping: Grouping::Runs {
                sizes: terms(now),
                most: most_terms_up_to(at_start),
            },
        }])
    }

    fn remark(&self, now: &Size) -> Option<String> {
        let (_, most) = now.pair();
        (most > 0).then(|| format!("this turn, take at most {most}"))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |(amount, leaves)| Choice::of_chips(leaves, 0, amount);
        vec![(1..).zip(self.options(from)).map(choice).collect()]
    }
}

impl Theory for Fibonacci {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        // A larger pile is alone or has no move, and can do without the table.
        let piles = wanted.piles.iter().map(|pile| self.chips(pile));
        let largest = piles.filter(|&chips| chips <= LARGEST_PILE).max();
        // Doubling keeps the rebuilds few.
        let known = wanted.known_as::<FibonacciTable>();
        let doubled = known.map_or(0, |table| (2 * table.largest()).min(LARGEST_PILE));
        let largest = largest.map_or(0, |largest| largest.max(doubled));
        Ok(Box::new(FibonacciTable::build(largest, meter)?))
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
                    format!("{sum}. Are you allowed to take the smallest group?"),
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
            hint: "Split the pile into Fibonacci numbers (1, 2, 3, 5, 8, 13...), always choosing \
 the largest that fits. Take the smallest of those groups.",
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

/// 1, 2, 3, 5, 8, …
fn fibonacci_numbers() -> impl Iterator<Item = u64> {
    let pairs = std::iter::successors(Some((1_u64, 2_u64)), |&(this, next)| {
        Some((next, this.checked_add(next)?))
    });
    pairs.map(|(this, _)| this)
}

/// The Zeckendorf representation: distinct Fibonacci numbers with this sum, the largest first.
fn terms(number: u64) -> Vec<u64> {
    let fitting = Vec::from_iter(fibonacci_numbers().take_while(|&term| term <= number));
    let mut left = number;
    let mut terms = Vec::new();
    for term in fitting.into_iter().rev() {
        if term <= left {
            left -= term;
            terms.push(term);
        }
    }
    terms
}

/// No two terms are neighbours among the Fibonacci numbers.
fn most_terms_up_to(number: u64) -> u64 {
    let fitting = fibonacci_numbers().take_while(|&term| term <= number);
    fitting.count().div_ceil(2) as u64
}

/// Whether the player to move loses in normal play (Whinihan 1963).
fn is_lost(chips: u64, most_taken: u64) -> bool {
    let smallest = terms(chips).pop();
    smallest.is_none_or(|smallest| smallest > most_taken)
}

const LARGEST_PILE: u64 = 1_000;
const STEPS_PER_VALUE: usize = 5;

/// A row for each count of chips, and in it a value for each cap.
#[derive(Debug)]
struct FibonacciTable(Vec<Vec<u16>>);

impl FibonacciTable {
    /// `largest` is at most [`LARGEST_PILE`].
    fn build(largest: u64, meter: &mut Meter) -> Result<Self, Refusal> {
        let mut rows: Vec<Vec<u16>> = Vec::new();
        meter.begin(largest as usize);
        for chips in 0..=largest as usize {
            // Raising the cap by one adds one option, so the mex only ever goes up.
            let mut is_reached = vec![false; chips + 1];
            let mut mex = 0;
            let mut row = vec![mex];
            for amount in 1..=chips {
                let left = chips - amount;
                is_reached[usize::from(rows[left][left.min(2 * amount)])] = true;
                while is_reached[usize::from(mex)] {
                    mex += 1;
                }
                row.push(mex);
            }
            rows.push(row);
            meter.spend(STEPS_PER_VALUE * chips, chips)?;
        }
        Ok(Self(rows))
    }

    fn largest(&self) -> u64 {
        self.0.len() as u64 - 1
    }
}

impl Values for FibonacciTable {
    /// Beyond the table, only a value of 0 is known.
    fn value(&self, pile: &Size) -> Option<u64> {
        let (chips, most) = pile.pair();
        if chips <= self.largest() {
            Some(self.0[chips as usize][most as usize].into())
        } else {
            is_lost(chips, most).then_some(0)
        }
    }

    fn covers(&self, pile: &Size) -> Result<bool, Refusal> {
        let (chips, _most) = pile.pair();
        Ok(chips <= self.largest())
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|row| size_of_val(&row[..])).sum()
    }
}
