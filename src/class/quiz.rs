//! The same questions for everyone, each student at their own pace.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::result::BALLOTS;
use super::{Change, ClassResult, ResultKind, Roster, Seat, SeatId};
use crate::ai::SeededRng;
use crate::learn::drill::{BITS, Problem};
use crate::learn::lesson::QuizTerms;
use crate::text::capital;

pub type QuizId = u64;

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

/// Whether a quiz is in the gradebook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QuizStatus {
    /// It has never been closed, and the teacher has not said that it counts.
    Unfinished,
    Counted,
    Discarded,
}

#[derive(Debug, Clone)]
pub struct Given {
    pub typed: String,
    pub correct: bool,
}

/// A row of the table `quiz`, with its answers.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Quiz {
    pub id: QuizId,
    /// When it began, in seconds since 1970.
    pub at: u64,
    /// `None` for a quiz from a release that gave it none.
    pub name: Option<String>,
    pub length: usize,
    /// Empty if it cannot be reopened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Problem>,
    pub stage: QuizStage,
    pub status: QuizStatus,
    /// Whether the class has ever been shown its answers.
    pub was_shown: bool,
    /// The place, among the most missed, of the question that the projector has in large type.
    #[serde(skip)]
    pub discussed: usize,
    /// For everyone who was there while it was open, in the order of the questions.
    #[serde(skip)]
    pub answers: BTreeMap<SeatId, Vec<Given>>,
}

impl Quiz {
    /// The class sets the time when it begins.
    pub fn new(name: &str, questions: Vec<Problem>, rng: &mut SeededRng) -> Self {
        Self {
            id: rng.random_range(BALLOTS),
            at: 0,
            name: Some(name.into()),
            length: questions.len(),
            questions,
            stage: QuizStage::Open,
            status: QuizStatus::Unfinished,
            was_shown: false,
            discussed: 0,
            answers: BTreeMap::new(),
        }
    }

    /// With fresh questions, and named for their kind.
    pub fn deal(terms: QuizTerms, rng: &mut SeededRng) -> Self {
        let questions = Problem::set(&[terms.kind], terms.bits, terms.questions, rng);
        Self::new(&capital(terms.kind.topic()), questions, rng)
    }

    pub fn title(&self) -> String {
        match &self.name {
            Some(name) => format!("Quiz: {name}"),
            None => "Quiz".into(),
        }
    }

    /// Saved questions may have been edited.
    pub fn can_be_reopened(&self) -> bool {
        let is_sound = |it: &Problem| it.question.is_sound() && BITS.contains(&it.bits);
        !self.questions.is_empty() && self.questions.iter().all(is_sound)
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
        let has_answers = self.answers.values().any(|given| !given.is_empty());
        self.stage == QuizStage::Open && has_answers
    }

    /// Closes it, and then shows its answers and hides them by turns.
    pub(super) fn advance(&mut self) {
        self.stage = match self.stage {
            QuizStage::Open | QuizStage::Shown => QuizStage::Closed,
            QuizStage::Closed => QuizStage::Shown,
        };
        self.was_shown |= self.stage == QuizStage::Shown;
        if self.status == QuizStatus::Unfinished {
            self.status = QuizStatus::Counted;
        }
    }

    /// One that was discarded counts again once it is closed.
    pub(super) fn reopen(&mut self) {
        self.stage = QuizStage::Open;
        if self.status == QuizStatus::Discarded {
            self.status = QuizStatus::Unfinished;
        }
    }

    /// While it is open, every student who is here sits it. Returns what must then be saved.
    pub(super) fn follow(&mut self, roster: &Roster) -> Vec<Change> {
        self.answers.retain(|&seat, _| roster.get(seat).is_some());
        let mut changes = Vec::new();
        for seat in roster.students_here() {
            if self.stage == QuizStage::Open && !self.answers.contains_key(&seat.id) {
                self.answers.insert(seat.id, Vec::new());
                changes.push(Change::Sat(seat.id, self.id));
            }
        }
        changes
    }

    /// Where both seats answered a question, the answer of `into` stands.
    pub(super) fn merge(&mut self, from: SeatId, into: SeatId) {
        if let Some(others) = self.answers.remove(&from) {
            let own = self.answers.entry(into).or_default();
            own.extend(others.into_iter().skip(own.len()));
        }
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
            idea: Some(question.question.kind().idea().into()),
            ..ClassResult::new(seat.id, ResultKind::Quiz, question)
        };
        self.answers
            .get_mut(&seat.id)?
            .push(Given { typed, correct });
        Some(result)
    }
}
