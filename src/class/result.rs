//! One thing that one student did. This is the saved format: add to it, but change nothing.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::learn::Record;
use crate::text::count;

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
    /// Names one round of a vote. A student's later result in it replaces their earlier one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ballot: Option<u64>,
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
        }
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
            Record::Answer(answer) => {
                Self::new(student, "drill", answer.problem(), "", Some(answer.correct))
            }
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
