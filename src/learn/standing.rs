//! Where someone stands: their stars, streak, score and lessons, all derived from their records.

use std::collections::{BTreeSet, HashMap};

use super::Record;
use super::daily::Calendar;
use super::ladder::Climb;
use super::lesson::Lesson;
use crate::play::Rival;

#[derive(Debug, Default, Clone)]
pub struct Standing {
    pub climb: Climb,
    pub calendar: Calendar,
    /// The ids of the finished lessons.
    pub lessons: BTreeSet<String>,
    scores: HashMap<Rival, Score>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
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

impl Standing {
    pub fn of(history: &[Record]) -> Self {
        let mut standing = Self::default();
        for record in history {
            standing.note(record);
        }
        standing
    }

    pub fn note(&mut self, record: &Record) {
        match *record {
            Record::Game { rival, won, .. } => self.scores.entry(rival).or_default().note(won),
            Record::Level { ref id, stars, .. } => self.climb.note(id, stars),
            Record::Daily {
                day,
                number,
                correct,
                ..
            } => self.calendar.note(day, number, correct),
            Record::Lesson { ref id, .. } => {
                self.lessons.insert(id.clone());
            }
            Record::Answer(_) | Record::Sprint { .. } => {}
        }
    }

    pub fn score(&self, rival: Rival) -> Score {
        self.scores.get(&rival).copied().unwrap_or_default()
    }

    /// Against every strength of computer.
    pub fn whole_score(&self) -> Score {
        Score {
            ours: self.scores.values().map(|score| score.ours).sum(),
            theirs: self.scores.values().map(|score| score.theirs).sum(),
        }
    }

    pub fn built_in_lessons_finished(&self) -> usize {
        let names = Lesson::names().into_iter();
        names.filter(|&name| self.lessons.contains(name)).count()
    }
}
