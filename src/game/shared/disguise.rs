//! For games that are Nim in disguise, so that a pile's value is the XOR of its Nim piles.

use std::fmt::Debug;

use crate::game::Size;
use crate::game::ruleset::{NimPile, Values};

pub trait Disguise: Debug + Send + Sync + 'static {
    /// What each of its Nim piles is called, before its number: "step".
    const NOUN: &str;

    /// The number and the value of each Nim pile that a pile equals.
    fn hidden_piles(&self, pile: &Size) -> impl Iterator<Item = (u64, u64)>;

    fn nim_sum(&self, pile: &Size) -> u64 {
        self.hidden_piles(pile)
            .fold(0, |sum, (_, value)| sum ^ value)
    }

    fn named_piles(&self, pile: &Size) -> Vec<NimPile> {
        let named = |(number, value)| NimPile {
            name: format!("{} {number}", Self::NOUN),
            value,
        };
        self.hidden_piles(pile).map(named).collect()
    }
}

/// Such a game needs no table.
impl<Game: Disguise> Values for Game {
    fn value(&self, pile: &Size) -> Option<u64> {
        Some(self.nim_sum(pile))
    }

    fn bytes(&self) -> usize {
        0
    }
}
