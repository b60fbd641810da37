//! A class's quiz: everyone answers the same questions, each at their own pace.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use itertools::Itertools;
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::result::BALLOTS;
use super::{ClassResult, QuizId, ResultKind, Roster, Seat, SeatId};
use crate::ai::{Outcome, SeededRng, Solved};
use crate::game::Position;
use crate::learn::drill::{BITS, Kind, Problem};
use crate::learn::lesson::{Lesson, Load, OwnQuestion, QuizTerms};
use crate::learn::quiz::{Exercise, Form, Help, Manner, Marks, Reply};
use crate::play::Reveal;
use crate::text::capital;

/// A row of the table `quiz`, with its answers.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ClassQuiz {
    pub id: QuizId,
    /// When the quiz began, in seconds since 1970.
    pub at: u64,
    /// `None` for a quiz from a release that gave it none.
    pub name: Option<String>,
    pub length: usize,
    /// Empty if the quiz cannot be reopened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<QuizQuestion>,
    pub stage: QuizStage,
    pub status: QuizStatus,
    /// The students who sat the quiz and were shown its answers. Their marks stand if it is
    /// reopened.
    #[serde(default)]
    pub shown_to: BTreeSet<SeatId>,
    /// The place, among the most missed, of the question that the projector has in large type.
    #[serde(skip)]
    pub discussed: usize,
    /// The answers of everyone who sat the quiz, in the order of the questions.
    #[serde(skip)]
    pub answers: BTreeMap<SeatId, Vec<Given>>,
}

/// Before `Shown`, neither a student nor the projector is told whether any answer was right.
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
    /// The quiz has never been closed, and the teacher has not said that it counts.
    Unfinished,
    Counted,
    Discarded,
}

impl ClassQuiz {
    /// The class sets `at` when the quiz begins.
    pub fn new(name: &str, questions: Vec<QuizQuestion>, rng: &mut SeededRng) -> Self {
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

    /// A quiz of fresh drill questions, named for their kind.
    pub fn deal(terms: QuizTerms, rng: &mut SeededRng) -> Self {
        let questions = Problem::distinct(terms.kind, terms.bits, terms.questions, rng);
        let questions = questions.into_iter().map(QuizQuestion::Drill).collect();
        Self::new(&capital(terms.kind.topic()), questions, rng)
    }

    /// A quiz of a teacher's own questions, named for their lesson.
    pub fn of(lesson: &Lesson, rng: &mut SeededRng) -> Self {
        let questions = lesson
            .questions(rng)
            .into_iter()
            .map(|it| QuizQuestion::Own(it.into()));
        Self::new(&lesson.title, questions.collect(), rng)
    }

    /// Solves the positions of a teacher's own questions, after the quiz has been read from the
    /// disk.
    pub fn solve_again(&mut self, load: Load) {
        let own = self
            .questions
            .iter_mut()
            .filter_map(|question| match question {
                QuizQuestion::Own(own) => Some(own.as_mut()),
                QuizQuestion::Drill(_) => None,
            });
        OwnQuestion::solve_again(own.collect(), load);
    }

    pub fn title(&self) -> String {
        match &self.name {
            Some(name) => format!("Quiz: {name}"),
            None => "Quiz".into(),
        }
    }

    pub fn can_be_reopened(&self) -> bool {
        !self.questions.is_empty() && self.questions.iter().all(QuizQuestion::is_sound)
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

    /// The student's next question and its index, if they may answer one now.
    pub fn next_question(&self, seat: SeatId) -> Option<(usize, &QuizQuestion)> {
        let index = self.answers_of(seat).len();
        let may_answer = self.stage == QuizStage::Open && !self.is_finished_by(seat);
        may_answer.then(|| (index, &self.questions[index]))
    }

    /// Answers can be changed until the teacher first closes, keeps or discards the quiz.
    pub fn may_be_changed_by(&self, seat: SeatId) -> bool {
        self.stage == QuizStage::Open
            && self.status == QuizStatus::Unfinished
            && !self.answers_of(seat).is_empty()
    }

    /// Every question, most missed first.
    pub fn most_missed(&self) -> Vec<QuestionScore<'_>> {
        let mut rows = Vec::new();
        for (index, question) in self.questions.iter().enumerate() {
            let given = Vec::from_iter(self.answers.values().filter_map(|given| given.get(index)));
            let score = marks(given.iter().copied());
            rows.push(QuestionScore {
                question,
                score,
                given,
            });
        }
        rows.sort_by_key(|row| Reverse(row.score.missed()));
        rows
    }

    /// The position behind the question that is being discussed, and its reveal stage.
    pub fn working_discussed(&self) -> Option<(Solved, Reveal)> {
        self.most_missed().get(self.discussed)?.question.working()
    }

    pub fn is_under_way(&self) -> bool {
        let has_answers = self.answers.values().any(|given| !given.is_empty());
        self.stage == QuizStage::Open && has_answers
    }

    /// Closes the quiz. Later calls show its answers and hide them by turns.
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

    /// A discarded quiz counts again once it is reopened.
    pub(super) fn reopen(&mut self) {
        self.stage = QuizStage::Open;
        if self.status == QuizStatus::Discarded {
            self.status = QuizStatus::Counted;
        }
    }

    /// Until the quiz counts, every student who is here while it is open sits it. After that a
    /// student sits it only by answering, so reopening it for one student gives no other a 0.
    /// Returns the seats that have just begun to sit it.
    pub(super) fn sync(&mut self, roster: &Roster) -> Vec<SeatId> {
        self.answers.retain(|&seat, _| roster.get(seat).is_some());
        if self.stage != QuizStage::Open || self.status == QuizStatus::Counted {
            return Vec::new();
        }
        let mut added = Vec::new();
        for seat in roster.students_here() {
            if let Entry::Vacant(answers) = self.answers.entry(seat.id) {
                answers.insert(Vec::new());
                added.push(seat.id);
            }
        }
        added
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

    /// Grades an answer to the student's next question, or to one that they may change.
    pub(super) fn answer(&mut self, seat: &Seat, index: usize, typed: &str) -> Option<ClassResult> {
        let is_a_change = index < self.answers_of(seat.id).len() && self.may_be_changed_by(seat.id);
        if !is_a_change && self.next_question(seat.id)?.0 != index {
            return None;
        }
        let question = &self.questions[index];
        let given = question.mark(typed)?;
        let result = ClassResult {
            answer: Some(given.typed.clone()),
            correct: Some(given.correct),
            ballot: Some(self.id.wrapping_add(index as u64)),
            quiz: Some(self.id),
            idea: match question {
                QuizQuestion::Drill(problem) => Some(problem.question.kind().idea().into()),
                QuizQuestion::Own(_) => None,
            },
            ..ClassResult::new(seat.id, ResultKind::Quiz, question)
        };
        let answers = self.answers.entry(seat.id).or_default();
        match answers.get_mut(index) {
            Some(earlier) => *earlier = given,
            None => answers.push(given),
        }
        Some(result)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum QuizQuestion {
    Drill(Problem),
    Own(Box<OwnQuestion>),
}

impl QuizQuestion {
    pub fn exercise(&self) -> Option<Box<dyn Exercise>> {
        match self {
            Self::Drill(problem) => Some(problem.exercise(Manner::Typed, Help::None)),
            Self::Own(own) => own.exercise(),
        }
    }

    /// The teacher's own words. A drill has none.
    pub fn say(&self) -> &str {
        match self {
            Self::Drill(_) => "",
            Self::Own(own) => &own.say,
        }
    }

    /// The instruction and its subject. Either may be empty.
    pub fn parts(&self) -> (String, String) {
        match self {
            Self::Drill(problem) => (problem.short_instruction(), problem.subject()),
            Self::Own(own) => match &own.position {
                Some(position) => (own.say.clone(), position.clone()),
                None => (String::new(), own.say.clone()),
            },
        }
    }

    pub fn answer(&self) -> String {
        self.in_words(&match self {
            Self::Drill(problem) => problem.answer(),
            Self::Own(own) => own.answer(),
        })
    }

    /// An answer as it was given, but with a verdict's letter spelt out.
    pub fn in_words(&self, typed: &str) -> String {
        let is_a_verdict = match self {
            Self::Drill(problem) => problem.question.kind() == Kind::Verdict,
            Self::Own(own) => own.asks_for_a_verdict(),
        };
        match Form::Verdict
            .read(typed, None)
            .ok()
            .filter(|_| is_a_verdict)
        {
            Some(Reply::Verdict(Outcome::Win)) => "win".into(),
            Some(Reply::Verdict(Outcome::Loss)) => "lose".into(),
            _ => typed.into(),
        }
    }

    /// The position that shows how the question is worked out, and the reveal stage that does.
    fn working(&self) -> Option<(Solved, Reveal)> {
        let (solved, reveal) = match self {
            Self::Drill(problem) => {
                let piles = Position::nim(&problem.question.as_piles()?);
                let position = piles.ok()?.fit_for_play().ok()?;
                (Solved::new(position).ok()?, Reveal::Binary)
            }
            Self::Own(own) => own.working()?,
        };
        (!solved.position().is_over()).then_some((solved, reveal))
    }

    /// `None` if the typed text is not a valid answer.
    fn mark(&self, typed: &str) -> Option<Given> {
        let (typed, correct) = match self {
            Self::Drill(problem) => (typed.trim().into(), problem.grade(typed).ok()?.is_right()),
            Self::Own(own) => own.mark(typed)?,
        };
        Some(Given { typed, correct })
    }

    /// Saved questions may have been edited, and a graph that one names may be gone.
    fn is_sound(&self) -> bool {
        match self {
            Self::Drill(problem) => problem.question.is_sound() && BITS.contains(&problem.bits),
            Self::Own(own) => own.exercise().is_some_and(|it| it.prompt().is_some()),
        }
    }
}

impl fmt::Display for QuizQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drill(problem) => problem.fmt(f),
            Self::Own(own) => own.fmt(f),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Given {
    pub typed: String,
    pub correct: bool,
}

fn marks<'a>(answers: impl Iterator<Item = &'a Given>) -> Marks {
    let mut marks = Marks::default();
    answers.for_each(|answer| marks.note(answer.correct));
    marks
}

pub struct QuestionScore<'a> {
    pub question: &'a QuizQuestion,
    pub score: Marks,
    given: Vec<&'a Given>,
}

impl QuestionScore<'_> {
    /// How many gave each answer, the commonest first. A choice that nobody made is last, with 0.
    pub fn counts(&self) -> Vec<(Given, usize)> {
        let in_words = |given: &&Given| Given {
            typed: self.question.in_words(&given.typed),
            correct: given.correct,
        };
        let mut counts = self.given.iter().map(in_words).counts();
        if let QuizQuestion::Own(own) = self.question {
            for typed in own.choices() {
                let correct = typed == own.answer();
                counts.entry(Given { typed, correct }).or_default();
            }
        }
        let commonest_first =
            |(given, count): &(Given, usize)| (Reverse(*count), given.typed.clone());
        counts.into_iter().sorted_by_key(commonest_first).collect()
    }
}
