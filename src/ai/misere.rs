//! A memoised search of every position that a misère game can reach, for sums with no formula.
//!
//! Each piece's game tree gets a number, so that pieces which play alike share one. The search does
//! not stop at the first winning move, so once it has finished, no line of play needs more work.
//! It stops descending where a formula takes over.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::table::term;
use crate::game::ruleset::{Misere, Reasoning};
use crate::game::{LARGEST_BOARD_PILE, Pile, Position, Rule, Size};
use crate::nimber::{
    Budget, Exceptions, Formula, Limit, Meter, Outcome, Refusal, Tally, Term, mex,
};
use crate::text::quote;

/// The moves that one search may examine, which take a second or two.
const MAX_MOVES: usize = 12_000_000;
const STEPS_PER_MOVE: usize = 60;
/// A move counts once more for each so many trees in the sum, which must be copied and hashed.
const TREES_PER_EXTRA_MOVE: usize = 8;
/// It also counts once more for each so many parts that it leaves.
const PARTS_PER_EXTRA_MOVE: usize = 4;
/// The memory of a searched sum beside its trees: its allocation, and its place in a growing map.
const BYTES_PER_SUM: usize = 64;

const COVERED: &str = "the search covered every reachable sum";

/// The default is a search that has not been run, and knows nothing.
#[derive(Debug, Default)]
pub struct Search {
    trees: Trees,
    known: FxHashMap<Box<[TreeId]>, Outcomes>,
}

/// A position that the search has covered.
#[derive(Debug, Clone)]
pub struct Searched {
    sum: Sum,
    tallies: Tallies,
}

impl Search {
    fn new() -> Self {
        Self {
            trees: Trees::new(),
            known: FxHashMap::default(),
        }
    }

    pub fn run(position: &Position, meter: &mut Meter) -> Result<Self, Refusal> {
        let mut search = Self::new();
        let mut budget = budget(meter);
        for pile in position.piles() {
            search.add_tree(pile.rule(), pile.state(), &mut budget)?;
        }
        let ids = search.ids_of_position(position).expect(COVERED);
        search.explore(&Sum::of(ids), &mut budget)?;
        for (rule, smaller) in piles_below(position) {
            search.add_alone(rule, &smaller, &mut budget)?;
        }
        Ok(search)
    }

    fn add_alone(&mut self, rule: &Rule, pile: &Size, budget: &mut Budget) -> Result<(), Refusal> {
        self.add_tree(rule, pile, budget)?;
        self.explore(&Sum::of(self.ids(rule, pile)), budget)
    }

    /// A refusal here names the rule, since it is one pile that is too large and not the sum.
    fn add_tree(&mut self, rule: &Rule, pile: &Size, budget: &mut Budget) -> Result<(), Refusal> {
        match self.trees.add(rule, pile, budget) {
            Err(_) if budget.is_spent() => {
                let subject = format!("a pile of {}", quote(&rule.to_string()));
                Err(Refusal::OutOfReach(refusal(&subject)))
            }
            added => added,
        }
    }

    /// Searches each pile as a game of its own, within one budget.
    pub fn run_each(
        rule: &Rule,
        piles: impl IntoIterator<Item = Size>,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let mut search = Self::new();
        let mut budget = budget(meter);
        for pile in piles {
            search.add_alone(rule, &pile, &mut budget)?;
        }
        Ok(search)
    }

    fn explore(&mut self, root: &Sum, budget: &mut Budget) -> Result<(), Refusal> {
        if self.look_up(&root.trees).is_some() {
            return Ok(());
        }
        let mut stack = vec![Frame::new(&root.trees)];
        let mut next = Sum::default();
        while let Some(frame) = stack.last_mut() {
            let Some(&moved) = frame.trees.get(frame.moving) else {
                let outcomes = frame.final_outcomes();
                self.known
                    .insert(std::mem::take(&mut frame.trees), outcomes);
                stack.pop();
                continue;
            };
            let options = &self.trees.get(moved).options[frame.next_option..];
            let Some(length) = options.iter().position(|&id| id == ENDED) else {
                // Equal trees have the same moves, so all of them are done.
                frame.moving = frame.trees.partition_point(|&id| id <= moved);
                frame.next_option = 0;
                continue;
            };
            let extra = frame.trees.len() / TREES_PER_EXTRA_MOVE + length / PARTS_PER_EXTRA_MOVE;
            budget.spend(1 + extra)?;

            next.has_single = false;
            next.trees.clear();
            next.trees.extend_from_slice(&frame.trees);
            next.remove(moved);
            for &id in &options[..length] {
                next.add(id);
            }
            match self.look_up(&next.trees) {
                Some(outcomes) if next.has_single => {
                    frame.note_option(outcomes.with_one_more_single())
                }
                Some(outcomes) => frame.note_option(outcomes),
                None => {
                    budget.hold(BYTES_PER_SUM + size_of_val(&next.trees[..]))?;
                    stack.push(Frame::new(&next.trees));
                    continue;
                }
            }
            frame.next_option += length + 1;
        }
        Ok(())
    }

    fn look_up(&self, trees: &[TreeId]) -> Option<Outcomes> {
        if let Some(&outcomes) = self.known.get(trees) {
            return Some(outcomes);
        }
        if let Some(outcomes) = self.by_formula(trees, Formula::Tame, |tree| tree.as_tame) {
            return Some(outcomes);
        }
        let listed = Formula::Exceptions(self.trees.exceptions?);
        self.by_formula(trees, listed, |tree| tree.as_listed)
    }

    /// `None` unless the formula has a term for every tree.
    fn by_formula(
        &self,
        trees: &[TreeId],
        formula: Formula,
        term: impl Fn(&Tree) -> Option<Term>,
    ) -> Option<Outcomes> {
        let mut tally = Tally::default();
        for &id in trees {
            tally.add(term(self.trees.get(id))?);
        }
        let plain = tally.outcome(formula);
        tally.add(term(self.trees.get(SINGLE))?);
        let with_single = tally.outcome(formula);
        Some(Outcomes { plain, with_single })
    }

    fn ids(&self, rule: &Rule, pile: &Size) -> Vec<TreeId> {
        self.trees.of_pile(rule, pile).expect(COVERED)
    }

    /// `None` if some pile was never met.
    fn ids_of_position(&self, position: &Position) -> Option<Vec<TreeId>> {
        let mut ids = Vec::new();
        for pile in position.piles() {
            ids.extend(self.trees.of_pile(pile.rule(), pile.state())?);
        }
        Some(ids)
    }

    /// Whether the search came across this position, and so all that it can become.
    pub fn covers(&self, position: &Position) -> bool {
        let ids = self.ids_of_position(position);
        ids.is_some_and(|ids| self.look_up(&Sum::of(ids).trees).is_some())
            && piles_below(position).all(|(rule, pile)| self.outcome_alone(rule, &pile).is_some())
    }

    /// The search must cover the position.
    pub fn searched(&self, position: &Position) -> Searched {
        let ids = self.ids_of_position(position).expect(COVERED);
        let mut tallies = Tallies::default();
        for &id in &ids {
            tallies.add(id, &self.trees);
        }
        let sum = Sum::of(ids);
        Searched { sum, tallies }
    }

    pub fn outcome(&self, position: &Searched) -> Outcome {
        let by_formula = position.tallies.outcome(&self.trees);
        by_formula.unwrap_or_else(|| self.outcome_of(&position.sum))
    }

    fn outcome_of(&self, sum: &Sum) -> Outcome {
        self.look_up(&sum.trees).expect(COVERED).of(sum)
    }

    /// The outcome after an option of one of the position's piles.
    pub fn outcome_leaving(&self, position: &Searched, pile: &Pile, option: &Size) -> Outcome {
        let going = self.ids(pile.rule(), pile.state());
        let coming: Vec<TreeId> = pile
            .rule()
            .piles_left(option)
            .flat_map(|left| self.ids(pile.rule(), &left))
            .collect();

        let mut tallies = position.tallies;
        going.iter().for_each(|&id| tallies.remove(id, &self.trees));
        coming.iter().for_each(|&id| tallies.add(id, &self.trees));
        if let Some(outcome) = tallies.outcome(&self.trees) {
            return outcome;
        }
        // The search paid for copying every sum that no formula covers, so this one is short.
        let mut sum = position.sum.clone();
        going.iter().for_each(|&id| sum.remove(id));
        coming.iter().for_each(|&id| sum.add(id));
        self.outcome_of(&sum)
    }

    /// The outcome of one pile by itself, if the search came across it.
    pub fn outcome_alone(&self, rule: &Rule, pile: &Size) -> Option<Outcome> {
        let sum = Sum::of(self.trees.of_pile(rule, pile)?);
        Some(self.look_up(&sum.trees)?.of(&sum))
    }
}

/// `subject` is what is being searched.
fn refusal(subject: &str) -> String {
    format!(
        "this misere position can be solved only by searching, and {subject} is past the search \
         limit of 12,000,000 moves; try smaller piles or normal play"
    )
}

fn budget<'m, 'w>(meter: &'m mut Meter<'w>) -> Budget<'m, 'w> {
    let limit = Limit {
        moves: MAX_MOVES,
        steps_per_move: STEPS_PER_MOVE,
        refusal: refusal("it"),
    };
    Budget::new(limit, meter)
}

/// A pile that is explained by working backward is shown with the sizes below it, as many as a
/// board holds, whether or not it can reach them.
fn piles_below(position: &Position) -> impl Iterator<Item = (&Rule, Size)> {
    let first = &position.piles()[0];
    let is_backward = position.piles().len() == 1 && first.reasoning() == Reasoning::Backward;
    let chips = if is_backward { first.chips() } else { 0 };
    let sizes = chips.saturating_sub(LARGEST_BOARD_PILE)..chips;
    sizes.map(|size| (first.rule(), Size::One(size)))
}

/// Two singles cancel in every misère sum, so a sum needs only these two outcomes.
#[derive(Debug, Clone, Copy)]
struct Outcomes {
    plain: Outcome,
    with_single: Outcome,
}

impl Outcomes {
    fn of(self, sum: &Sum) -> Outcome {
        if sum.has_single {
            self.with_single
        } else {
            self.plain
        }
    }

    fn with_one_more_single(self) -> Self {
        Self {
            plain: self.with_single,
            with_single: self.plain,
        }
    }
}

/// A sum with its order, its ended pieces and its pairs of singles forgotten.
#[derive(Debug, Default, Clone)]
struct Sum {
    /// The trees are in ascending order, and none is a single.
    trees: Vec<TreeId>,
    has_single: bool,
}

impl Sum {
    fn of(mut ids: Vec<TreeId>) -> Self {
        let singles = ids.iter().filter(|&&id| id == SINGLE).count();
        ids.retain(|&id| id != ENDED && id != SINGLE);
        ids.sort_unstable();
        Self {
            trees: ids,
            has_single: singles % 2 == 1,
        }
    }

    fn add(&mut self, id: TreeId) {
        match id {
            ENDED => {}
            SINGLE => self.has_single = !self.has_single,
            _ => {
                let index = self.trees.partition_point(|&other| other < id);
                self.trees.insert(index, id);
            }
        }
    }

    fn remove(&mut self, id: TreeId) {
        if id == SINGLE {
            self.has_single = !self.has_single;
        } else if let Ok(index) = self.trees.binary_search(&id) {
            self.trees.remove(index);
        }
    }
}

/// A sum whose moves are being tried. The stack is explicit because a game can be very long.
struct Frame {
    trees: Box<[TreeId]>,
    /// The index of the tree that is being moved in, and where its next option starts.
    moving: usize,
    next_option: usize,
    /// Each outcome is a loss until a winning move is found.
    outcomes: Outcomes,
}

impl Frame {
    fn new(trees: &[TreeId]) -> Self {
        let outcomes = Outcomes {
            plain: Outcome::Loss,
            with_single: Outcome::Loss,
        };
        Self {
            trees: trees.into(),
            moving: 0,
            next_option: 0,
            outcomes,
        }
    }

    fn note_option(&mut self, left: Outcomes) {
        if left.plain == Outcome::Loss {
            self.outcomes.plain = Outcome::Win;
        }
        if left.with_single == Outcome::Loss {
            self.outcomes.with_single = Outcome::Win;
        }
    }

    /// With a single added, taking it is one more move.
    fn final_outcomes(&self) -> Outcomes {
        match self.outcomes.plain {
            Outcome::Loss => Outcomes {
                with_single: Outcome::Win,
                ..self.outcomes
            },
            Outcome::Win => self.outcomes,
        }
    }
}

type TreeId = u32;
/// A piece with no move.
const ENDED: TreeId = 0;
/// A piece whose only move ends it, like one Nim chip.
const SINGLE: TreeId = 1;

/// What the budget is charged, in moves, for keeping a piece until it has a number.
const WAITING_COST: usize = 4;
/// The memory of a numbered piece beside its options: its tree, and its place in two growing maps.
const BYTES_PER_PIECE: usize = 200;

#[derive(Debug)]
struct Tree {
    /// For each option in turn: the trees that it leaves, in ascending order, and then [`ENDED`].
    options: Arc<[TreeId]>,
    value: u64,
    /// Set if some tame piece has this tree.
    as_tame: Option<Term>,
    /// Set if some piece of the game with the list of exceptions has this tree.
    as_listed: Option<Term>,
}

#[derive(Debug, Default)]
struct Trees {
    trees: Vec<Tree>,
    by_options: FxHashMap<Arc<[TreeId]>, TreeId>,
    by_piece: FxHashMap<Rule, FxHashMap<Size, TreeId>>,
    /// The first list that a rule brought. Sums across two lists are covered by neither.
    exceptions: Option<&'static Exceptions>,
}

/// One tree's options, as they are gathered.
#[derive(Default)]
struct OptionList {
    ids: Vec<TreeId>,
    options: Vec<Range<usize>>,
}

impl OptionList {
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
    fn new() -> Self {
        let mut trees = Self::default();
        for options in [&[][..], &[ENDED]] {
            let id = trees.intern(options);
            let tree = &mut trees.trees[id as usize];
            tree.as_tame = Some(term(Misere::Tame, &Size::One(tree.value), tree.value));
        }
        trees
    }

    fn get(&self, id: TreeId) -> &Tree {
        &self.trees[id as usize]
    }

    /// The trees of a pile's pieces, if each was added or is reachable from one that was.
    fn of_pile(&self, rule: &Rule, pile: &Size) -> Option<Vec<TreeId>> {
        let ids = self.by_piece.get(rule)?;
        let mut found = Vec::new();
        rule.ruleset()
            .for_each_piece(pile, &mut |piece| found.push(ids.get(piece).copied()));
        found.into_iter().collect()
    }

    /// Numbers the pieces of a pile, and everything that they can become.
    fn add(&mut self, rule: &Rule, pile: &Size, budget: &mut Budget) -> Result<(), Refusal> {
        let (ruleset, shape) = (rule.ruleset(), rule.shape());
        if !self.by_piece.contains_key(rule) {
            budget.hold(rule.bytes())?;
        }
        let mut ids = self.by_piece.remove(rule).unwrap_or_default();
        let mut waiting = rule.pieces(pile);
        let mut gathered = OptionList::default();
        while let Some(piece) = waiting.last().cloned() {
            if ids.contains_key(&piece) {
                waiting.pop();
                continue;
            }
            budget.spend(ruleset.listing_cost(&piece))?;
            let move_cost = ruleset.move_cost(&piece);
            let depth = waiting.len();
            gathered.clear();
            for option in ruleset.options(&piece) {
                let waiting_before = waiting.len();
                for left in shape.piles_left(&option) {
                    ruleset.for_each_piece(&left, &mut |part| match ids.get(part) {
                        Some(&ENDED) => {}
                        Some(&id) => gathered.ids.push(id),
                        None => waiting.push(part.clone()),
                    });
                }
                gathered.end_option();
                budget.spend(move_cost + WAITING_COST * (waiting.len() - waiting_before))?;
            }
            let knows_every_option = waiting.len() == depth;
            if knows_every_option {
                let options = gathered.canonical();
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

/// A sum's tally under each misère formula. Judging a move by these costs the same however long the
/// sum is.
#[derive(Debug, Default, Clone, Copy)]
struct Tallies {
    tame: PartialTally,
    listed: PartialTally,
}

/// One formula's view of the sum.
#[derive(Debug, Default, Clone, Copy)]
struct PartialTally {
    tally: Tally,
    /// How many trees the formula has no term for.
    missing: usize,
}

impl PartialTally {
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

impl Tallies {
    fn add(&mut self, id: TreeId, trees: &Trees) {
        if id != ENDED {
            self.tame.add(trees.get(id).as_tame);
            self.listed.add(trees.get(id).as_listed);
        }
    }

    /// The tree must have been added.
    fn remove(&mut self, id: TreeId, trees: &Trees) {
        if id != ENDED {
            self.tame.remove(trees.get(id).as_tame);
            self.listed.remove(trees.get(id).as_listed);
        }
    }

    /// `None` unless some formula has a term for every tree.
    fn outcome(&self, trees: &Trees) -> Option<Outcome> {
        let by_list = || self.listed.outcome(Formula::Exceptions(trees.exceptions?));
        self.tame.outcome(Formula::Tame).or_else(by_list)
    }
}
