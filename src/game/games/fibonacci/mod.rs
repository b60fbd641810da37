//! Fibonacci Nim: take up to twice as many as the last move did. A pile is its chips, and the most
//! that may be taken from them.

mod table;
mod theory;
mod zeckendorf;

use crate::game::error::refuse;
use crate::game::figure::{Choice, Grouping, Lane, Part, PileView, Stack, Track};
use crate::game::ruleset::{Figure, Goal, KeyWords, Moves, Options, Profile};
use crate::game::shared::chips;
use crate::game::shared::entry::{Entry, Family, Maker, Sample};
use crate::game::{IllegalMove, ParseError, Rule, Shape, Size};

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

/// There are at least `amount` chips.
fn after_taking(amount: u64, chips: u64) -> Size {
    let left = chips - amount;
    Size::Two(left, left.min(2 * amount))
}

impl Moves for Fibonacci {
    fn profile(&self) -> Profile {
        let summary =
            "Take up to twice as many as the last move did. At the start, take any but all.";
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
        let amount = chips::amount_taken(chips, &left)?;
        if amount > most {
            let reason = format!("you may take at most {most} this turn");
            return Err(IllegalMove::Forbidden(reason));
        }
        let option = after_taking(amount, chips);
        if option != *to {
            let numbers = self.shape().written(&option);
            let reason = format!("taking {amount} leaves '{numbers}'");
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

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> String {
        let amount = self.chips(from) - self.chips(to);
        format!("take {amount} from pile {pile}")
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
        chips::CONTROLS
    }

    fn lane(&self, view: &PileView) -> Lane {
        let (at_start, now) = (self.chips(view.start), self.chips(view.now));
        Lane::Chips(vec![Stack {
            at_start,
            now,
            staying: self.chips(view.after()),
            grouping: Grouping::Runs {
                sizes: zeckendorf::terms(now),
                most: zeckendorf::most_terms_up_to(at_start),
            },
        }])
    }

    fn remark(&self, now: &Size) -> Option<String> {
        let (_, most) = now.pair();
        Some(format!("at most {most} may go"))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |(amount, leaves): (u64, Size)| Choice {
            leaves,
            number: amount,
            parts: vec![Part::Chip { stack: 0, amount }],
        };
        vec![(1..).zip(self.options(from)).map(choice).collect()]
    }
}
