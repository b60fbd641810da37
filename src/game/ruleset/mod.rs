//! All that a game must say about itself: its [`Moves`], its [`Theory`] and its [`Figure`].
//!
//! A method has a default only where that default is right for any game that leaves it alone.
//! Everything else must be decided, so a game that compiles has been asked every question.

mod figure;
mod moves;
mod theory;

use std::any::Any;

pub use figure::{Figure, KeyWords, Typed};
pub use moves::{Goal, Moves, Options, Profile};
pub use theory::{
    Exchange, Explanation, LoneTheory, LostPiles, Misere, NimPile, Reasoning, Target, Theory,
    ValueRequest, ValueUse, Values,
};

/// One game, with its parameters. Any comparable type with the three parts is one.
pub trait Ruleset: Moves + Theory + Figure + Any + Send + Sync {
    /// A rule word is not enough to tell: one path names two graphs if the file has changed.
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Moves + Theory + Figure + PartialEq + Any + Send + Sync> Ruleset for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}
