//! A move says what one pile becomes, which serves every rule.

use std::fmt;

/// The numbers of one pile, or the numbers that replace it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Size {
    /// A count of chips or pins, or the vertex that a token is on.
    One(u64),
    /// A Wythoff pair, or the pins left and right of a gap.
    Two(u64, u64),
}

impl Size {
    /// The one or two numbers, in order.
    pub fn numbers(self) -> impl Iterator<Item = u64> {
        let (first, second) = match self {
            Self::One(n) => (n, None),
            Self::Two(a, b) => (a, Some(b)),
        };
        std::iter::once(first).chain(second)
    }

    pub(crate) fn total(self) -> u64 {
        let (a, b) = self.pair();
        a.saturating_add(b)
    }

    /// Both numbers, with 0 for a missing second one.
    pub(crate) fn pair(self) -> (u64, u64) {
        match self {
            Self::One(n) => (n, 0),
            Self::Two(a, b) => (a, b),
        }
    }

    pub(crate) fn largest(self) -> u64 {
        let (a, b) = self.pair();
        a.max(b)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(n) => write!(f, "{n}"),
            Self::Two(a, b) => write!(f, "{a} {b}"),
        }
    }
}

/// A proposed move. [`Position::check`](super::Position::check) says whether it is legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Move {
    /// The index of the pile, from 0. Printed text counts from 1.
    pub pile: usize,
    /// What the pile becomes.
    pub to: Size,
}

impl Move {
    /// The move that turns the pile at index `pile` into `to`.
    pub fn new(pile: usize, to: Size) -> Self {
        Self { pile, to }
    }
}
