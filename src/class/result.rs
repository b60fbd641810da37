//! One thing that one student did. This is the saved format: add to it, but change nothing.

use std::collections::HashSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::learn::Record;
use crate::text::count;

const AGAINST: &str = " against ";
const IN_A_REMATCH: &str = " in a rematch";
/// Small enough for any reader of JSON to keep exact.
pub(super) const BALLOTS: Range<u64> = 0..1 << 52;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassResult {
    /// Seconds since 1970.
    pub at: u64,
    pub student: String,
    pub activity: String,
    /// The position, the question or the lesson.
    pub item: String,
    pub answer: String,
    /// `None` where there was no right answer to give.
    pub correct: Option<bool>,
    /// Names one round of a vote, or one question of a quiz. A student's later result in it
    /// replaces their earlier one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ballot: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quiz: Option<QuizMark>,
    /// What a wrong answer shows is still to be learnt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idea: Option<String>,
}

/// The quiz that an answer belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuizMark {
    pub id: u64,
    pub questions: usize,
}

impl ClassResult {
    /// The class sets the time when it takes the result in.
    pub(super) fn new(
        student: &str,
        activity: &str,
        item: impl ToString,
        answer: impl ToString,
        correct: Option<bool>,
    ) -> Self {
        Self {
            at: 0,
            student: student.into(),
            activity: activity.into(),
            item: item.to_string(),
            answer: answer.to_string(),
            correct,
            ballot: None,
            quiz: None,
            idea: None,
        }
    }

    /// `step` is an index in the lesson.
    pub(super) fn missed_step(student: &str, id: &str, title: String, step: usize) -> Self {
        let item = format!("step {} of {id}", step + 1);
        Self {
            idea: Some(title),
            ..Self::new(student, "step", item, "", Some(false))
        }
    }

    /// The answer of a game in pairs.
    pub(super) fn against(outcome: &str, rival: &str, is_a_rematch: bool) -> String {
        let end = if is_a_rematch { IN_A_REMATCH } else { "" };
        format!("{outcome}{AGAINST}{rival}{end}")
    }

    /// Wherever it names the student: as its own, or as the rival in a game.
    pub fn rename(&mut self, from: &str, to: &str) {
        if self.student == from {
            self.student = to.into();
        }
        if self.activity == "pairs"
            && let Some((outcome, rest)) = self.answer.split_once(AGAINST)
            && let Some(end @ ("" | IN_A_REMATCH)) = rest.strip_prefix(from)
        {
            self.answer = Self::against(outcome, to, !end.is_empty());
        }
    }

    /// What is left of it once a student has been deleted.
    pub fn without(mut self, name: &str) -> Option<Self> {
        let is_theirs = self.student == name;
        self.rename(name, "a classmate");
        (!is_theirs).then_some(self)
    }

    /// The saved results, in order, less the votes that were changed.
    pub fn standing(saved: Vec<Self>) -> Vec<Self> {
        let mut counted = HashSet::new();
        let mut standing = Vec::new();
        for result in saved.into_iter().rev() {
            let is_latest = match result.ballot {
                Some(ballot) => counted.insert((ballot, result.student.clone())),
                None => true,
            };
            if is_latest {
                standing.push(result);
            }
        }
        standing.reverse();
        standing
    }

    /// Something done in Free mode. A place in a lesson is no result.
    pub(super) fn from_record(student: &str, record: &Record) -> Option<Self> {
        Some(match record {
            Record::Place(_) => return None,
            Record::Answer(answer) => Self {
                idea: Some(answer.question.kind().idea().into()),
                ..Self::new(student, "drill", answer.problem(), "", Some(answer.correct))
            },
            Record::Lesson { id, .. } => Self::new(student, "lesson", id, "finished", None),
            Record::Game { position, won, .. } => {
                let outcome = if *won { "won" } else { "lost" };
                Self::new(student, "game", position, outcome, None)
            }
            Record::Sprint(result) => {
                let item = result
                    .terms()
                    .map_or(result.kind.to_string(), |it| it.to_string());
                Self::new(student, "sprint", item, result.score, None)
            }
            Record::Card { method, .. } => Self::new(student, "method", method.name(), "", None),
            Record::Training { day, .. } => Self::new(student, "training", day, "finished", None),
            Record::Level { id, stars: 0, .. } => Self::new(student, "ladder", id, "lost", None),
            Record::Level { id, stars, .. } => {
                Self::new(student, "ladder", id, count(stars, "star"), None)
            }
            Record::Daily {
                day,
                number,
                correct,
                ..
            } => {
                let item = format!("position {number} of {day}");
                Self::new(student, "daily", item, "", Some(*correct))
            }
        })
    }
}
