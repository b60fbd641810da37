//! Fibonacci Nim: take up to twice as many as the last move did.

use super::common::{by_definition, check_by_options};
use crate::game::error::refuse;
use crate::game::figure::{Choice, Grouping, Lane, Part, Stack, Track, View};
use crate::game::ruleset::{
    Controls, Figure, Goal, Misere, Moves, Options, Profile, Reasoning, Theory, Values, Wanted,
};
use crate::game::shared::chips;
use crate::game::shared::entry::{Entry, Maker, Sample};
use crate::game::{IllegalMove, ParseError, Remains, Rule, Shape, State};
use crate::nimber::{Meter, Refusal};

pub const ENTRY: Entry = Entry {
    name: "fibonacci",
    maker: Maker::Bare(|| Rule::new(Fibonacci)),
    spellings: &["fibonacci"],
    samples: &[Sample::new("fibonacci", "12")],
};

/// A pile is its chips, and the most that may be taken.
#[derive(PartialEq)]
struct Fibonacci;

fn after_taking(amount: u64, chips: u64) -> Remains {
    let left = chips - amount;
    Remains::Whole(State::Pair(left, left.min(2 * amount)))
}

impl Moves for Fibonacci {
    fn profile(&self) -> Profile {
        Profile {
            word: "fibonacci".into(),
            title: "Fibonacci Nim".into(),
            summary: "Take up to twice as many chips as the last move did.".into(),
            goal: Goal::LastChip,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Pair
    }

    fn options(&self, from: &State) -> Options<'_> {
        let (chips, most) = from.pair();
        Box::new((1..=most.min(chips)).map(move |amount| after_taking(amount, chips)))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        check_by_options(self, from, to)
    }

    fn shorthand(&self, from: &State, amount: u64) -> Result<Remains, IllegalMove> {
        let chips = self.chips(from);
        if amount > chips {
            return Err(IllegalMove::TooMany(chips));
        }
        Ok(after_taking(amount, chips))
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        let amount = self.chips(from) - self.chips(to.whole());
        format!("take {amount} from pile {pile}")
    }

    fn chips(&self, pile: &State) -> u64 {
        let (chips, _most) = pile.pair();
        chips
    }

    fn is_one_pile_a_word(&self) -> bool {
        true
    }

    fn complete(&self, numbers: &mut Vec<u64>) -> Result<(), ParseError> {
        match numbers[..] {
            [chips] => numbers.push(chips.saturating_sub(1)),
            [chips, most] if most <= chips => {}
            _ => refuse!("write the pile, and then the most that may be taken from it"),
        }
        Ok(())
    }
}

impl Theory for Fibonacci {
    fn values(&self, wanted: Wanted, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        by_definition(self, wanted.piles, meter)
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }
}

impl Figure for Fibonacci {
    fn controls(&self) -> Controls {
        chips::CONTROLS
    }

    fn lane(&self, view: &View) -> Lane {
        let staying = view.preview.as_ref().map_or(view.now, Remains::whole);
        Lane::Chips(vec![Stack {
            at_start: self.chips(view.start),
            now: self.chips(view.now),
            staying: self.chips(staying),
            grouping: Grouping::Loose,
        }])
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        let choice = |(amount, leaves): (u64, Remains)| Choice {
            leaves,
            number: amount,
            parts: vec![Part::Chip { stack: 0, amount }],
        };
        vec![(1..).zip(self.options(from)).map(choice).collect()]
    }
}
