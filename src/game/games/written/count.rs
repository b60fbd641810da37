//! Rules of one number, which list what a pile of `n` may become: `n-k for k in 1..n/2`.

use std::cell::Cell;
use std::sync::Arc;

use itertools::Itertools;

use super::clause::{Clause, ClauseError, Part, Runner, Script};
use super::listing::{Listing, MoveCache};
use super::parser::Results;
use super::{
    FOR_A_PILE, LONGEST_LIST, LONGEST_SUMMARY, MAX_STEPS, METER_STEPS_PER_STEP, examples, word,
};
use crate::game::figure::Grouping;
use crate::game::ruleset::{Misere, Options, Profile, Reasoning, Theory, ValueRequest, Values};
use crate::game::shared::heap::{Heap, Look};
use crate::game::shared::values;
use crate::game::{IllegalMove, Shape, Size};
use crate::nimber::{Meter, Proof, Recurrence, Refusal, Sequence, small_value};
use crate::text::{list, ranges, shorten, shorten_list};

const LARGEST_PILE: usize = 1_000_000;

#[derive(PartialEq)]
pub struct CountRule {
    script: Script,
    cache: MoveCache<u64, Listing>,
}

impl CountRule {
    pub fn new(script: Script) -> Self {
        let cache = MoveCache::new();
        Self { script, cache }
    }

    /// Gives `visit` the parts of each move from `pile`, and returns the steps that this took. The
    /// error says why the rule is refused.
    fn run(
        &self,
        pile: u64,
        runner: &mut Runner,
        mut visit: impl FnMut(&[i64]),
    ) -> Result<u64, String> {
        if pile == 0 {
            return Ok(0);
        }
        let limit = pile as i64;
        self.script.run(&[pile], runner, |parts: &[i64]| {
            let mut left = limit;
            for &part in parts {
                if part >= limit || part > left {
                    return Err(too_large(parts));
                }
                left -= part;
            }
            visit(parts);
            Ok(())
        })
    }

    fn can_split(&self) -> bool {
        let is_whole = |clause: &Clause| matches!(clause.parts[..], [Part::Single(_)]);
        !self.script.clauses.iter().all(is_whole)
    }

    /// The moves that take the least come first. The error says why the rule is refused.
    fn listing(&self, pile: u64) -> Result<Arc<Listing>, String> {
        self.cache.get_or(&pile, || {
            let mut options = Vec::new();
            let note = |parts: &[i64]| options.push(option_leaving(parts));
            let steps = self.run(pile, &mut Runner::new(FOR_A_PILE), note)?;
            let taken = |option: &Size| pile - option.iter().sum::<u64>();
            Ok(Listing::sorted_by(options, steps, taken))
        })
    }

    fn is_a_subtraction_game(&self) -> bool {
        self.script.clauses.iter().all(Clause::only_subtracts)
    }

    /// Only a subtraction game has a window whose repeat is a proof.
    fn proof(&self) -> Option<Proof> {
        // Every amount that the arithmetic can give may be taken from this pile.
        const PILE: u64 = i64::MAX as u64;
        if !self.is_a_subtraction_game() {
            return None;
        }
        let least_left = self.listing(PILE).ok()?.options.last().map(Size::number);
        let most_taken = usize::try_from(PILE - least_left.unwrap_or(PILE)).ok()?;
        (most_taken <= LARGEST_PILE).then_some(Proof::Window { most_taken })
    }
}

/// The option in its listed form: its parts rise, and none is 0 unless nothing is left.
fn option_leaving(parts: &[i64]) -> Size {
    match *parts {
        [part] => Size::One(part as u64),
        [one, other] => Size::Two(one as u64, other as u64).shorter_row_first(),
        _ => {
            let rows = parts.iter().filter(|&&part| part > 0).sorted_unstable();
            match Vec::from_iter(rows.map(|&part| part as u64))[..] {
                [] => Size::One(0),
                [row] => Size::One(row),
                [left, right] => Size::Two(left, right),
                ref rows => Size::many(rows.iter().copied()),
            }
        }
    }
}

#[cold]
fn too_large(parts: &[i64]) -> ClauseError {
    ClauseError::forbidden(match option_leaving(parts) {
        Size::One(left) => {
            format!("leaves {left}, but a move must leave less than n, or the game might never end")
        }
        _ => format!(
            "leaves parts of {}, which add up to more than n; a comma or a range splits the pile, \
             and a semicolon separates moves",
            shorten_list(&list(parts, "and"), LONGEST_LIST)
        ),
    })
}

impl Heap for CountRule {
    fn profile(&self) -> Profile {
        let source = &self.script.source;
        let summary = format!(
            "A move turns a pile of n into {}.",
            shorten(source, LONGEST_SUMMARY)
        );
        examples::profile(word(Results::Piles, source), source, summary)
    }

    /// The rule is a formula, so a player is told what it comes to for this pile.
    fn remark(&self, pile: u64) -> Option<String> {
        if self.can_split() {
            return None;
        }
        let amounts = Heap::options(self, pile).map(|left| pile - left.number());
        let amounts = shorten_list(&list(ranges(amounts, " to "), "or"), LONGEST_LIST);
        (!amounts.is_empty()).then(|| format!("this turn, you may take {amounts}"))
    }

    fn look(&self) -> Look {
        if self.can_split() {
            Look::PinsOrCuts
        } else {
            Look::Chips(Grouping::Loose)
        }
    }

    fn may_leave_many_rows(&self) -> bool {
        self.can_split()
    }

    fn options(&self, pile: u64) -> Options<'_> {
        Listing::options(self.listing(pile))
    }

    fn check(&self, pile: u64, to: &Size) -> Result<(), IllegalMove> {
        let listing = self.listing(pile).map_err(IllegalMove::Forbidden)?;
        let name = |size: &Size| Shape::Count.name(size);
        listing.check(&Size::One(pile), &to.shorter_row_first(), name)
    }

    fn bytes(&self) -> usize {
        self.script.bytes()
    }

    fn source(&self) -> Option<String> {
        Some(self.script.source.clone())
    }
}

/// A written rule as a recurrence, with the steps that it has spent.
struct Growth<'r> {
    rule: &'r CountRule,
    proof: Option<Proof>,
    steps: Cell<u64>,
}

impl Theory for CountRule {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let known = wanted.known_as::<Sequence>();
        let growth = Growth {
            rule: self,
            proof: self.proof(),
            steps: Cell::new(known.map_or(0, |sequence| sequence.rule_steps)),
        };
        let mut sequence = values::sequence(
            &growth,
            &word(Results::Piles, &self.script.source),
            wanted,
            meter,
        )?;
        sequence.rule_steps = growth.steps.get();
        Ok(sequence)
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
        self.listing(from.number()).map_or(0, |it| it.cost())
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
        let mut runner = Runner::new(FOR_A_PILE);
        // Stamping a value with the pile that saw it saves clearing the array for each pile.
        let mut seen_by = vec![u32::MAX; usize::from(u16::MAX) + 1];
        for pile in values.len()..length {
            let (stamp, known, stamps) = (pile as u32, &values[..], &mut seen_by[..]);
            let mark = move |parts: &[i64]| {
                let value = parts
                    .iter()
                    .fold(0, |sum, &part| sum ^ known[part as usize]);
                stamps[usize::from(value)] = stamp;
            };
            let steps = self.rule.run(pile as u64, &mut runner, mark);
            let steps = steps.map_err(Refusal::OutOfReach)?;
            if self.steps.get() + steps > MAX_STEPS {
                return Err(Refusal::OutOfReach(format!(
                    "at n = {pile}, this rule is past the limit of 500,000,000 steps in all; \
                     try a smaller pile"
                )));
            }
            let mex = seen_by.iter().take_while(|&&seen| seen == stamp).count();
            values.push(small_value(mex)?);
            self.steps.update(|so_far| so_far + steps);
            meter.spend(METER_STEPS_PER_STEP * steps as usize, pile)?;
        }
        Ok(())
    }
}
