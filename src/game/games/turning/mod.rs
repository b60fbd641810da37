//! Coin-turning games: the rightmost coin that a move turns goes from heads to tails. So each head
//! is a Nim pile, whose size follows from its place.

mod figure;
mod moves;

use crate::game::ruleset::{
    Misere, NimPile, Options, Reasoning, Target, Theory, ValueRequest, Values,
};
use crate::game::shared::disguise::Disguise;
use crate::game::shared::entry::{Entry, Family, Maker, Sample};
use crate::game::{Rule, Size, Subset};
use crate::nimber::{Meter, Refusal};
use moves::{after_turning, heads, place};

pub const TURTLES_ENTRY: Entry = Entry {
    name: "turtles",
    maker: Maker::Bare(|| Rule::new(Turning::Turtles)),
    title: "Turning Turtles",
    family: Family::Disguises,
    spellings: &["turtles"],
    samples: &[Sample::new("turtles", "2 3 5 8")],
};

pub const MOCK_ENTRY: Entry = Entry {
    name: "mock",
    maker: Maker::Bare(|| Rule::new(Turning::Mock)),
    title: "Mock Turtles",
    family: Family::Disguises,
    spellings: &["mock"],
    samples: &[Sample::new("mock", "1 3 6")],
};

pub const RULER_ENTRY: Entry = Entry {
    name: "ruler",
    maker: Maker::Bare(|| Rule::new(Turning::Ruler)),
    title: "Ruler",
    family: Family::Disguises,
    spellings: &["ruler"],
    samples: &[Sample::new("ruler", "3 4 6")],
};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Turning {
    Turtles,
    Mock,
    Ruler,
}

impl Turning {
    /// The value of a head at this place.
    fn worth(self, place: u64) -> u64 {
        match self {
            Self::Turtles => place,
            // Of each two numbers from 0, one has an odd count of 1 bits.
            Self::Mock => {
                let even = 2 * (place - 1);
                even + u64::from(even.count_ones().is_multiple_of(2))
            }
            Self::Ruler => 1 << place.trailing_zeros(),
        }
    }
}

impl Theory for Turning {
    fn values(&self, _: ValueRequest, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(*self))
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    fn disguise(&self) -> Option<&'static str> {
        Some(match self {
            Self::Turtles => "Each head is a Nim pile, as large as the number of its place.",
            Self::Mock => {
                "Each head is a Nim pile. From the left they are 1, 2, 4, 7, 8, 11, 13, 14..."
            }
            Self::Ruler => {
                "Each head is a Nim pile: the largest power of two that divides its place."
            }
        })
    }

    fn nim_piles(&self, pile: &Size) -> Option<Vec<NimPile>> {
        Some(self.named_piles(pile))
    }

    /// Turning a coin either way XORs in its worth, so a move is judged without being made.
    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let flipped = self.nim_sum(from) ^ target.value;
        let worth = |coins: Subset| {
            coins
                .iter()
                .fold(0, |sum, coin| sum ^ self.worth(place(coin)))
        };
        let turns = heads(from).iter().flat_map(|head| self.turns(head));
        let winning = turns
            .inspect(|_| target.effort.spend(1))
            .filter(|&coins| worth(coins) == flipped);
        let from = from.clone();
        let option = move |coins| after_turning(&from, coins);
        Some(Box::new(Vec::from_iter(winning).into_iter().map(option)))
    }

    /// A row can come to have a head at every place.
    fn move_cost(&self, from: &Size) -> usize {
        2 + from.list().last().map_or(0, |&place| place as usize / 4)
    }
}

impl Disguise for Turning {
    const NOUN: &str = "head";

    fn hidden_piles(&self, pile: &Size) -> impl Iterator<Item = (u64, u64)> {
        pile.list().iter().map(|&place| (place, self.worth(place)))
    }
}
