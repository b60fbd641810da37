//! A misère theory in the form of a list: sums keep their normal outcome, except those listed.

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

/// Where a census counts piles of one size.
#[derive(Debug, Clone, Copy)]
pub struct Slot(u8);

/// How many piles a sum has of each listed size, and of all others.
#[derive(Debug, Default, Clone, Copy)]
pub struct Census([u32; LISTED_SIZES + 1]);

impl Census {
    pub fn add(&mut self, slot: Slot) {
        self.0[usize::from(slot.0)] += 1;
    }

    pub fn remove(&mut self, slot: Slot) {
        self.0[usize::from(slot.0)] -= 1;
    }
}

impl Exceptions {
    /// An empty pile is not counted.
    pub fn slot(&self, size: u64) -> Option<Slot> {
        (size > 0).then(|| Slot(self.index_of(size) as u8))
    }

    pub fn contains(&self, census: &Census) -> bool {
        let has_only_listed_sizes = census.0[UNLISTED] == 0;
        has_only_listed_sizes && self.families.iter().any(|family| self.fits(family, census))
    }

    fn index_of(&self, size: u64) -> usize {
        let listed = self.sizes.iter().position(|&listed| listed == size);
        listed.unwrap_or(UNLISTED)
    }

    fn fits(&self, family: &[SizeGroup], census: &Census) -> bool {
        let mut unmatched: u32 = census.0.iter().sum();
        for group in family {
            let piles: u32 = group
                .sizes
                .iter()
                .map(|&size| census.0[self.index_of(size)])
                .sum();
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
