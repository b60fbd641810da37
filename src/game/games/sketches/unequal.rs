//! Grundy's game: split a row into two unequal rows.

use super::common::{by_definition, check_by_options};
use crate::game::figure::{Choice, Lane, Part, Pins, Track, View};
use crate::game::ruleset::{
    Controls, Figure, Goal, Misere, Moves, Options, Profile, Reasoning, Theory, Typed, Values,
    Wanted,
};
use crate::game::shared::entry::{Entry, Maker, Sample};
use crate::game::{IllegalMove, Remains, Rule, Shape, State};
use crate::nimber::{Meter, Refusal};

pub const ENTRY: Entry = Entry {
    name: "unequal",
    maker: Maker::Bare(|| Rule::new(Unequal)),
    spellings: &["unequal"],
    samples: &[Sample::new("unequal", "9 5")],
};

#[derive(PartialEq)]
struct Unequal;

impl Moves for Unequal {
    fn profile(&self) -> Profile {
        Profile {
            word: "unequal".into(),
            title: "Grundy's game".into(),
            summary: "Split a row into two unequal rows.".into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &State) -> Options<'_> {
        let pins = from.number();
        Box::new((1..pins.div_ceil(2)).map(move |left| Remains::Split {
            left,
            right: pins - left,
        }))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        check_by_options(self, from, to)
    }

    fn shorthand(&self, from: &State, left: u64) -> Result<Remains, IllegalMove> {
        let pins = from.number();
        let right = pins.checked_sub(left).ok_or(IllegalMove::TooMany(pins))?;
        Ok(Remains::Split { left, right })
    }

    fn describe(&self, pile: usize, _from: &State, to: &Remains) -> String {
        format!("split pile {pile} into {}", self.shape().name_left(to))
    }

    fn chips(&self, pile: &State) -> u64 {
        pile.number()
    }
}

impl Theory for Unequal {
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

impl Figure for Unequal {
    fn controls(&self) -> Controls {
        Controls {
            track: "row",
            choice: "place",
            verb: "split",
            typing: "Type the left row",
            typed: Typed::Shorthand,
        }
    }

    fn lane(&self, view: &View) -> Lane {
        Lane::Pins(Pins {
            at_start: view.start.number(),
            standing: view.now.number(),
            falling: 0..0,
        })
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        let choice = |(left, leaves)| Choice {
            leaves,
            number: left,
            parts: vec![Part::Pin(left)],
        };
        vec![(1..).zip(self.options(from)).map(choice).collect()]
    }
}

#[test]
fn values_follow_from_the_options_alone() {
    let piles: Vec<State> = (0..14).map(State::Number).collect();
    let mut watcher = crate::nimber::within(u64::MAX);
    let values = by_definition(
        &Unequal,
        &Vec::from_iter(&piles),
        &mut Meter::new(&mut watcher),
    )
    .unwrap();
    let values: Vec<u64> = piles.iter().filter_map(|pile| values.value(pile)).collect();
    // OEIS A002188.
    assert_eq!(values, [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
}
