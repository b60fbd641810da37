//! An attempt to join: what was typed, the credential, the wait for the teacher, and any refusal.

use itertools::Itertools;
use thiserror::Error;

use super::student_name::{clean, visible};
use super::{Seat, SeatId, Token};

#[derive(Debug, Clone)]
pub struct Login {
    pub id: LoginId,
    /// Everything that was typed, read as a name.
    pub(super) name: String,
    pub(super) numbered: Option<NumberedName>,
    /// The secret that a browser keeps in order to come back.
    pub(super) token: Option<Token>,
}

/// Tells one connection's login from any other, even under the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LoginId(u64);

impl Login {
    pub fn new(user: &str) -> Self {
        Self {
            id: LoginId(rand::random()),
            name: clean(user),
            numbered: NumberedName::read(user),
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

/// A login read as `NAME.NUMBER`. The class decides whether that reading applies.
#[derive(Debug, Clone)]
pub(super) struct NumberedName {
    pub name: String,
    /// Too many digits give 0, which opens no seat.
    pub number: u16,
    pub has_a_dot: bool,
    /// The name and the digits together, in case they are only a name.
    pub whole: String,
}

const DIGITS: usize = 4;

impl NumberedName {
    /// The dot may be mistyped or left out. Otherwise the secret number would become part of a new
    /// name that everyone can see.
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

/// What someone offers for a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Credential {
    /// Only the login itself: a name, perhaps with a seat number.
    Name,
    Number(u16),
    /// The login's token. The login's name is ignored.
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
    #[error("This browser no longer has a seat here. Please join again.")]
    UnknownToken,
    #[error("This seat has been opened too often. Wait a minute, then try again.")]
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

/// Someone who is waiting to be let in, as the teacher sees them.
#[derive(Debug, Clone)]
pub struct Waiter {
    pub login: LoginId,
    pub name: String,
    /// The seats that answer to their name.
    pub namesakes: Vec<SeatId>,
}

impl Waiter {
    /// The one seat that matches the waiter's name. A seat in use may still be theirs, on a
    /// connection that has died unnoticed.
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
