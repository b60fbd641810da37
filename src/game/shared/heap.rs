//! Games on one heap of chips or one row of pins. Such a game gives its moves and its look, and its
//! notation, its words and its figure follow.

use super::{chips, pins};
use crate::game::figure::{Cuts, Grouping, Lane, PileView, Track};
use crate::game::ruleset::{Figure, KeyWords, Moves, Options, Profile};
use crate::game::{IllegalMove, Shape, Size};

pub enum Look {
    /// No move splits the heap.
    Chips(Grouping),
    /// Every move knocks down some pins.
    Pins,
    /// A move may knock down pins, or only split the row.
    PinsOrCuts,
    /// Every move only splits the row.
    Cuts,
}

/// Each method is as in [`Moves`].
pub trait Heap {
    fn profile(&self) -> Profile;

    fn look(&self) -> Look;

    fn options(&self, size: u64) -> Options<'_>;

    /// With [`Look::Chips`], `to` is never a split.
    fn check(&self, size: u64, to: &Size) -> Result<(), IllegalMove>;

    fn bytes(&self) -> usize {
        0
    }

    fn source(&self) -> Option<&str> {
        None
    }
}

impl<Game: Heap> Moves for Game {
    fn profile(&self) -> Profile {
        Heap::profile(self)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &Size) -> Options<'_> {
        Heap::options(self, from.number())
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        match (self.look(), to) {
            (Look::Chips(_), Size::Two(..)) => Err(IllegalMove::CannotSplit),
            _ => Heap::check(self, from.number(), to),
        }
    }

    fn shorthand(&self, from: &Size, number: u64) -> Result<Size, IllegalMove> {
        match self.look() {
            Look::Cuts => pins::split_off(from.number(), number),
            _ => chips::take(from.number(), number),
        }
    }

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> String {
        match self.look() {
            Look::Chips(_) => format!("take {} from pile {pile}", from.number() - to.number()),
            _ => pins::describe(pile, from.number(), to),
        }
    }

    fn chips(&self, pile: &Size) -> u64 {
        pile.number()
    }

    fn bytes(&self) -> usize {
        Heap::bytes(self)
    }

    fn source(&self) -> Option<&str> {
        Heap::source(self)
    }
}

impl<Game: Heap> Figure for Game {
    fn controls(&self) -> KeyWords {
        match self.look() {
            Look::Chips(_) => chips::CONTROLS,
            Look::Pins => pins::TAKING,
            Look::PinsOrCuts => pins::TAKING_OR_CUTTING,
            Look::Cuts => pins::CUTTING,
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        match self.look() {
            Look::Chips(grouping) => chips::lane(view, grouping),
            Look::Pins => pins::lane(view, Cuts::Never),
            Look::PinsOrCuts | Look::Cuts => pins::lane(view, Cuts::Possible),
        }
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let size = from.number();
        match self.look() {
            Look::Chips(_) => chips::tracks(size, Heap::options(self, size)),
            _ => pins::tracks(size, Heap::options(self, size)),
        }
    }

    fn typed_on_track(&self, from: &Size, track: usize, number: u64) -> Result<Size, IllegalMove> {
        match track {
            pins::CUTS => pins::split_off(from.number(), number),
            _ => self.shorthand(from, number),
        }
    }
}
