//! Values by mex, from pile 0 upward, within a budget of steps.

use std::cell::Cell;

use super::clause::Clause;
use super::moves::Written;
use super::word;
use crate::game::Size;
use crate::game::ruleset::{Misere, Reasoning, Theory, ValueRequest, Values};
use crate::game::shared::chips;
use crate::nimber::{Meter, Pattern, Period, Proof, Recurrence, Refusal, Sequence, small_value};

const LARGEST_PILE: usize = 1_000_000;
/// For all the piles of one rule. Spending them takes about a second.
const MAX_STEPS: u64 = 500_000_000;
/// What one of a rule's steps takes, in a meter's steps.
const METERED_AS: usize = 2;
/// How many of them take as long as a move of the misère search.
const STEPS_A_SEARCHED_MOVE: u64 = 20;
/// What making and keeping even an empty list takes, in those moves.
const COST_OF_A_LIST: usize = 24;

impl Written {
    fn is_a_subtraction_game(&self) -> bool {
        self.clauses.iter().all(Clause::only_subtracts)
    }

    /// Only a subtraction game has a window whose repeat is a proof.
    fn proof(&self) -> Option<Proof> {
        if !self.is_a_subtraction_game() {
            return None;
        }
        // Every amount that the arithmetic can give may be taken from this pile.
        let listing = self.listing(i64::MAX as u64).ok()?;
        let most_taken = usize::try_from(listing.moves.last().map_or(0, |it| it.taken)).ok()?;
        (most_taken <= LARGEST_PILE).then_some(Proof::Window { most_taken })
    }
}

/// The steps are kept with the values, so that the limit is the same however they grew.
#[derive(Debug)]
struct Table {
    sequence: Sequence,
    steps: u64,
}

/// A table as it grows.
struct Growth<'w> {
    rule: &'w Written,
    proof: Option<Proof>,
    steps: Cell<u64>,
}

impl Theory for Written {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let known = wanted.known.and_then(<dyn Values>::as_given::<Table>);
        let growth = Growth {
            rule: self,
            proof: self.proof(),
            steps: Cell::new(known.map_or(0, |table| table.steps)),
        };
        let known = known.map(|table| &table.sequence);
        let sequence = chips::grown(known, &growth, &word(&self.source), wanted, meter)?;
        let steps = growth.steps.get();
        Ok(Box::new(Table { sequence, steps }))
    }

    /// Every subtraction game is tame (Ferguson 1974).
    fn misere(&self) -> Misere {
        if self.is_a_subtraction_game() {
            Misere::Tame
        } else {
            Misere::Wild
        }
    }

    /// Each move is worked out, sorted and kept.
    fn move_cost(&self, _from: &Size) -> usize {
        2
    }

    fn listing_cost(&self, from: &Size) -> usize {
        let steps = self.listing(from.number()).map_or(0, |it| it.steps);
        COST_OF_A_LIST + (steps / STEPS_A_SEARCHED_MOVE) as usize
    }

    fn has_doubtful_moves(&self) -> bool {
        true
    }

    fn reasoning(&self) -> Reasoning {
        if self.can_split() {
            Reasoning::Values
        } else {
            Reasoning::Backward
        }
    }
}

impl Recurrence for Growth<'_> {
    fn largest_pile(&self) -> usize {
        LARGEST_PILE
    }

    fn proof(&self) -> Option<Proof> {
        self.proof
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let mut runner = self.rule.runner();
        // Stamping a value with the pile that saw it saves clearing the array for each pile.
        let mut seen_by = vec![u32::MAX; usize::from(u16::MAX) + 1];
        for pile in values.len()..length {
            let stamp = pile as u32;
            let mark = |one: u64, other: u64| {
                seen_by[usize::from(values[one as usize] ^ values[other as usize])] = stamp;
            };
            let steps = runner.run(pile as u64, mark).map_err(Refusal::OutOfReach)?;
            if self.steps.get() + steps > MAX_STEPS {
                return Err(Refusal::OutOfReach(format!(
                    "at n = {pile}, this rule is past the limit of 500,000,000 steps in all; \
                     try a smaller pile"
                )));
            }
            let mex = seen_by.iter().take_while(|&&seen| seen == stamp).count();
            values.push(small_value(mex)?);
            self.steps.update(|so_far| so_far + steps);
            meter.spend(METERED_AS * steps as usize, pile)?;
        }
        Ok(())
    }
}

impl Values for Table {
    fn value(&self, pile: &Size) -> Option<u64> {
        self.sequence.value(pile.number())
    }

    fn covers(&self, pile: &Size) -> Result<bool, Refusal> {
        self.sequence.covers(pile.number())
    }

    fn bytes(&self) -> usize {
        self.sequence.bytes()
    }

    fn ceiling(&self, _: &Size) -> Option<u64> {
        Some(self.sequence.ceiling())
    }

    fn period(&self) -> Option<Period> {
        self.sequence.period()
    }

    fn pattern(&self) -> Option<Pattern> {
        self.sequence.pattern()
    }
}
