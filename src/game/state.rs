//! What a pile holds, and what a move leaves of it, in the compact form that games and the solver
//! work with. A [`Size`](super::Size) is made from these only at the library's edge.

use std::sync::Arc;

use super::Subset;

/// What one pile holds. A rule is only ever shown the variant that its shape calls for, which is
/// why the accessors need not return an `Option`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum State {
    Number(u64),
    Pair(u64, u64),
    /// Indices into the members that the rule's shape lists.
    Set(Subset),
    List(Arc<[u64]>),
}

impl State {
    pub fn number(&self) -> u64 {
        match *self {
            Self::Number(number) => number,
            _ => self.is_not("one number"),
        }
    }

    pub fn pair(&self) -> (u64, u64) {
        match *self {
            Self::Pair(first, second) => (first, second),
            _ => self.is_not("a pair"),
        }
    }

    pub fn set(&self) -> Subset {
        match *self {
            Self::Set(set) => set,
            _ => self.is_not("a set"),
        }
    }

    pub fn list(&self) -> &[u64] {
        match self {
            Self::List(list) => list,
            _ => self.is_not("a list"),
        }
    }

    #[cold]
    fn is_not(&self, expected: &str) -> ! {
        unreachable!("the rule's shape calls for {expected}, not {self:?}")
    }
}

/// What a move leaves in the place of a pile.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Remains {
    Whole(State),
    /// The pins on each side of a gap. A side of 0 only says which end the move took from.
    Split {
        left: u64,
        right: u64,
    },
}

impl Remains {
    pub fn number(number: u64) -> Self {
        Self::Whole(State::Number(number))
    }

    pub fn list(numbers: impl IntoIterator<Item = u64>) -> Self {
        Self::Whole(State::List(numbers.into_iter().collect()))
    }

    /// The pile that remains, in a game that never splits one.
    pub fn whole(&self) -> &State {
        match self {
            Self::Whole(state) => state,
            Self::Split { .. } => unreachable!("only a count can be split"),
        }
    }

    /// The form in which options are listed: a split has two rows, and the shorter comes first.
    pub fn listed_form(&self) -> Self {
        match *self {
            Self::Split {
                left: 0,
                right: row,
            }
            | Self::Split {
                left: row,
                right: 0,
            } => Self::number(row),
            Self::Split { left, right } => Self::Split {
                left: left.min(right),
                right: left.max(right),
            },
            Self::Whole(_) => self.clone(),
        }
    }

    /// The piles that stand in the place of the old one: two after a split, else one.
    #[inline]
    pub fn piles(&self) -> impl Iterator<Item = State> + use<> {
        let (first, second) = match *self {
            Self::Whole(ref state) => (state.clone(), None),
            Self::Split {
                left: 0,
                right: row,
            }
            | Self::Split {
                left: row,
                right: 0,
            } => (State::Number(row), None),
            Self::Split { left, right } => (State::Number(left), Some(State::Number(right))),
        };
        std::iter::once(first).chain(second)
    }
}
