//! Nim: take any number from one pile.

use crate::game::figure::{Grouping, Lane, Track, View};
use crate::game::ruleset::{
    Controls, Figure, Goal, Misere, Moves, Options, Profile, Reasoning, Target, Theory, Values,
    Wanted,
};
use crate::game::shared::chips;
use crate::game::shared::entry::{Entry, Family, Maker, Sample};
use crate::game::{IllegalMove, Remains, Rule, Shape, State};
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

impl Moves for Nim {
    fn profile(&self) -> Profile {
        Profile {
            word: "nim".into(),
            title: "Nim".into(),
            summary: "Take as many chips as you like from one pile.".into(),
            goal: Goal::LastChip,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &State) -> Options<'_> {
        Box::new((0..from.number()).rev().map(Remains::number))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        chips::amount_taken_whole(from, to)?;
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

impl Theory for Nim {
    fn values(&self, _: Wanted, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(Self))
    }

    fn misere(&self) -> Misere {
        Misere::Tame
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Binary
    }

    /// Only the size that cancels the rest can win, or its neighbour in a misère endgame.
    fn winning_options<'a>(&'a self, from: &State, target: Target<'a>) -> Option<Options<'a>> {
        let chips = from.number();
        let sizes = [target.value, target.value ^ 1].into_iter();
        let options = sizes.filter(move |&size| size < chips).map(Remains::number);
        Some(Box::new(
            options.filter(move |option| (target.wins)(option)),
        ))
    }
}

impl Values for Nim {
    fn value(&self, pile: &State) -> Option<u64> {
        Some(pile.number())
    }

    fn ceiling(&self, pile: &State) -> Option<u64> {
        Some(pile.number().next_multiple_of(2))
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl Figure for Nim {
    fn controls(&self) -> Controls {
        chips::CONTROLS
    }

    fn lane(&self, view: &View) -> Lane {
        chips::lane(view, Grouping::PowersOfTwo)
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        chips::tracks(from, self.options(from))
    }
}
