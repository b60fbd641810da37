//! Which coins may be turned together. A coin is known by its index, so place 1 is at 0.

use super::{MOCK_ENTRY, RULER_ENTRY, TURTLES_ENTRY, Turning};
use crate::game::ruleset::{Goal, Moves, Options, Profile};
use crate::game::{IllegalMove, Places, Shape, Size, Subset};
use crate::text::{list, ranges};

const PLACES: Places = Places {
    noun: "a place from 1 to 64",
    last: Subset::CAPACITY as u64,
};
/// A longer word is no row of coins, even one past the limit.
const LONGEST_SPELLING: usize = 1_000;

pub fn place(coin: usize) -> u64 {
    coin as u64 + 1
}

pub fn heads(pile: &Size) -> Subset {
    pile.list()
        .iter()
        .map(|&place| place as usize - 1)
        .collect()
}

pub fn after_turning(from: &Size, coins: Subset) -> Size {
    Size::many((heads(from) ^ coins).iter().map(place))
}

pub fn turned(from: &Size, to: &Size) -> Subset {
    heads(from) ^ heads(to)
}

impl Turning {
    /// The coins that are turned when a move that has reached `so_far` goes on to `coin`, which is
    /// left of its head.
    pub fn adding(self, so_far: Subset, coin: usize) -> Option<Subset> {
        match (self, so_far.len()) {
            _ if so_far.contains(coin) => None,
            (Self::Turtles, 1) | (Self::Mock, 1 | 2) => Some(so_far | Subset::only(coin)),
            (Self::Ruler, 1) => Some((coin..=so_far.highest()?).collect()),
            _ => None,
        }
    }

    /// Every set of coins that may be turned with `head` as its rightmost, once each.
    pub fn turns(self, head: usize) -> Vec<Subset> {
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

impl Moves for Turning {
    fn profile(&self) -> Profile {
        let (entry, summary) = match self {
            Self::Turtles => (
                TURTLES_ENTRY,
                "Turn a head over and, if you like, any one coin to its left.",
            ),
            Self::Mock => (
                MOCK_ENTRY,
                "Turn a head over and, if you like, one or two coins to its left.",
            ),
            Self::Ruler => (
                RULER_ENTRY,
                "Turn over a run of neighbouring coins. Its rightmost must be a head.",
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
            let reason = format!("there is no head at place {place}");
            return Err(IllegalMove::Forbidden(reason));
        }
        Ok(after_turning(from, Subset::only(place as usize - 1)))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> String {
        let coins = turned(from, to);
        let noun = if coins.len() == 1 { "coin" } else { "coins" };
        let places = list(ranges(coins.iter().map(place), " to "), "and");
        format!("turn {noun} {places}")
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
