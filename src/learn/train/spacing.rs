//! When a fact is next due, by Sebastian Leitner's boxes. Each box waits twice as long as the last.

use jiff::civil::Date;
use jiff::{SignedDuration, ToSpan};

use super::Fluency;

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
