//! All that the teacher has set going.

use std::sync::Arc;

use super::{Activity, Allowance, Plan, SeatId};
use crate::game::Move;
use crate::learn::quiz::View;
use crate::play::Reveal;

/// It is cheap to copy.
#[derive(Debug, Clone)]
pub struct Room {
    pub activity: Activity,
    /// Where the paths in the activity's position start from.
    pub(super) folder: Option<String>,
    /// Goes up with each new activity, and each round of a vote or of pairs.
    pub round: u64,
    /// What students and projectors may see of the answer.
    pub reveal: Reveal,
    /// `None` until the teacher chooses.
    pub(super) allowance: Option<Allowance>,
    /// Nobody new may join. Students can still come back to their seats.
    pub is_locked: bool,
    pub is_paused: bool,
    /// On every screen, until the next activity. It may be empty.
    pub message: Arc<str>,
    pub plan: Option<Plan>,
    pub watch: Option<Watch>,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            activity: Activity::Free,
            folder: None,
            round: 0,
            reveal: Reveal::None,
            allowance: None,
            is_locked: false,
            is_paused: false,
            message: Arc::default(),
            plan: None,
            watch: None,
        }
    }
}

impl Room {
    /// The stage of whatever the teacher is looking at.
    pub fn reveal_in_view(&self) -> Reveal {
        self.watch
            .as_ref()
            .map_or(self.reveal, |watch| watch.reveal)
    }
}

/// The student whose board the teacher is looking at.
#[derive(Debug, Clone)]
pub struct Watch {
    pub seat: SeatId,
    pub showing: Showing,
    pub name: String,
    /// For the projector. It is apart from the room's, which students' own games follow.
    pub reveal: Reveal,
    /// `None` while the student is away.
    pub student_view: Option<Arc<StudentView>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    Console,
    Projector(Naming),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Named,
    Anonymous,
}

impl Naming {
    pub fn other(self) -> Self {
        match self {
            Self::Named => Self::Anonymous,
            Self::Anonymous => Self::Named,
        }
    }
}

/// What a student has before them. It names nobody.
#[derive(Debug, Clone, Default)]
pub struct StudentView {
    pub view: Option<View>,
    /// The move under their cursor.
    pub focus: Option<Move>,
    /// The question that they are on, or else what they are doing.
    pub words: String,
}
