//! A result: one thing that one student did, as it is recorded for the teacher.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{COMPUTER, SeatId};
use crate::learn::Record;
use crate::learn::lesson::StepMark;
use crate::text::count;

pub type QuizId = u64;

/// Ballot ids are small enough for any reader of JSON to keep exact.
pub(super) const BALLOTS: Range<u64> = 0..1 << 52;

/// The names are saved and exported.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ResultKind {
    #[default]
    Vote,
    Quiz,
    Pairs,
    /// A step of a lesson: a first miss at it, or how it ended.
    Step,
    Drill,
    Lesson,
    Game,
    Sprint,
    Method,
    Training,
    Ladder,
    Daily,
    Puzzle,
    Rush,
}

impl fmt::Display for ResultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Away {
    Student,
    Rival,
    Both,
}

/// A row of the table `result`. A field is `None` where it means nothing for that kind.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassResult {
    /// Seconds since 1970.
    pub at: u64,
    pub seat: SeatId,
    #[serde(rename = "activity")]
    pub kind: ResultKind,
    /// The position, question, lesson, level or day.
    pub item: String,
    /// Which step of the lesson, or which position of the daily puzzle, from 1.
    pub number: Option<usize>,
    /// The move that was voted for, or what was typed in a quiz.
    pub answer: Option<String>,
    pub correct: Option<bool>,
    pub won: Option<bool>,
    /// The other student in a pair. `None` is the computer.
    pub rival: Option<SeatId>,
    pub rematch: bool,
    /// Who in a pair was away, so that the computer made some of their moves.
    pub away: Option<Away>,
    pub mark: Option<StepMark>,
    /// A sprint's score, or a level's stars.
    pub score: Option<usize>,
    /// Names one round of a vote, or one question of a quiz. A student's later result in it
    /// replaces their earlier one.
    pub ballot: Option<u64>,
    /// The quiz that the answer belongs to.
    pub quiz: Option<QuizId>,
    /// The idea that a wrong answer counts against in the gradebook.
    pub idea: Option<String>,
}

impl ClassResult {
    /// The class sets `at` when it records the result.
    pub fn new(seat: SeatId, kind: ResultKind, item: impl ToString) -> Self {
        Self {
            seat,
            kind,
            item: item.to_string(),
            ..Self::default()
        }
    }

    /// `step` is an index in the lesson.
    pub(super) fn at_step(seat: SeatId, lesson: &str, step: usize) -> Self {
        Self {
            number: Some(step + 1),
            ..Self::new(seat, ResultKind::Step, lesson)
        }
    }

    /// The result for a record that was made in Free mode. A place in a lesson has none.
    pub fn from_record(seat: SeatId, record: &Record) -> Option<Self> {
        Some(match record {
            Record::Place(_)
            | Record::Dealt { .. }
            | Record::Mistake { .. }
            | Record::Introduction { .. }
            | Record::Split { .. } => return None,
            Record::Puzzle {
                position, correct, ..
            } => Self {
                correct: Some(*correct),
                ..Self::new(seat, ResultKind::Puzzle, position)
            },
            Record::Rush { score, .. } => Self {
                score: Some(*score as usize),
                ..Self::new(seat, ResultKind::Rush, "rush")
            },
            Record::Answer(answer) => Self {
                correct: Some(answer.correct),
                idea: Some(answer.question.kind().idea().into()),
                ..Self::new(seat, ResultKind::Drill, answer.problem())
            },
            Record::Lesson { id, .. } => Self::new(seat, ResultKind::Lesson, id),
            Record::Game { position, won, .. } => Self {
                won: Some(*won),
                ..Self::new(seat, ResultKind::Game, position)
            },
            Record::Sprint(sprint) => {
                let terms = sprint.terms().map(|terms| terms.to_string());
                let item = terms.unwrap_or(sprint.kind.to_string());
                Self {
                    score: Some(sprint.score as usize),
                    ..Self::new(seat, ResultKind::Sprint, item)
                }
            }
            Record::Card { method, .. } => Self::new(seat, ResultKind::Method, method.name()),
            Record::Training { day, .. } => Self::new(seat, ResultKind::Training, day),
            Record::Level { id, stars, .. } => Self {
                score: Some(*stars),
                ..Self::new(seat, ResultKind::Ladder, id)
            },
            Record::Daily {
                day,
                number,
                correct,
                ..
            } => Self {
                number: Some(*number),
                correct: Some(*correct),
                ..Self::new(seat, ResultKind::Daily, day)
            },
        })
    }

    pub fn item_in_words(&self) -> String {
        let item = &self.item;
        match (self.kind, self.number) {
            (ResultKind::Step, Some(number)) => format!("step {number} of {item}"),
            (ResultKind::Daily, Some(number)) => format!("position {number} of {item}"),
            _ => item.clone(),
        }
    }

    /// `rival` is the other student's name, if there is one.
    pub fn answer_in_words(&self, rival: Option<&str>) -> String {
        if let Some(answer) = &self.answer {
            return answer.clone();
        }
        if let Some(mark) = self.mark {
            return mark.word().into();
        }
        let outcome = self.won.map(|won| if won { "won" } else { "lost" });
        match (self.kind, outcome, self.score) {
            (ResultKind::Pairs, Some(outcome), _) => {
                let end = if self.rematch { " in a rematch" } else { "" };
                let rival = rival.unwrap_or(COMPUTER);
                let stand_in = match self.away {
                    None => String::new(),
                    Some(Away::Student) => ", with the computer moving for this student".into(),
                    Some(Away::Rival) => format!(", with the computer moving for {rival}"),
                    Some(Away::Both) => ", with the computer moving for both".into(),
                };
                format!("{outcome} against {rival}{end}{stand_in}")
            }
            (_, Some(outcome), _) => outcome.into(),
            (ResultKind::Ladder, _, Some(0)) => "lost".into(),
            (ResultKind::Ladder, _, Some(stars)) => count(stars, "star"),
            (_, _, Some(score)) => score.to_string(),
            (ResultKind::Lesson | ResultKind::Training, ..) => "finished".into(),
            _ => String::new(),
        }
    }
}

/// A result, with the names that its students have now.
pub struct NamedResult {
    pub result: ClassResult,
    pub student: Rc<str>,
    pub rival: Option<Rc<str>>,
}

impl NamedResult {
    /// What a deleted student is called in the results of those who played them.
    pub const DELETED: &str = "a classmate";
}
