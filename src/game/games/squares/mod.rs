//! Subtract a square: take 1, 4, 9, … from one pile.

use crate::game::figure::{Grouping, Lane, Track, View};
use crate::game::ruleset::{
    Controls, Figure, Goal, Misere, Moves, Options, Profile, Reasoning, Target, Theory, Values,
    Wanted,
};
use crate::game::shared::chips;
use crate::game::shared::entry::{Entry, Family, Maker, Sample};
use crate::game::{IllegalMove, Remains, Rule, Shape, State};
use crate::nimber::{Meter, Proof, Recurrence, Refusal, subtraction};

pub const ENTRY: Entry = Entry {
    name: "squares",
    maker: Maker::Bare(|| Rule::new(Squares)),
    title: "Squares",
    family: Family::Taking,
    spellings: &["squares"],
    samples: &[Sample::new("squares", "30")],
};

const LARGEST_PILE: usize = 1_000_000;

#[derive(PartialEq)]
struct Squares;

impl Moves for Squares {
    fn profile(&self) -> Profile {
        Profile {
            word: "squares".into(),
            title: "Squares".into(),
            summary: "Take a square number of chips (1, 4, 9, 16, ...) from one pile.".into(),
            goal: Goal::LastChip,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &State) -> Options<'_> {
        let chips = from.number();
        Box::new((1..=chips.isqrt()).map(move |root| Remains::number(chips - root * root)))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        let amount = chips::amount_taken_whole(from, to)?;
        if amount.isqrt().pow(2) != amount {
            let amounts = "a square number: 1, 4, 9, 16 and so on";
            return Err(IllegalMove::WrongAmount(amounts.into()));
        }
        Ok(())
    }

    fn shorthand(&self, from: &State, amount: u64) -> Result<Remains, IllegalMove> {
        chips::take(from, amount)
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        chips::describe(pile, from, to)
    }

    fn chips(&self, pile: &State) -> u64 {
        pile.number()
    }
}

impl Theory for Squares {
    fn values(&self, wanted: Wanted, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        chips::sequence(self, ENTRY.name, wanted, meter)
    }

    /// As is every subtraction game (Ferguson 1974).
    fn misere(&self) -> Misere {
        Misere::Tame
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Backward
    }

    fn winning_options<'a>(&'a self, from: &State, target: Target<'a>) -> Option<Options<'a>> {
        chips::winning_takes(from, (1..).map(|root| root * root), target)
    }
}

impl Recurrence for Squares {
    fn largest_pile(&self) -> usize {
        LARGEST_PILE
    }

    /// There is no largest amount, so no repetition proves anything.
    fn proof(&self) -> Option<Proof> {
        None
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let largest_root = (length - 1).isqrt() as u32;
        let squares: Vec<u32> = (1..=largest_root).map(|root| root * root).collect();
        subtraction::extend(&squares, values, length, meter)
    }
}

impl Figure for Squares {
    fn controls(&self) -> Controls {
        chips::CONTROLS
    }

    fn lane(&self, view: &View) -> Lane {
        chips::lane(view, Grouping::Loose)
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        chips::tracks(from, self.options(from))
    }
}
