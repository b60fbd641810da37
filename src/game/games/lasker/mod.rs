//! Lasker's Nim: take any number from a row, or split it in two.

mod theory;

use crate::game::figure::{Cuts, Lane, Track, View};
use crate::game::ruleset::{Controls, Figure, Goal, Moves, Options, Profile};
use crate::game::shared::entry::{Entry, Family, Maker, Sample};
use crate::game::shared::{chips, pins};
use crate::game::{IllegalMove, Remains, Rule, Shape, State};

pub const ENTRY: Entry = Entry {
    name: "lasker",
    maker: Maker::Bare(|| Rule::new(Lasker)),
    title: "Lasker's Nim",
    family: Family::Splitting,
    spellings: &["lasker"],
    samples: &[Sample::new("lasker", "2 5 7")],
};

#[derive(Debug, PartialEq)]
struct Lasker;

impl Moves for Lasker {
    fn profile(&self) -> Profile {
        Profile {
            word: ENTRY.name.into(),
            title: ENTRY.title.into(),
            summary: "Take any number of pins from the end of one row, or split a row in two."
                .into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &State) -> Options<'_> {
        let pins = from.number();
        let takes = (0..pins).rev().map(Remains::number);
        Box::new(takes.chain(pins::splits(pins, pins / 2)))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        if pins::is_a_cut(from, to) {
            return Ok(());
        }
        chips::amount_taken(from, to)?;
        match to.listed_form() {
            Remains::Whole(_) => Ok(()),
            Remains::Split { .. } => Err(IllegalMove::Forbidden(
                "a move may take or split, but not both".into(),
            )),
        }
    }

    fn shorthand(&self, from: &State, amount: u64) -> Result<Remains, IllegalMove> {
        chips::take(from, amount)
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        pins::describe(pile, from, to)
    }

    fn chips(&self, pile: &State) -> u64 {
        pile.number()
    }
}

impl Figure for Lasker {
    fn controls(&self) -> Controls {
        pins::CONTROLS_WITH_CUTS
    }

    fn lane(&self, view: &View) -> Lane {
        pins::lane(view, Cuts::Possible)
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        pins::tracks(from, self.options(from))
    }

    fn typed_on_track(
        &self,
        from: &State,
        track: usize,
        number: u64,
    ) -> Result<Remains, IllegalMove> {
        pins::typed_on_track(from, track, number)
    }
}
