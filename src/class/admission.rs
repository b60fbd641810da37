//! Who gets a seat. An old one opens to its own secret, or because the teacher lets someone in.

use itertools::Itertools;
use thiserror::Error;

use super::roster::SEAT_NUMBERS;
use super::student_name::{clean, login_name, same_name, visible};
use super::{Change, Class, Seat, SeatId, Token};
use crate::text::closest;

const MINUTE: u64 = 60;
/// By a token, which costs its holder nothing, while each visit is written to the disk.
const MAX_VISITS_A_MINUTE: usize = 20;
const MAX_WRONG_NUMBERS: usize = 5;
/// In seconds.
const WRONG_NUMBERS_COUNT_FOR: u64 = 60 * 60;

/// What someone offers for a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Credential {
    /// Only what they logged in as: a name, perhaps with its number.
    Name,
    Number(u16),
    /// The login's token, whatever its name.
    Token,
    Teacher(Ruling),
}

/// The teacher's answer to someone who is waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Seat(SeatId),
    NewSeat,
    TurnedAway,
}

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum JoinError {
    #[error("The teacher has locked the door. Ask them to open it.")]
    Locked,
    #[error("The class is full: all {0} seats are taken.")]
    Full(usize),
    #[error("{} must give a seat number, or wait for the teacher.", .0.name)]
    MustWait(Challenge),
    #[error("The teacher has not let you in.")]
    TurnedAway,
    #[error("This browser has no seat in the class now. Please join again.")]
    UnknownToken,
    #[error("This seat has been opened too often. Wait a minute.")]
    TooOften,
    #[error("{0}")]
    Closed(String),
}

/// What someone is told while they wait.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Challenge {
    pub name: String,
    /// How many more numbers they may try. `None` if no seat has their name.
    pub tries_left: Option<usize>,
    pub has_missed: bool,
    pub class_has_a_list: bool,
}

/// Someone at the door, as the teacher sees them.
#[derive(Debug, Clone)]
pub struct Waiter {
    pub login: LoginId,
    pub name: String,
    /// The seats that answer to their name.
    pub namesakes: Vec<SeatId>,
}

impl Waiter {
    /// The seat of their name, unless there are several. One that is in use may still be theirs, on
    /// a connection that has died unnoticed.
    pub fn likely_seat<'a>(&self, seats: &'a [Seat]) -> Option<&'a Seat> {
        let named = seats
            .iter()
            .filter(|seat| self.namesakes.contains(&seat.id));
        named.exactly_one().ok()
    }

    /// The rulings that leave no doubt: each gives an empty seat that nobody else is waiting for.
    pub fn sure_rulings(waiting: &[Self], seats: &[Seat]) -> Vec<(LoginId, Ruling)> {
        let sure = |waiter: &Self| {
            let seat = waiter.likely_seat(seats).filter(|seat| !seat.is_here)?;
            let rivals = waiting.iter().filter(|it| it.namesakes.contains(&seat.id));
            (rivals.count() == 1).then_some((waiter.login, Ruling::Seat(seat.id)))
        };
        waiting.iter().filter_map(sure).collect()
    }
}

impl Seat {
    /// How many more numbers may be tried for it now.
    pub fn tries_left(&self, now: u64) -> usize {
        let counts = |at: &&u64| now.saturating_sub(**at) < WRONG_NUMBERS_COUNT_FOR;
        MAX_WRONG_NUMBERS.saturating_sub(self.wrong_numbers.iter().filter(counts).count())
    }
}

impl Class {
    pub fn admit(&mut self, login: &Login, proof: Credential) -> Result<SeatId, JoinError> {
        let (name, typed_number) = self.read(login);
        let id = match (proof, typed_number) {
            (Credential::Number(number), _) | (Credential::Name, Some(number)) => {
                self.by_number(name, number)?
            }
            (Credential::Name, None) => self.by_name(name)?,
            (Credential::Token, _) => self.by_token(login)?,
            (Credential::Teacher(Ruling::Seat(id)), _) if self.roster.get(id).is_some() => id,
            // That seat has been deleted since the teacher gave it.
            (Credential::Teacher(Ruling::Seat(_)), _) => return Err(self.must_wait(name, false)),
            (Credential::Teacher(Ruling::NewSeat), _) => self.add_seat(name)?,
            (Credential::Teacher(Ruling::TurnedAway), _) => return Err(JoinError::TurnedAway),
        };
        let now = self.now;
        self.edit_seat(id, |seat| {
            seat.is_here = true;
            seat.token = login.token.clone();
            seat.wrong_numbers.clear();
            seat.visits.retain(|at| at.abs_diff(now) < MINUTE);
            seat.visits.push(now);
        });
        self.follow_roster();
        Ok(id)
    }

    /// Shows the teacher that someone is waiting, until [`Self::stop_waiting`]. Returns their name.
    pub fn wait<'a>(&mut self, login: &'a Login) -> &'a str {
        let (name, _) = self.read(login);
        self.waiting.push(Waiter {
            login: login.id,
            name: name.into(),
            namesakes: self.roster.named(name).map(|seat| seat.id).collect(),
        });
        name
    }

    pub fn stop_waiting(&mut self, login: LoginId) {
        self.waiting.retain(|waiter| waiter.login != login);
    }

    /// For when seats have gained or lost names.
    pub(super) fn find_namesakes_again(&mut self) {
        for waiter in &mut self.waiting {
            let named = self.roster.named(&waiter.name);
            waiter.namesakes = named.map(|seat| seat.id).collect();
        }
    }

    /// The name and the seat number that a login gives. The digits of `ada.2010` are part of the
    /// name if there is such a seat, or in a class with no list and no name like ada. A mistyped
    /// name must not make a new seat that shows a real number.
    fn read<'a>(&self, login: &'a Login) -> (&'a str, Option<u16>) {
        let names = self
            .roster
            .seats()
            .flat_map(|seat| [&seat.name, &seat.joined_as]);
        let is_near_a_name = |typed: &str| {
            let plain = Vec::from_iter(names.clone().map(|name| login_name(name)));
            closest(&login_name(typed), plain.iter().map(String::as_str)).is_some()
        };
        let is_a_login = |claim: &&Claim| {
            !names.clone().any(|name| same_name(name, &claim.whole))
                && (self.roster.has_list()
                    || self.roster.named(&claim.name).next().is_some()
                    || (claim.has_a_dot && is_near_a_name(&claim.name)))
        };
        match login.claim.as_ref().filter(is_a_login) {
            Some(claim) => (&claim.name, Some(claim.number)),
            None => (&login.name, None),
        }
    }

    fn by_token(&self, login: &Login) -> Result<SeatId, JoinError> {
        let mut seats = self.roster.seats();
        let seat = seats.find(|seat| seat.token.is_some() && seat.token == login.token);
        let seat = seat.ok_or(JoinError::UnknownToken)?;
        let earlier = seat.visits.iter().nth_back(MAX_VISITS_A_MINUTE - 1);
        if earlier.is_some_and(|at| at.abs_diff(self.now) < MINUTE) {
            return Err(JoinError::TooOften);
        }
        Ok(seat.id)
    }

    fn by_name(&mut self, name: &str) -> Result<SeatId, JoinError> {
        let is_new = self.roster.named(name).next().is_none();
        if is_new && !self.roster.has_list() && !self.room.is_locked {
            return self.add_seat(name);
        }
        Err(self.must_wait(name, false))
    }

    /// A wrong number counts against every seat that it could have opened.
    fn by_number(&mut self, name: &str, number: u16) -> Result<SeatId, JoinError> {
        let now = self.now;
        let is_open = |seat: &&mut Seat| seat.answers_to(name) && seat.tries_left(now) > 0;
        let open = Vec::from_iter(self.roster.seats_mut().filter(is_open));
        if let Some(seat) = open.iter().find(|seat| seat.number == number)
            && SEAT_NUMBERS.contains(&number)
        {
            return Ok(seat.id);
        }
        for seat in open {
            seat.wrong_numbers.push(now);
        }
        Err(self.must_wait(name, true))
    }

    /// At a locked door, only a name that has a seat may wait.
    fn must_wait(&self, name: &str, has_missed: bool) -> JoinError {
        let tries = self
            .roster
            .named(name)
            .map(|seat| seat.tries_left(self.now));
        match tries.max() {
            None if self.room.is_locked => JoinError::Locked,
            tries_left => JoinError::MustWait(Challenge {
                name: name.into(),
                tries_left,
                has_missed,
                class_has_a_list: self.roster.has_list(),
            }),
        }
    }

    fn add_seat(&mut self, name: &str) -> Result<SeatId, JoinError> {
        if self.roster.seats().len() >= self.setup.seats {
            let seat = self.spare_seat().ok_or(JoinError::Full(self.setup.seats))?;
            self.roster.remove(seat);
            self.changes.push(Change::Vacate(seat));
        }
        Ok(self.roster.add_new(name, &mut self.rng).id)
    }

    /// Of the unlisted seats with no records, game or quiz answer, the one that has been empty longest.
    fn spare_seat(&self) -> Option<SeatId> {
        let is_spare = |seat: &&Seat| !seat.is_here && !seat.has_work && seat.listed_as.is_none();
        let spare = self.roster.seats().filter(is_spare);
        Some(spare.min_by_key(|seat| seat.left_at)?.id)
    }
}

const DIGITS: usize = 4;

/// Tells one connection's login from any other, even under the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LoginId(u64);

#[derive(Debug, Clone)]
pub struct Login {
    pub id: LoginId,
    /// All that was typed, as a name.
    pub(super) name: String,
    pub(super) claim: Option<Claim>,
    /// What a browser keeps, to come back with.
    pub(super) token: Option<Token>,
}

/// What `NAME.NUMBER` means if there is such a seat.
#[derive(Debug, Clone)]
pub(super) struct Claim {
    pub name: String,
    /// 0, which opens nothing, if there are too many digits.
    pub number: u16,
    pub has_a_dot: bool,
    /// Both parts, in case they are only a name.
    pub whole: String,
}

impl Login {
    pub fn new(user: &str) -> Self {
        Self {
            id: LoginId(rand::random()),
            name: clean(user),
            claim: Claim::read(user),
            token: None,
        }
    }

    pub fn with_token(self, token: Token) -> Self {
        Self {
            token: Some(token),
            ..self
        }
    }
}

impl Claim {
    /// The dot may be mistyped or left out, or else the number would become part of a new name, for
    /// all to see.
    fn read(user: &str) -> Option<Self> {
        let whole = visible(user)
            .trim_end_matches(|c: char| c.is_ascii_punctuation())
            .to_owned();
        let before = whole.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &whole[before.len()..];
        let name = before.trim_end_matches(['.', ',', '-', '_', ' ']);
        let has_a_dot = before.ends_with('.');
        if name.is_empty() || digits.is_empty() || !(has_a_dot || digits.len() == DIGITS) {
            return None;
        }
        Some(Self {
            name: clean(name),
            number: digits.parse().unwrap_or(0),
            has_a_dot,
            whole,
        })
    }
}
