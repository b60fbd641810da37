//! A class by its orders and requests, and what is left of it after a restart.

mod admission;
mod gradebook;
mod pairs;
mod plans;
mod restart;
mod tokens;

use super::*;
use crate::ai::Solved;
use crate::game::{Move, no_files};

const DAY: u64 = 24 * 60 * 60;

fn solve(text: &str) -> Solved {
    Solved::new(text.parse().unwrap()).unwrap()
}

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// A class, and all that it has asked to have saved.
struct Term {
    class: Class,
    entries: Vec<Entry>,
    results: Vec<ClassResult>,
    room: Room,
}

impl Term {
    fn new(seats: usize) -> Self {
        Self {
            class: Class::empty(seats),
            entries: Vec::new(),
            results: Vec::new(),
            room: Room::default(),
        }
    }

    fn of(students: usize) -> (Self, Vec<SeatId>) {
        let mut term = Self::new(100);
        let seats = (0..students)
            .map(|index| term.seat(&format!("s{index}")))
            .collect();
        (term, seats)
    }

    fn ask(&mut self, user: &str, host: u8, choice: SeatChoice) -> Result<Admitted, JoinError> {
        self.class
            .admit(&Login::new(user, [127, 0, 0, host].into()), choice)
    }

    fn join(&mut self, user: &str, host: u8) -> Result<Admitted, JoinError> {
        self.ask(user, host, SeatChoice::OwnOrNew)
    }

    fn seat(&mut self, user: &str) -> SeatId {
        self.join(user, 1).unwrap().seat
    }

    fn get(&self, seat: SeatId) -> Seat {
        self.class.roster().get(seat).unwrap().clone()
    }

    fn begin(&mut self, start: Start) {
        let start = Box::new(start);
        self.class.order(Order::Begin {
            start,
            folder: None,
        });
    }

    fn play(&mut self, seat: SeatId, made: Move) {
        let round = self.class.room().round;
        self.class.request(seat, Request::Move { round, made });
    }

    fn answer(&mut self, seat: SeatId, typed: &str) {
        let (round, typed) = (self.class.room().round, typed.into());
        self.class.request(seat, Request::Answer { round, typed });
    }

    fn save(&mut self) {
        for change in self.class.take_changes() {
            match change {
                Change::Entry(entry) => self.entries.push(through_json(&entry)),
                Change::Result(result) => self.results.push(through_json(&result)),
                Change::Room => self.room = self.class.room().clone(),
                Change::Rename { .. } | Change::Erase { .. } => {}
            }
        }
    }

    /// As after a kill: only what was saved is left.
    fn restart(&mut self) {
        self.save();
        let (room, losses) = through_json(&SavedRoom::of(&self.room)).restore(&no_files);
        assert_eq!(losses, [""; 0]);
        let roster = Roster::of(self.entries.clone());
        self.class = Class::new(self.class.setup.clone(), roster, room, self.class.now);
    }
}
