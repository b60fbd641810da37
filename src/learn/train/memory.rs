//! How well one fact is known.

use jiff::civil::Date;
use jiff::{SignedDuration, ToSpan};
use serde::Serialize;

use super::Fluency;

/// A fact is judged on this many of its latest answers.
const LATEST: usize = 3;
/// So many of those must be quick.
const QUICK_RUN: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FactState {
    New,
    Weak,
    Learning,
    Fluent,
}

impl FactState {
    pub const ALL: [Self; 4] = [Self::Fluent, Self::Learning, Self::Weak, Self::New];

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Weak => "weak",
            Self::Learning => "learning",
            Self::Fluent => "fluent",
        }
    }

    /// Each has its own shape, in ASCII too.
    pub fn mark(self) -> char {
        match self {
            Self::New => '·',
            Self::Weak => '✗',
            Self::Learning => '○',
            Self::Fluent => '●',
        }
    }

    /// Begun, and not yet fluent.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Weak | Self::Learning)
    }
}

#[derive(Debug, Default, Clone, Copy)]
pub struct FactMemory {
    pub asked: usize,
    pub right: usize,
    pub(super) has_been_fluent: bool,
    /// The latest first.
    grades: [Option<Fluency>; LATEST],
    /// Of right answers, the latest first.
    millis: [Option<u64>; LATEST],
    /// `None` until it has been asked.
    pub(super) spacing: Option<ReviewSchedule>,
}

impl FactMemory {
    pub(super) fn note(&mut self, grade: Fluency, millis: u64, day: Date) {
        self.asked += 1;
        self.right += usize::from(grade != Fluency::Wrong);
        match grade {
            Fluency::Untimed => {}
            Fluency::Wrong => push_front(&mut self.grades, grade),
            Fluency::Laboured | Fluency::Slow | Fluency::Quick => {
                push_front(&mut self.grades, grade);
                push_front(&mut self.millis, millis);
            }
        }
        self.spacing
            .get_or_insert(ReviewSchedule::first(day))
            .note(grade, day);
        self.has_been_fluent |= self.state() == FactState::Fluent;
    }

    pub fn state(&self) -> FactState {
        let mut run = self.grades[..QUICK_RUN].iter().flatten();
        match self.grades[0] {
            None if self.asked == 0 => FactState::New,
            None => FactState::Learning,
            Some(Fluency::Laboured) => FactState::Weak,
            _ if self.grades.contains(&Some(Fluency::Wrong)) => FactState::Weak,
            _ if run.all(|&grade| grade == Fluency::Quick) => FactState::Fluent,
            _ => FactState::Learning,
        }
    }

    /// A fact stays due until it is fluent.
    pub fn is_due(&self, today: Date) -> bool {
        self.state().is_unfinished() || self.spacing.is_some_and(|spacing| spacing.is_due(today))
    }

    pub fn next_review(&self) -> Option<Date> {
        self.spacing.map(ReviewSchedule::next_day)
    }

    /// The median of the latest right answers.
    pub fn usual_millis(&self) -> Option<u64> {
        let mut times = Vec::from_iter(self.millis.into_iter().flatten());
        times.sort_unstable();
        times.get(times.len().checked_sub(1)? / 2).copied()
    }
}

fn push_front<T>(latest: &mut [Option<T>], newest: T) {
    latest.rotate_right(1);
    latest[0] = Some(newest);
}

/// A fact that was known before it was ever taught starts here, and waits 8 days.
const BOX_FOR_KNOWN: u32 = 3;
/// It waits 64 days.
const LAST_BOX: u32 = 6;
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// A journey west can put the date back this far. A review any further ahead had a wrong clock.
const MAX_DAYS_AHEAD: i64 = 2;

#[derive(Debug, Clone, Copy)]
pub struct ReviewSchedule {
    reviewed: Date,
    box_index: u32,
}

impl ReviewSchedule {
    /// For a fact that is being learnt.
    pub fn first(day: Date) -> Self {
        Self {
            reviewed: day,
            box_index: 0,
        }
    }

    pub fn known(day: Date) -> Self {
        Self {
            reviewed: day,
            box_index: BOX_FOR_KNOWN,
        }
    }

    pub fn interval_days(self) -> i64 {
        1 << self.box_index
    }

    pub fn next_day(self) -> Date {
        self.reviewed.saturating_add(self.interval_days().days())
    }

    pub fn is_due(self, today: Date) -> bool {
        let days = today.duration_since(self.reviewed).as_secs() / DAY.as_secs();
        days >= self.interval_days() || days < -MAX_DAYS_AHEAD
    }

    /// A quick answer before the fact is due changes nothing, so that no amount of practice in one
    /// day can put its review off.
    pub fn note(&mut self, grade: Fluency, day: Date) {
        self.box_index = match grade {
            Fluency::Untimed => return,
            Fluency::Quick if !self.is_due(day) => return,
            Fluency::Quick => (self.box_index + 1).min(LAST_BOX),
            Fluency::Slow => self.box_index.saturating_sub(1),
            Fluency::Laboured | Fluency::Wrong => 0,
        };
        self.reviewed = day;
    }
}
