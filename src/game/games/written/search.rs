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
    pub largest: u64,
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
                "leaves {number}, which is past the limit of {} for each of {} numbers; \
                 the game may never end",
                self.largest, self.width
            ))),
        }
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

#[derive(Debug)]
pub struct SearchedValues {
    packing: Packing,
    values: FxHashMap<Key, u32>,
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

/// No number of the wanted piles may be above [`Packing::largest`].
pub fn values(
    script: &Script,
    wanted: ValueRequest,
    meter: &mut Meter,
) -> Result<SearchedValues, Refusal> {
    let packing = Packing::of(script.names.len());
    // Earlier values count toward no limit, so they never cost an answer.
    let known = wanted.known_as::<SearchedValues>().map(|it| &it.values);
    let known = known.filter(|values| values.len() <= MAX_PILES / 2);
    let mut search = Search {
        script,
        packing,
        runner: Runner::new(FOR_A_PILE),
        values: known.cloned().unwrap_or_default(),
        waiting: Vec::new(),
        seen_by: vec![0; FOR_A_PILE.steps as usize],
        stamp: 0,
        piles: 0,
        steps: 0,
    };
    meter.begin(MAX_STEPS as usize);
    for pile in wanted.piles {
        search.waiting.push(Waiting::new(packing.pack(pile.iter())));
        while let Some(&waiting) = search.waiting.last() {
            let steps = search.visit(waiting).map_err(Refusal::OutOfReach)?;
            meter.spend(METER_STEPS_PER_STEP * steps as usize, search.steps as usize)?;
        }
    }
    let values = search.values;
    Ok(SearchedValues { packing, values })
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
    /// How many piles this search has reached, and the steps that it has spent.
    piles: usize,
    steps: u64,
}

impl Search<'_> {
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
            self.piles += 1;
        }
        let mut steps = self.look_up_options(key)?;
        match &mut self.waiting[top + 1..] {
            [] => {
                let seen = self.seen_by.iter().take_while(|&&seen| seen == self.stamp);
                self.values.insert(key, seen.count() as u32);
                self.waiting.pop();
            }
            // With the smallest first, most piles find all their options known on the first visit.
            unknown => {
                unknown.sort_unstable_by_key(|option| Reverse(option.key));
                steps += STEPS_PER_PILE * unknown.len() as u64;
            }
        }
        self.steps += steps;
        let limit = if self.piles > MAX_PILES || self.waiting.len() > MAX_WAITING {
            "1,100,000 piles"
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
        let each = match self.piles {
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
            format!("the numbers had grown to {last}, so the game may never end")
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
