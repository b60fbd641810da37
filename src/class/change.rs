//! What must be saved when a class changes.

use super::{ClassResult, Code, Room, Seat, SeatId, Token};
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
    /// A student joined, at this time in seconds since 1970.
    Visit(SeatId, u64),
    Work(SeatId, Update),
    Result(Box<ClassResult>),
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
