//! Simulated solvers, for the tests and the benchmark. They know nothing of a puzzle's difficulty.

use std::time::Duration;

use rand::prelude::*;

use super::{PuzzleHistory, PuzzlePlan, Session, Source};
use crate::ai::{SeededRng, Solved, explain};
use crate::game::Move;
use crate::learn::quiz::{Manner, Quiz, Reply};
use crate::learn::{ProgressStore, SavedGame, Update};

/// A solver who works a position out in steps, and guesses if any step slips.
#[derive(Debug, Clone, Copy)]
pub struct Solver {
    /// The chance that one step slips.
    pub slip: f64,
}

/// One rated puzzle, and how it went.
#[derive(Debug, Clone, Copy)]
pub struct Try {
    /// Whether the solver found a winning move.
    pub correct: bool,
    /// The rating afterward.
    pub rating: u32,
}

struct Nowhere;

impl ProgressStore for Nowhere {
    fn timestamp(&self) -> u64 {
        0
    }

    fn unfinished(&self) -> Option<&SavedGame> {
        None
    }

    fn update(&mut self, _update: Update) {}
}

impl Solver {
    /// There is a step for each 1 in the values' binary, and two more for each value that is not
    /// simply a pile of Nim.
    fn choose(self, solved: &Solved, rng: &mut SeededRng) -> Option<Move> {
        let values = explain::values(solved);
        let to_look_up = if solved.position().sizes_are_values() {
            0
        } else {
            2 * values.len()
        };
        let steps = values
            .iter()
            .map(|it| it.count_ones() as usize)
            .sum::<usize>()
            + to_look_up;
        if (0..steps).any(|_| rng.random_bool(self.slip)) {
            solved.position().moves().choose(rng)
        } else {
            solved.winning_moves().next()
        }
    }

    /// Answers this many rated puzzles, and any mistakes that come back among them. `around_a_deal`
    /// must call what it is given, which deals the next puzzle.
    ///
    /// # Panics
    /// If a puzzle has no winning move.
    pub fn solve(
        self,
        puzzles: usize,
        seed: u64,
        mut around_a_deal: impl FnMut(&mut dyn FnMut()),
    ) -> Vec<Try> {
        let rng = &mut SeededRng::seed_from_u64(seed);
        let dealer = SeededRng::seed_from_u64(rng.random());
        let session = Session::new(PuzzlePlan::default(), PuzzleHistory::default(), dealer);
        let mut quiz = Quiz::new(session, Manner::OnABoard, &mut Nowhere, Duration::ZERO);
        let mut tries = Vec::new();
        while tries.len() < puzzles {
            let (puzzle, source) = quiz
                .deck
                .current
                .clone()
                .expect("rated puzzles have no end");
            let solved = Solved::new(puzzle.position).expect("a puzzle is in reach");
            let made = self.choose(&solved, rng).expect("a puzzle can be won");
            quiz.answer(Reply::Move(made), &mut Nowhere, Duration::ZERO);
            if source == Source::Rated {
                tries.push(Try {
                    correct: quiz.latest().is_some_and(|answer| answer.correct),
                    rating: quiz.deck.history.rating_or_first(),
                });
            }
            around_a_deal(&mut || quiz.go_on(&mut Nowhere, Duration::ZERO));
        }
        tries
    }
}
