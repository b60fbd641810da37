//! A class: who is in it, what it is doing, and what came of that. It knows nothing of SSH.

mod code;
mod pairs;
mod quiz;
mod result;
mod room;
mod roster;
mod snapshot;
mod vote;

pub use code::Code;
pub use pairs::Pair;
pub use quiz::Quiz;
pub use result::ClassResult;
pub use room::{Audience, Class, Order, Request};
pub use roster::{Arrival, Role, Seat, SeatId, TurnedAway, Visitor};
pub use snapshot::{Activity, Board, Door, Snapshot};
pub use vote::{Stage, Vote};
