//! A move says what one pile becomes, which serves every rule.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::{Either, Itertools};

use super::Subset;
use super::limits::{LARGEST_NUMBER, LONGEST_LIST};

/// How an empty list is written.
pub(super) const NONE: &str = "none";

/// The numbers of one pile, or the numbers that replace it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Size {
    /// A count of chips or pins, or the vertex that a token is on.
    One(u64),
    /// The two sides of a pair, or the pins left and right of a gap. A row of 0 beside a gap only
    /// says which end the move took from.
    Two(u64, u64),
    /// The numbers of a pile that is a whole list, such as the vertices left in a graph. A pile of
    /// three numbers or more has this form too, as do the parts of a split into three or more.
    Many(Numbers),
}

impl Size {
    /// The numbers, in order.
    pub fn numbers(self) -> impl Iterator<Item = u64> {
        Vec::from_iter(self.iter()).into_iter()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        match *self {
            Self::One(number) => Either::Left([number, 0].into_iter().take(1)),
            Self::Two(first, second) => Either::Left([first, second].into_iter().take(2)),
            Self::Many(ref list) => Either::Right(list.iter()),
        }
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Two(..) => 2,
            Self::Many(Numbers(Stored::List(list))) => list.len(),
            Self::Many(Numbers(Stored::Chosen(set, _))) => set.len(),
        }
    }

    pub(crate) fn many(numbers: impl IntoIterator<Item = u64>) -> Self {
        Self::Many(Numbers(Stored::List(numbers.into_iter().collect())))
    }

    /// A pile of two numbers or more.
    pub(crate) fn tuple(numbers: impl IntoIterator<Item = u64, IntoIter: Clone>) -> Self {
        let numbers = numbers.into_iter();
        match numbers.clone().collect_tuple() {
            Some((first, second)) => Self::Two(first, second),
            None => Self::many(numbers),
        }
    }

    /// The list of the numbers in `all` whose indices are in `set`.
    pub(super) fn chosen(set: Subset, all: &Arc<Vec<u64>>) -> Self {
        Self::Many(Numbers(Stored::Chosen(set, all.clone())))
    }

    /// The rows that a move leaves of a count, if it leaves one or two.
    #[inline]
    pub(crate) fn rows(&self) -> (u64, Option<u64>) {
        match *self {
            Self::Two(0, row) | Self::Two(row, 0) => (row, None),
            Self::Two(left, right) => (left, Some(right)),
            _ => (self.number(), None),
        }
    }

    /// These rows in the form that a list of options has, with the shorter row first.
    pub(crate) fn shorter_row_first(&self) -> Self {
        match *self {
            Self::Two(0, row) | Self::Two(row, 0) => Self::One(row),
            Self::Two(left, right) => Self::Two(left.min(right), left.max(right)),
            // Three rows or more are always in order.
            Self::One(_) | Self::Many(_) => self.clone(),
        }
    }
}

/// A rule is given only the form that its shape calls for, so these accessors panic on any other.
impl Size {
    pub(crate) fn number(&self) -> u64 {
        match *self {
            Self::One(number) => number,
            _ => self.is_not("one number"),
        }
    }

    pub(crate) fn pair(&self) -> (u64, u64) {
        match *self {
            Self::Two(first, second) => (first, second),
            _ => self.is_not("a pair"),
        }
    }

    pub(crate) fn list(&self) -> &[u64] {
        match self {
            Self::Many(Numbers(Stored::List(list))) => list,
            _ => self.is_not("a list"),
        }
    }

    /// The set must have at most [`Subset::CAPACITY`] members to choose from.
    pub(crate) fn set(&self) -> Subset {
        match *self {
            Self::Many(Numbers(Stored::Chosen(set, _))) => set,
            _ => self.is_not("a small set"),
        }
    }

    #[cold]
    fn is_not(&self, expected: &str) -> ! {
        unreachable!("the rule's shape calls for {expected}, not {self:?}")
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.len() {
            0 => f.write_str(NONE),
            _ => self.iter().format(" ").fmt(f),
        }
    }
}

/// A list of numbers. Clones are cheap, since they share the list.
///
/// ```
/// use nimsum::game::{Numbers, Size};
///
/// let list = Numbers::new([2, 3, 5]).ok_or("too many")?;
/// assert_eq!(Size::Many(list).to_string(), "2 3 5");
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone)]
pub struct Numbers(Stored);

/// Two lists with the same numbers are equal, however each is stored.
#[derive(Clone)]
enum Stored {
    List(Arc<[u64]>),
    /// A search makes millions of sets of a small graph's vertices, and this form allocates nothing.
    Chosen(Subset, Arc<Vec<u64>>),
}

impl Numbers {
    /// The list, or `None` if it has more than 1,000,000 numbers or one above 10^18.
    pub fn new(numbers: impl IntoIterator<Item = u64>) -> Option<Self> {
        let list: Arc<[u64]> = numbers.into_iter().take(LONGEST_LIST + 1).collect();
        let fits = list.len() <= LONGEST_LIST && list.iter().all(|&it| it <= LARGEST_NUMBER);
        fits.then_some(Self(Stored::List(list)))
    }

    fn iter(&self) -> impl Iterator<Item = u64> {
        match &self.0 {
            Stored::List(list) => Either::Left(list.iter().copied()),
            Stored::Chosen(set, all) => Either::Right(set.iter().map(|index| all[index])),
        }
    }
}

impl PartialEq for Numbers {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Stored::Chosen(ours, all), Stored::Chosen(theirs, same)) if Arc::ptr_eq(all, same) => {
                ours == theirs
            }
            _ => self.iter().eq(other.iter()),
        }
    }
}

impl Eq for Numbers {}

impl Ord for Numbers {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other.iter())
    }
}

impl PartialOrd for Numbers {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Numbers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The Fx hasher passes over leading zeros, which a staircase often has.
        self.iter().for_each(|number| state.write_u64(!number));
    }
}

impl fmt::Debug for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A move. [`Position::check`](super::Position::check) says whether it is legal.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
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
