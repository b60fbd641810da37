//! What is worth remembering. Each field is saved in a column of the same name, unless it is renamed.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::drill::{Base, Kind, Method, Problem, Question, Sprint};
use crate::play::Rival;

/// Each `at` is in seconds since 1970.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Record {
    Answer(Answer),
    Lesson {
        at: u64,
        id: String,
    },
    Place(Bookmark),
    Game {
        at: u64,
        position: String,
        rival: Rival,
        won: bool,
    },
    Sprint(SprintScore),
    /// A method's card, which has been shown.
    Card {
        at: u64,
        method: Method,
    },
    /// A day's training, done to its end.
    Training {
        at: u64,
        day: Date,
    },
    /// One try at a level of the ladder. A loss has no star.
    Level {
        at: u64,
        id: String,
        stars: usize,
    },
    /// One of a daily puzzle's positions. `day` is the local day that the puzzle belongs to.
    Daily {
        at: u64,
        day: Date,
        number: usize,
        correct: bool,
        /// `None` if an earlier release saved it.
        millis: Option<u64>,
    },
    /// A rated puzzle has been shown.
    Dealt {
        at: u64,
        position: String,
    },
    /// The answer to a rated puzzle, or to a mistake that came back.
    Puzzle {
        at: u64,
        position: String,
        correct: bool,
        /// `None` for a mistake, which is not rated.
        #[serde(rename = "score")]
        difficulty: Option<u32>,
    },
    /// A position in which a win was missed: in a game, a rush or the daily puzzle.
    Mistake {
        at: u64,
        position: String,
    },
    /// A puzzle's topic, which has been introduced.
    Introduction {
        at: u64,
        id: String,
    },
    /// A rush has reached this score, so long after its start.
    Split {
        at: u64,
        score: u32,
        millis: u64,
    },
    /// A rush that was run to its end.
    Rush {
        at: u64,
        score: u32,
    },
}

impl Record {
    pub fn at(&self) -> u64 {
        match *self {
            Self::Answer(Answer { at, .. })
            | Self::Place(Bookmark { at, .. })
            | Self::Sprint(SprintScore { at, .. })
            | Self::Lesson { at, .. }
            | Self::Game { at, .. }
            | Self::Card { at, .. }
            | Self::Training { at, .. }
            | Self::Level { at, .. }
            | Self::Daily { at, .. }
            | Self::Dealt { at, .. }
            | Self::Puzzle { at, .. }
            | Self::Mistake { at, .. }
            | Self::Introduction { at, .. }
            | Self::Split { at, .. }
            | Self::Rush { at, .. } => at,
        }
    }

    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Answer(answer) => Some(answer),
            _ => None,
        }
    }

    /// What to tell a window whose own result came after this one.
    pub fn why_it_counts(&self) -> String {
        match *self {
            Self::Daily {
                number, correct, ..
            } => {
                let mark = if correct { "right" } else { "wrong" };
                format!(
                    "Position {number} was answered first in another window. \
                     That answer was {mark}, and it is the one that counts."
                )
            }
            Self::Game { won: true, .. } | Self::Level { stars: 1.., .. } => {
                "You have already won this game in another window. It counts only once.".into()
            }
            _ => "This game was lost or given up in another window. That result counts.".into(),
        }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Wins for you, or for player 1.
    pub ours: usize,
    pub theirs: usize,
}

impl Score {
    pub fn note(&mut self, won: bool) {
        if won {
            self.ours += 1;
        } else {
            self.theirs += 1;
        }
    }
}

/// How far someone has got in a lesson. Steps count from 0.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub at: u64,
    pub id: String,
    /// How many steps the lesson had.
    pub steps: usize,
    /// The step to come back to.
    pub step: usize,
    pub done: BTreeSet<usize>,
    /// The steps that had a wrong answer before they were done.
    #[serde(default)]
    pub missed: BTreeSet<usize>,
    /// The steps that had a hint.
    #[serde(default)]
    pub helped: BTreeSet<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub at: u64,
    pub question: Question,
    pub bits: u32,
    #[serde(default)]
    pub base: Base,
    pub correct: bool,
    pub millis: u64,
    #[serde(default)]
    pub timing: Timing,
}

impl Answer {
    pub fn to(problem: &Problem, correct: bool, took: Duration, at: u64) -> Self {
        Self {
            at,
            question: problem.question.clone(),
            bits: problem.bits,
            base: problem.base,
            correct,
            millis: took.as_millis() as u64,
            timing: Timing::Clean,
        }
    }

    pub fn problem(&self) -> Problem {
        Problem {
            question: self.question.clone(),
            bits: self.bits,
            base: self.base,
        }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    #[default]
    Clean,
    /// Some of the time may have gone on reading advice, or on a try that was no answer.
    Shared,
    /// The columns or the groups were shown beside the question.
    Helped,
    HelpedShared,
}

impl Timing {
    pub fn with_help(self) -> Self {
        if self.is_shared() {
            Self::HelpedShared
        } else {
            Self::Helped
        }
    }

    pub fn had_help(self) -> bool {
        matches!(self, Self::Helped | Self::HelpedShared)
    }

    pub fn is_shared(self) -> bool {
        matches!(self, Self::Shared | Self::HelpedShared)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SprintScore {
    pub at: u64,
    pub kind: Kind,
    pub score: u32,
    #[serde(default = "usual_seconds")]
    pub seconds: u32,
    /// `None` if the size followed the sprinter's level.
    pub bits: Option<u32>,
    #[serde(default)]
    pub base: Base,
}

fn usual_seconds() -> u32 {
    Sprint::USUAL_SECONDS
}

impl SprintScore {
    pub fn new(sprint: Sprint, score: u32, at: u64) -> Self {
        Self {
            at,
            kind: sprint.kind,
            score,
            seconds: sprint.seconds,
            bits: Some(sprint.bits),
            base: sprint.base,
        }
    }

    /// The terms on which this score can be compared with another.
    pub fn terms(&self) -> Option<Sprint> {
        Some(Sprint {
            kind: self.kind,
            base: self.base,
            bits: self.bits?,
            seconds: self.seconds,
        })
    }
}

/// A saved time, in UTC.
pub fn timestamp(at: u64) -> jiff::Timestamp {
    i64::try_from(at)
        .ok()
        .and_then(|at| jiff::Timestamp::from_second(at).ok())
        .unwrap_or_default()
}

pub fn local_day(at: u64, zone: &TimeZone) -> Date {
    zone.to_datetime(timestamp(at)).date()
}
