//! Nim: take any number from one pile.

use super::{Entry, Family, Maker, Sample};
use crate::game::figure::Grouping;
use crate::game::ruleset::{
    Goal, Misere, Options, Profile, Reasoning, Target, Theory, ValueRequest, Values,
};
use crate::game::shared::heap::{self, Heap, Look};
use crate::game::{IllegalMove, Rule, Size};
use crate::nimber::{Meter, Refusal};

pub const ENTRY: Entry = Entry {
    name: "nim",
    maker: Maker::Bare(Rule::nim),
    title: "Nim",
    family: Family::Taking,
    spellings: &["nim"],
    samples: &[Sample::new("nim", "3 4 5")],
};

impl Rule {
    /// Take any number from one pile.
    pub fn nim() -> Self {
        Self::new(Nim)
    }
}

#[derive(Debug, PartialEq)]
struct Nim;

impl Heap for Nim {
    fn profile(&self) -> Profile {
        let summary = "Take any number of chips from one pile.";
        ENTRY.profile(summary, Goal::LastChip)
    }

    fn look(&self) -> Look {
        Look::Chips(Grouping::PowersOfTwo)
    }

    fn options(&self, chips: u64) -> Options<'_> {
        Box::new((0..chips).rev().map(Size::One))
    }

    fn check(&self, chips: u64, to: &Size) -> Result<(), IllegalMove> {
        heap::amount_taken(chips, to).map(drop)
    }
}

impl Theory for Nim {
    fn values(&self, _: ValueRequest, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(Self))
    }

    fn misere(&self) -> Misere {
        Misere::Tame
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Binary
    }

    /// Only the size that cancels the rest can win, or its neighbour in a misère endgame.
    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let chips = from.number();
        let sizes = [target.value, target.value ^ 1].into_iter();
        let options = sizes.filter(move |&size| size < chips).map(Size::One);
        Some(Box::new(
            options.filter(move |option| (target.wins)(option)),
        ))
    }
}

impl Values for Nim {
    fn value(&self, pile: &Size) -> Option<u64> {
        Some(pile.number())
    }

    fn ceiling(&self, pile: &Size) -> Option<u64> {
        Some(pile.number().next_multiple_of(2))
    }

    fn bytes(&self) -> usize {
        0
    }
}
