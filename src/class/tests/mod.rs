//! A class by its orders and requests, and what is left of it after a restart.

mod admission;
mod gradebook;
mod pairs;
mod plans;
mod restart;
mod results;
mod tokens;

use tempfile::TempDir;

use super::*;
use crate::ai::Solved;
use crate::game::{Move, no_files};
use crate::learn::Update;
use crate::store::{ClassFolder, ClassReader, Saver};

const DAY: u64 = 24 * 60 * 60;

fn solve(text: &str) -> Solved {
    Solved::new(text.parse().unwrap()).unwrap()
}

/// A class, and its database.
struct Term {
    class: Class,
    folder: ClassFolder,
    saver: Saver,
    _home: TempDir,
}

impl Term {
    fn new(seats: usize) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = ClassFolder::of(ClassName::default(), home.path());
        folder.database().create().unwrap();
        Self {
            class: Class::empty(seats),
            saver: Saver::new(folder.database()),
            folder,
            _home: home,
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

    fn did(&mut self, seat: SeatId, record: crate::learn::Record) {
        self.class
            .request(seat, Request::Save(Update::Record(record)));
    }

    fn save(&mut self) {
        for change in self.class.take_changes() {
            self.saver.take(change);
        }
        self.saver.flush().unwrap();
    }

    /// Each as "student: answer".
    fn results(&mut self) -> Vec<String> {
        self.save();
        let words =
            |NamedResult {
                 result,
                 student,
                 rival,
             }| { format!("{student}: {}", result.answer_in_words(rival.as_deref())) };
        let reader = ClassReader::open(self.folder.database()).unwrap();
        reader
            .results()
            .unwrap()
            .map(Result::unwrap)
            .map(words)
            .collect()
    }

    /// As after a kill: only what was saved is left.
    fn restart(&mut self) {
        self.save();
        let saved = ClassReader::open(self.folder.database())
            .unwrap()
            .recover(0, &no_files)
            .unwrap();
        assert_eq!(saved.notices, [""; 0]);
        let setup = self.class.setup.clone();
        self.class = Class::new(setup, saved.roster, saved.room, self.class.now);
    }
}
