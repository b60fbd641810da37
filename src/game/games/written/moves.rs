//! A written rule's moves, and its figure: chips, or a row of pins if it can split.

use std::sync::Arc;

use super::clause::{Clause, Priced};
use super::expression::Machine;
use super::listing::{Listings, PileMoves, WrittenMove};
use super::word;
use crate::game::figure::Grouping;
use crate::game::ruleset::{Goal, Options, Profile};
use crate::game::shared::heap::{Heap, Look};
use crate::game::{IllegalMove, Shape, Size};
use crate::text::{list, shorten};

const STEPS_A_PILE: u64 = 200_000;
const LONGEST_TITLE: usize = 30;
const LONGEST_SUMMARY: usize = 120;
/// An error lists no more of a pile's options than this.
const MAX_LISTED: usize = 6;
const BYTES_A_CHARACTER: usize = 60;

#[derive(PartialEq)]
pub struct Written {
    /// What stands between the braces, with single spaces.
    pub source: String,
    /// Never empty.
    pub clauses: Vec<Clause>,
    pub listings: Listings,
}

/// Works out the moves of one pile after another.
pub struct Runner<'w> {
    clauses: Vec<Priced<'w>>,
    machine: Machine,
}

impl Runner<'_> {
    /// Gives `visit` the two parts of each move, and returns the steps that it took. The error says
    /// why the rule is refused.
    pub fn run(&mut self, pile: u64, mut visit: impl FnMut(u64, u64)) -> Result<u64, String> {
        if pile == 0 {
            return Ok(0);
        }
        let machine = &mut self.machine;
        machine.steps_left = STEPS_A_PILE;
        machine.names.clear();
        machine.names.push(pile as i64);
        for priced in &self.clauses {
            if let Err(fault) = priced.run(machine, &mut visit) {
                return Err(priced.clause.explain(fault, &machine.names));
            }
        }
        Ok(STEPS_A_PILE - machine.steps_left)
    }
}

impl Written {
    pub fn runner(&self) -> Runner<'_> {
        Runner {
            clauses: self.clauses.iter().map(Clause::priced).collect(),
            machine: Machine {
                names: Vec::new(),
                steps_left: 0,
            },
        }
    }

    pub fn can_split(&self) -> bool {
        self.clauses.iter().any(|it| it.second_part.is_some())
    }

    /// The error says why the rule is refused.
    pub fn listing(&self, pile: u64) -> Result<Arc<PileMoves>, String> {
        if let Some(known) = self.listings.get(pile) {
            return Ok(known);
        }
        let mut moves = Vec::new();
        let note = |one: u64, other: u64| moves.extend(WrittenMove::leaving(pile, one, other));
        let steps = self.runner().run(pile, note)?;
        moves.sort_unstable();
        moves.dedup();
        moves.shrink_to_fit();
        let listing = Arc::new(PileMoves { moves, steps });
        self.listings.keep(pile, listing.clone());
        Ok(listing)
    }
}

impl Heap for Written {
    fn profile(&self) -> Profile {
        let source = shorten(&self.source, LONGEST_SUMMARY);
        Profile {
            word: word(&self.source),
            title: shorten(&self.source, LONGEST_TITLE),
            summary: format!("A pile of n may become {source}."),
            goal: Goal::LastMove,
        }
    }

    fn look(&self) -> Look {
        if self.can_split() {
            Look::PinsOrCuts
        } else {
            Look::Chips(Grouping::Loose)
        }
    }

    /// A pile at which the rule fails has none. The solver refuses it, and `check` says why.
    fn options(&self, pile: u64) -> Options<'_> {
        let listing = self.listing(pile).ok();
        let option = move |index: usize| Some(listing.as_ref()?.moves.get(index)?.option(pile));
        Box::new((0..).map_while(option))
    }

    fn check(&self, pile: u64, to: &Size) -> Result<(), IllegalMove> {
        let listing = self.listing(pile).map_err(IllegalMove::Forbidden)?;
        let options = &listing.moves;
        let (one, other) = to.rows();
        let parting = WrittenMove::leaving(pile, one, other.unwrap_or(0));
        if parting.is_some_and(|parting| options.binary_search(&parting).is_ok()) {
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
        BYTES_A_CHARACTER * self.source.len()
    }

    fn source(&self) -> Option<&str> {
        Some(&self.source)
    }
}
