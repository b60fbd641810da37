//! The user's records. Those of earlier runs may be read after the first frame, so that no length
//! of history can slow the start.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::learn::{Record, Standing, Stats};

pub struct History {
    /// Oldest first.
    records: Vec<Record>,
    standing: Standing,
    /// Reads the records. `None` once it has.
    read: Option<Box<dyn FnOnce() -> Vec<Record> + Send>>,
}

impl History {
    /// The user's days are those of `zone`.
    pub fn of(records: Vec<Record>, zone: TimeZone) -> Self {
        Self {
            standing: Standing::of(&records, zone),
            records,
            read: None,
        }
    }

    /// `read` is called at the app's first event, or sooner if a screen cannot do without it.
    pub fn lazy(read: impl FnOnce() -> Vec<Record> + Send + 'static, zone: TimeZone) -> Self {
        Self {
            read: Some(Box::new(read)),
            ..Self::of(Vec::new(), zone)
        }
    }

    pub fn zone(&self) -> &TimeZone {
        &self.standing.zone
    }

    pub fn stats(&mut self, today: Date) -> Stats {
        self.load();
        Stats::of(&self.records, &self.standing, today)
    }

    pub fn records(&mut self) -> &[Record] {
        self.load();
        &self.records
    }

    pub fn standing(&mut self) -> &Standing {
        self.load();
        &self.standing
    }

    pub fn standing_if_known(&self) -> Option<&Standing> {
        self.read.is_none().then_some(&self.standing)
    }

    pub(super) fn add(&mut self, record: Record) {
        self.load();
        self.standing.note(&record);
        self.records.push(record);
    }

    /// Reads the records if that is still to be done, and returns whether it was.
    pub(super) fn load(&mut self) -> bool {
        let Some(read) = self.read.take() else {
            return false;
        };
        *self = Self::of(read(), self.zone().clone());
        true
    }
}
