//! The part of a step that the learner does, one question at a time. The screen, plain mode and
//! worksheets all put the same questions.

mod answer;
mod audit;
mod game;
mod moves;
mod pack;
mod pair;
mod recipe;
mod table;
mod worded;

use answer::{Asked, PositionQuestion};
use rand::prelude::*;
use table::Filling;

use super::{AnswerKey, Step, Task};
use crate::ai::{SeededRng, Solved};
use crate::learn::quiz::{Exercise, Heading};
use crate::play::Reveal;

const TRY_AGAIN: &str = "take that back and try again";

impl Step {
    /// `start` is what the step dealt. A step that is only words has no exercise.
    pub(super) fn exercise(
        &self,
        start: Option<(Task, Solved)>,
        rng: &mut SeededRng,
    ) -> Option<Box<dyn Exercise>> {
        let exercise = start.map(|(task, solved)| for_task(task, solved, self.reveal, rng));
        let Some(key) = &self.key else {
            return exercise;
        };
        let view = exercise.and_then(|look| look.view());
        Some(match key {
            AnswerKey::Choice(choices) => Box::new(worded::ChoiceQuestion::new(choices, view, rng)),
            AnswerKey::Number(right) => Box::new(worded::NumberQuestion::new(*right, view)),
        })
    }
}

pub fn for_task(
    task: Task,
    solved: Solved,
    reveal: Reveal,
    rng: &mut SeededRng,
) -> Box<dyn Exercise> {
    match task {
        Task::Look => Box::new(PositionQuestion::new(solved, Asked::Nothing, reveal)),
        Task::Verdict => Box::new(PositionQuestion::new(solved, Asked::Verdict, reveal)),
        Task::Value => Box::new(PositionQuestion::new(solved, Asked::Value, reveal)),
        Task::Win(starter) => Box::new(game::GameExercise::to_win(
            solved,
            starter,
            reveal,
            rng.random(),
        )),
        Task::Audit(checks) => Box::new(audit::Audit::new(solved, checks, reveal, rng.random())),
        Task::Moves(wanted) => Box::new(moves::MoveExercise::new(solved, wanted, reveal)),
        Task::Labels => Box::new(Filling::new(solved, Heading::Label)),
        Task::Values => Box::new(Filling::new(solved, Heading::Value)),
        Task::Pack => Box::new(pack::Pack::new(&solved)),
        Task::Unpack => Box::new(pack::Unpack::new(&solved)),
        Task::Pair => Box::new(pair::PairingExercise::new(&solved)),
        Task::Recipe => Box::new(recipe::RecipeExercise::new(solved, reveal)),
    }
}
