//! Mock Turtles: turn a head over, and up to two coins to its left.

use super::common::{by_definition, check_by_options};
use crate::game::figure::{Choice, Lane, Menu, Part, Track, View};
use crate::game::ruleset::{
    Controls, Figure, Goal, Misere, Moves, NimPile, Options, Profile, Reasoning, Theory, Typed,
    Values, Wanted,
};
use crate::game::shared::entry::{Entry, Maker, Sample};
use crate::game::{IllegalMove, Members, Remains, Rule, Shape, State, Subset};
use crate::nimber::{Meter, Refusal};

pub const ENTRY: Entry = Entry {
    name: "mock",
    maker: Maker::Bare(|| Rule::new(MockTurtles)),
    spellings: &["mock"],
    samples: &[Sample::new("mock", "HTHTTH")],
};

const PLACES: Members = Members {
    noun: "a place",
    numbers: &[1, 2, 3, 4, 5, 6],
    names: None,
};
const MOST_TURNED: usize = 3;

#[derive(PartialEq)]
struct MockTurtles;

/// The choice of turning over the coin at an index.
fn turn(heads: Subset, coin: usize) -> Choice {
    let turned = if heads.contains(coin) {
        heads - Subset::only(coin)
    } else {
        heads | Subset::only(coin)
    };
    let place = PLACES.numbers[coin];
    Choice {
        leaves: Remains::Whole(State::Set(turned)),
        number: place,
        parts: vec![Part::Label(place)],
    }
}

fn turned(from: &State, to: &Remains) -> Subset {
    let (before, after) = (from.set(), to.whole().set());
    (before - after) | (after - before)
}

impl Moves for MockTurtles {
    fn profile(&self) -> Profile {
        Profile {
            word: "mock".into(),
            title: "Mock Turtles".into(),
            summary: "Turn a head over, and up to two coins to its left.".into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Set(PLACES)
    }

    fn options(&self, from: &State) -> Options<'_> {
        let mut options = Vec::new();
        let mut waiting = self.tracks(from).concat();
        while let Some(choice) = waiting.pop() {
            waiting.extend(self.further_tracks(from, &choice.leaves).concat());
            options.push(choice.leaves);
        }
        Box::new(options.into_iter())
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        check_by_options(self, from, to)
    }

    fn shorthand(&self, from: &State, place: u64) -> Result<Remains, IllegalMove> {
        let coin = PLACES
            .index_of(place)
            .ok_or(IllegalMove::Forbidden("there is no such coin".into()))?;
        Ok(turn(from.set(), coin).leaves)
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        format!("turn {} in pile {pile}", PLACES.name(turned(from, to)))
    }

    fn chips(&self, _pile: &State) -> u64 {
        0
    }

    fn read_word(&self, word: &str) -> Option<Vec<u64>> {
        let heads = (1..).zip(word.chars()).filter(|&(_, side)| side == 'H');
        let is_coins = word.chars().all(|side| matches!(side, 'H' | 'T'));
        is_coins.then(|| heads.map(|(place, _)| place).collect())
    }
}

impl Theory for MockTurtles {
    fn values(&self, wanted: Wanted, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        by_definition(self, wanted.piles, meter)
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    /// A head is worth the number with an odd count of 1 bits that its place counts to.
    fn nim_piles(&self, pile: &State) -> Option<Vec<NimPile>> {
        let odious: Vec<u64> = (1..16_u64)
            .filter(|value| value.count_ones() % 2 == 1)
            .collect();
        let nim_pile = |coin: usize| NimPile {
            name: PLACES.numbers[coin].to_string(),
            value: odious[coin],
        };
        Some(pile.set().iter().map(nim_pile).collect())
    }
}

impl Figure for MockTurtles {
    fn controls(&self) -> Controls {
        Controls {
            track: "row",
            choice: "coin",
            verb: "turn",
            typing: "Type the place",
            typed: Typed::Arrow,
        }
    }

    fn lane(&self, view: &View) -> Lane {
        let chosen = view.preview.as_ref().map(|to| turned(view.now, to));
        Lane::Menu(Menu {
            subject: PLACES.name(view.now.set()),
            numbers: PLACES.numbers.into(),
            chosen: PLACES.numbers_in(chosen.unwrap_or_default()).collect(),
        })
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        vec![
            from.set()
                .iter()
                .map(|head| turn(from.set(), head))
                .collect(),
        ]
    }

    fn further_tracks(&self, from: &State, so_far: &Remains) -> Vec<Track> {
        let turned = turned(from, so_far);
        let leftmost = turned.lowest().filter(|_| turned.len() < MOST_TURNED);
        let coins = 0..leftmost.unwrap_or(0);
        vec![coins.map(|coin| turn(so_far.whole().set(), coin)).collect()]
    }
}
