//! Coin-turning games: the rightmost coin that a move turns goes from heads to tails. So each head
//! is a Nim pile, whose size follows from its place.

use super::{Entry, Family, Maker, Sample};
use crate::game::figure::{Choice, Coins, Lane, PileView, Stretch, Strip, Track};
use crate::game::ruleset::{
    Figure, Goal, KeyWords, MoveWords, Moves, NimPile, Options, Profile, Target, Theory, Typed,
    ValueRequest, Values, Verb,
};
use crate::game::shared::values::Disguise;
use crate::game::{IllegalMove, Places, Rule, Shape, Size, Subset};
use crate::nimber::{Meter, Refusal};
use crate::text::list;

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
    samples: &[Sample::new("mock", "1 3 4 6 7")],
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

    /// The coins that are turned when a move that has reached `so_far` goes on to `coin`, which is
    /// left of its head.
    fn adding(self, so_far: Subset, coin: usize) -> Option<Subset> {
        match (self, so_far.len()) {
            _ if so_far.contains(coin) => None,
            (Self::Turtles, 1) | (Self::Mock, 1 | 2) => Some(so_far | Subset::only(coin)),
            (Self::Ruler, 1) => Some((coin..=so_far.highest()?).collect()),
            _ => None,
        }
    }

    /// Every set of coins that may be turned with `head` as its rightmost, once each.
    fn turns(self, head: usize) -> Vec<Subset> {
        let mut turns = vec![Subset::only(head)];
        let mut extended = 0;
        while let Some(&so_far) = turns.get(extended) {
            let further_left = 0..so_far.lowest().unwrap_or(0);
            turns.extend(further_left.filter_map(|coin| self.adding(so_far, coin)));
            extended += 1;
        }
        turns
    }
}

impl Theory for Turning {
    fn values(&self, _: ValueRequest, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(*self))
    }

    fn disguise(&self) -> Option<&'static str> {
        Some(match self {
            Self::Turtles => "Each head is a Nim pile. A head on coin 5 is a pile of 5, and so on.",
            Self::Mock => {
                "Each head is a Nim pile. From the left, the coins are worth 1, 2, 4, 7, 8..."
            }
            Self::Ruler => {
                "Each head is a Nim pile: the largest of 1, 2, 4, 8... that divides its number."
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
    const NOUN: &str = "coin";

    fn hidden_piles(&self, pile: &Size) -> impl Iterator<Item = (u64, u64)> {
        pile.list().iter().map(|&place| (place, self.worth(place)))
    }
}

const PLACES: Places = Places {
    noun: "a place from 1 to 64",
    last: Subset::CAPACITY as u64,
};
/// A longer word is no row of coins, even one past the limit.
const LONGEST_SPELLING: usize = 1_000;

fn place(coin: usize) -> u64 {
    coin as u64 + 1
}

fn heads(pile: &Size) -> Subset {
    pile.list()
        .iter()
        .map(|&place| place as usize - 1)
        .collect()
}

fn after_turning(from: &Size, coins: Subset) -> Size {
    Size::many((heads(from) ^ coins).iter().map(place))
}

fn turned(from: &Size, to: &Size) -> Subset {
    heads(from) ^ heads(to)
}

impl Moves for Turning {
    fn profile(&self) -> Profile {
        let (entry, summary) = match self {
            Self::Turtles => (
                TURTLES_ENTRY,
                "Turn over a coin that shows heads (H). You may also turn over any one coin to its left.",
            ),
            Self::Mock => (
                MOCK_ENTRY,
                "Turn over a coin that shows heads (H). You may also turn over any one or two coins to its left.",
            ),
            Self::Ruler => (
                RULER_ENTRY,
                "Turn over one coin, or several that are side by side. The one furthest right must show heads (H).",
            ),
        };
        entry.profile(summary, Goal::LastMove)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Places(PLACES)
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let from = from.clone();
        let turns = heads(&from).iter().flat_map(|head| self.turns(head));
        Box::new(turns.map(move |coins| after_turning(&from, coins)))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let coins = turned(from, to);
        let reason = match (coins.highest(), self) {
            (None, _) => "a move must turn a coin over",
            (Some(last), _) if !heads(from).contains(last) => {
                "the rightmost coin that you turn must go from heads to tails"
            }
            (Some(head), _) if self.turns(head).contains(&coins) => return Ok(()),
            (_, Self::Turtles) => "a move turns at most two coins",
            (_, Self::Mock) => "a move turns at most three coins",
            (_, Self::Ruler) => "the coins that you turn must be side by side",
        };
        Err(IllegalMove::Forbidden(reason.into()))
    }

    fn shorthand(&self, from: &Size, place: u64) -> Result<Size, IllegalMove> {
        if !from.list().contains(&place) {
            let reason = format!("coin {place} does not show heads");
            return Err(IllegalMove::Forbidden(reason));
        }
        Ok(after_turning(from, Subset::only(place as usize - 1)))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        let coins = turned(from, to);
        // The head comes first, as a player picks it.
        let places = Vec::from_iter(coins.iter().map(place));
        let rest = match (self, &places[..]) {
            (_, [head]) => format!("coin {head}"),
            (Self::Ruler, [first, .., head]) => format!("coins {first} to {head}"),
            _ => format!("coins {}", list(places.iter().rev(), "and")),
        };
        MoveWords::alone(Verb::TurnOver, rest)
    }

    fn chips(&self, _pile: &Size) -> u64 {
        0
    }

    fn read_word(&self, word: &str) -> Option<Vec<u64>> {
        if !(1..=LONGEST_SPELLING).contains(&word.len()) {
            return None;
        }
        let mut heads = Vec::new();
        for (place, side) in (1..).zip(word.chars()) {
            match side {
                'H' | 'h' => heads.push(place),
                'T' | 't' => {}
                _ => return None,
            }
        }
        Some(heads)
    }
}

/// The choice of `coin`, which makes the move turn `coins`.
fn choice(from: &Size, coin: usize, coins: Subset) -> Choice {
    Choice::of_label(after_turning(from, coins), place(coin))
}

impl Figure for Turning {
    fn controls(&self) -> KeyWords {
        KeyWords {
            choice: &["coin"],
            verb: "turn over",
            typing: "Type the coin's number",
            typed: Typed::Arrow,
            next: match self {
                Self::Turtles | Self::Mock => "another coin",
                Self::Ruler => "more coins",
            },
            next_by: match self {
                Self::Turtles | Self::Mock => " with ← or →",
                Self::Ruler => " with ←",
            },
            ..KeyWords::ONE_CHOICE
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let head = |&place: &u64| Stretch {
            places: place..=place,
            value: self.worth(place),
        };
        Lane::Strip(Strip {
            coins: Coins::Turning,
            length: view.start.list().last().copied().unwrap_or(1),
            now: view.now.list().into(),
            after: view.after().list().into(),
            nim_piles: view.now.list().iter().map(head).collect(),
        })
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let alone = |head: usize| choice(from, head, Subset::only(head));
        vec![heads(from).iter().map(alone).collect()]
    }

    fn further_tracks(&self, from: &Size, so_far: &Size) -> Vec<Track> {
        let so_far = turned(from, so_far);
        let left_of_head = 0..so_far.highest().unwrap_or(0);
        let added = |coin: usize| Some(choice(from, coin, self.adding(so_far, coin)?));
        vec![left_of_head.filter_map(added).collect()]
    }
}
