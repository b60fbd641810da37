//! Lasker's Nim: take any number from a row, or split it in two.

use itertools::Itertools;

use super::{Entry, Family, Maker, Sample};
use crate::game::ruleset::{Goal, Options, Profile, Target, Theory, ValueRequest, Values};
use crate::game::shared::heap::{self, Heap, Look};
use crate::game::{IllegalMove, Rule, Size};
use crate::nimber::{Meter, Refusal};

pub const ENTRY: Entry = Entry {
    name: "lasker",
    maker: Maker::Bare(|| Rule::new(Lasker)),
    title: "Lasker's Nim",
    family: Family::Splitting,
    spellings: &["lasker"],
    samples: &[Sample::new("lasker", "2 5 7")],
};

#[derive(Debug, PartialEq)]
struct Lasker;

impl Heap for Lasker {
    fn profile(&self) -> Profile {
        let summary = "Knock down any number of pins at one end of a row, or split a row in two.";
        ENTRY.profile(summary, Goal::LastMove)
    }

    fn look(&self) -> Look {
        Look::PinsOrCuts
    }

    fn options(&self, pins: u64) -> Options<'_> {
        let takes = (0..pins).rev().map(Size::One);
        Box::new(takes.chain(heap::splits(pins, pins / 2)))
    }

    fn check(&self, pins: u64, to: &Size) -> Result<(), IllegalMove> {
        if heap::is_a_cut(pins, to) {
            return Ok(());
        }
        heap::amount_taken(pins, to)?;
        match to.rows() {
            (_, None) => Ok(()),
            (_, Some(_)) => Err(IllegalMove::Forbidden(
                "a move may knock down pins or split a row, but not both".into(),
            )),
        }
    }
}

/// The bits of a value that say how it differs from its row's length.
const LOW_BITS: u64 = 0b11;

/// A row's value is its length, except that 4k+3 and 4k+4 swap. This function is its own inverse.
fn value(pins: u64) -> u64 {
    match pins % 4 {
        3 => pins + 1,
        0 if pins > 0 => pins - 1,
        _ => pins,
    }
}

/// Every number made of some of these bits, in ascending order.
fn subsets(bits: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), move |&subset: &u64| {
        (subset != bits).then(|| subset.wrapping_sub(bits) & bits)
    })
}

/// The shorter row of each split of `pins` whose values XOR to `target`.
///
/// Two values with that XOR add up to it plus twice the bits that they share, and their sum is
/// within 2 of `pins`. They divide the target's bits between them, and the longer row gets the
/// highest. Only the lowest two bits decide whether the lengths then add up to `pins`.
fn shorter_rows(pins: u64, target: u64) -> impl Iterator<Item = u64> {
    let to_divide = target - target.checked_ilog2().map_or(0, |highest| 1 << highest);
    let mut families = Vec::new();
    for sum in pins.saturating_sub(2)..=pins + 2 {
        let Some(excess) = sum.checked_sub(target) else {
            continue;
        };
        let shared = excess / 2;
        if !excess.is_multiple_of(2) || shared & target != 0 {
            continue;
        }
        for low in subsets(to_divide & LOW_BITS) {
            let lesser = subsets(to_divide & !LOW_BITS).map(move |high| shared | low | high);
            let rows = lesser
                .filter(|&lesser| lesser > 0)
                .map(move |lesser| (value(lesser), value(lesser ^ target)));
            let fitting = rows.take_while(move |(one, other)| one + other == pins);
            families.push(fitting.map(|(one, other)| one.min(other)));
        }
    }
    families.into_iter().kmerge()
}

impl Theory for Lasker {
    fn values(&self, _: ValueRequest, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(Self))
    }

    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let pins = from.number();
        let left = value(target.value);
        let take = (left < pins).then_some(Size::One(left));
        let splits = shorter_rows(pins, target.value).map(move |left| Size::Two(left, pins - left));
        Some(Box::new(take.into_iter().chain(splits)))
    }
}

impl Values for Lasker {
    fn value(&self, pile: &Size) -> Option<u64> {
        Some(value(pile.number()))
    }

    fn bytes(&self) -> usize {
        0
    }
}
