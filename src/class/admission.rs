//! Who gets a new seat, who gets an old one back, and who must first give its number.

use std::collections::HashSet;

use thiserror::Error;

use super::pair::COMPUTER;
use super::roster::{SEAT_NUMBERS, same_name, unused_number};
use super::{Change, Class, Login, Seat, SeatId};

/// For so many seconds after it empties, a seat is offered to its name at its computer.
const LATELY: u64 = 10 * 60;
const MINUTE: u64 = 60;
/// By a token, which costs its holder nothing, while each visit is written to the disk.
const MOST_VISITS_A_MINUTE: usize = 20;
const MOST_WRONG_NUMBERS: usize = 5;
/// In seconds.
const WRONG_NUMBERS_COUNT_FOR: u64 = 60 * 60;

/// Which seats a student may be given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatChoice {
    OwnOrNew,
    Numbered(u16),
    /// The one that has the login's token, whatever its name.
    ByToken,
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
    /// The only seat with this name that has just been left at this address. The student may
    /// still decline it.
    Returning,
    /// By its number, or its token.
    Claimed,
}

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum JoinError {
    #[error("The teacher has locked the door. Ask them to open it.")]
    Locked,
    #[error("The class is full: all {0} seats are taken.")]
    Full(usize),
    #[error("The name {} has a saved seat, which opens with its number.", .0.name)]
    NeedsNumber(Challenge),
    #[error("This browser has no seat in the class now. Please join again.")]
    UnknownToken,
    #[error("This seat has been opened too often. Wait a minute.")]
    TooOften,
    #[error("{0}")]
    Closed(String),
}

/// What a student is told when they are asked for their seat number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Challenge {
    pub name: String,
    pub has_missed: bool,
    pub tries_left: usize,
}

impl Seat {
    /// How many more numbers may be tried for it now.
    pub fn tries_left(&self, now: u64) -> usize {
        let counts = |at: &&u64| now.saturating_sub(**at) < WRONG_NUMBERS_COUNT_FOR;
        MOST_WRONG_NUMBERS.saturating_sub(self.wrong_numbers.iter().filter(counts).count())
    }
}

impl Class {
    /// The seats that were asked for, or given, under this name.
    fn named(&self, name: &str) -> impl Iterator<Item = &Seat> {
        let seats = self.roster.seats();
        seats.filter(move |seat| same_name(&seat.joined_as, name) || same_name(&seat.name, name))
    }

    /// The seats with this name and address, which could be this student's own.
    fn namesakes(&self, login: &Login) -> impl Iterator<Item = &Seat> {
        self.named(&login.name)
            .filter(|seat| seat.address == Some(login.address))
    }

    /// The occupied seats that could be this student's own, on a connection that died unnoticed.
    pub fn namesakes_here(&self, login: &Login) -> Vec<SeatId> {
        let here = self.namesakes(login).filter(|seat| seat.is_here);
        here.map(|seat| seat.id).collect()
    }

    pub fn admit(&mut self, login: &Login, choice: SeatChoice) -> Result<Admitted, JoinError> {
        let has_seats = |name: &str| self.named(name).next().is_some();
        // The digits of `ada.2010` are a seat number only if there is an ada, and no ada.2010.
        let claim = login.claim.as_ref();
        let claim = claim.filter(|claim| has_seats(&claim.name) && !has_seats(&login.name));
        let admitted = match (choice, claim) {
            // The digits may be a real seat's number, and a name is for all to see.
            (SeatChoice::New, Some(claim)) => self.add_seat(&claim.name)?,
            (SeatChoice::New, None) => self.add_seat(&login.name)?,
            (SeatChoice::Numbered(number), Some(claim)) => self.claim(&claim.name, number)?,
            (SeatChoice::Numbered(number), None) => self.claim(&login.name, number)?,
            (SeatChoice::OwnOrNew, Some(claim)) => self.claim(&claim.name, claim.number)?,
            (SeatChoice::OwnOrNew, None) => self.by_name(login)?,
            (SeatChoice::ByToken, _) => self.by_token(login)?,
        };
        let now = self.now;
        self.edit_seat(admitted.seat, |seat| {
            seat.is_here = true;
            seat.address = Some(login.address);
            seat.token = login.token.clone();
            seat.wrong_numbers.clear();
            seat.visits.retain(|at| at.abs_diff(now) < MINUTE);
            seat.visits.push(now);
        });
        self.changes.push(Change::Visit(admitted.seat, now));
        self.follow_roster();
        Ok(admitted)
    }

    fn by_token(&self, login: &Login) -> Result<Admitted, JoinError> {
        let mut seats = self.roster.seats();
        let seat = seats.find(|seat| seat.token.is_some() && seat.token == login.token);
        let seat = seat.ok_or(JoinError::UnknownToken)?;
        let earlier = seat.visits.iter().nth_back(MOST_VISITS_A_MINUTE - 1);
        if earlier.is_some_and(|at| at.abs_diff(self.now) < MINUTE) {
            return Err(JoinError::TooOften);
        }
        Ok(Admitted {
            seat: seat.id,
            arrival: Arrival::Claimed,
        })
    }

    fn by_name(&mut self, login: &Login) -> Result<Admitted, JoinError> {
        let is_lately_left = |seat: &&Seat| {
            // Behind a proxy, every browser has the same address.
            let goes_by_address = login.token.is_none() && seat.token.is_none();
            goes_by_address && !seat.is_here && self.now.saturating_sub(seat.left_at) <= LATELY
        };
        let lately_left = Vec::from_iter(self.namesakes(login).filter(is_lately_left));
        if let [only] = lately_left[..] {
            return Ok(Admitted {
                seat: only.id,
                arrival: Arrival::Returning,
            });
        }
        if self.named(&login.name).any(|seat| !seat.is_here) {
            return Err(JoinError::NeedsNumber(self.challenge(&login.name)));
        }
        self.add_seat(&login.name)
    }

    fn challenge(&self, name: &str) -> Challenge {
        let tries = self.named(name).map(|seat| seat.tries_left(self.now));
        Challenge {
            name: name.into(),
            has_missed: false,
            tries_left: tries.max().unwrap_or(0),
        }
    }

    /// A wrong number counts against every seat that it could have opened.
    fn claim(&mut self, name: &str, number: u16) -> Result<Admitted, JoinError> {
        let now = self.now;
        let open = Vec::from_iter(self.named(name).filter(|seat| seat.tries_left(now) > 0));
        let fits = |seat: &&&Seat| seat.number == number && SEAT_NUMBERS.contains(&number);
        if let Some(seat) = open.iter().find(fits) {
            return Ok(Admitted {
                seat: seat.id,
                arrival: Arrival::Claimed,
            });
        }
        for id in Vec::from_iter(open.iter().map(|seat| seat.id)) {
            if let Some(seat) = self.roster.get_mut(id) {
                seat.wrong_numbers.push(now);
            }
        }
        Err(JoinError::NeedsNumber(Challenge {
            has_missed: true,
            ..self.challenge(name)
        }))
    }

    fn add_seat(&mut self, wanted: &str) -> Result<Admitted, JoinError> {
        if self.room.is_locked {
            return Err(JoinError::Locked);
        }
        if self.roster.seats().len() >= self.setup.seats {
            let seat = self.spare_seat().ok_or(JoinError::Full(self.setup.seats))?;
            self.roster.remove(seat);
            self.changes.push(Change::Vacate(seat));
        }
        let name = self.unused_name(wanted);
        let arrival = if name == wanted {
            Arrival::New
        } else {
            Arrival::Namesake
        };
        let seat = self.roster.unused_id();
        let number = unused_number(self.roster.seats(), &mut self.rng);
        self.roster.add(Seat {
            joined_as: wanted.into(),
            ..Seat::new(seat, name, number)
        });
        Ok(Admitted { seat, arrival })
    }

    /// Of the seats with no records and no game, the one that has been empty longest.
    fn spare_seat(&self) -> Option<SeatId> {
        let is_spare = |seat: &&Seat| !seat.is_here && !seat.has_work;
        let spare = self.roster.seats().filter(is_spare);
        Some(spare.min_by_key(|seat| seat.left_at)?.id)
    }

    /// The name itself, or else the first free one of `NAME-2`, `NAME-3` and so on.
    fn unused_name(&self, wanted: &str) -> String {
        let names = self.roster.seats().map(|seat| seat.name.to_lowercase());
        let taken: HashSet<String> = names.chain([COMPUTER.to_lowercase()]).collect();
        let mut name = wanted.to_owned();
        let mut copy = 1;
        while taken.contains(&name.to_lowercase()) {
            copy += 1;
            name = format!("{wanted}-{copy}");
        }
        name
    }
}
