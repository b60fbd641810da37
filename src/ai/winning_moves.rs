//! Finding every winning move, even in a pile with 10^18 options.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::solved::{Basis, Solved};
use crate::game::ruleset::{Options, Target};
use crate::game::{LegalMove, Move, Pile, Remains};
use crate::nimber::{Formula, Outcome, Tally};

/// With more piles than this, it pays to remember those that have no winning move.
const FEW_PILES: usize = 20;

impl Solved {
    /// Every move that leaves the other player lost, lazily and in the order of the piles.
    /// Of a split and its mirror image, only the one with the shorter row first is listed.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> {
        self.winning_legal_moves()
            .map(|legal| self.position().to_move(&legal))
    }

    pub(crate) fn winning_legal_moves(&self) -> impl Iterator<Item = LegalMove> {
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
            let mut options = self.winning_options(index, pile).peekable();
            if options.peek().is_none() && piles.len() > FEW_PILES {
                barren.insert(pile);
            }
            Some(options.map(move |leaves| LegalMove {
                pile: index,
                leaves,
            }))
        });
        by_pile.flatten()
    }

    fn winning_options<'a>(&'a self, index: usize, pile: &'a Pile) -> Options<'a> {
        let candidates = match *self.basis() {
            Basis::Formula(formula, tally) => return self.winning_by_formula(pile, formula, tally),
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

        let wins = move |option: &Remains| {
            let is_close = |value: u64| value | 1 == cancelling | 1;
            if goes_by_value && !table.value_left(option).is_none_or(is_close) {
                return false;
            }
            let mut tally = rest;
            for left in option.piles() {
                table.for_each_term(&left, |term| tally.add(term));
            }
            tally.outcome(formula) == Outcome::Loss
        };
        let target = Target {
            value: cancelling,
            values: table.values(),
            wins: Rc::new(wins),
        };
        match pile.rule().ruleset().winning_options(pile.state(), target) {
            Some(options) => options,
            None => Box::new(pile.options().filter(wins)),
        }
    }
}
