//! What must be saved when a class changes.

use std::ops::Range;
use std::sync::Arc;

use super::{ClassQuiz, ClassResult, Code, QuizId, Room, Seat, SeatId, Token};
use crate::learn::Update;

/// Changes are saved in order.
#[derive(Debug)]
pub enum Change {
    Secrets {
        code: Option<Code>,
        projector_key: Option<Token>,
    },
    Room(Box<Room>),
    /// A new seat, or one that has changed.
    Seat(Box<Seat>),
    /// A student was at a lesson, at this time in seconds since 1970.
    Present(SeatId, u64),
    /// Nobody was present between these times.
    NoLesson(Range<u64>),
    /// A new quiz, or one that has changed. Its answers are results.
    Quiz(Arc<ClassQuiz>),
    /// A student sat a quiz, whether or not they answer.
    Sat(SeatId, QuizId),
    Work(SeatId, Update),
    Result(Box<ClassResult>),
    /// A student's vote in this ballot is taken back.
    Withdraw(SeatId, u64),
    /// All the work of one seat goes to another, and the first is no more.
    Merge {
        from: SeatId,
        into: SeatId,
    },
    /// The seat is given up to make room. Its results stay, under its name.
    Vacate(SeatId),
    /// Nothing of this student is to be left.
    Erase(SeatId),
}

impl Change {
    /// Whether it leaves nothing of an earlier change, which then need not be saved.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Room(_), Self::Room(_)) => true,
            (Self::Work(seat, update), Self::Work(other, earlier)) if seat == other => {
                matches!(
                    (update, earlier),
                    (Update::Keep(_), Update::Keep(_))
                        | (Update::Keep(_) | Update::Amend(_), Update::Amend(_))
                )
            }
            _ => false,
        }
    }
}
