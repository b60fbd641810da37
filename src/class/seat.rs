//! One student's place in a class.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::Token;

/// So long on one step, in seconds, is stuck.
const PATIENCE: u64 = 3 * 60;

/// Never given out twice in a class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SeatId(pub(super) u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Student,
    Projector,
}

/// Each time is in seconds since 1970.
#[derive(Debug, Clone)]
pub struct Seat {
    pub id: SeatId,
    /// No other seat has this name, and its results are saved under it.
    pub name: String,
    /// Known to its student and the teacher. It opens the seat from any computer.
    pub number: u16,
    pub role: Role,
    pub is_here: bool,
    pub doing: Doing,
    /// When its student came to the step that they are on.
    pub(super) on_step_since: u64,
    /// What its student first joined as. That goes on working if the seat has another name.
    pub(super) joined_as: String,
    /// `None` if only the number may open it.
    pub(super) address: Option<IpAddr>,
    /// It opens the seat to the browser that last had it.
    pub token: Option<Token>,
    pub(super) left_at: u64,
    /// When each wrong number was tried.
    pub(super) wrong_numbers: Vec<u64>,
}

/// What a student's screen says of them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Doing {
    pub words: String,
    /// For work that has steps.
    pub headway: Option<Headway>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Headway {
    /// From 0.
    pub step: usize,
    pub steps: usize,
    pub going: Going,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Going {
    Working,
    /// Their latest answer was wrong.
    Missed,
    Stuck,
    Finished,
}

impl Going {
    /// At a step that is not finished.
    pub fn after(misses: usize) -> Self {
        match misses {
            0 => Self::Working,
            1 => Self::Missed,
            _ => Self::Stuck,
        }
    }
}

impl Seat {
    /// For its own student and the teacher alone, since the number opens the seat.
    pub fn name_and_number(&self) -> String {
        format!("{} · seat {}", self.name, self.number)
    }

    /// What is left of a seat whose own line was damaged. No number opens it.
    pub(super) fn unnamed(id: SeatId) -> Self {
        let name = format!("seat-{}", id.0);
        Self {
            id,
            joined_as: name.clone(),
            name,
            number: 0,
            role: Role::Student,
            is_here: false,
            doing: Doing::default(),
            on_step_since: 0,
            address: None,
            token: None,
            left_at: 0,
            wrong_numbers: Vec::new(),
        }
    }

    /// After misses, or a long time on one step.
    pub fn is_stuck(&self, now: u64) -> bool {
        match self.doing.headway.map(|headway| headway.going) {
            _ if !self.is_here => false,
            Some(Going::Stuck) => true,
            Some(Going::Working | Going::Missed) => {
                now.saturating_sub(self.on_step_since) >= PATIENCE
            }
            Some(Going::Finished) | None => false,
        }
    }

    pub(super) fn set_doing(&mut self, doing: Doing, now: u64) {
        let step = |doing: &Doing| doing.headway.map(|headway| (headway.step, headway.steps));
        if step(&doing) != step(&self.doing) {
            self.on_step_since = now;
        }
        self.doing = doing;
    }
}
