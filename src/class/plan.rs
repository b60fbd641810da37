//! A class's way through a plan.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ClassQuiz, QuizId, QuizStatus, Start, Subject};
use crate::ai::SeededRng;
use crate::learn::lesson::{ClassActivity, Lesson, Step};

/// Each time is in seconds since 1970.
#[derive(Debug, Clone)]
pub struct Plan {
    pub lesson: Arc<Lesson>,
    /// The index of the step to begin next. It is one past the last during the last step, and two
    /// past once the plan is over.
    pub next: usize,
    /// Whether the activity is that step's, and not one that the teacher has begun since.
    pub is_followed: bool,
    pub began_at: u64,
    pub step_began_at: u64,
    /// The quiz that each step has given, by the step's index, to go back to.
    pub(super) quizzes: BTreeMap<usize, QuizId>,
}

impl Plan {
    pub(super) fn new(lesson: Arc<Lesson>) -> Self {
        Self {
            lesson,
            next: 0,
            is_followed: false,
            began_at: 0,
            step_began_at: 0,
            quizzes: BTreeMap::new(),
        }
    }

    /// `None` before the plan has begun, and once it is over.
    pub fn step(&self) -> Option<&Step> {
        self.lesson.steps.get(self.next.checked_sub(1)?)
    }

    pub fn is_over(&self) -> bool {
        self.next > self.lesson.steps.len()
    }

    /// The step that the class is doing now.
    pub fn step_followed(&self) -> Option<&Step> {
        self.step().filter(|_| self.is_followed)
    }

    /// Goes to the step at `index`, or past the last, and returns what the class is then to do.
    pub(super) fn go_to(
        &mut self,
        index: usize,
        now: u64,
        quizzes: &[Arc<ClassQuiz>],
        rng: &mut SeededRng,
    ) -> Start {
        let index = index.min(self.lesson.steps.len());
        if self.next == 0 {
            // A plan that is begun in the middle starts on time.
            self.began_at = now.saturating_sub(60 * self.lesson.minutes_before(index));
        }
        self.next = index + 1;
        self.is_followed = true;
        self.step_began_at = now;
        let Some(step) = self.step() else {
            return Start::Free;
        };
        let Some(activity) = step.cue.activity.clone() else {
            return Start::Assign(Subject::Step(self.lesson.clone(), index));
        };
        let board = step.start(None, rng).map(|(_, solved)| solved);
        match activity {
            ClassActivity::Free => Start::Free,
            ClassActivity::Demonstrate => board.map_or(Start::Free, Start::Demonstrate),
            ClassActivity::Vote => board.map_or(Start::Free, Start::Vote),
            ClassActivity::Pairs => board.map_or(Start::Free, Start::Pairs),
            ClassActivity::Quiz(terms) => self.quiz(index, quizzes, || ClassQuiz::deal(terms, rng)),
            ClassActivity::OwnQuiz(lesson) => {
                self.quiz(index, quizzes, || ClassQuiz::of(&lesson, rng))
            }
            ClassActivity::Lesson(lesson, pace) => {
                Start::Assign(Subject::lesson(Arc::new(lesson.clone()), pace))
            }
            ClassActivity::Ladder(chapter, pace) => Start::Assign(Subject::chapter(chapter, pace)),
            ClassActivity::Train => Start::Assign(Subject::Training),
        }
    }

    /// The quiz that the step at `index` has given before, or else a fresh one.
    fn quiz(
        &mut self,
        index: usize,
        quizzes: &[Arc<ClassQuiz>],
        fresh: impl FnOnce() -> ClassQuiz,
    ) -> Start {
        let given = quizzes.iter().find(|quiz| {
            self.quizzes.get(&index) == Some(&quiz.id)
                && quiz.status != QuizStatus::Discarded
                && quiz.can_be_reopened()
        });
        let quiz = given.cloned().unwrap_or_else(|| fresh().into());
        self.quizzes.insert(index, quiz.id);
        Start::Quiz(quiz)
    }
}
