//! One try at a level, and the stars that it earns.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Level, MAX_STARS};
use crate::learn::Record;
use crate::play::Reveal;

/// The most help that a try has had.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aid {
    None,
    /// Any reveal stage but `none`.
    Panel,
    /// A hint, or an undo.
    Hint,
}

impl Aid {
    pub fn of(reveal: Reveal) -> Self {
        match reveal {
            Reveal::None => Self::None,
            Reveal::Groups | Reveal::Binary | Reveal::Sum => Self::Panel,
        }
    }
}

/// It is saved with an unfinished game: add to it, but change nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The level's id.
    pub level: String,
    aid: Aid,
    /// Spent on the player's own turns.
    millis: u64,
}

impl Attempt {
    pub fn new(level: &Level, reveal: Reveal) -> Self {
        Self {
            level: level.id.clone(),
            aid: Aid::of(reveal),
            millis: 0,
        }
    }

    pub fn note_aid(&mut self, aid: Aid) {
        self.aid = self.aid.max(aid);
    }

    pub fn note_thought(&mut self, time: Duration) {
        self.millis = self.millis.saturating_add(time.as_millis() as u64);
    }

    pub fn thought(&self) -> Duration {
        Duration::from_millis(self.millis)
    }

    /// What a win would earn now.
    pub fn stars(&self) -> usize {
        let par = Level::named(&self.level).and_then(|level| level.par);
        let is_late = par.is_some_and(|par| self.thought() > par);
        match self.aid {
            Aid::Hint => 1,
            Aid::None if !is_late => MAX_STARS,
            Aid::None | Aid::Panel => 2,
        }
    }

    pub fn won(&self, at: u64) -> Record {
        self.record(at, self.stars())
    }

    pub fn lost(&self, at: u64) -> Record {
        self.record(at, 0)
    }

    fn record(&self, at: u64, stars: usize) -> Record {
        let id = self.level.clone();
        Record::Level { at, id, stars }
    }
}
