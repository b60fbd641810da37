//! Grundy's game: split a row into two unequal rows.

use crate::game::figure::{Cuts, Lane, Track, View};
use crate::game::ruleset::{
    Controls, Figure, Goal, Misere, Moves, Options, Profile, Reasoning, Theory, Typed, Values,
    Wanted,
};
use crate::game::shared::entry::{Entry, Family, Maker, Sample};
use crate::game::shared::{chips, pins};
use crate::game::{IllegalMove, Remains, Rule, Shape, State};
use crate::nimber::sparse_space::{self, Digit, Halves};
use crate::nimber::{Meter, Proof, Recurrence, Refusal};

pub const ENTRY: Entry = Entry {
    name: "grundy",
    maker: Maker::Bare(|| Rule::new(Grundy)),
    title: "Grundy's game",
    family: Family::Splitting,
    spellings: &["grundy"],
    samples: &[Sample::new("grundy", "13")],
};

const LARGEST_PILE: usize = 1_000_000;

#[derive(PartialEq)]
struct Grundy;

impl Moves for Grundy {
    fn profile(&self) -> Profile {
        Profile {
            word: ENTRY.name.into(),
            title: ENTRY.title.into(),
            summary: "Split one row into two rows of different lengths.".into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &State) -> Options<'_> {
        let pins = from.number();
        Box::new(pins::splits(pins, Halves::Unequal.longest_left(pins)))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        let reason = match *to {
            _ if !pins::is_a_cut(from, to) => {
                format!("a move leaves two rows that add up to {}", from.number())
            }
            Remains::Split { left, right } if left == right => {
                "the two rows must have different lengths".into()
            }
            _ => return Ok(()),
        };
        Err(IllegalMove::Forbidden(reason))
    }

    fn shorthand(&self, from: &State, left: u64) -> Result<Remains, IllegalMove> {
        pins::split_off(from, left)
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        pins::describe(pile, from, to)
    }

    fn chips(&self, pile: &State) -> u64 {
        pile.number()
    }
}

impl Theory for Grundy {
    fn values(&self, wanted: Wanted, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        chips::sequence(self, ENTRY.name, wanted, meter)
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }
}

impl Recurrence for Grundy {
    fn largest_pile(&self) -> usize {
        LARGEST_PILE
    }

    /// No period is known, so none is hunted for.
    fn proof(&self) -> Option<Proof> {
        None
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let code = [Digit::ONLY_A_SPLIT];
        sparse_space::extend(&code, Halves::Unequal, values, length, meter)
    }
}

impl Figure for Grundy {
    fn controls(&self) -> Controls {
        Controls {
            track: "row",
            choice: "where",
            verb: "split",
            typing: "Type the left row's length",
            typed: Typed::Shorthand,
        }
    }

    fn lane(&self, view: &View) -> Lane {
        pins::lane(view, Cuts::Possible)
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        pins::tracks(from, self.options(from))
    }
}
