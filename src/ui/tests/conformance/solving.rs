//! The solver agrees with a search of the game tree that knows only the moves.

use std::collections::{BTreeSet, HashMap};

use super::{PLAYOUTS, playout, starts};
use crate::ai::explain::{self, Terms};
use crate::ai::{Outcome, Solved};
use crate::game::{Convention, Move, Pile, Position};

#[derive(Clone, Copy)]
struct Facts {
    value: u64,
    outcome: Outcome,
}

/// For one convention. It uses no XOR, no pieces and no misère theory.
#[derive(Default)]
struct BruteForce(HashMap<Vec<Pile>, Facts>);

impl BruteForce {
    fn facts(&mut self, position: &Position) -> Facts {
        let mut piles: Vec<Pile> = position
            .piles()
            .iter()
            .filter(|pile| pile.has_move())
            .cloned()
            .collect();
        piles.sort_by_key(Pile::numbers);
        if let Some(&facts) = self.0.get(&piles) {
            return facts;
        }
        let options: Vec<Facts> = position
            .moves()
            .map(|made| self.after(position, made))
            .collect();
        let is_missing = |value: &u64| options.iter().all(|option| option.value != *value);
        let has_won_already = options.is_empty() && position.convention() == Convention::Misere;
        let can_win = options.iter().any(|option| option.outcome == Outcome::Loss);
        let facts = Facts {
            value: (0..=options.len() as u64).find(is_missing).unwrap(),
            outcome: Outcome::loss_if(!can_win && !has_won_already),
        };
        self.0.insert(piles, facts);
        facts
    }

    fn after(&mut self, position: &Position, made: Move) -> Facts {
        self.facts(&position.after(made).unwrap())
    }
}

fn assert_agrees(solved: &Solved, brute: &mut BruteForce) {
    let position = solved.position();
    let facts = brute.facts(position);
    assert_eq!(solved.outcome(), facts.outcome, "{position}");
    assert_eq!(solved.grundy(), Some(facts.value), "{position}");
    let nim_sum = explain::values(solved)
        .into_iter()
        .fold(0, |sum, value| sum ^ value);
    assert_eq!(nim_sum, facts.value, "the Nim piles of {position}");

    let mut winning = BTreeSet::new();
    for made in position.moves() {
        let outcome = brute.after(position, made.clone()).outcome;
        assert_eq!(solved.outcome_after(&made), outcome, "{position}: {made:?}");
        if outcome == Outcome::Loss {
            winning.insert(made);
        }
    }
    let mut found: Vec<Move> = solved.winning_moves().collect();
    found.sort();
    assert_eq!(found, Vec::from_iter(winning), "{position}");
    for number in 1..=explain::HINTS {
        assert!(
            explain::hint(solved, number, Terms::Letters).ends_with('.'),
            "{position}"
        );
    }
}

/// Each position is solved afresh, and also reached from the start, whose one solve must serve.
#[test]
fn the_solver_agrees_with_brute_force_in_both_conventions() {
    for start in starts() {
        for convention in [Convention::Normal, Convention::Misere] {
            let start = start.clone().with_convention(convention);
            let mut brute = BruteForce::default();
            for seed in 0..PLAYOUTS {
                let mut reached = Solved::new(start.clone()).unwrap();
                for position in playout(&start, seed) {
                    let leads_there = |made: &Move| {
                        reached.position().after(made.clone()).as_ref() == Ok(&position)
                    };
                    let made = reached.position().moves().find(leads_there);
                    if let Some(made) = made {
                        reached = reached.after(made).unwrap();
                    }
                    assert_eq!(reached.position(), &position);
                    assert_agrees(&reached, &mut brute);
                    assert_agrees(&Solved::new(position).unwrap(), &mut brute);
                }
            }
        }
    }
}
