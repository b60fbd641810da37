//! Moore's Nim: take any amounts from at least one stack, and at most K.

use std::cmp::Reverse;
use std::iter;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::error::{parse_error, refuse};
use crate::game::figure::{Choice, Grouping, Lane, PileView, Stack, Track};
use crate::game::ruleset::{
    Explanation, Figure, Goal, KeyWords, LoneTheory, MoveWords, Moves, Options, Profile, Target,
    Theory, Typed, ValueRequest, ValueUse, Values, Verb,
};
use crate::game::scan::{is_separator, take_while};
use crate::game::shared::heap;
use crate::game::{Convention, IllegalMove, ParseError, Rule, Shape, Size};
use crate::nimber::{Meter, Outcome, Refusal};
use crate::text::{count, list, quote};

pub const ENTRY: Entry = Entry {
    name: "moore",
    maker: Maker::Text {
        example: "moore:2",
        scan,
        in_books: |_| None,
        make,
    },
    title: "Moore's Nim",
    family: Family::Taking,
    spellings: &["moore:2"],
    samples: &[Sample::new("moore:2", "3 5 6")],
};

/// Finding a winning move goes through the ways to choose among the stacks.
const MAX_STACKS: usize = 64;
const LARGEST_STACK: u64 = u16::MAX as u64;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Moore {
    /// K, which is how many stacks one move may take from, and is at least 1.
    reach: usize,
}

fn scan(rest: &mut &str, _reading: ReadMode) -> Result<String, ParseError> {
    *rest = rest.trim_start();
    Ok(take_while(rest, |c| !is_separator(c)).into())
}

fn make(text: &str, _reading: ReadMode) -> Result<Rule, ParseError> {
    match text.strip_suffix(',').unwrap_or(text).parse() {
        Ok(reach @ 1..=MAX_STACKS) => Ok(Rule::new(Moore { reach })),
        _ => Err(parse_error!(
            "{} must say how many piles a move may take from, from 1 to {MAX_STACKS}",
            quote(&format!("moore:{text}"))
        )
        .or_hinting("write it as in moore:2 3 5 6")),
    }
}

/// Every way to take from up to `reach` of the stacks from index `first` on.
fn takes(stacks: Vec<u64>, first: usize, reach: usize) -> Options<'static> {
    if reach == 0 {
        return Box::new(iter::empty());
    }
    Box::new((first..stacks.len()).flat_map(move |stack| {
        let stacks = stacks.clone();
        (0..stacks[stack]).rev().flat_map(move |size| {
            let mut left = stacks.clone();
            left[stack] = size;
            iter::once(Size::many(left.clone())).chain(takes(left, stack + 1, reach - 1))
        })
    }))
}

/// Every way to take `amount` in all from the stacks from index `first` on. Those stacks must hold
/// at least that many.
fn takes_of(amount: u64, stacks: Vec<u64>, first: usize) -> Options<'static> {
    if amount == 0 {
        return Box::new(iter::once(Size::many(stacks)));
    }
    let in_later_stacks: u64 = stacks[first + 1..].iter().sum();
    let shares: RangeInclusive<u64> =
        amount.saturating_sub(in_later_stacks)..=amount.min(stacks[first]);
    Box::new(shares.flat_map(move |share| {
        let mut left = stacks.clone();
        left[first] -= share;
        takes_of(amount - share, left, first + 1)
    }))
}

/// The index of each stack that a move takes from, and the amount.
fn amounts(from: &Size, to: &Size) -> Vec<(usize, u64)> {
    let stacks = from.list().iter().zip(to.list()).enumerate();
    let smaller = stacks.filter(|(_, (before, after))| after < before);
    Vec::from_iter(smaller.map(|(stack, (before, after))| (stack, before - after)))
}

impl Moves for Moore {
    fn profile(&self) -> Profile {
        let piles = match self.reach {
            1 => "one pile, as many as you like".into(),
            2 => "one or two piles, as many as you like from each".into(),
            reach => format!("up to {reach} piles, as many as you like from each"),
        };
        Profile {
            word: format!("{}:{}", ENTRY.name, self.reach),
            title: format!("{} ({})", ENTRY.title, self.reach),
            summary: format!("Take chips from {piles}."),
            goal: Goal::LastChip,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::List
    }

    fn options(&self, from: &Size) -> Options<'_> {
        takes(from.list().into(), 0, self.reach)
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let (before, after) = (from.list(), to.list());
        let mut stacks = before.iter().zip(after);
        let grown = stacks.find(|(before, after)| after > before);
        let reason = match (amounts(from, to).len(), grown) {
            _ if after.len() != before.len() => {
                format!("say what each of the {} piles becomes", before.len())
            }
            (_, Some((&chips, _))) => return Err(IllegalMove::TooMany(chips)),
            (0, None) => return Err(IllegalMove::NothingTaken),
            (touched, None) if touched <= self.reach => return Ok(()),
            _ => format!(
                "a move may take from no more than {} of the piles",
                self.reach
            ),
        };
        Err(IllegalMove::Forbidden(reason))
    }

    fn shorthand(&self, _from: &Size, _number: u64) -> Result<Size, IllegalMove> {
        let reason = "say what every pile of the list becomes, as in '1 -> 3 3 3'";
        Err(IllegalMove::Forbidden(reason.into()))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        let each = amounts(from, to).into_iter();
        let each = each.map(|(stack, amount)| format!("{amount} from pile {}", stack + 1));
        MoveWords::alone(Verb::Take, list(each, "and"))
    }

    fn chips(&self, pile: &Size) -> u64 {
        pile.list().iter().sum()
    }

    fn complete(&self, stacks: &mut Vec<u64>) -> Result<(), ParseError> {
        if stacks.len() > MAX_STACKS || stacks.iter().any(|&stack| stack > LARGEST_STACK) {
            refuse!("Moore's Nim is limited to 64 numbers, each up to 65,535");
        }
        Ok(())
    }
}

impl Theory for Moore {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let table = MooreTable::build(*self, wanted.piles, meter)?;
        let is_covered = |pile: &&Size| table.covers(pile) == Ok(true);
        if wanted.purpose != ValueUse::Alone && !wanted.piles.iter().all(is_covered) {
            let reason = "in a sum, Moore's Nim needs its Grundy value, and that is past the \
                          search limit of 500,000,000 moves; try fewer or smaller piles";
            return Err(Refusal::OutOfReach(reason.into()));
        }
        Ok(Box::new(table))
    }

    /// Any list that was searched has few enough options to try them all.
    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        self.reaches_all(from.list())
            .then(|| match self.chips(from).checked_sub(target.value) {
                Some(amount @ 1..) => takes_of(amount, from.list().into(), 0),
                _ => Box::new(std::iter::empty()),
            })
    }

    fn lone_theory(&self, _convention: Convention) -> Option<&dyn LoneTheory> {
        Some(self)
    }
}

impl LoneTheory for Moore {
    fn outcome(&self, pile: &Size, convention: Convention) -> Outcome {
        Outcome::loss_if(self.is_lost(pile.list(), convention))
    }

    fn candidates(&self, pile: &Size, convention: Convention) -> Options<'_> {
        let partial = PartialMove {
            stacks: pile.list().into(),
            free: Vec::new(),
        };
        self.lost_lists(partial, columns(pile.list()), convention)
    }

    fn explain(&self, pile: &Size, convention: Convention) -> Explanation {
        let modulus = self.modulus();
        let is_lost = self.is_lost(pile.list(), convention);
        if is_endgame(pile.list(), convention) {
            let ones = self.chips(pile);
            let not = if is_lost { "" } else { "not " };
            return Explanation {
                prompt: format!(
                    "Only single chips are left. Leave one more than a multiple of {modulus}."
                ),
                why: format!(
                    "Only single chips are left. There are {ones}, which is \
                     {not}one more than a multiple of {modulus}."
                ),
                hint: "Count how many single chips your move would leave.",
                lost_piles: None,
            };
        }
        let counts = list(counts(pile.list()), "and");
        let all = if is_lost { "all" } else { "not all" };
        let until = match convention {
            Convention::Normal => "",
            Convention::Misere => ", until only single chips are left",
        };
        Explanation {
            prompt: format!(
                "Count the groups of each size. Leave a multiple of {modulus} of every size{until}."
            ),
            why: format!(
                "The binary columns have {counts} ones, which are {all} multiples of {modulus}."
            ),
            hint: "Start with the largest size of group whose count is wrong. Breaking up a \
                   group lets you leave any smaller groups in that pile.",
            lost_piles: None,
        }
    }

    fn justify(&self, left: &Size, convention: Convention) -> String {
        let modulus = self.modulus();
        if is_endgame(left.list(), convention) {
            let piles = count(self.chips(left), "single chip");
            format!("that leaves {piles}, one more than a multiple of {modulus}")
        } else {
            format!("the number of 1s in every column is then a multiple of {modulus}")
        }
    }

    fn column_modulus(&self) -> Option<u64> {
        Some(self.modulus() as u64)
    }
}

fn taking(stacks: &[u64], stack: usize, amount: u64) -> Size {
    let mut left = stacks.to_vec();
    left[stack] -= amount;
    Size::many(left)
}

/// A track for each stack, which is empty unless `is_open` accepts the stack.
fn tracks(stacks: &[u64], is_open: impl Fn(usize) -> bool) -> Vec<Track> {
    let mut tracks = vec![Track::new(); stacks.len()];
    for stack in (0..stacks.len()).filter(|&stack| is_open(stack)) {
        for amount in 1..=stacks[stack] {
            let leaves = taking(stacks, stack, amount);
            tracks[stack].push(Choice::of_chips(leaves, stack, amount));
        }
    }
    tracks
}

impl Figure for Moore {
    fn controls(&self) -> KeyWords {
        KeyWords {
            typed: Typed::Arrow,
            next: "another pile",
            next_by: " with ↑ or ↓",
            ..heap::TAKING_CHIPS
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let stack = |index: usize| Stack {
            at_start: view.start.list()[index],
            now: view.now.list()[index],
            staying: view.after().list()[index],
            grouping: Grouping::PowersOfTwo,
        };
        Lane::Chips((0..view.now.list().len()).map(stack).collect())
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        tracks(from.list(), |_| true)
    }

    fn further_tracks(&self, from: &Size, steps: &[Choice]) -> Vec<Track> {
        let so_far = steps.last().map_or(from, |step| &step.leaves);
        let left = so_far.list();
        let may_go_on = amounts(from, so_far).len() < self.reach;
        tracks(left, |stack| may_go_on && left[stack] == from.list()[stack])
    }

    fn typed_on_track(&self, from: &Size, stack: usize, amount: u64) -> Result<Size, IllegalMove> {
        match from.list()[stack] {
            chips if chips < amount => Err(IllegalMove::TooMany(chips)),
            _ => Ok(taking(from.list(), stack, amount)),
        }
    }
}

/// A move as it is built, a column at a time from the highest.
#[derive(Clone)]
struct PartialMove {
    /// The digits above the current column are final, and the others are still the original ones.
    stacks: Vec<u64>,
    /// The indices of the stacks that are already smaller, whose lower digits may now be anything.
    free: Vec<usize>,
}

/// The count of 1s in each column, from the highest that has one.
fn counts(stacks: &[u64]) -> Vec<usize> {
    let ones = |bit: u32| {
        stacks
            .iter()
            .filter(|&&stack| stack >> bit & 1 == 1)
            .count()
    };
    (0..columns(stacks)).rev().map(ones).collect()
}

fn columns(stacks: &[u64]) -> u32 {
    stacks.iter().copied().fold(1, u64::max).ilog2() + 1
}

/// In misère play, the rule changes once no stack is above 1.
fn is_endgame(stacks: &[u64], convention: Convention) -> bool {
    convention == Convention::Misere && stacks.iter().all(|&stack| stack <= 1)
}

impl Moore {
    fn modulus(self) -> usize {
        self.reach + 1
    }

    fn is_lost(self, stacks: &[u64], convention: Convention) -> bool {
        let remainder = usize::from(is_endgame(stacks, convention));
        let is_right = |count: usize| count % self.modulus() == remainder;
        counts(stacks).into_iter().all(is_right)
    }

    /// Every lost list that settling the remaining columns can give. Whatever is chosen in the higher
    /// columns, the next can be put right, so no time goes on dead ends.
    fn lost_lists(
        self,
        partial: PartialMove,
        columns_left: u32,
        convention: Convention,
    ) -> Options<'static> {
        let Some(bit) = columns_left.checked_sub(1) else {
            return Box::new(iter::once(Size::many(partial.stacks)));
        };
        let remainder = usize::from(bit == 0 && is_endgame(&partial.stacks, convention));
        let has_a_one = |&stack: &usize| partial.stacks[stack] >> bit & 1 == 1;
        let ones = Vec::from_iter((0..partial.stacks.len()).filter(has_a_one));

        let most_lowered = ones.len().min(self.reach - partial.free.len());
        let mut plans = Vec::new();
        for (lowered, raised) in (0..=most_lowered).cartesian_product(0..=partial.free.len()) {
            if (ones.len() - lowered + raised) % self.modulus() == remainder {
                let to_lower = ones.clone().into_iter().combinations(lowered);
                let to_raise = partial.free.clone().into_iter().combinations(raised);
                plans.push(to_lower.cartesian_product(to_raise));
            }
        }
        let plans = plans.into_iter().flatten();
        Box::new(plans.flat_map(move |(lowered, raised)| {
            let mut next = partial.clone();
            for &stack in &lowered {
                // The stack's lower digits go too, and the later columns choose them afresh.
                next.stacks[stack] &= !((2 << bit) - 1);
            }
            for stack in raised {
                next.stacks[stack] |= 1 << bit;
            }
            next.free.extend(lowered);
            self.lost_lists(next, bit, convention)
        }))
    }

    /// Whether one move can take from every stack, so that they are one Nim pile.
    fn reaches_all(self, stacks: &[u64]) -> bool {
        stacks.iter().filter(|&&stack| stack > 0).count() <= self.reach
    }

    fn by_formula(self, stacks: &[u64]) -> Option<u64> {
        if self.reach == 1 {
            return Some(stacks.iter().fold(0, |xor, stack| xor ^ stack));
        }
        self.reaches_all(stacks).then(|| stacks.iter().sum())
    }

    /// The total number of options of all the lists in a block.
    fn moves_below(self, corner: &[u64]) -> f64 {
        // At index `k` is the number of moves that take from `k` of the stacks so far.
        let mut moves = vec![0.0; self.reach + 1];
        moves[0] = 1.0;
        for &chips in corner {
            let sizes = (chips + 1) as f64;
            let takes = sizes * chips as f64 / 2.0;
            for touched in (1..moves.len()).rev() {
                moves[touched] = moves[touched] * sizes + moves[touched - 1] * takes;
            }
            moves[0] *= sizes;
        }
        moves[1..].iter().sum()
    }
}

/// A search of this many moves takes about a second. The count is a float, since it may be 10^300.
const MAX_MOVES: f64 = 500_000_000.0;
const STEPS_PER_MOVE: usize = 2;

#[derive(Debug)]
struct MooreTable {
    game: Moore,
    blocks: Vec<Block>,
}

/// The value of every list that is nowhere above `corner`.
#[derive(Debug)]
struct Block {
    /// The stacks are in descending order, and none is 0.
    corner: Vec<u64>,
    /// How far apart in `values` two lists are that differ by one chip in each stack.
    strides: Vec<usize>,
    values: Vec<u16>,
}

/// The order of the stacks does not matter, nor do the empty ones.
fn descending(stacks: &[u64]) -> Vec<u64> {
    let mut sorted = Vec::from_iter(stacks.iter().copied().filter(|&stack| stack > 0));
    sorted.sort_unstable_by(|a, b| b.cmp(a));
    sorted
}

impl MooreTable {
    /// Covers as many of the lists as are within the budget, which they share.
    fn build(game: Moore, piles: &[&Size], meter: &mut Meter) -> Result<Self, Refusal> {
        let mut table = Self {
            game,
            blocks: Vec::new(),
        };
        // The largest come first, so that they cover the others in whatever order those were given.
        let mut corners = Vec::from_iter(piles.iter().map(|pile| descending(pile.list())));
        corners.sort_by_cached_key(|corner| Reverse((corner.iter().sum::<u64>(), corner.clone())));
        let mut moves_left = MAX_MOVES;
        for corner in corners {
            meter.spend(table.blocks.len(), 0)?;
            if table.exact_value(&corner).is_some() {
                continue;
            }
            moves_left -= game.moves_below(&corner);
            if moves_left < 0.0 {
                break;
            }
            table.blocks.push(Block::build(game, corner, meter)?);
        }
        Ok(table)
    }

    /// If a list has an exact value, so has every list that it can become.
    fn exact_value(&self, stacks: &[u64]) -> Option<u64> {
        self.game.by_formula(stacks).or_else(|| {
            let stacks = descending(stacks);
            self.blocks.iter().find_map(|block| block.value(&stacks))
        })
    }
}

impl Block {
    fn build(game: Moore, corner: Vec<u64>, meter: &mut Meter) -> Result<Self, Refusal> {
        let mut strides = Vec::new();
        let mut lists = 1;
        for &chips in &corner {
            strides.push(lists);
            lists *= chips as usize + 1;
        }
        let mut search = Search {
            stacks: vec![0; corner.len()],
            strides,
            values: Vec::with_capacity(lists),
            // No value is above the count of chips.
            seen_by: vec![usize::MAX; corner.iter().sum::<u64>() as usize + 2],
            moves: 0,
        };
        meter.begin(lists);
        for list in 0..lists {
            search.mark_options(list, 0, game.reach);
            let seen = search.seen_by.iter();
            let mex = seen.take_while(|&&seen_by| seen_by == list).count();
            search.values.push(mex as u16);
            meter.spend(STEPS_PER_MOVE * std::mem::take(&mut search.moves), list)?;
            search.advance(&corner);
        }
        Ok(Self {
            corner,
            strides: search.strides,
            values: search.values,
        })
    }

    fn value(&self, descending: &[u64]) -> Option<u64> {
        let mut index = 0;
        for (stack, &chips) in descending.iter().enumerate() {
            self.corner.get(stack).filter(|&&most| chips <= most)?;
            index += chips as usize * self.strides[stack];
        }
        Some(self.values[index].into())
    }
}

/// A block as it is filled in.
struct Search {
    /// The list whose value comes next.
    stacks: Vec<u64>,
    strides: Vec<usize>,
    values: Vec<u16>,
    /// For each value, the index of the last list that had an option with it.
    seen_by: Vec<usize>,
    moves: usize,
}

impl Search {
    /// Marks the value of each option of the list at `index` that takes from up to `reach` stacks,
    /// from stack `first` on.
    fn mark_options(&mut self, index: usize, first: usize, reach: usize) {
        for stack in first..self.stacks.len() {
            let (chips, stride) = (self.stacks[stack] as usize, self.strides[stack]);
            self.moves += chips;
            for amount in 1..=chips {
                let left = index - amount * stride;
                self.seen_by[usize::from(self.values[left])] = self.values.len();
                if reach > 1 {
                    self.mark_options(left, stack + 1, reach - 1);
                }
            }
        }
    }

    /// Goes on to the next list, as an odometer would.
    fn advance(&mut self, corner: &[u64]) {
        for (chips, &most) in self.stacks.iter_mut().zip(corner) {
            if *chips < most {
                *chips += 1;
                return;
            }
            *chips = 0;
        }
    }
}

impl Values for MooreTable {
    fn value(&self, pile: &Size) -> Option<u64> {
        let is_lost = || self.game.is_lost(pile.list(), Convention::Normal);
        let value = self.exact_value(pile.list());
        value.or_else(|| is_lost().then_some(0))
    }

    fn covers(&self, pile: &Size) -> Result<bool, Refusal> {
        Ok(self.exact_value(pile.list()).is_some())
    }

    fn bytes(&self) -> usize {
        let blocks = self.blocks.iter();
        blocks.map(|block| size_of_val(&block.values[..])).sum()
    }
}
