//! Finding every winning move, even in a pile with 10^18 options.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::solved::{Basis, Solved};
use crate::game::ruleset::{Options, Reasoning, Target};
use crate::game::{Move, Pile, Size};
use crate::nimber::{Effort, Formula, Outcome, Tally};

/// With more piles than this, it pays to remember those that have no winning move.
const FEW_PILES: usize = 20;
/// As [`Effort`] counts: asking whether an option wins, making a winning move, and the work on a pile
/// past which its count is kept for equal piles.
const ASKING_COST: usize = 2;
const MAKING_COST: usize = 4;
const WORTH_REMEMBERING: usize = 100;

impl Solved {
    /// Every move that leaves the other player lost, lazily and in the order of the piles.
    /// Of a split and its mirror image, only the one with the shorter row first is listed.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> {
        self.winning_moves_within(Effort::up_to(usize::MAX))
    }

    /// The same, except that a game whose search for them is slow may give up.
    pub(crate) fn winning_moves_within(&self, effort: Effort) -> impl Iterator<Item = Move> {
        let piles = match self.outcome() {
            Outcome::Win => self.position().piles(),
            Outcome::Loss => &[],
        };
        // Equal piles have the same winning moves, so a million alike cost no more than one.
        let mut barren = FxHashSet::default();
        let by_pile = piles.iter().enumerate().filter_map(move |(index, pile)| {
            if barren.contains(pile) {
                return None;
            }
            let mut options = self.winning_options(index, pile, &effort).peekable();
            if options.peek().is_none() && piles.len() > FEW_PILES {
                barren.insert(pile);
            }
            Some(options.map(move |to| Move::new(index, to)))
        });
        by_pile.flatten()
    }

    /// How many winning moves there are, unless counting them takes more than `effort`.
    pub(crate) fn count_winning_moves(&self, effort: &Effort) -> Option<u64> {
        let mut total = 0_u64;
        let mut counted = FxHashMap::default();
        for (index, pile) in self.position().piles().iter().enumerate() {
            let left = effort.left();
            let count = match counted.get(pile) {
                Some(&count) => count,
                None => self.count_in_pile(index, pile, effort)?,
            };
            if left - effort.left() > WORTH_REMEMBERING {
                counted.insert(pile, count);
            }
            total = total.checked_add(count)?;
        }
        Some(total)
    }

    fn count_in_pile(&self, index: usize, pile: &Pile, effort: &Effort) -> Option<u64> {
        // This is Bouton's test, which for a million piles of Nim is far quicker than finding the moves.
        if let (Basis::Formula(Formula::Xor, tally), Reasoning::Binary) =
            (self.basis(), pile.reasoning())
        {
            let size = pile.state().number();
            return Some((size ^ tally.xor < size).into());
        }
        let options = self.winning_options(index, pile, effort);
        let count = match options.size_hint() {
            (least, Some(most)) if least == most => least,
            _ => {
                let cost = MAKING_COST * pile.rule().ruleset().move_cost(pile.state());
                options.take_while(|_| effort.allows(cost)).count()
            }
        };
        effort.allows(1).then_some(count as u64)
    }

    fn winning_options<'a>(&'a self, index: usize, pile: &'a Pile, effort: &Effort) -> Options<'a> {
        let candidates = match *self.basis() {
            Basis::Formula(formula, tally) => {
                return self.winning_by_formula(pile, formula, tally, effort);
            }
            Basis::Alone(alone) if alone == index => {
                let convention = self.position().convention();
                let candidates = self.lone_theory(pile).candidates(pile.state(), convention);
                Box::new(candidates.filter(|option| pile.check(option).is_ok()))
            }
            Basis::Ended | Basis::Alone(_) | Basis::Search(_) => pile.options(),
        };
        Box::new(candidates.filter(|option| self.outcome_leaving(pile, option) == Outcome::Loss))
    }

    fn winning_by_formula<'a>(
        &'a self,
        pile: &'a Pile,
        formula: Formula,
        mut rest: Tally,
        effort: &Effort,
    ) -> Options<'a> {
        let table = self.table(pile);
        table.for_each_term(pile.state(), |term| rest.remove(term));
        // Unless there is a list of exceptions, a move wins only by leaving the value that cancels
        // the rest, or its neighbour in a misère endgame. That is a cheap sieve for many piles.
        let goes_by_value = !matches!(formula, Formula::Exceptions(_));
        let cancelling = rest.xor;
        if goes_by_value && table.is_beyond(pile.state(), cancelling) {
            return Box::new(std::iter::empty());
        }

        let spending = effort.clone();
        let wins = Rc::new(move |option: &Size| {
            spending.spend(ASKING_COST);
            let is_close = |value: u64| value | 1 == cancelling | 1;
            if goes_by_value && !table.value_left(option).is_none_or(is_close) {
                return false;
            }
            let mut tally = rest;
            for left in pile.rule().piles_left(option) {
                table.for_each_term(&left, |term| tally.add(term));
            }
            tally.outcome(formula) == Outcome::Loss
        });
        let target = Target {
            value: cancelling,
            values: table.values(),
            wins: wins.clone(),
            effort: effort.clone(),
        };
        match pile.rule().ruleset().winning_options(pile.state(), target) {
            Some(options) => options,
            None => Box::new(pile.options().filter(move |option| wins(option))),
        }
    }
}
