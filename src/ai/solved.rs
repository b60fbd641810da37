//! A position together with everything needed to play it perfectly to its end.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::Cache;
use super::misere::{Search, Searched};
use super::table::{RuleTable, formula};
use crate::game::ruleset::{LoneTheory, NimPile, Options, Reasoning, Target, ValueUse};
use crate::game::{Convention, IllegalMove, Move, Pile, Position, Rule, Size};
use crate::nimber::{Effort, Formula, Meter, Outcome, Progress, Refusal, Tally, within};

/// With more piles than this, it pays to remember those that have no winning move.
const FEW_PILES: usize = 20;
/// The [`Effort`] of asking whether an option wins.
const ASKING_COST: usize = 2;
/// The [`Effort`] of making a winning move.
const MAKING_COST: usize = 4;
/// A pile that took more [`Effort`] than this has its count kept for equal piles.
const WORTH_REMEMBERING: usize = 100;

/// A solved position. All the work is done when it is made: no later position can be refused.
///
/// ```
/// use nimsum::ai::{Outcome, Solved};
///
/// let solved = Solved::new("misere kayles 4 4".parse()?)?;
/// assert_eq!((solved.outcome(), solved.grundy()), (Outcome::Win, Some(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Solved {
    position: Position,
    book: Arc<Book>,
    basis: Basis,
}

/// A [`SolveMethod`], with all that it needs to judge this position and the moves from it.
#[derive(Debug, Clone)]
pub(super) enum Basis {
    Ended,
    Formula(Formula, Tally),
    /// The index of the only pile with a move.
    Alone(usize),
    Search(Box<Searched>),
}

impl Solved {
    /// Solves a position. A large one can take minutes; see [`Self::watched`].
    ///
    /// # Errors
    /// [`Refusal::OutOfReach`] if the position is past a limit.
    pub fn new(position: Position) -> Result<Self, Refusal> {
        Self::watched(position, within(u64::MAX))
    }

    /// Solves a position, calling `watcher` every few milliseconds of work.
    ///
    /// # Errors
    /// As for [`Self::new`], and [`Refusal::Cancelled`] if the watcher breaks.
    pub fn watched(
        position: Position,
        watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Refusal> {
        Self::cached(position, &Cache::default(), watcher)
    }

    /// Solves as [`Self::watched`] does, sharing work with the other solves that use `cache`.
    pub(crate) fn cached(
        position: Position,
        cache: &Cache,
        mut watcher: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Refusal> {
        Self::metered(position, cache, &mut Meter::new(&mut watcher))
    }

    /// Solves with a given meter, so that solves which are all kept can share one limit on memory.
    pub(crate) fn metered(
        position: Position,
        cache: &Cache,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let book = Book::build(&position, cache, meter)?;
        Ok(Self::from_book(position, Arc::new(book)))
    }

    /// Solves another position with this one's tables, or hands it back if they fall short.
    /// For a run of small positions, that is much quicker than even a cache.
    pub(crate) fn alike(self, position: Position) -> Result<Self, Position> {
        let is_covered = |piles: &[Pile]| {
            let table = self.book.tables.get(piles[0].rule());
            table.is_some_and(|table| table.covers(piles.iter().map(Pile::state)) == Ok(true))
        };
        if !position.runs().all(is_covered) {
            return Err(position);
        }
        match SolveMethod::of(&position) {
            SolveMethod::Search => Err(position),
            method => Ok(Self::by_method(position, self.book, method)),
        }
    }

    /// The position that was solved.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who wins with best play.
    pub fn outcome(&self) -> Outcome {
        let convention = self.position.convention();
        match &self.basis {
            Basis::Ended => Outcome::loss_if(convention == Convention::Normal),
            Basis::Formula(formula, tally) => tally.outcome(*formula),
            Basis::Alone(index) => {
                let pile = &self.position.piles()[*index];
                self.lone_theory(pile).outcome(pile.state(), convention)
            }
            Basis::Search(sum) => self.book.search().outcome(sum),
        }
    }

    /// The normal-play Grundy value. It is `None` only where one pile's outcome is known without
    /// it, and it is out of reach, as for a lone Wythoff pair above 1,000 whose value is not 0.
    pub fn grundy(&self) -> Option<u64> {
        if let Basis::Formula(_, tally) = &self.basis {
            return Some(tally.xor);
        }
        let mut sum = 0;
        for pile in self.position.piles() {
            sum ^= self.value_of(pile)?;
        }
        Some(sum)
    }

    /// The position after a move, already solved.
    ///
    /// # Errors
    /// The reason that the move is illegal.
    pub fn after(&self, proposed: Move) -> Result<Self, IllegalMove> {
        Ok(self.at(self.position.after(proposed)?))
    }

    fn from_book(position: Position, book: Arc<Book>) -> Self {
        let method = SolveMethod::of(&position);
        Self::by_method(position, book, method)
    }

    fn by_method(position: Position, book: Arc<Book>, method: SolveMethod) -> Self {
        let basis = match method {
            SolveMethod::Ended => Basis::Ended,
            SolveMethod::Formula(formula) => Basis::Formula(formula, book.tally(&position)),
            SolveMethod::Alone(index) => Basis::Alone(index),
            SolveMethod::Search => Basis::Search(book.search().searched(&position).into()),
        };
        Self {
            position,
            book,
            basis,
        }
    }

    /// `position` must be reachable from the one that was first solved.
    pub(super) fn at(&self, position: Position) -> Self {
        Self::from_book(position, self.book.clone())
    }

    pub(super) fn basis(&self) -> &Basis {
        &self.basis
    }

    fn table(&self, pile: &Pile) -> &RuleTable {
        &self.book.tables[pile.rule()]
    }

    /// The pile must be the one that [`Basis::Alone`] names.
    pub(super) fn lone_theory<'a>(&self, pile: &'a Pile) -> &'a dyn LoneTheory {
        let theory = pile
            .rule()
            .ruleset()
            .lone_theory(self.position.convention());
        theory.expect("a pile is judged alone only if it has a lone theory")
    }

    /// Whether a legal move leaves the other player lost.
    pub(crate) fn wins(&self, legal: &Move) -> bool {
        self.outcome_after(legal) == Outcome::Loss
    }

    /// The outcome for the other player after a legal move.
    pub(crate) fn outcome_after(&self, legal: &Move) -> Outcome {
        self.outcome_leaving(&self.position.piles()[legal.pile], &legal.to)
    }

    /// The outcome for the other player after one of the piles becomes `option`.
    pub(crate) fn outcome_leaving(&self, pile: &Pile, option: &Size) -> Outcome {
        match &self.basis {
            Basis::Ended => unreachable!("an ended game has no option"),
            Basis::Formula(formula, tally) => {
                self.tally_leaving(*tally, pile, option).outcome(*formula)
            }
            Basis::Alone(_) => self
                .lone_theory(pile)
                .outcome(option, self.position.convention()),
            Basis::Search(sum) => self.book.search().outcome_leaving(sum, pile, option),
        }
    }

    /// The tally after `pile` becomes `option`. The cost is the same for any number of piles.
    pub(super) fn tally_leaving(&self, mut tally: Tally, pile: &Pile, option: &Size) -> Tally {
        let table = self.table(pile);
        table.for_each_term(pile.state(), |term| tally.remove(term));
        for left in pile.rule().piles_left(option) {
            table.for_each_term(&left, |term| tally.add(term));
        }
        tally
    }

    /// The value of any pile of one of this position's rules, if the solve came across it.
    pub(crate) fn value(&self, rule: &Rule, pile: &Size) -> Option<u64> {
        self.book.tables.get(rule)?.value(pile)
    }

    pub(crate) fn value_of(&self, pile: &Pile) -> Option<u64> {
        self.value(pile.rule(), pile.state())
    }

    /// The value of what an option of one of the piles leaves.
    pub(crate) fn value_left(&self, pile: &Pile, option: &Size) -> Option<u64> {
        self.table(pile).value_left(option)
    }

    /// The Nim piles that one of the piles equals in normal play: unless its game says otherwise,
    /// one for each piece whose value is known.
    pub(crate) fn nim_piles(&self, pile: &Pile) -> Vec<NimPile> {
        let rule = pile.rule();
        if let Some(nim_piles) = rule.ruleset().nim_piles(pile.state()) {
            return nim_piles;
        }
        let nim_pile = |piece: &Size| {
            let value = self.value(rule, piece)?;
            let name = rule.shape().name(piece);
            Some(NimPile { name, value })
        };
        let pieces = rule.pieces(pile.state());
        pieces.iter().filter_map(nim_pile).collect()
    }

    /// The outcome of one pile played alone. With no formula, it is known only if it was searched.
    pub(crate) fn outcome_alone(&self, rule: &Rule, pile: &Size) -> Option<Outcome> {
        let table = self.book.tables.get(rule)?;
        let by_formula = table.outcome_alone(pile, self.position.convention());
        by_formula.or_else(|| self.book.search.as_ref()?.outcome_alone(rule, pile))
    }

    /// Every move that leaves the other player lost, lazily and in the order of the piles.
    /// Of a split and its mirror image, only the one with the shorter row first is listed.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> {
        self.winning_moves_within(Effort::up_to(usize::MAX))
    }

    /// The winning moves, except that a game which is slow to find them may give up when `effort`
    /// runs out.
    pub(crate) fn winning_moves_within(&self, effort: Effort) -> impl Iterator<Item = Move> {
        let piles = match self.outcome() {
            Outcome::Win => self.position().piles(),
            Outcome::Loss => &[],
        };
        // Equal piles have the same winning moves, so a million alike cost no more than one.
        let mut without_wins = FxHashSet::default();
        let by_pile = piles.iter().enumerate().filter_map(move |(index, pile)| {
            if without_wins.contains(pile) {
                return None;
            }
            let mut options = self.winning_options(index, pile, &effort).peekable();
            if options.peek().is_none() && piles.len() > FEW_PILES {
                without_wins.insert(pile);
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

/// Each table has its own limit. A position with more rules than this has one for them all, too.
const RULES_WITH_NO_CAP: usize = 20;
/// Fewer rules with doubtful moves are allowed, since each may spend all of its own limit.
const DOUBTFUL_RULES_WITH_NO_CAP: usize = 2;
/// This many steps take about three seconds.
const CAP_STEPS: u64 = 2_000_000_000;

/// The tables and the search, which a position shares with all that follow from it.
#[derive(Debug)]
struct Book {
    tables: FxHashMap<Rule, Arc<RuleTable>>,
    /// There is a search only if the first position needed one.
    search: Option<Arc<Search>>,
}

impl Book {
    /// The work goes from what can refuse soonest to what can take longest.
    fn build(position: &Position, cache: &Cache, meter: &mut Meter) -> Result<Self, Refusal> {
        let mut by_rule = FxHashMap::<&Rule, Vec<&Size>>::default();
        for piles in position.runs() {
            by_rule
                .entry(piles[0].rule())
                .or_default()
                .extend(piles.iter().map(Pile::state));
        }
        let is_doubtful = |rule: &Rule| rule.ruleset().has_doubtful_moves();
        let doubtful_rules = by_rule.keys().filter(|rule| is_doubtful(rule)).count();
        if by_rule.len() > RULES_WITH_NO_CAP || doubtful_rules > DOUBTFUL_RULES_WITH_NO_CAP {
            let refusal = format!(
                "with {} different rules, this position is past the limit of 2,000,000,000 steps \
                 of work; try fewer rules or smaller piles",
                by_rule.len()
            );
            meter.set_cap(CAP_STEPS, refusal);
        }

        let mut largest_first = Vec::from_iter(by_rule);
        largest_first.sort_by_cached_key(|(rule, piles)| {
            Reverse(piles.iter().map(|pile| rule.ruleset().chips(pile)).max())
        });

        let mut tables = FxHashMap::default();
        let doubtful = largest_first.extract_if(.., |(rule, _)| is_doubtful(rule));
        for (rule, piles) in doubtful {
            let table = cache.table(rule, &piles, ValueUse::Sum, meter)?;
            tables.insert(rule.clone(), table);
        }

        let method = SolveMethod::of(position);
        let purpose = match method {
            SolveMethod::Alone(_) => ValueUse::Alone,
            SolveMethod::Ended | SolveMethod::Formula(_) | SolveMethod::Search => ValueUse::Sum,
        };
        for pile in position.piles() {
            pile.rule().ruleset().check_limit(pile.state(), purpose)?;
        }
        let search = match method {
            SolveMethod::Search => Some(cache.search(position, meter)?),
            SolveMethod::Ended | SolveMethod::Formula(_) | SolveMethod::Alone(_) => None,
        };
        for (rule, piles) in largest_first {
            tables.insert(rule.clone(), cache.table(rule, &piles, purpose, meter)?);
        }
        Ok(Self { tables, search })
    }

    fn search(&self) -> &Search {
        let search = self.search.as_ref();
        search.expect("a position needs a search only if the one that it came from did")
    }

    fn tally(&self, position: &Position) -> Tally {
        let mut tally = Tally::default();
        for piles in position.runs() {
            let table = &self.tables[piles[0].rule()];
            for pile in piles {
                table.for_each_term(pile.state(), |term| tally.add(term));
            }
        }
        tally
    }
}

#[derive(Debug, Clone, Copy)]
enum SolveMethod {
    /// No move is left.
    Ended,
    /// The pile at this index is the only one with a move, and its game has a theory for that.
    Alone(usize),
    /// One formula covers every pile that has a move.
    Formula(Formula),
    /// Misère play with no known theory.
    Search,
}

impl SolveMethod {
    fn of(position: &Position) -> Self {
        let convention = position.convention();
        let piles = position.piles().iter().enumerate();
        let mut live = piles.filter(|(_, pile)| pile.has_move()).peekable();
        let Some((index, first)) = live.next() else {
            return Self::Ended;
        };
        if first.rule().ruleset().lone_theory(convention).is_some() && live.peek().is_none() {
            return Self::Alone(index);
        }
        if convention == Convention::Normal {
            return Self::Formula(Formula::Xor);
        }
        match formula(first.rule(), convention) {
            Some(shared)
                if live.all(|(_, pile)| formula(pile.rule(), convention) == Some(shared)) =>
            {
                Self::Formula(shared)
            }
            _ => Self::Search,
        }
    }
}
