//! For games that are Nim in disguise, so that a pile's value is the XOR of its Nim piles.

use std::fmt::Debug;

use crate::game::State;
use crate::game::ruleset::{Theory, Values};

/// A legal move in words, from those that it has when its pile is the only one.
pub fn in_pile(alone: Option<String>, pile: usize) -> String {
    format!("{} in pile {pile}", alone.unwrap_or_default())
}

/// The values of a game that gives [`Theory::nim_piles`].
#[derive(Debug)]
pub struct NimSum<Game>(pub Game);

impl<Game: Theory + Debug + Send + Sync + 'static> Values for NimSum<Game> {
    fn value(&self, pile: &State) -> Option<u64> {
        let nim_piles = self.0.nim_piles(pile)?;
        Some(nim_piles.iter().fold(0, |sum, pile| sum ^ pile.value))
    }

    fn bytes(&self) -> usize {
        0
    }
}
