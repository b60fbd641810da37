//! The part of a step that the learner does, one question at a time. The screen, plain mode and
//! worksheets all put the same questions.

mod binary;
mod game;
mod grid;
mod invention;
mod moves;
mod question;
mod table;

use rand::prelude::*;

use super::solved_grid::SolvedGrid;
use super::{AnswerKey, Step, Task};
use crate::ai::{SeededRng, Solved};
use crate::learn::quiz::{Exercise, Heading};
use crate::play::Reveal;
use binary::{Pack, PairingExercise, RecipeExercise, Unpack};
use game::{Audit, GameExercise};
use grid::GridExercise;
use invention::Invention;
use moves::MoveExercise;
use question::{PositionQuestion, WordedQuestion};
use table::TableExercise;

const TRY_AGAIN: &str = "take back your move and try again";

impl Step {
    /// `start` is what the step dealt. A step that is only words has no exercise.
    pub(super) fn exercise(
        &self,
        start: Option<(Task, Solved)>,
        rng: &mut SeededRng,
    ) -> Option<Box<dyn Exercise>> {
        exercise(start, self.key.as_ref(), self.reveal, rng)
    }
}

/// If there is a `key`, the question is in words, and the position is only to be looked at.
pub(super) fn exercise(
    start: Option<(Task, Solved)>,
    key: Option<&AnswerKey>,
    reveal: Reveal,
    rng: &mut SeededRng,
) -> Option<Box<dyn Exercise>> {
    let exercise = start.map(|(task, solved)| for_task(task, solved, reveal, rng));
    let Some(key) = key else {
        return exercise;
    };
    let view = exercise.and_then(|look| look.view());
    Some(Box::new(WordedQuestion::new(key, view, rng)))
}

pub fn for_task(
    task: Task,
    solved: Solved,
    reveal: Reveal,
    rng: &mut SeededRng,
) -> Box<dyn Exercise> {
    match task {
        Task::Look | Task::Verdict | Task::Value => {
            Box::new(PositionQuestion::new(solved, task, reveal))
        }
        Task::Win(starter) => Box::new(GameExercise::to_win(solved, starter, reveal, rng.random())),
        Task::Audit(checks) => Box::new(Audit::new(solved, checks, reveal, rng.random())),
        Task::Moves(wanted) => Box::new(MoveExercise::new(solved, wanted, reveal)),
        Task::Invent => Box::new(Invention::new(&solved, rng)),
        Task::Labels if let Some(solved) = SolvedGrid::to_label(&solved) => {
            Box::new(GridExercise::new(solved))
        }
        Task::Labels => Box::new(TableExercise::new(solved, Heading::Label)),
        Task::Values => Box::new(TableExercise::new(solved, Heading::Value)),
        Task::Pack => Box::new(Pack::new(&solved)),
        Task::Unpack => Box::new(Unpack::new(&solved)),
        Task::Pair => Box::new(PairingExercise::new(&solved)),
        Task::Recipe => Box::new(RecipeExercise::new(solved, reveal)),
    }
}
