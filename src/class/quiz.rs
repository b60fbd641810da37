//! The same questions for everyone, each student at their own pace.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::result::BALLOTS;
use super::{ClassResult, ResultKind, Roster, Seat, SeatId};
use crate::ai::SeededRng;
use crate::learn::drill::Problem;

/// How a student, or a question, has done so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct Score {
    pub right: usize,
    pub answered: usize,
}

impl Score {
    fn of<'a>(answers: impl Iterator<Item = &'a Given>) -> Self {
        let mut score = Self::default();
        for answer in answers {
            score.answered += 1;
            if answer.correct {
                score.right += 1;
            }
        }
        score
    }

    pub fn missed(self) -> usize {
        self.answered - self.right
    }
}

pub struct QuestionScore<'a> {
    pub question: &'a Problem,
    pub score: Score,
}

/// Until the last, neither a student nor the projector is told whether any answer was right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QuizStage {
    Open,
    Closed,
    Shown,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Given {
    pub typed: String,
    pub correct: bool,
}

/// This is part of the saved format.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Quiz {
    pub questions: Vec<Problem>,
    pub stage: QuizStage,
    /// The place, among the most missed, of the question that the projector has in large type.
    pub discussed: usize,
    /// In the order of the questions.
    answers: BTreeMap<SeatId, Vec<Given>>,
    /// Names it in the saved results.
    id: u64,
}

impl Quiz {
    pub(super) fn new(questions: Vec<Problem>, rng: &mut SeededRng) -> Self {
        Self {
            questions,
            stage: QuizStage::Open,
            discussed: 0,
            answers: BTreeMap::new(),
            id: rng.random_range(BALLOTS),
        }
    }

    pub fn answers_of(&self, seat: SeatId) -> &[Given] {
        self.answers.get(&seat).map_or(&[], Vec::as_slice)
    }

    pub fn score(&self, seat: SeatId) -> Score {
        Score::of(self.answers_of(seat).iter())
    }

    pub(super) fn is_finished_by(&self, seat: SeatId) -> bool {
        self.answers_of(seat).len() >= self.questions.len()
    }

    /// Every question, most missed first.
    pub fn most_missed(&self) -> Vec<QuestionScore<'_>> {
        let mut rows = Vec::new();
        for (index, question) in self.questions.iter().enumerate() {
            let score = Score::of(self.answers.values().filter_map(|given| given.get(index)));
            rows.push(QuestionScore { question, score });
        }
        rows.sort_by_key(|row| Reverse(row.score.missed()));
        rows
    }

    pub fn is_under_way(&self) -> bool {
        self.stage == QuizStage::Open && !self.answers.is_empty()
    }

    /// It never opens again, since its answers may have been seen.
    pub(super) fn advance(&mut self) {
        self.stage = match self.stage {
            QuizStage::Open | QuizStage::Shown => QuizStage::Closed,
            QuizStage::Closed => QuizStage::Shown,
        };
    }

    pub(super) fn keep_students(&mut self, roster: &Roster) {
        self.answers.retain(|&seat, _| roster.get(seat).is_some());
    }

    /// Grades an answer to the student's next question.
    pub(super) fn answer(&mut self, seat: &Seat, typed: &str) -> Option<ClassResult> {
        let index = self.answers_of(seat.id).len();
        let question = self
            .questions
            .get(index)
            .filter(|_| self.stage == QuizStage::Open)?;
        let correct = question.grade(typed).ok()?.correct;
        let typed = typed.trim().to_owned();
        let result = ClassResult {
            answer: Some(typed.clone()),
            correct: Some(correct),
            ballot: Some(self.id.wrapping_add(index as u64)),
            quiz: Some(self.id),
            questions: Some(self.questions.len()),
            idea: Some(question.question.kind().idea().into()),
            ..ClassResult::new(seat.id, ResultKind::Quiz, question)
        };
        self.answers
            .entry(seat.id)
            .or_default()
            .push(Given { typed, correct });
        Some(result)
    }
}
