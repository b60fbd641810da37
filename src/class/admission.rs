//! Decides who gets a seat. An existing seat opens only to its number, its token or a ruling.

use super::login::NumberedName;
use super::roster::SEAT_NUMBERS;
use super::student_name::{login_name, same_name};
use super::{
    Challenge, Change, Class, ClassList, Credential, Enrolment, JoinError, Login, LoginId, Party,
    RoomKind, Ruling, Seat, SeatId, Waiter,
};
use crate::text::closest;

const MINUTE: u64 = 60;
/// Limits visits by token, which cost their holder nothing while each one is written to the disk.
const MAX_VISITS_A_MINUTE: usize = 20;

impl Class {
    pub fn admit(&mut self, login: &Login, credential: Credential) -> Result<SeatId, JoinError> {
        let id = match (self.kind(), credential) {
            (RoomKind::Show | RoomKind::Game, Credential::Name) => self.guests_seat(login)?,
            _ => self.students_seat(login, credential)?,
        };
        let now = self.now;
        self.edit_seat(id, |seat| {
            seat.is_here = true;
            seat.token = login.token.clone();
            seat.wrong_numbers.clear();
            seat.visits.retain(|at| at.abs_diff(now) < MINUTE);
            seat.visits.push(now);
        });
        self.sync_with_roster();
        Ok(id)
    }

    /// The seat of the friend in a game, if this login has their name.
    pub fn friend_called(&self, login: &Login) -> Option<&Seat> {
        let series = self.room.activity.series()?;
        let seat = self.roster.get(series.seat_of(Party::Friend)?)?;
        let name_shown = &series.contestant(Party::Friend).name;
        (seat.answers_to(&login.name) || same_name(name_shown, &login.name)).then_some(seat)
    }

    /// A friend who has dropped gets their place back by their name. Any other guest is new.
    fn guests_seat(&mut self, login: &Login) -> Result<SeatId, JoinError> {
        if let Some(seat) = self.friend_called(login).filter(|seat| !seat.is_here) {
            return Ok(seat.id);
        }
        self.make_room()?;
        Ok(self.roster.add_guest(&login.name).id)
    }

    fn students_seat(
        &mut self,
        login: &Login,
        credential: Credential,
    ) -> Result<SeatId, JoinError> {
        let (name, typed_number) = self.read(login);
        Ok(match (credential, typed_number) {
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
        })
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

    pub fn enrol(&mut self, list: &ClassList) -> Result<Enrolment, String> {
        let (enrolment, changes) = self.roster.enrol(list, self.config.seats, &mut self.rng)?;
        self.changes.extend(changes);
        self.find_namesakes_again();
        self.sync_with_roster();
        Ok(enrolment)
    }

    /// Returns the name and the seat number that a login gives. The digits of `ada.2010` are part
    /// of the name if a seat has that name, or if the class has no list and no name like ada. A
    /// mistyped name must not make a new seat that shows a real number.
    fn read<'a>(&self, login: &'a Login) -> (&'a str, Option<u16>) {
        let names = self
            .roster
            .seats()
            .flat_map(|seat| [&seat.name, &seat.joined_as]);
        let is_near_a_name = |typed: &str| {
            let plain = Vec::from_iter(names.clone().map(|name| login_name(name)));
            closest(&login_name(typed), plain.iter().map(String::as_str)).is_some()
        };
        let is_a_login = |numbered: &&NumberedName| {
            !names.clone().any(|name| same_name(name, &numbered.whole))
                && (self.roster.has_list()
                    || self.roster.named(&numbered.name).next().is_some()
                    || (numbered.has_a_dot && is_near_a_name(&numbered.name)))
        };
        match login.numbered.as_ref().filter(is_a_login) {
            Some(numbered) => (&numbered.name, Some(numbered.number)),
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
        self.make_room()?;
        Ok(self.roster.add_new(name, &mut self.rng).id)
    }

    fn make_room(&mut self) -> Result<(), JoinError> {
        if self.roster.seats().len() >= self.config.seats {
            let seat = self
                .spare_seat()
                .ok_or(JoinError::Full(self.config.seats))?;
            self.roster.remove(seat);
            self.changes.push(Change::Vacate(seat));
        }
        Ok(())
    }

    /// The seat that has been empty longest, among the unlisted seats that hold no work.
    fn spare_seat(&self) -> Option<SeatId> {
        let is_spare = |seat: &&Seat| {
            !seat.is_here
                && !seat.has_work
                && seat.listed_as.is_none()
                && !self.room.activity.has_contestant(seat.id)
        };
        let spare = self.roster.seats().filter(is_spare);
        Some(spare.min_by_key(|seat| seat.left_at)?.id)
    }
}
