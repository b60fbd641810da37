//! The value and the outcome of each of many piles of one rule, played alone.

use super::misere::Search;
use super::table::{RuleTable, formula};
use crate::game::ruleset::ValueUse;
use crate::game::{Convention, Rule, Size};
use crate::nimber::{Meter, Outcome, Pattern, Period, Refusal};

pub struct Survey {
    rule: Rule,
    convention: Convention,
    table: RuleTable,
    /// The search is empty if the rule has a formula.
    search: Search,
}

impl Survey {
    /// Finds only the values, of `largest` and of all the piles that those can become. A period is
    /// looked for in up to `look_ahead` values, within a budget.
    pub fn of_values(
        rule: &Rule,
        largest: &[Size],
        look_ahead: usize,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        Self::new(rule, Convention::Normal, largest, [], look_ahead, meter)
    }

    /// Finds the values as [`Self::of_values`] does, and the outcome of each of `piles`. Each of
    /// those must be reachable from `largest`.
    pub fn new(
        rule: &Rule,
        convention: Convention,
        largest: &[Size],
        piles: impl IntoIterator<Item = Size>,
        look_ahead: usize,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let purpose = ValueUse::Table { look_ahead };
        for pile in largest {
            rule.ruleset().check_limit(pile, purpose)?;
        }
        let largest = Vec::from_iter(largest);
        let make_table = |meter: &mut Meter| {
            let table = RuleTable::build(rule, &largest, purpose, None, meter)?;
            table.covers(largest.iter().copied())?;
            Ok(table)
        };
        // The search refuses sooner, so it goes first if it can trust the moves.
        let vouching = rule.ruleset().has_doubtful_moves();
        let early_table = vouching.then(|| make_table(meter)).transpose()?;
        let search = match formula(rule, convention) {
            Some(_) => Search::default(),
            None => Search::run_each(rule, piles, meter)?,
        };
        let table = early_table.map_or_else(|| make_table(meter), Ok)?;
        Ok(Self {
            rule: rule.clone(),
            convention,
            table,
            search,
        })
    }

    pub fn value(&self, pile: &Size) -> Option<u64> {
        self.table.value(pile)
    }

    pub fn outcome(&self, pile: &Size) -> Option<Outcome> {
        let by_formula = self.table.outcome_alone(pile, self.convention);
        by_formula.or_else(|| self.search.outcome_alone(&self.rule, pile))
    }

    pub fn period(&self) -> Option<Period> {
        self.table.values().period()
    }

    pub fn pattern(&self) -> Option<Pattern> {
        self.table.values().pattern()
    }
}
