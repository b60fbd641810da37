//! A pile is a list of stacks. It can have 10^57 options, so they are only ever made on demand.

use std::iter;
use std::ops::RangeInclusive;

use super::{ENTRY, LARGEST_STACK, MAX_STACKS, Moore};
use crate::game::error::refuse;
use crate::game::ruleset::{Goal, Moves, Options, Profile};
use crate::game::{IllegalMove, ParseError, Shape, Size};
use crate::text::list;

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

/// Every way to take `amount` in all from the stacks from index `first` on, which have that many.
pub fn takes_of(amount: u64, stacks: Vec<u64>, first: usize) -> Options<'static> {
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
pub fn amounts(from: &Size, to: &Size) -> Vec<(usize, u64)> {
    let stacks = from.list().iter().zip(to.list()).enumerate();
    let smaller = stacks.filter(|(_, (before, after))| after < before);
    Vec::from_iter(smaller.map(|(stack, (before, after))| (stack, before - after)))
}

/// As the board labels it: "1a".
fn name(pile: usize, stack: usize) -> String {
    match ('a'..='z').nth(stack) {
        Some(letter) => format!("{pile}{letter}"),
        None => format!("{pile}.{}", stack + 1),
    }
}

impl Moves for Moore {
    fn profile(&self) -> Profile {
        let piles = match self.reach {
            1 => "one pile".into(),
            2 => "one pile, or from two".into(),
            reach => format!("each of up to {reach} piles"),
        };
        Profile {
            word: format!("{}:{}", ENTRY.name, self.reach),
            title: format!("{} ({})", ENTRY.title, self.reach),
            summary: format!("Take as many chips as you like from {piles}."),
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

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> String {
        let each = amounts(from, to).into_iter();
        let each = each.map(|(stack, amount)| format!("{amount} from {}", name(pile, stack)));
        format!("take {}", list(each, "and"))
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
