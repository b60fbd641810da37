//! The values of a rule of several numbers, by a memoised search of every pile that can be reached.
//! The search also proves that every game ends.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::clause::{ClauseError, Runner, Script};
use super::{FOR_A_PILE, MAX_STEPS, METER_STEPS_PER_STEP};
use crate::game::limits::LARGEST_NUMBER;
use crate::game::ruleset::{ValueRequest, Values};
use crate::game::{Shape, Size};
use crate::nimber::{Meter, Refusal};
use crate::text::join;

/// The most piles that one search may reach. That covers a board's every pair of numbers.
const MAX_PILES: usize = 1_100_000;
/// The most piles that may wait for their values, counting repeats.
const MAX_WAITING: usize = 2 * MAX_PILES;
/// What looking a move up counts as. It takes longer once the table outgrows a processor's cache.
const STEPS_PER_MOVE: u64 = 4;
const STEPS_PER_MOVE_IN_A_LARGE_TABLE: u64 = 30;
const LARGE_TABLE: usize = 100_000;
/// What adding a pile to the table, or to those that wait, counts as.
const STEPS_PER_PILE: u64 = 60;
/// A longer cycle is shown by its two ends.
const CYCLE_SHOWN: usize = 8;
/// Stands for the value of a pile on the search's current line of play.
const OPEN: u32 = u32::MAX;

/// A pile's numbers, which share 128 bits equally. Two halves pack more tightly than one `u128`.
type Key = (u64, u64);

/// How the numbers of a pile are packed into a [`Key`].
#[derive(Debug, Clone, Copy)]
pub struct Packing {
    width: usize,
    bits: u32,
    /// The largest that each number may be.
    largest: u64,
}

impl Packing {
    pub fn of(width: usize) -> Self {
        let bits = u128::BITS / width as u32;
        Self {
            width,
            bits,
            largest: LARGEST_NUMBER.min(u64::MAX >> (u64::BITS - bits)),
        }
    }

    /// Refuses the result of a move if one of its numbers is too large.
    #[inline]
    pub fn check(self, numbers: &[i64]) -> Result<(), ClauseError> {
        match numbers.iter().find(|&&it| it as u64 > self.largest) {
            None => Ok(()),
            Some(number) => Err(ClauseError::forbidden(format!(
                "leaves {number}, which is {}; check that every game ends",
                self.past_the_limit()
            ))),
        }
    }

    fn past_the_limit(self) -> String {
        let Self { width, largest, .. } = self;
        format!("past the limit of {largest} for each of {width} numbers")
    }

    #[inline]
    fn pack(self, numbers: impl Iterator<Item = u64>) -> Key {
        let key = numbers.fold(0, |key, number| key << self.bits | u128::from(number));
        ((key >> u64::BITS) as u64, key as u64)
    }

    fn unpack(self, (high, low): Key) -> impl Iterator<Item = u64> {
        let key = u128::from(high) << u64::BITS | u128::from(low);
        let shifts = (0..self.width as u32)
            .rev()
            .map(move |place| place * self.bits);
        shifts.map(move |shift| (key >> shift & ((1 << self.bits) - 1)) as u64)
    }

    fn name(self, key: Key) -> String {
        Shape::Tuple(self.width).name(&Size::many(self.unpack(key)))
    }
}

#[derive(Debug, Clone)]
pub struct SearchedValues {
    packing: Packing,
    values: FxHashMap<Key, u32>,
    /// The steps that finding them all took.
    steps: u64,
}

impl Values for SearchedValues {
    fn value(&self, pile: &Size) -> Option<u64> {
        let fits = pile.iter().all(|number| number <= self.packing.largest);
        let key = fits.then(|| self.packing.pack(pile.iter()))?;
        self.values.get(&key).map(|&value| value.into())
    }

    fn bytes(&self) -> usize {
        self.values.capacity() * size_of::<(Key, u32)>()
    }
}

pub fn values(
    script: &Script,
    wanted: ValueRequest,
    meter: &mut Meter,
) -> Result<SearchedValues, Refusal> {
    let packing = Packing::of(script.names.len());
    let mut numbers = wanted.piles.iter().flat_map(|pile| pile.iter());
    if let Some(number) = numbers.find(|&number| number > packing.largest) {
        return Err(Refusal::OutOfReach(format!(
            "{number} is {}",
            packing.past_the_limit()
        )));
    }
    let mut extend = |known: SearchedValues| Search::new(script, known).run(wanted.piles, meter);
    // Earlier work counts toward the limits, so that it gains no answer that a fresh search would
    // refuse. Nor may it cost one.
    match wanted
        .known_as::<SearchedValues>()
        .cloned()
        .map(&mut extend)
    {
        None | Some(Err(Refusal::OutOfReach(_))) => extend(SearchedValues {
            packing,
            values: FxHashMap::default(),
            steps: 0,
        }),
        Some(extended) => extended,
    }
}

/// A pile that has no value yet.
#[derive(Clone, Copy)]
struct Waiting {
    key: Key,
    /// Whether its options are above it on the stack. The open piles make one line of play.
    is_open: bool,
}

impl Waiting {
    fn new(key: Key) -> Self {
        let is_open = false;
        Self { key, is_open }
    }
}

struct Search<'s> {
    script: &'s Script,
    packing: Packing,
    runner: Runner,
    values: FxHashMap<Key, u32>,
    /// The stack is explicit because a game can be long.
    waiting: Vec<Waiting>,
    /// For each value, the last visit that reached it. A pile has fewer moves than steps.
    seen_by: Vec<u32>,
    stamp: u32,
    steps: u64,
}

impl<'s> Search<'s> {
    fn new(script: &'s Script, known: SearchedValues) -> Self {
        Self {
            script,
            packing: known.packing,
            runner: Runner::new(FOR_A_PILE),
            values: known.values,
            waiting: Vec::new(),
            seen_by: vec![0; FOR_A_PILE.steps as usize],
            stamp: 0,
            steps: known.steps,
        }
    }

    fn run(mut self, piles: &[&Size], meter: &mut Meter) -> Result<SearchedValues, Refusal> {
        meter.begin(MAX_STEPS as usize);
        for pile in piles {
            self.waiting
                .push(Waiting::new(self.packing.pack(pile.iter())));
            while let Some(&waiting) = self.waiting.last() {
                let steps = self.visit(waiting).map_err(Refusal::OutOfReach)?;
                meter.spend(METER_STEPS_PER_STEP * steps as usize, self.steps as usize)?;
            }
        }
        Ok(SearchedValues {
            packing: self.packing,
            values: self.values,
            steps: self.steps,
        })
    }

    /// Values the pile on top of the stack, or else opens it, to be visited again after its options.
    /// Returns the steps that this took.
    fn visit(&mut self, Waiting { key, is_open }: Waiting) -> Result<u64, String> {
        let top = self.waiting.len() - 1;
        if !is_open {
            if self.values.contains_key(&key) {
                self.waiting.pop();
                return Ok(0);
            }
            self.values.insert(key, OPEN);
            self.waiting[top].is_open = true;
        }
        let mut steps = self.look_up_options(key)?;
        if self.waiting.len() == top + 1 {
            let seen = self.seen_by.iter().take_while(|&&seen| seen == self.stamp);
            self.values.insert(key, seen.count() as u32);
            self.waiting.pop();
        } else {
            // With the smallest first, most piles find all their options known on the first visit.
            let mut unknown = self.waiting.split_off(top + 1);
            unknown.sort_unstable_by_key(|option| Reverse(option.key));
            unknown.dedup_by_key(|option| option.key);
            steps += STEPS_PER_PILE * unknown.len() as u64;
            self.waiting.append(&mut unknown);
        }
        self.steps += steps;
        let limit = if self.values.len() > MAX_PILES {
            "1,100,000 piles"
        } else if self.waiting.len() > MAX_WAITING {
            "2,200,000 moves still to follow"
        } else if self.steps > MAX_STEPS {
            "500,000,000 steps"
        } else {
            return Ok(steps);
        };
        Err(self.refusal(limit, key))
    }

    /// Stamps the value of each option that has one, and puts the others on the stack. Returns the
    /// steps that this took.
    fn look_up_options(&mut self, key: Key) -> Result<u64, String> {
        self.stamp += 1;
        let (packing, stamp, mut moves) = (self.packing, self.stamp, 0);
        let pile = Vec::from_iter(packing.unpack(key));
        let steps = self.script.run(
            &pile,
            &mut self.runner,
            #[inline(always)]
            |option: &[i64]| {
                packing.check(option)?;
                let option = packing.pack(option.iter().map(|&number| number as u64));
                match self.values.get(&option) {
                    Some(&OPEN) => return Err(cycle(packing, &self.waiting, option)),
                    Some(&value) => self.seen_by[value as usize] = stamp,
                    None => self.waiting.push(Waiting::new(option)),
                }
                moves += 1;
                Ok(())
            },
        )?;
        let each = match self.values.len() {
            ..LARGE_TABLE => STEPS_PER_MOVE,
            _ => STEPS_PER_MOVE_IN_A_LARGE_TABLE,
        };
        Ok(STEPS_PER_PILE + steps + each * moves)
    }

    /// Says that the search passed a limit at the pile `last`.
    fn refusal(&self, limit: &str, last: Key) -> String {
        let first = self.waiting.first().map_or(last, |pile| pile.key);
        let total = |key: Key| self.packing.unpack(key).map(u128::from).sum::<u128>();
        let advice = if total(last) > total(first) {
            let last = self.packing.name(last);
            format!("the numbers had grown to {last}, so check that every game ends")
        } else {
            "try smaller numbers".into()
        };
        let first = self.packing.name(first);
        format!("from {first}, this rule is past the search limit of {limit}; {advice}")
    }
}

/// The error for a move back to the open pile `start`.
#[cold]
fn cycle(packing: Packing, waiting: &[Waiting], start: Key) -> ClauseError {
    let line = waiting.iter().filter(|it| it.is_open).map(|it| it.key);
    let piles = Vec::from_iter(line.skip_while(|&key| key != start).chain([start]));
    let names = |piles: &[Key]| join(piles.iter().map(|&key| packing.name(key)), " -> ");
    let shown = if piles.len() > CYCLE_SHOWN {
        let (first, last) = (&piles[..CYCLE_SHOWN / 2], &piles[piles.len() - 2..]);
        let moves = piles.len() - 1;
        format!(
            "{} -> ... -> {}, in {moves} moves",
            names(first),
            names(last)
        )
    } else {
        names(&piles)
    };
    ClauseError::forbidden(format!(
        "closes a cycle, so the game might never end: {shown}"
    ))
}
