//! Seats: who has one, and who gets one back.

use std::ops::Range;

use rand::prelude::*;
use thiserror::Error;

use super::Login;
use crate::ai::SeededRng;

const SEAT_NUMBERS: Range<u16> = 1_000..10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SeatId(u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Student,
    Projector,
}

#[derive(Debug, Clone)]
pub struct Seat {
    pub id: SeatId,
    /// No other seat has this name.
    pub name: String,
    /// Known to its student and the teacher. Joining as `NAME.NUMBER` takes the seat from anywhere.
    pub number: u16,
    pub role: Role,
    pub is_here: bool,
    pub doing: String,
    login: Login,
    /// Orders the empty seats by how long they have been empty.
    left_at: u64,
}

/// Which seats a student may be given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatChoice {
    OwnOrNew,
    New,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Admitted {
    pub seat: SeatId,
    pub arrival: Arrival,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    New,
    /// A new seat, under a changed name because the name was in use.
    Namesake,
    /// A new seat for `NAME.NUMBER`, though a seat with another number has that name.
    Unclaimed,
    /// The only empty seat with this name and address. The student may still decline it.
    Returning,
    /// By its number.
    Claimed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Error)]
pub enum JoinError {
    #[error("The teacher has locked the door. Ask them to open it.")]
    Locked,
    #[error("The class is full: all {0} seats are taken.")]
    Full(usize),
}

#[derive(Debug)]
pub struct Roster {
    seats: Vec<Seat>,
    capacity: usize,
    pub locked: bool,
    /// Goes up with each new seat and each departure.
    counter: u64,
}

impl Roster {
    pub fn new(capacity: usize) -> Self {
        Self {
            seats: Vec::new(),
            capacity,
            locked: false,
            counter: 0,
        }
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn get(&self, id: SeatId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.id == id)
    }

    pub fn get_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.id == id)
    }

    pub fn students(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.role == Role::Student)
    }

    pub fn students_here(&self) -> impl Iterator<Item = &Seat> {
        self.students().filter(|seat| seat.is_here)
    }

    pub fn empty_seats(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| !seat.is_here)
    }

    pub fn is_student(&self, id: SeatId) -> bool {
        self.get(id).is_some_and(|seat| seat.role == Role::Student)
    }

    /// The seats that were asked for, or given, under this name.
    fn named(&self, name: &str) -> impl Iterator<Item = &Seat> {
        self.seats
            .iter()
            .filter(move |seat| same_name(&seat.login.name, name) || same_name(&seat.name, name))
    }

    fn claimed(&self, login: &Login) -> Option<&Seat> {
        let claim = login.claim.as_ref()?;
        self.named(&claim.name)
            .find(|seat| seat.number == claim.number)
    }

    /// The seats with this name and address, which could be this student's own.
    pub fn namesakes(&self, login: &Login) -> impl Iterator<Item = &Seat> {
        self.named(&login.name)
            .filter(|seat| seat.login.address == login.address)
    }

    pub fn admit(
        &mut self,
        login: &Login,
        choice: SeatChoice,
        rng: &mut SeededRng,
    ) -> Result<Admitted, JoinError> {
        let own_seat = match choice {
            SeatChoice::OwnOrNew => self.own_seat(login),
            SeatChoice::New => None,
        };
        let Some(admitted) = own_seat else {
            return self.add(login, rng);
        };
        if let Some(seat) = self.get_mut(admitted.seat) {
            seat.is_here = true;
            seat.login.address = login.address;
        }
        Ok(admitted)
    }

    /// The seat whose number the student gave, or else the only empty one that could be theirs.
    fn own_seat(&self, login: &Login) -> Option<Admitted> {
        if let Some(seat) = self.claimed(login) {
            return Some(Admitted {
                seat: seat.id,
                arrival: Arrival::Claimed,
            });
        }
        let empty: Vec<&Seat> = self.namesakes(login).filter(|seat| !seat.is_here).collect();
        let [only] = empty[..] else {
            return None;
        };
        Some(Admitted {
            seat: only.id,
            arrival: Arrival::Returning,
        })
    }

    fn add(&mut self, login: &Login, rng: &mut SeededRng) -> Result<Admitted, JoinError> {
        if self.locked {
            return Err(JoinError::Locked);
        }
        if self.seats.len() >= self.capacity {
            let longest_empty = self.empty_seats().min_by_key(|seat| seat.left_at);
            let id = longest_empty.ok_or(JoinError::Full(self.capacity))?.id;
            self.remove(id);
        }
        let name = self.unused_name(&login.name);
        let may_be_mistyped = login
            .claim
            .as_ref()
            .is_some_and(|claim| self.named(&claim.name).next().is_some());
        let arrival = if name != login.name {
            Arrival::Namesake
        } else if may_be_mistyped {
            Arrival::Unclaimed
        } else {
            Arrival::New
        };
        self.counter += 1;
        let id = SeatId(self.counter);
        self.seats.push(Seat {
            id,
            name,
            number: self.unused_number(rng),
            role: Role::Student,
            is_here: true,
            doing: String::new(),
            login: login.clone(),
            left_at: 0,
        });
        Ok(Admitted { seat: id, arrival })
    }

    /// The name itself, or else the first free one of `NAME-2`, `NAME-3` and so on.
    fn unused_name(&self, wanted: &str) -> String {
        let taken: Vec<String> = self
            .seats
            .iter()
            .map(|seat| seat.name.to_lowercase())
            .collect();
        let mut name = wanted.to_owned();
        let mut copy = 1;
        while taken.contains(&name.to_lowercase()) {
            copy += 1;
            name = format!("{wanted}-{copy}");
        }
        name
    }

    fn unused_number(&self, rng: &mut SeededRng) -> u16 {
        loop {
            let number = rng.random_range(SEAT_NUMBERS);
            if self.seats.iter().all(|seat| seat.number != number) {
                return number;
            }
        }
    }

    pub fn leave(&mut self, id: SeatId) {
        self.counter += 1;
        let now = self.counter;
        if let Some(seat) = self.get_mut(id) {
            seat.is_here = false;
            seat.left_at = now;
        }
    }

    pub fn remove(&mut self, id: SeatId) {
        self.seats.retain(|seat| seat.id != id);
    }
}

fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn join(roster: &mut Roster, user: &str, host: u8) -> Result<Admitted, JoinError> {
        let login = Login::new(user, [127, 0, 0, host].into());
        let mut rng = SeededRng::seed_from_u64(0);
        roster.admit(&login, SeatChoice::OwnOrNew, &mut rng)
    }

    #[test]
    fn a_seat_goes_back_only_to_someone_who_can_be_its_owner() {
        let mut roster = Roster::new(10);
        let first = join(&mut roster, "ada", 1).unwrap();
        let second = join(&mut roster, "Ada", 1).unwrap();
        assert_eq!(second.arrival, Arrival::Namesake);
        assert_eq!(roster.get(second.seat).unwrap().name, "Ada-2");
        roster.leave(second.seat);
        let returned = join(&mut roster, "ada", 1).unwrap();
        assert_eq!(returned.seat, second.seat);
        assert_eq!(returned.arrival, Arrival::Returning);

        roster.leave(first.seat);
        let arrival = join(&mut roster, "ada", 2).unwrap().arrival;
        assert_eq!(arrival, Arrival::Namesake, "another machine");
        roster.leave(second.seat);
        let arrival = join(&mut roster, "ada", 1).unwrap().arrival;
        assert_eq!(arrival, Arrival::Namesake, "either seat could be hers");
        let claim = format!("ada.{}", roster.get(first.seat).unwrap().number);
        let claimed = join(&mut roster, &claim, 3).unwrap();
        assert_eq!(claimed.seat, first.seat);
        assert_eq!(claimed.arrival, Arrival::Claimed);
    }

    #[test]
    fn digits_are_a_seat_number_only_if_that_seat_exists() {
        let mut roster = Roster::new(10);
        let born = join(&mut roster, "ada.2010", 1).unwrap();
        assert_eq!(born.arrival, Arrival::New);
        let Seat { name, number, .. } = roster.get(born.seat).unwrap().clone();
        assert_eq!(name, "ada.2010");
        let claimed = join(&mut roster, &format!("ada.2010.{number}"), 2).unwrap();
        assert_eq!(claimed.seat, born.seat);

        join(&mut roster, "ben", 1).unwrap();
        let mistyped = format!("ben.{number}");
        let admitted = join(&mut roster, &mistyped, 1).unwrap();
        assert_eq!(admitted.arrival, Arrival::Unclaimed);
        assert_eq!(roster.get(admitted.seat).unwrap().name, mistyped);
    }

    #[test]
    fn a_full_class_reuses_the_seat_that_has_been_empty_longest() {
        let mut roster = Roster::new(2);
        let seats = ["a", "b"].map(|user| join(&mut roster, user, 1).unwrap().seat);
        assert_eq!(join(&mut roster, "c", 1), Err(JoinError::Full(2)));
        roster.leave(seats[1]);
        roster.leave(seats[0]);
        join(&mut roster, "c", 1).unwrap();
        assert_eq!(seats.map(|id| roster.get(id).is_some()), [true, false]);
    }
}
