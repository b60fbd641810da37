//! A class: who is in it, what it is doing, and what came of that. It knows no transport.

mod code;
mod computer;
mod login;
mod messages;
mod pairs;
mod quiz;
mod result;
mod roster;
mod snapshot;
mod state;
mod vote;

pub use code::Code;
pub use login::Login;
pub use messages::{Audience, Order, Request};
pub use pairs::Pair;
pub use quiz::{QuestionScore, Quiz, Score};
pub use result::ClassResult;
pub use roster::{Admitted, Arrival, JoinError, Role, Seat, SeatChoice, SeatId};
pub use snapshot::{Activity, Board, JoinInfo, Snapshot, Turnout};
pub use state::Class;
pub use vote::{Candidate, Stage, Vote};
