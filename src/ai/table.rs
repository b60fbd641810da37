//! One rule's values, applied to whole piles and to what moves leave of them.

use crate::game::ruleset::{Misere, ValueRequest, ValueUse, Values};
use crate::game::{Convention, Rule, Size};
use crate::nimber::{Formula, Meter, Outcome, Refusal, Tally, Term};

#[derive(Debug)]
pub struct RuleTable {
    rule: Rule,
    misere: Misere,
    values: Box<dyn Values>,
}

/// The formula for sums of this rule alone, if it has one.
pub fn formula(rule: &Rule, convention: Convention) -> Option<Formula> {
    match (convention, rule.ruleset().misere()) {
        (Convention::Normal, _) => Some(Formula::Xor),
        (Convention::Misere, Misere::Tame | Misere::TameIf { .. }) => Some(Formula::Tame),
        (Convention::Misere, Misere::Exceptions(list)) => Some(Formula::Exceptions(list)),
        (Convention::Misere, Misere::Wild) => None,
    }
}

/// What the formulas need to know about a piece with this value.
#[inline]
pub fn term(misere: Misere, piece: &Size, value: u64) -> Term {
    let mut term = Term {
        value,
        is_fickle: value <= 1,
        slot: None,
    };
    match misere {
        Misere::Tame | Misere::Wild => {}
        Misere::TameIf { is_small, .. } => term.is_fickle &= is_small(piece),
        Misere::Exceptions(list) => term.slot = list.slot(piece.number()),
    }
    term
}

impl RuleTable {
    /// Values `piles` and all that they can become, as far as it can: see [`Self::covers`].
    /// `known` is an earlier table of the same rule.
    pub fn build(
        rule: &Rule,
        piles: &[&Size],
        purpose: ValueUse,
        known: Option<&Self>,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let wanted = ValueRequest {
            piles,
            purpose,
            known: known.map(|table| table.values.as_ref()),
        };
        Ok(Self {
            rule: rule.clone(),
            misere: rule.ruleset().misere(),
            values: rule.ruleset().values(wanted, meter)?,
        })
    }

    /// Whether `piles` and all that they can become have values. A pile that never could is
    /// refused.
    pub fn covers<'a>(&self, piles: impl IntoIterator<Item = &'a Size>) -> Result<bool, Refusal> {
        let ruleset = self.rule.ruleset();
        let mut covers_all = Ok(true);
        for pile in piles {
            ruleset.for_each_piece(
                pile,
                &mut |piece| match (&covers_all, self.values.covers(piece)) {
                    (Err(_), _) | (_, Ok(true)) => {}
                    (Ok(_), shortfall) => covers_all = shortfall,
                },
            );
        }
        covers_all
    }

    /// About how much memory the table takes, with its rule.
    pub fn bytes(&self) -> usize {
        self.rule.bytes() + self.values.bytes()
    }

    /// `None` for a pile that the table does not cover.
    pub fn value(&self, pile: &Size) -> Option<u64> {
        let mut sum = Some(0);
        self.rule.ruleset().for_each_piece(pile, &mut |piece| {
            sum = sum
                .zip(self.values.value(piece))
                .map(|(sum, value)| sum ^ value);
        });
        sum
    }

    /// The value of what a move leaves: one pile, or the parts of a split together.
    pub fn value_left(&self, left: &Size) -> Option<u64> {
        let mut sum = 0;
        for pile in self.rule.piles_left(left) {
            sum ^= self.value(&pile)?;
        }
        Some(sum)
    }

    /// Visits the term for each piece of a pile.
    ///
    /// # Panics
    /// If the table does not cover the pile. A missing value must never pass for an outcome.
    pub fn for_each_term(&self, pile: &Size, mut visit: impl FnMut(Term)) {
        self.rule.ruleset().for_each_piece(pile, &mut |piece| {
            let Some(value) = self.values.value(piece) else {
                panic!("the values of {} lack {piece:?}", self.rule);
            };
            visit(term(self.misere, piece, value));
        });
    }

    /// The outcome of one pile by itself, if it is covered and a formula gives it.
    pub fn outcome_alone(&self, pile: &Size, convention: Convention) -> Option<Outcome> {
        let formula = formula(&self.rule, convention)?;
        self.value(pile)?;
        let mut tally = Tally::default();
        self.for_each_term(pile, |term| tally.add(term));
        Some(tally.outcome(formula))
    }

    /// Whether no option of the pile could have this value, nor `value ^ 1`.
    pub fn is_beyond(&self, pile: &Size, value: u64) -> bool {
        self.values
            .ceiling(pile)
            .is_some_and(|ceiling| value >= ceiling)
    }

    pub fn values(&self) -> &dyn Values {
        self.values.as_ref()
    }
}
