//! Moore's Nim: take any amounts from one stack or from two.

use super::common::{by_definition, check_by_options};
use crate::game::figure::{Choice, Grouping, Lane, Part, Stack, Track, View};
use crate::game::ruleset::{
    Controls, Figure, Goal, Misere, Moves, Options, Profile, Reasoning, Theory, Typed, Values,
    Wanted,
};
use crate::game::shared::chips;
use crate::game::shared::entry::{Entry, Maker, Sample};
use crate::game::{IllegalMove, Remains, Rule, Shape, State};
use crate::nimber::{Meter, Refusal};

pub const ENTRY: Entry = Entry {
    name: "moore",
    maker: Maker::Bare(|| Rule::new(Moore)),
    spellings: &["moore"],
    samples: &[Sample::new("moore", "2 0 3 2")],
};

const MOST_STACKS: usize = 2;

#[derive(PartialEq)]
struct Moore;

/// A track for each stack, which is empty unless `is_open` accepts the stack.
fn takes_from(stacks: &[u64], is_open: impl Fn(usize) -> bool) -> Vec<Track> {
    let mut tracks = vec![Track::new(); stacks.len()];
    for stack in (0..stacks.len()).filter(|&stack| is_open(stack)) {
        for amount in 1..=stacks[stack] {
            let mut left = stacks.to_vec();
            left[stack] -= amount;
            tracks[stack].push(Choice {
                leaves: Remains::Whole(State::List(left.into())),
                number: amount,
                parts: vec![Part::Chip { stack, amount }],
            });
        }
    }
    tracks
}

impl Moves for Moore {
    fn profile(&self) -> Profile {
        Profile {
            word: "moore".into(),
            title: "Moore".into(),
            summary: "Take from one stack or two.".into(),
            goal: Goal::LastChip,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::List
    }

    fn options(&self, from: &State) -> Options<'_> {
        let mut options = Vec::new();
        for (first, track) in self.tracks(from).into_iter().enumerate() {
            for choice in track {
                let later = takes_from(choice.leaves.whole().list(), |second| second > first);
                options.push(choice.leaves);
                options.extend(later.into_iter().flatten().map(|choice| choice.leaves));
            }
        }
        Box::new(options.into_iter())
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        check_by_options(self, from, to)
    }

    fn shorthand(&self, _from: &State, _number: u64) -> Result<Remains, IllegalMove> {
        Err(IllegalMove::Forbidden(
            "say what every stack becomes".into(),
        ))
    }

    fn describe(&self, pile: usize, _from: &State, to: &Remains) -> String {
        format!("leave {} in pile {pile}", self.shape().name_left(to))
    }

    fn chips(&self, pile: &State) -> u64 {
        pile.list().iter().sum()
    }
}

impl Theory for Moore {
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

impl Figure for Moore {
    fn controls(&self) -> Controls {
        Controls {
            typed: Typed::Arrow,
            ..chips::CONTROLS
        }
    }

    fn lane(&self, view: &View) -> Lane {
        let staying = view.preview.as_ref().map_or(view.now, Remains::whole);
        let stack = |index: usize| Stack {
            at_start: view.start.list()[index],
            now: view.now.list()[index],
            staying: staying.list()[index],
            grouping: Grouping::Loose,
        };
        Lane::Chips((0..view.now.list().len()).map(stack).collect())
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        takes_from(from.list(), |_| true)
    }

    fn further_tracks(&self, from: &State, so_far: &Remains) -> Vec<Track> {
        let left = so_far.whole().list();
        let is_touched = |stack: usize| left[stack] != from.list()[stack];
        let touched = (0..left.len()).filter(|&stack| is_touched(stack)).count();
        takes_from(left, |stack| touched < MOST_STACKS && !is_touched(stack))
    }
}
