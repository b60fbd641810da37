//! Binary worked by hand, as plain data: a row for each pile, and a column for each size of group.

use std::fmt;

use crate::ai::explain::powers_of_two;
use crate::text::join;

pub const MAX_ROWS: usize = 6;
pub const LARGEST_PILE: u64 = 63;

/// A set of columns is the sum of their sizes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slate {
    pub rows: Vec<SlateRow>,
    /// The size of the groups in the first column.
    pub largest: u64,
    pub shows: Shows,
    /// The columns that are marked as odd.
    pub odd: u64,
    /// The index of the row that is being worked on.
    pub chosen: Option<usize>,
    /// A group that is waiting for its partner.
    pub held: Option<Group>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    Chips,
    Digits,
    Both,
    /// Both, under a heap of the chips that are still loose.
    Heap,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SlateRow {
    pub count: RowCount,
    /// The columns that hold chips.
    pub groups: u64,
    /// How many chips are in no group yet.
    pub loose: u64,
    pub digits: u64,
    /// The columns whose digits are not written yet.
    pub blank: u64,
    pub paired: u64,
    pub flipped: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowCount {
    Unknown,
    Is(u64),
    /// It was this many, and its digits are being changed.
    Was(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Group {
    pub row: usize,
    pub size: u64,
}

impl fmt::Display for RowCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("?"),
            Self::Is(count) => write!(f, "{count}"),
            Self::Was(count) => write!(f, "was {count}"),
        }
    }
}

impl Slate {
    /// With every pile packed, and its digits written.
    pub fn of(piles: &[u64], shows: Shows) -> Self {
        let row = |&pile: &u64| SlateRow {
            count: RowCount::Is(pile),
            groups: pile,
            loose: 0,
            digits: pile,
            blank: 0,
            paired: 0,
            flipped: 0,
        };
        Self {
            rows: piles.iter().map(row).collect(),
            largest: 1 << piles.iter().copied().fold(1, u64::max).ilog2(),
            shows,
            odd: 0,
            chosen: None,
            held: None,
        }
    }

    /// `None` if there are too many piles, or one is too large.
    pub fn if_it_fits(piles: &[u64], shows: Shows) -> Option<Self> {
        let fits = piles.len() <= MAX_ROWS && piles.iter().all(|&pile| pile <= LARGEST_PILE);
        fits.then(|| Self::of(piles, shows))
    }

    /// With every chip loose, and no digit written.
    pub fn scattered(mut self) -> Self {
        if self.shows == Shows::Both {
            self.shows = Shows::Heap;
        }
        let every_column = self.every_column();
        for row in self.rows.iter_mut().filter(|row| row.groups > 0) {
            row.loose = std::mem::take(&mut row.groups);
            row.blank = every_column;
        }
        self
    }

    fn every_column(&self) -> u64 {
        2 * self.largest - 1
    }

    /// The size of each column's groups, from left to right.
    pub fn columns(&self) -> Vec<u64> {
        powers_of_two(self.every_column()).collect()
    }

    /// "1 0 1 1", with a question mark for a digit that is not written.
    pub fn digits_of(&self, row: &SlateRow) -> String {
        let digits = self
            .columns()
            .into_iter()
            .map(|size| match row.digit(size) {
                Some(digit) => digit.to_string(),
                None => "?".into(),
            });
        join(digits, " ")
    }
}

impl SlateRow {
    pub fn digit(&self, column: u64) -> Option<u64> {
        (self.blank & column == 0).then_some(u64::from(self.digits & column != 0))
    }

    pub fn unpaired(&self) -> u64 {
        self.groups & !self.paired
    }
}
