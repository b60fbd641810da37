//! The moves that a written rule has given, kept for when they are next asked for.

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::game::ruleset::Options;
use crate::game::{IllegalMove, Size};
use crate::lock::lock;
use crate::text::list;

/// Past this much memory, the cache is emptied.
const MAX_BYTES: usize = 1_000_000;
const BYTES_PER_LISTING: usize = 130;
/// An error names no more moves than this.
const MAX_NAMED: usize = 6;
/// How many of a rule's steps take as long as one move of the misère search.
const STEPS_PER_SEARCHED_MOVE: u64 = 20;
/// The cost of making and keeping even an empty list, in moves of the misère search.
const COST_OF_A_LIST: usize = 24;

pub trait Weighed {
    /// About how much memory the moves take.
    fn bytes(&self) -> usize;
}

/// The moves of recent piles. Frames, hints and the opponent ask about the same piles again and
/// again, and running a rule can take a millisecond.
pub struct MoveCache<K, T>(Mutex<(FxHashMap<K, Arc<T>>, usize)>);

impl<K: Hash + Eq + Clone, T: Weighed> MoveCache<K, T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// The error says why the rule is refused.
    pub fn get_or(
        &self,
        pile: &K,
        make: impl FnOnce() -> Result<T, String>,
    ) -> Result<Arc<T>, String> {
        if let Some(known) = lock(&self.0).0.get(pile) {
            return Ok(known.clone());
        }
        let listing = Arc::new(make()?);
        let (kept, bytes) = &mut *lock(&self.0);
        if *bytes > MAX_BYTES {
            (*kept, *bytes) = Default::default();
        }
        *bytes += BYTES_PER_LISTING + listing.bytes();
        kept.insert(pile.clone(), listing.clone());
        Ok(listing)
    }
}

/// What the cache holds has no bearing on whether two rules are equal.
impl<K, T> PartialEq for MoveCache<K, T> {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

/// What one pile may become.
pub struct Listing {
    /// None is repeated.
    pub options: Vec<Size>,
    /// The steps that running the rule took.
    pub steps: u64,
}

impl Weighed for Listing {
    fn bytes(&self) -> usize {
        size_of_val(&self.options[..]) + size_of::<u64>() * self.numbers_in_lists()
    }
}

impl Listing {
    /// Options that tie in `order` come in their own order.
    pub fn sorted_by<K: Ord>(
        mut options: Vec<Size>,
        steps: u64,
        order: impl Fn(&Size) -> K,
    ) -> Self {
        options.sort_unstable_by(|one, other| (order(one), one).cmp(&(order(other), other)));
        options.dedup();
        options.shrink_to_fit();
        Self { options, steps }
    }

    fn numbers_in_lists(&self) -> usize {
        let lengths = self.options.iter().map(Size::len);
        lengths.filter(|&length| length > 2).sum()
    }

    /// What making the list and going through its numbers costs, in moves of the misère search.
    pub fn cost(&self) -> usize {
        COST_OF_A_LIST + (self.steps / STEPS_PER_SEARCHED_MOVE) as usize + self.numbers_in_lists()
    }

    /// A pile at which the rule fails has no options. The solver refuses it, and `check` says why.
    pub fn options(listing: Result<Arc<Self>, String>) -> Options<'static> {
        let option = move |index: usize| listing.as_ref().ok()?.options.get(index).cloned();
        Box::new((0..).map_while(option))
    }

    /// Accepts `to` if it is an option of `from`. `name` puts a pile into words.
    pub fn check(
        &self,
        from: &Size,
        to: &Size,
        name: impl Fn(&Size) -> String,
    ) -> Result<(), IllegalMove> {
        let reason = match &self.options[..] {
            options if options.contains(to) => return Ok(()),
            [] => format!("a pile of {} has no move", name(from)),
            options => format!(
                "that leaves {}, but {} may become only {}",
                name(to),
                name(from),
                some_of(options, name)
            ),
        };
        Err(IllegalMove::Forbidden(reason))
    }
}

/// "9, 8 or one of 5 others"
pub fn some_of<T>(moves: &[T], name: impl Fn(&T) -> String) -> String {
    // The last words must stand for more than one move.
    let named = if moves.len() > MAX_NAMED + 1 {
        MAX_NAMED
    } else {
        moves.len()
    };
    let others = (named < moves.len()).then(|| format!("one of {} others", moves.len() - named));
    list(moves[..named].iter().map(name).chain(others), "or")
}
