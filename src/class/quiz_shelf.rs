//! Every quiz that a class has had. The one that it is on is in the room, and the rest are shelved.

use std::sync::Arc;

use super::{Activity, Change, Class, ClassQuiz, QuizId, Start};

impl Class {
    /// Oldest first.
    pub(super) fn quizzes(&self) -> Vec<Arc<ClassQuiz>> {
        let mut quizzes = self.shelved_quizzes.clone();
        if let Activity::Quiz(quiz) = &self.room.activity {
            quizzes.push(quiz.clone());
        }
        quizzes.sort_by_key(|quiz| quiz.at);
        quizzes
    }

    fn quizzes_mut(&mut self) -> impl Iterator<Item = &mut Arc<ClassQuiz>> {
        let current = match &mut self.room.activity {
            Activity::Quiz(quiz) => Some(quiz),
            _ => None,
        };
        self.shelved_quizzes.iter_mut().chain(current)
    }

    /// Changes a quiz, and has it saved.
    pub(super) fn edit_quiz(&mut self, id: QuizId, edit: impl FnOnce(&mut ClassQuiz)) {
        let Some(quiz) = self.quizzes_mut().find(|quiz| quiz.id == id) else {
            return;
        };
        edit(Arc::make_mut(quiz));
        let change = Change::Quiz(quiz.clone());
        self.changes.push(change);
    }

    /// Ends the activity, and keeps it if it is a quiz.
    pub(super) fn shelve_quiz(&mut self) {
        if let Activity::Quiz(quiz) = std::mem::take(&mut self.room.activity) {
            self.shelved_quizzes.push(quiz);
        }
    }

    /// The quiz as the class left it, or else this one, which is new.
    pub(super) fn take_out_quiz(&mut self, mut quiz: Arc<ClassQuiz>) -> Arc<ClassQuiz> {
        if let Some(index) = self.shelved_quizzes.iter().position(|it| it.id == quiz.id) {
            return self.shelved_quizzes.remove(index);
        }
        Arc::make_mut(&mut quiz).at = self.now;
        self.changes.push(Change::Quiz(quiz.clone()));
        quiz
    }

    /// Each student goes on from their first unanswered question.
    pub(super) fn reopen_quiz(&mut self, id: QuizId) {
        let is_it = |quiz: &Arc<ClassQuiz>| quiz.id == id && quiz.can_be_reopened();
        if let Some(quiz) = self.shelved_quizzes.iter().find(|quiz| is_it(quiz)) {
            let start = Start::Quiz(quiz.clone());
            self.leave_the_plan(&start);
            self.begin(start, None);
        }
        if matches!(&self.room.activity, Activity::Quiz(quiz) if is_it(quiz)) {
            self.edit_quiz(id, ClassQuiz::reopen);
        }
    }
}
