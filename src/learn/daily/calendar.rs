//! The days on which the puzzle was played or the training done, and the streak that they make.
//!
//! Each record is saved with its day, so no clock or time zone can move it.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use jiff::ToSpan;
use jiff::civil::Date;

use super::POSITIONS;

/// A streak lives if it reaches one of these days from today. It may still be waiting for today's
/// puzzle, and a journey west can put the date back by two days.
const NEAR_DAYS: [i64; 4] = [-1, 0, 1, 2];

#[derive(Debug, Default, Clone)]
pub struct Calendar {
    marks: HashMap<Date, Vec<bool>>,
    trained: HashSet<Date>,
}

impl Calendar {
    /// Only the first answer to a position counts.
    pub fn note(&mut self, day: Date, number: usize, correct: bool) {
        let marks = self.marks.entry(day).or_default();
        if (marks.len() + 1..=POSITIONS).contains(&number) {
            // An answer that was lost must not hold up those after it.
            marks.resize(number - 1, false);
            marks.push(correct);
        }
    }

    pub fn note_training(&mut self, day: Date) {
        self.trained.insert(day);
    }

    pub fn has_trained(&self, day: Date) -> bool {
        self.trained.contains(&day)
    }

    pub fn marks(&self, day: Date) -> &[bool] {
        self.marks.get(&day).map_or(&[], Vec::as_slice)
    }

    pub fn is_finished(&self, day: Date) -> bool {
        self.marks(day).len() == POSITIONS
    }

    /// The days in a row on which the puzzle or the training was finished, whatever the score.
    pub fn streak(&self, today: Date) -> usize {
        let runs = NEAR_DAYS.map(|offset| self.run_through(today.saturating_add(offset.days())));
        runs.into_iter().max().unwrap_or(0)
    }

    fn run_through(&self, day: Date) -> usize {
        let finished = |day: &Date| self.is_finished(*day) || self.has_trained(*day);
        let back = successors(Some(day), |day| day.yesterday().ok()).take_while(finished);
        let on = successors(Some(day), |day| day.tomorrow().ok()).take_while(finished);
        back.count() + on.skip(1).count()
    }
}
