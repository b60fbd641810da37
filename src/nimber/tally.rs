//! The outcome of a sum, and the running tally from which a formula gives it.
//!
//! Terms can be added and removed, so judging a move costs the same however many piles there are.

use std::fmt;

/// The result of best play, for the player about to move. It prints as `W` or `L`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move can force a win.
    Win,
    /// The other player can force a win.
    Loss,
}

impl Outcome {
    pub(crate) fn loss_if(lost: bool) -> Self {
        if lost { Self::Loss } else { Self::Win }
    }

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::Win => "W",
            Self::Loss => "L",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letter())
    }
}

/// A way to get the outcome of a sum from its terms.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Formula {
    /// Sprague and Grundy: any sum in normal play.
    Xor,
    /// Misère play, where every term is tame.
    Tame,
    /// Misère play, where every term belongs to the game that this list is about.
    Exceptions(&'static Exceptions),
}

/// What the formulas need to know about one term of a sum.
#[derive(Debug, Clone, Copy)]
pub struct Term {
    pub value: u64,
    /// For a tame term: whether misère play swaps its value between 0 and 1.
    pub is_fickle: bool,
    /// For a game with a list of exceptions: where its size is counted.
    pub slot: Option<u8>,
}

#[derive(Debug, Default, Clone, Copy)]
pub struct Tally {
    pub xor: u64,
    /// How many terms are not fickle.
    pub firm: usize,
    /// How many terms have value 1.
    pub ones: usize,
    census: Census,
}

impl Tally {
    pub fn add(&mut self, term: Term) {
        self.xor ^= term.value;
        self.firm += usize::from(!term.is_fickle);
        self.ones += usize::from(term.value == 1);
        if let Some(slot) = term.slot {
            self.census[usize::from(slot)] += 1;
        }
    }

    /// The term must have been added.
    pub fn remove(&mut self, term: Term) {
        self.xor ^= term.value;
        self.firm -= usize::from(!term.is_fickle);
        self.ones -= usize::from(term.value == 1);
        if let Some(slot) = term.slot {
            self.census[usize::from(slot)] -= 1;
        }
    }

    pub fn is_among(&self, exceptions: &Exceptions) -> bool {
        exceptions.contains(&self.census)
    }

    pub fn outcome(&self, formula: Formula) -> Outcome {
        Outcome::loss_if(match formula {
            Formula::Tame if self.firm == 0 => self.xor == 1,
            Formula::Exceptions(exceptions) if self.is_among(exceptions) => self.xor != 0,
            Formula::Xor | Formula::Tame | Formula::Exceptions(_) => self.xor == 0,
        })
    }
}

/// How many pile sizes a list may mention.
const LISTED_SIZES: usize = 8;
/// Where a census counts the piles of every other size.
const UNLISTED: usize = LISTED_SIZES;

#[derive(Debug, Clone, Copy)]
pub enum PileCount {
    Even,
    Odd,
    One,
}

/// How many piles there are of these sizes, taken together.
#[derive(Debug)]
pub struct SizeGroup {
    pub count: PileCount,
    pub sizes: &'static [u64],
}

/// The sums of one game whose misère outcome is not their normal one. Keep it in a `static`.
#[derive(Debug)]
pub struct Exceptions {
    pub game: &'static str,
    /// Who made the list.
    pub authors: &'static str,
    /// What the game calls its piles, in the plural.
    pub piles: &'static str,
    /// Every size that a family mentions.
    pub sizes: [u64; LISTED_SIZES],
    /// A sum is in a family if it fits each group, and has no other pile.
    pub families: &'static [&'static [SizeGroup]],
}

impl PartialEq for Exceptions {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// How many piles a sum has of each listed size, and of all others.
type Census = [u32; LISTED_SIZES + 1];

impl Exceptions {
    /// An empty pile is not counted.
    pub fn slot(&self, size: u64) -> Option<u8> {
        (size > 0).then(|| self.index_of(size) as u8)
    }

    fn contains(&self, census: &Census) -> bool {
        let has_only_listed_sizes = census[UNLISTED] == 0;
        has_only_listed_sizes && self.families.iter().any(|family| self.fits(family, census))
    }

    fn index_of(&self, size: u64) -> usize {
        let listed = self.sizes.iter().position(|&listed| listed == size);
        listed.unwrap_or(UNLISTED)
    }

    fn fits(&self, family: &[SizeGroup], census: &Census) -> bool {
        let mut unmatched: u32 = census.iter().sum();
        for group in family {
            let indices = group.sizes.iter().map(|&size| self.index_of(size));
            let piles: u32 = indices.map(|index| census[index]).sum();
            let count_fits = match group.count {
                PileCount::Even => piles.is_multiple_of(2),
                PileCount::Odd => !piles.is_multiple_of(2),
                PileCount::One => piles == 1,
            };
            if !count_fits {
                return false;
            }
            unmatched -= piles;
        }
        unmatched == 0
    }
}
