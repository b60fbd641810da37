//! The same questions for everyone, each student at their own pace.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::result::BALLOTS;
use super::{Change, ClassResult, ResultKind, Roster, Seat, SeatId};
use crate::ai::SeededRng;
use crate::learn::drill::{BITS, Problem};
use crate::learn::lesson::QuizTerms;
use crate::learn::quiz::Marks;
use crate::text::capital;

pub type QuizId = u64;

fn marks<'a>(answers: impl Iterator<Item = &'a Given>) -> Marks {
    let mut marks = Marks::default();
    answers.for_each(|answer| marks.note(answer.correct));
    marks
}

pub struct QuestionScore<'a> {
    pub question: &'a Problem,
    pub score: Marks,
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
pub struct ClassQuiz {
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
    /// Those who sat it and have been shown its answers. Their marks stand if it is reopened.
    #[serde(default)]
    pub shown_to: BTreeSet<SeatId>,
    /// The place, among the most missed, of the question that the projector has in large type.
    #[serde(skip)]
    pub discussed: usize,
    /// For everyone who sat it, in the order of the questions.
    #[serde(skip)]
    pub answers: BTreeMap<SeatId, Vec<Given>>,
}

impl ClassQuiz {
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
            shown_to: BTreeSet::new(),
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

    pub fn score(&self, seat: SeatId) -> Marks {
        marks(self.answers_of(seat).iter())
    }

    pub fn is_finished_by(&self, seat: SeatId) -> bool {
        self.answers_of(seat).len() >= self.questions.len() || self.shown_to.contains(&seat)
    }

    /// With its index, if the student may answer one now.
    pub fn next_question(&self, seat: SeatId) -> Option<(usize, &Problem)> {
        let index = self.answers_of(seat).len();
        let may_answer = self.stage == QuizStage::Open && !self.is_finished_by(seat);
        may_answer.then(|| (index, &self.questions[index]))
    }

    /// Every question, most missed first.
    pub fn most_missed(&self) -> Vec<QuestionScore<'_>> {
        let mut rows = Vec::new();
        for (index, question) in self.questions.iter().enumerate() {
            let score = marks(self.answers.values().filter_map(|given| given.get(index)));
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
        if self.stage == QuizStage::Shown {
            self.shown_to.extend(self.answers.keys());
        }
        if self.status == QuizStatus::Unfinished {
            self.status = QuizStatus::Counted;
        }
    }

    /// One that was discarded counts again.
    pub(super) fn reopen(&mut self) {
        self.stage = QuizStage::Open;
        if self.status == QuizStatus::Discarded {
            self.status = QuizStatus::Counted;
        }
    }

    /// Until it counts, every student who is here while it is open sits it. After that only an
    /// answer does, so that reopening it for one student gives no other a 0.
    pub(super) fn follow(&mut self, roster: &Roster) -> Vec<Change> {
        self.answers.retain(|&seat, _| roster.get(seat).is_some());
        if self.stage != QuizStage::Open || self.status == QuizStatus::Counted {
            return Vec::new();
        }
        let mut changes = Vec::new();
        for seat in roster.students_here() {
            if let Entry::Vacant(answers) = self.answers.entry(seat.id) {
                answers.insert(Vec::new());
                changes.push(Change::Sat(seat.id, self.id));
            }
        }
        changes
    }

    /// Where both seats answered a question, the answer of `into` stands.
    pub(super) fn merge(&mut self, from: SeatId, into: SeatId) {
        if self.shown_to.remove(&from) {
            self.shown_to.insert(into);
        }
        if let Some(others) = self.answers.remove(&from) {
            let own = self.answers.entry(into).or_default();
            own.extend(others.into_iter().skip(own.len()));
        }
    }

    /// Grades an answer to the student's next question.
    pub(super) fn answer(&mut self, seat: &Seat, typed: &str) -> Option<ClassResult> {
        let (index, question) = self.next_question(seat.id)?;
        let correct = question.grade(typed).ok()?.is_right();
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
            .entry(seat.id)
            .or_default()
            .push(Given { typed, correct });
        Some(result)
    }
}
