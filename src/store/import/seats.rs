//! `seats.jsonl`: everything that ever happened to a seat, in order.

use std::collections::BTreeMap;

use color_eyre::Result;
use rusqlite::Connection;
use serde::Deserialize;

use crate::class::{Change, Code, Role, Seat, SeatId, Token, attendance_time};
use crate::learn::{Record, SavedGame, Update};
use crate::play::Settings;
use crate::store::class_writer::write;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatsRecord {
    Code(Code),
    ProjectorKey(Token),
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
        token: Option<Token>,
    },
    Left {
        seat: SeatId,
        at: u64,
    },
    SentOut {
        seat: SeatId,
    },
    Did {
        seat: SeatId,
        record: Record,
    },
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

/// The seats so far. Their work goes straight to the database.
#[derive(Default)]
pub struct Seats {
    code: Option<Code>,
    projector_key: Option<Token>,
    seats: BTreeMap<SeatId, Seat>,
}

impl Seats {
    pub fn take(&mut self, db: &Connection, entry: SeatsRecord) -> Result<()> {
        match self.change(entry) {
            Some(change) => write(db, &change).map(drop),
            None => Ok(()),
        }
    }

    fn change(&mut self, entry: SeatsRecord) -> Option<Change> {
        match entry {
            SeatsRecord::Code(code) => (self.code, self.projector_key) = (Some(code), None),
            SeatsRecord::ProjectorKey(key) => self.projector_key = Some(key),
            SeatsRecord::Seat {
                seat,
                name,
                joined_as,
                number,
                role,
            } => {
                let seat = self.seat(seat);
                (seat.name, seat.joined_as, seat.role) = (name, joined_as, role);
                seat.set_number(number);
            }
            SeatsRecord::Joined { seat, at, token } => {
                let seat = self.seat(seat);
                (seat.is_here, seat.token) = (true, token);
                // Nothing says which days had a lesson, so every visit counts, as it did then.
                return Some(Change::Present(seat.id, attendance_time(at)));
            }
            SeatsRecord::Left { seat, at } => {
                let seat = self.seat(seat);
                (seat.is_here, seat.left_at) = (false, at);
            }
            SeatsRecord::SentOut { seat } => self.seat(seat).token = None,
            SeatsRecord::Did { seat, record } => return self.work(seat, Update::Record(record)),
            SeatsRecord::Game { seat, game } => return self.work(seat, super::keep(game)),
            SeatsRecord::Settings { seat, settings } => {
                return self.work(seat, Update::Settings(settings));
            }
            SeatsRecord::Removed { seat } => {
                self.seats.remove(&seat);
                return Some(Change::Vacate(seat));
            }
        }
        None
    }

    fn work(&mut self, seat: SeatId, update: Update) -> Option<Change> {
        Some(Change::Work(self.seat(seat).id, update))
    }

    /// A seat whose own line is damaged keeps its work, under a stand-in name. No number opens it.
    fn seat(&mut self, id: SeatId) -> &mut Seat {
        let unnamed = || Seat::new(id, format!("seat-{}", id.0), 0);
        self.seats.entry(id).or_insert_with(unnamed)
    }

    /// Saves the seats as they ended, and returns them.
    pub fn finish(self, db: &Connection) -> Result<Vec<Seat>> {
        let secrets = Change::Secrets {
            code: self.code,
            projector_key: self.projector_key,
        };
        write(db, &secrets)?;
        for seat in self.seats.values() {
            write(db, &Change::Seat(seat.clone().into()))?;
        }
        Ok(self.seats.into_values().collect())
    }
}
