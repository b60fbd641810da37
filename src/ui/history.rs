//! The user's records. Those of earlier runs may still be on their way, so that no length of
//! history can slow the start.

use std::cell::LazyCell;
use std::sync::mpsc::{Receiver, TryRecvError};

use crate::learn::{Record, Standing};

type Reading = Receiver<Vec<Record>>;
type BeginReading = Box<dyn FnOnce() -> Reading + Send>;

#[derive(Default)]
pub struct History {
    /// Oldest first.
    records: Vec<Record>,
    standing: Standing,
    /// `None` once they have come.
    earlier: Option<LazyCell<Reading, BeginReading>>,
}

impl History {
    /// The reading is begun at the app's first event, or sooner if a screen cannot do without it.
    pub fn awaiting(begin: impl FnOnce() -> Reading + Send + 'static) -> Self {
        Self {
            earlier: Some(LazyCell::new(Box::new(begin))),
            ..Self::default()
        }
    }

    /// Waits for the earlier records.
    pub fn records(&mut self) -> &[Record] {
        self.wait();
        &self.records
    }

    /// Waits for the earlier records.
    pub fn standing(&mut self) -> &Standing {
        self.wait();
        &self.standing
    }

    pub fn standing_if_known(&self) -> Option<&Standing> {
        self.earlier.is_none().then_some(&self.standing)
    }

    pub(super) fn add(&mut self, record: Record) {
        self.standing.note(&record);
        self.records.push(record);
    }

    /// Takes in the earlier records if they have just come, and returns whether they had.
    pub(super) fn catch_up(&mut self) -> bool {
        match self.earlier.as_deref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => false,
            Some(received) => {
                self.begin_with(received.unwrap_or_default());
                true
            }
        }
    }

    fn wait(&mut self) {
        if let Some(earlier) = &self.earlier {
            self.begin_with(earlier.recv().unwrap_or_default());
        }
    }

    fn begin_with(&mut self, mut earlier: Vec<Record>) {
        earlier.append(&mut self.records);
        self.standing = Standing::of(&earlier);
        self.records = earlier;
        self.earlier = None;
    }
}
