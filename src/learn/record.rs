//! What is worth remembering. These are the saved format: add to them, but change nothing.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::drill::{Kind, Question};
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
    Game {
        at: u64,
        position: String,
        rival: Rival,
        won: bool,
    },
    Sprint {
        at: u64,
        kind: Kind,
        score: u32,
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
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub at: u64,
    pub question: Question,
    pub bits: u32,
    pub correct: bool,
    pub millis: u64,
}

impl Record {
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Answer(answer) => Some(answer),
            _ => None,
        }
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
