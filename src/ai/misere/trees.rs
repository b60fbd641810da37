//! Gives each piece's game tree a number, so that pieces which play alike share one.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ai::table::term;
use crate::game::ruleset::Misere;
use crate::game::{Rule, Size};
use crate::nimber::{Budget, Exceptions, Formula, Outcome, Refusal, Tally, Term, mex};

pub type TreeId = u32;
/// A piece with no move.
pub const ENDED: TreeId = 0;
/// A piece whose only move ends it, like one Nim chip.
pub const SINGLE: TreeId = 1;

/// What the budget is charged, in moves, for keeping a piece until it has a number.
const WAITING_COST: usize = 4;
/// What a numbered piece takes beside its options: its tree, and its place in two growing maps.
const BYTES_PER_PIECE: usize = 200;

#[derive(Debug)]
pub struct Tree {
    /// For each option in turn: the trees that it leaves, rising, and then [`ENDED`].
    pub options: Arc<[TreeId]>,
    value: u64,
    /// Set if some tame piece has this tree.
    pub as_tame: Option<Term>,
    /// Set if some piece of the game with the list of exceptions has this tree.
    pub as_listed: Option<Term>,
}

#[derive(Debug, Default)]
pub struct Trees {
    trees: Vec<Tree>,
    by_options: FxHashMap<Arc<[TreeId]>, TreeId>,
    by_piece: FxHashMap<Rule, FxHashMap<Size, TreeId>>,
    /// The first list that a rule brought. Sums across two lists are covered by neither.
    pub exceptions: Option<&'static Exceptions>,
}

/// One tree's options, as they are gathered.
#[derive(Default)]
struct Draft {
    ids: Vec<TreeId>,
    options: Vec<Range<usize>>,
}

impl Draft {
    fn end_option(&mut self) {
        let start = self.options.last().map_or(0, |option| option.end);
        self.ids[start..].sort_unstable();
        self.ids.push(ENDED);
        self.options.push(start..self.ids.len());
    }

    /// The options in one order and once each, so that equal trees have equal lists.
    fn canonical(&self) -> Vec<TreeId> {
        let mut options: Vec<&[TreeId]> = self
            .options
            .iter()
            .map(|option| &self.ids[option.clone()])
            .collect();
        options.sort_unstable();
        options.dedup();
        options.concat()
    }

    fn clear(&mut self) {
        self.ids.clear();
        self.options.clear();
    }
}

impl Trees {
    pub fn new() -> Self {
        let mut trees = Self::default();
        for options in [&[][..], &[ENDED]] {
            let id = trees.intern(options);
            let tree = &mut trees.trees[id as usize];
            tree.as_tame = Some(term(Misere::Tame, &Size::One(tree.value), tree.value));
        }
        trees
    }

    pub fn get(&self, id: TreeId) -> &Tree {
        &self.trees[id as usize]
    }

    /// The trees of a pile's pieces, if each was added or is reachable from one that was.
    pub fn of_pile(&self, rule: &Rule, pile: &Size) -> Option<Vec<TreeId>> {
        let ids = self.by_piece.get(rule)?;
        let mut found = Vec::new();
        rule.ruleset()
            .for_each_piece(pile, &mut |piece| found.push(ids.get(piece).copied()));
        found.into_iter().collect()
    }

    /// Numbers the pieces of a pile, and everything that they can become.
    pub fn add(&mut self, rule: &Rule, pile: &Size, budget: &mut Budget) -> Result<(), Refusal> {
        let (ruleset, shape) = (rule.ruleset(), rule.shape());
        if !self.by_piece.contains_key(rule) {
            budget.hold(rule.bytes())?;
        }
        let mut ids = self.by_piece.remove(rule).unwrap_or_default();
        let mut waiting = rule.pieces(pile);
        let mut draft = Draft::default();
        while let Some(piece) = waiting.last().cloned() {
            if ids.contains_key(&piece) {
                waiting.pop();
                continue;
            }
            budget.spend(ruleset.listing_cost(&piece))?;
            let move_cost = ruleset.move_cost(&piece);
            let depth = waiting.len();
            draft.clear();
            for option in ruleset.options(&piece) {
                let waiting_before = waiting.len();
                for left in shape.piles_left(&option) {
                    ruleset.for_each_piece(&left, &mut |part| match ids.get(part) {
                        Some(&ENDED) => {}
                        Some(&id) => draft.ids.push(id),
                        None => waiting.push(part.clone()),
                    });
                }
                draft.end_option();
                budget.spend(move_cost + WAITING_COST * (waiting.len() - waiting_before))?;
            }
            let knows_every_option = waiting.len() == depth;
            if knows_every_option {
                let options = draft.canonical();
                budget.hold(BYTES_PER_PIECE + size_of_val(&options[..]))?;
                let id = self.intern(&options);
                self.note_theory(id, ruleset.misere(), &piece);
                ids.insert(piece, id);
            }
        }
        self.by_piece.insert(rule.clone(), ids);
        Ok(())
    }

    /// Records that a formula knows this tree, since it knows a piece that has it.
    fn note_theory(&mut self, id: TreeId, misere: Misere, piece: &Size) {
        let tree = &mut self.trees[id as usize];
        let known = term(misere, piece, tree.value);
        match misere {
            Misere::Tame | Misere::TameIf { .. } => tree.as_tame = tree.as_tame.or(Some(known)),
            Misere::Exceptions(list) if *self.exceptions.get_or_insert(list) == list => {
                tree.as_listed = tree.as_listed.or(Some(known));
            }
            Misere::Exceptions(_) | Misere::Wild => {}
        }
    }

    fn intern(&mut self, options: &[TreeId]) -> TreeId {
        if let Some(&id) = self.by_options.get(options) {
            return id;
        }
        let value_of =
            |option: &[TreeId]| option.iter().fold(0, |sum, &id| sum ^ self.get(id).value);
        let value = mex(options.split_inclusive(|&id| id == ENDED).map(value_of));
        let id = self.trees.len() as TreeId;
        let options = Arc::<[TreeId]>::from(options);
        self.by_options.insert(options.clone(), id);
        self.trees.push(Tree {
            options,
            value,
            as_tame: None,
            as_listed: None,
        });
        id
    }
}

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
