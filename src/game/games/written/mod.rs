//! Written rules: the user lists what a pile of `n` may become, as in `n-k for k in 1..n/2`.

mod clause;
mod expression;
mod parser;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use clause::Clause;
use expression::Machine;
use rustc_hash::FxHashMap;

use itertools::Itertools;

use super::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::error::parse_error;
use crate::game::figure::Grouping;
use crate::game::ruleset::{
    Goal, Misere, Options, Profile, Reasoning, Theory, ValueRequest, Values,
};
use crate::game::shared::heap::{Heap, Look};
use crate::game::shared::values;
use crate::game::{IllegalMove, ParseError, Rule, Shape, Size};
use crate::lock::lock;
use crate::nimber::{Meter, Proof, Recurrence, Refusal, Sequence, small_value};
use crate::text::{join, list, ranges, shorten, shorten_list};

pub use parser::RuleError;

pub const ENTRY: Entry = Entry {
    name: "rule",
    maker: Maker::Text {
        example: EXAMPLE,
        scan,
        in_books: |_| None,
        make,
    },
    title: "Up to half",
    family: Family::Taking,
    spellings: &["rule:{n-1;n/2}"],
    samples: &[
        Sample::new("rule:{n-k for k in 1..n/2}", "20"),
        Sample::new("rule:{a, n-a-1 for a in 0..n-1}", "4 7"),
    ],
};

const EXAMPLE: &str = "rule:{n-k for k in 1..n/2}";

fn word(source: &str) -> String {
    format!("{}:{{{source}}}", ENTRY.name)
}

/// Takes the rule with its braces.
fn scan(rest: &mut &str, _reading: ReadMode) -> Result<String, ParseError> {
    *rest = rest.trim_start();
    if !rest.starts_with('{') {
        return Err(
            parse_error!("a written rule goes in braces").or_hinting(format!(
                "write it as in {EXAMPLE}, and in a shell, put that in quotes"
            )),
        );
    }
    let Some(close) = rest.find('}') else {
        return Err(
            parse_error!("this written rule has no closing brace").or_hinting(
                "put } between the rule and its piles, and in a shell, put the rule in quotes",
            ),
        );
    };
    let (braced, after) = rest.split_at(close + 1);
    *rest = after;
    Ok(braced.into())
}

fn make(braced: &str, reading: ReadMode) -> Result<Rule, ParseError> {
    let source = &braced[1..braced.len() - 1];
    read(source, reading).map_err(|error| {
        ParseError::new(error.with_its_place(source))
            .offering(error.meant.iter().map(|meant| word(meant)))
    })
}

fn read(source: &str, reading: ReadMode) -> Result<Rule, RuleError> {
    let plain = parser::plain_form(source)?;
    Ok(Rule::new(Written {
        clauses: parser::clauses(&plain, reading)?,
        cache: MoveCache::default(),
        source: join(plain.split_whitespace(), " "),
    }))
}

impl Rule {
    /// The rule that has this between its braces. Whatever an error offers is a rule.
    pub(crate) fn written(source: &str) -> Result<Self, RuleError> {
        read(source, ReadMode::Rule).map_err(|mut error| {
            // People paste the whole rule word into the editor.
            if let Some((_, braced)) = source.split_once('{') {
                error.cause =
                    "a rule has no braces inside it, and here it needs none around it".into();
                error.meant = Vec::from_iter(braced.split('}').next().map(String::from));
                error.meant.retain(|inside| source.trim() == word(inside));
            }
            error
                .meant
                .retain(|meant| read(meant, ReadMode::Rule).is_ok());
            error
        })
    }
}

const STEPS_PER_PILE: u64 = 200_000;
const LONGEST_TITLE: usize = 30;
const LONGEST_SUMMARY: usize = 120;
/// An error lists no more of a pile's options than this.
const MAX_LISTED: usize = 6;
const BYTES_PER_CHARACTER: usize = 60;

#[derive(PartialEq)]
struct Written {
    /// The text between the braces, with single spaces.
    source: String,
    /// There is at least one clause.
    clauses: Vec<Clause>,
    cache: MoveCache,
}

impl Written {
    /// Gives `visit` the two parts of each move from `pile`, and returns the steps that this took.
    /// The error says why the rule is refused.
    fn run(
        &self,
        pile: u64,
        machine: &mut Machine,
        mut visit: impl FnMut(u64, u64),
    ) -> Result<u64, String> {
        if pile == 0 {
            return Ok(0);
        }
        machine.steps_left = STEPS_PER_PILE;
        machine.names.clear();
        machine.names.push(pile as i64);
        for clause in &self.clauses {
            if let Err(fault) = clause.run(machine, &mut visit) {
                return Err(clause.explain(fault, &machine.names));
            }
        }
        Ok(STEPS_PER_PILE - machine.steps_left)
    }

    fn can_split(&self) -> bool {
        self.clauses.iter().any(|it| it.second_part.is_some())
    }

    /// The error says why the rule is refused.
    fn listing(&self, pile: u64) -> Result<Arc<PileMoves>, String> {
        if let Some(known) = self.cache.get(pile) {
            return Ok(known);
        }
        let mut moves = Vec::new();
        let note = |one: u64, other: u64| moves.extend(WrittenMove::leaving(pile, one, other));
        let steps = self.run(pile, &mut Machine::default(), note)?;
        moves.sort_unstable();
        moves.dedup();
        moves.shrink_to_fit();
        let listing = Arc::new(PileMoves { moves, steps });
        self.cache.keep(pile, listing.clone());
        Ok(listing)
    }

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

impl Heap for Written {
    fn profile(&self) -> Profile {
        let word = word(&self.source);
        // The gallery, a lesson and a level all play the example, so it has words of its own.
        let (title, summary) = if word == EXAMPLE {
            (
                "Up to half".into(),
                "Take up to half of the chips in one pile. A pile of one chip has no move.".into(),
            )
        } else {
            let source = shorten(&self.source, LONGEST_SUMMARY);
            (
                shorten(&self.source, LONGEST_TITLE),
                format!("A move turns a pile of n into {source}."),
            )
        };
        Profile {
            word,
            title,
            summary,
            goal: Goal::LastMove,
        }
    }

    /// The rule is a formula, so a player is told what it comes to for this pile.
    fn remark(&self, pile: u64) -> Option<String> {
        if self.can_split() {
            return None;
        }
        let amounts = Heap::options(self, pile).map(|left| pile - left.number());
        let amounts = ranges(amounts.sorted_unstable(), " to ");
        let amounts = shorten_list(&list(amounts, "or"), LONGEST_TITLE);
        (!amounts.is_empty()).then(|| format!("this turn, you may take {amounts}"))
    }

    fn look(&self) -> Look {
        if self.can_split() {
            Look::PinsOrCuts
        } else {
            Look::Chips(Grouping::Loose)
        }
    }

    /// A pile at which the rule fails has no options. The solver refuses it, and `check` says why.
    fn options(&self, pile: u64) -> Options<'_> {
        let listing = self.listing(pile).ok();
        let option = move |index: usize| Some(listing.as_ref()?.moves.get(index)?.option(pile));
        Box::new((0..).map_while(option))
    }

    fn check(&self, pile: u64, to: &Size) -> Result<(), IllegalMove> {
        let listing = self.listing(pile).map_err(IllegalMove::Forbidden)?;
        let options = &listing.moves;
        let (one, other) = to.rows();
        let proposed = WrittenMove::leaving(pile, one, other.unwrap_or(0));
        if proposed.is_some_and(|proposed| options.binary_search(&proposed).is_ok()) {
            return Ok(());
        }
        let named = self.options(pile).take(MAX_LISTED);
        let mut names = Vec::from_iter(named.map(|option| Shape::Count.name(&option)));
        if options.len() > MAX_LISTED {
            names.push(format!("one of {} others", options.len() - MAX_LISTED));
        }
        Err(IllegalMove::Forbidden(match &names[..] {
            [] => format!("a pile of {pile} has no move"),
            _ => format!(
                "that leaves {}, but {pile} may become only {}",
                Shape::Count.name(to),
                list(names, "or")
            ),
        }))
    }

    fn bytes(&self) -> usize {
        BYTES_PER_CHARACTER * self.source.len()
    }

    fn source(&self) -> Option<&str> {
        Some(&self.source)
    }
}

const LARGEST_PILE: usize = 1_000_000;
/// The most steps for all the piles of one rule, which take about a second.
const MAX_STEPS: u64 = 500_000_000;
/// How many of a meter's steps one of a rule's steps counts as.
const METER_STEPS_PER_STEP: usize = 2;
/// How many of a rule's steps take as long as one move of the misère search.
const STEPS_PER_SEARCHED_MOVE: u64 = 20;
/// The cost of making and keeping even an empty list, in moves of the misère search.
const COST_OF_A_LIST: usize = 24;

/// A written rule as a recurrence, with the steps that it has spent.
struct Growth<'w> {
    rule: &'w Written,
    proof: Option<Proof>,
    steps: Cell<u64>,
}

impl Theory for Written {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let known = wanted.known_as::<Sequence>();
        let growth = Growth {
            rule: self,
            proof: self.proof(),
            steps: Cell::new(known.map_or(0, |sequence| sequence.rule_steps)),
        };
        let mut sequence = values::sequence(&growth, &word(&self.source), wanted, meter)?;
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
        let steps = self.listing(from.number()).map_or(0, |it| it.steps);
        COST_OF_A_LIST + (steps / STEPS_PER_SEARCHED_MOVE) as usize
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
        let mut machine = Machine::default();
        // Stamping a value with the pile that saw it saves clearing the array for each pile.
        let mut seen_by = vec![u32::MAX; usize::from(u16::MAX) + 1];
        for pile in values.len()..length {
            let stamp = pile as u32;
            let mark = |one: u64, other: u64| {
                seen_by[usize::from(values[one as usize] ^ values[other as usize])] = stamp;
            };
            let steps = self.rule.run(pile as u64, &mut machine, mark);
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

/// Past this many moves, the cache is emptied. Each pile counts as [`MOVES_PER_PILE`] more.
const MAX_MOVES_KEPT: usize = 50_000;
const MOVES_PER_PILE: usize = 8;

/// Moves sort by how many they take, the least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct WrittenMove {
    taken: u64,
    /// The shorter part is 0 unless the pile is split.
    shorter_part: u64,
}

impl WrittenMove {
    /// `None` if the parts are more than the pile.
    fn leaving(pile: u64, one: u64, other: u64) -> Option<Self> {
        Some(Self {
            taken: pile.checked_sub(one)?.checked_sub(other)?,
            shorter_part: one.min(other),
        })
    }

    fn option(self, pile: u64) -> Size {
        let left = self.shorter_part;
        let right = pile - self.taken - left;
        Size::Two(left, right).shorter_row_first()
    }
}

struct PileMoves {
    /// The moves are sorted, and none is repeated.
    moves: Vec<WrittenMove>,
    /// The steps that running the rule took.
    steps: u64,
}

/// The moves of recent piles. Frames, hints and the opponent ask about the same piles again and
/// again, and running a rule can take a millisecond.
#[derive(Default)]
struct MoveCache(Mutex<CachedMoves>);

#[derive(Default)]
struct CachedMoves {
    by_pile: FxHashMap<u64, Arc<PileMoves>>,
    moves: usize,
}

impl MoveCache {
    fn get(&self, pile: u64) -> Option<Arc<PileMoves>> {
        lock(&self.0).by_pile.get(&pile).cloned()
    }

    fn keep(&self, pile: u64, listing: Arc<PileMoves>) {
        let mut kept = lock(&self.0);
        if kept.moves > MAX_MOVES_KEPT {
            *kept = CachedMoves::default();
        }
        kept.moves += MOVES_PER_PILE + listing.moves.len();
        kept.by_pile.insert(pile, listing);
    }
}

/// What the cache holds has no bearing on whether two rules are equal.
impl PartialEq for MoveCache {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}
