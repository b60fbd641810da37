//! Whether a formula covers a sum of trees, kept up as trees come and go.

use super::trees::{ENDED, TreeId, Trees};
use crate::nimber::{Formula, Outcome, Tally, Term};

/// Judging a move by it costs the same however long the sum is.
#[derive(Debug, Default, Clone, Copy)]
pub struct Cover {
    tame: Terms,
    listed: Terms,
}

/// One formula's view of the sum.
#[derive(Debug, Default, Clone, Copy)]
struct Terms {
    tally: Tally,
    /// How many trees the formula has no term for.
    missing: usize,
}

impl Terms {
    fn add(&mut self, term: Option<Term>) {
        match term {
            Some(term) => self.tally.add(term),
            None => self.missing += 1,
        }
    }

    fn remove(&mut self, term: Option<Term>) {
        match term {
            Some(term) => self.tally.remove(term),
            None => self.missing -= 1,
        }
    }

    fn outcome(&self, formula: Formula) -> Option<Outcome> {
        (self.missing == 0).then(|| self.tally.outcome(formula))
    }
}

impl Cover {
    pub fn add(&mut self, id: TreeId, trees: &Trees) {
        if id != ENDED {
            self.tame.add(trees.get(id).as_tame);
            self.listed.add(trees.get(id).as_listed);
        }
    }

    /// The tree must have been added.
    pub fn remove(&mut self, id: TreeId, trees: &Trees) {
        if id != ENDED {
            self.tame.remove(trees.get(id).as_tame);
            self.listed.remove(trees.get(id).as_listed);
        }
    }

    /// `None` unless some formula has a term for every tree.
    pub fn outcome(&self, trees: &Trees) -> Option<Outcome> {
        let by_list = || self.listed.outcome(Formula::Exceptions(trees.exceptions?));
        self.tame.outcome(Formula::Tame).or_else(by_list)
    }
}
