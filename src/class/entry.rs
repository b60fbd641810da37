//! What a class saves about its seats. `Entry` is the saved format: add to it, but change nothing.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::{ClassResult, Code, Role, Seat, SeatId, Token};
use crate::learn::{Record, SavedGame};
use crate::play::Settings;

/// Each `at` is in seconds since 1970.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Code(Code),
    /// It lasts until the code changes, since the projector shows the code.
    ProjectorKey(Token),
    /// Written at each change, and again at each visit, so that one damaged line loses no name.
    Seat {
        seat: SeatId,
        name: String,
        joined_as: String,
        number: u16,
        role: Role,
    },
    Joined {
        seat: SeatId,
        at: u64,
        address: IpAddr,
        /// A browser's. It takes the place of any that the seat had.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<Token>,
    },
    Left {
        seat: SeatId,
        at: u64,
    },
    /// From now on, only its number opens the seat.
    SentOut {
        seat: SeatId,
    },
    Did {
        seat: SeatId,
        record: Record,
    },
    /// The game to continue.
    Game {
        seat: SeatId,
        game: Option<Box<SavedGame>>,
    },
    Settings {
        seat: SeatId,
        settings: Box<Settings>,
    },
    Removed {
        seat: SeatId,
    },
}

impl Entry {
    pub(super) fn of(seat: &Seat) -> Self {
        Self::Seat {
            seat: seat.id,
            name: seat.name.clone(),
            joined_as: seat.joined_as.clone(),
            number: seat.number,
            role: seat.role,
        }
    }

    /// The seat that it holds something of.
    pub fn owner(&self) -> Option<SeatId> {
        match *self {
            Self::Code(_) | Self::ProjectorKey(_) | Self::Removed { .. } => None,
            Self::Seat { seat, .. }
            | Self::Joined { seat, .. }
            | Self::Left { seat, .. }
            | Self::SentOut { seat }
            | Self::Did { seat, .. }
            | Self::Game { seat, .. }
            | Self::Settings { seat, .. } => Some(seat),
        }
    }
}

/// Something to be done to the class's files. They are done in order.
#[derive(Debug)]
pub enum Change {
    Entry(Entry),
    Result(ClassResult),
    /// A student's results take their new name.
    Rename {
        from: String,
        to: String,
    },
    /// Nothing of this student is to be left.
    Erase {
        seat: SeatId,
        name: String,
    },
    /// The room is to be saved as it then stands.
    Room,
}
