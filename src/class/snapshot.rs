//! The class at one moment. It is cheap to copy, so nobody draws while holding the class itself.

use std::sync::Arc;

use super::{
    Activity, Allowance, ClassQuiz, JoinInfo, Pair, Request, Room, Seat, SeatId, Turnout, Waiter,
    state,
};
use crate::ai::SeededRng;

/// Whose screen a snapshot is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Viewpoint {
    #[default]
    Teacher,
    Projector,
    Seat(SeatId),
}

/// What the teacher has put in the place of a screen's own work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Led {
    Not,
    AsProjector,
    InActivity,
    /// To the assignment of this round.
    ToWork(u64),
}

#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    /// A seat that has been made a projector has a projector's.
    pub viewpoint: Viewpoint,
    pub join_info: Arc<JoinInfo>,
    pub room: Room,
    /// For Free mode.
    pub allowance: Allowance,
    /// Why the class cannot be saved, while that lasts.
    pub trouble: Option<Arc<str>>,
    /// Given only to a student.
    pub me: Option<Seat>,
    /// Not given to a student.
    pub turnout: Turnout,
    /// Given only to the teacher.
    pub seats: Vec<Seat>,
    /// Likewise, in the order that they came.
    pub waiting: Vec<Waiter>,
    /// Likewise, oldest first.
    pub quizzes: Vec<Arc<ClassQuiz>>,
    /// Likewise.
    pub projector_link: Option<String>,
}

impl Snapshot {
    pub fn my_pair(&self) -> Option<&Pair> {
        self.room.activity.pair_of(self.me.as_ref()?.id)
    }

    /// The computer's move in this student's pair, whether or not it is the computer's to make.
    pub fn computer_move(&self, rng: &mut SeededRng) -> Option<Request> {
        Some(Request::ComputerMove {
            round: self.room.round,
            made: state::choose(self.my_pair()?.played.game().now(), rng)?,
        })
    }

    pub fn awaits_the_computer(&self) -> bool {
        !self.pauses_me() && self.my_pair().is_some_and(Pair::awaits_the_computer)
    }

    pub fn led(&self) -> Led {
        match (self.viewpoint, &self.room.activity) {
            (Viewpoint::Projector, _) => Led::AsProjector,
            (Viewpoint::Teacher, _) | (_, Activity::Free) => Led::Not,
            (_, Activity::Assigned(_)) => Led::ToWork(self.room.round),
            _ => Led::InActivity,
        }
    }

    pub fn pauses_me(&self) -> bool {
        self.room.is_paused && self.me.is_some()
    }

    pub fn watches_me(&self) -> bool {
        let watch = self.room.watch.as_ref();
        watch.is_some_and(|watch| self.viewpoint == Viewpoint::Seat(watch.seat))
    }
}
