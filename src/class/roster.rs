//! The seats, and the secrets that let people in. Their work stays on the disk until it is needed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::prelude::*;
use serde::Deserialize;

use super::pair::COMPUTER;
use super::student_name::{LONGEST_NAME, same_name, visible};
use super::{Activity, Change, Class, Code, Role, Seat, SeatId, Token};
use crate::ai::SeededRng;
use crate::text::{ascii_form, is_unprintable};

pub(super) const SEAT_NUMBERS: RangeInclusive<u16> = 1_000..=9_999;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Roster {
    pub code: Option<Code>,
    /// It lasts until the code changes, since the projector shows the code.
    pub projector_key: Option<Token>,
    #[serde(skip)]
    seats: BTreeMap<SeatId, Seat>,
    highest_id: u32,
}

impl Roster {
    pub fn add(&mut self, mut seat: Seat) {
        // A saved name may have been edited.
        seat.name.retain(|c| !is_unprintable(c));
        self.highest_id = self.highest_id.max(seat.id.0);
        self.seats.insert(seat.id, seat);
    }

    /// An empty seat with this name, or else with the first free one of `NAME-2`, `NAME-3` and so on.
    pub(super) fn add_new(&mut self, wanted: &str, rng: &mut SeededRng) -> &mut Seat {
        let id = self.unused_id();
        let seat = Seat {
            joined_as: wanted.into(),
            ..Seat::new(
                id,
                self.unused_name(wanted, id),
                unused_number(self.seats(), rng),
            )
        };
        self.highest_id = self.highest_id.max(id.0);
        self.seats.entry(id).or_insert(seat)
    }

    pub(super) fn unused_name(&self, wanted: &str, owner: SeatId) -> String {
        let others = self.seats().filter(|seat| seat.id != owner);
        let taken = others.map(|seat| seat.name.as_str()).chain([COMPUTER]);
        let mut name = wanted.to_owned();
        let mut copy = 1;
        while taken.clone().any(|other| same_name(other, &name)) {
            copy += 1;
            name = format!("{wanted}-{copy}");
        }
        name
    }

    pub(super) fn remove(&mut self, id: SeatId) -> Option<Seat> {
        self.seats.remove(&id)
    }

    pub fn unused_id(&self) -> SeatId {
        let mut id = SeatId(self.highest_id.wrapping_add(1));
        while self.seats.contains_key(&id) {
            id = SeatId(id.0.wrapping_add(1));
        }
        id
    }

    /// In the order that they first joined.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = &Seat> + Clone {
        self.seats.values()
    }

    pub fn get(&self, id: SeatId) -> Option<&Seat> {
        self.seats.get(&id)
    }

    /// For what is not saved.
    pub(super) fn get_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.seats.get_mut(&id)
    }

    /// Changes made through this are not saved.
    pub(super) fn seats_mut(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.seats.values_mut()
    }

    /// The seats that someone who types this name may mean.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = &Seat> {
        self.seats().filter(move |seat| seat.answers_to(name))
    }

    pub fn has_list(&self) -> bool {
        self.seats().any(|seat| seat.listed_as.is_some())
    }

    pub fn students(&self) -> impl Iterator<Item = &Seat> {
        self.seats().filter(|seat| seat.role == Role::Student)
    }

    /// Those on the class list in its order, and then any others.
    pub fn students_as_listed(&self) -> Vec<&Seat> {
        let mut students = Vec::from_iter(self.students());
        students.sort_by_key(|seat| seat.list_place.unwrap_or(u64::MAX));
        students
    }

    pub(super) fn students_here(&self) -> impl Iterator<Item = &Seat> {
        self.students().filter(|seat| seat.is_here)
    }

    pub fn student(&self, id: SeatId) -> Option<&Seat> {
        self.get(id).filter(|seat| seat.role == Role::Student)
    }
}

/// There are more numbers than a class has seats.
pub fn unused_number<'a>(
    seats: impl Iterator<Item = &'a Seat> + Clone,
    rng: &mut SeededRng,
) -> u16 {
    let first = rng.random_range(SEAT_NUMBERS);
    let mut numbers = (first..=*SEAT_NUMBERS.end()).chain(SEAT_NUMBERS);
    let unused = numbers.find(|&number| seats.clone().all(|seat| seat.number != number));
    unused.unwrap_or(first)
}

/// The name that a teacher has typed for a seat, or why it will not do.
pub fn checked_name<'a>(
    typed: &str,
    id: SeatId,
    mut seats: impl Iterator<Item = &'a Seat>,
) -> Result<String, String> {
    let name = visible(typed);
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(format!("a name has from 1 to {LONGEST_NAME} letters"));
    }
    if same_name(&name, COMPUTER) {
        return Err("that is the computer's name".into());
    }
    match seats.find(|seat| seat.id != id && same_name(&seat.name, &name)) {
        Some(other) => Err(format!("another seat is called {}", other.name)),
        None => Ok(name),
    }
}

/// The same for its number.
pub fn checked_number<'a>(
    typed: &str,
    id: SeatId,
    mut seats: impl Iterator<Item = &'a Seat>,
) -> Result<u16, String> {
    let digits: String = typed.trim().chars().map(ascii_form).collect();
    let Some(number) = digits.parse().ok().filter(|it| SEAT_NUMBERS.contains(it)) else {
        let (least, most) = SEAT_NUMBERS.into_inner();
        return Err(format!("a seat number is from {least} to {most}"));
    };
    match seats.find(|seat| seat.id != id && seat.number == number) {
        Some(other) => Err(format!("that number is {}'s", other.name)),
        None => Ok(number),
    }
}

impl Class {
    pub fn can_merge(&self, from: SeatId, into: SeatId) -> bool {
        from != into && [from, into].iter().all(|&id| self.roster.get(id).is_some())
    }

    /// `into` keeps its name and its number.
    pub(super) fn merge(&mut self, from: SeatId, into: SeatId) {
        if !self.can_merge(from, into) {
            return;
        }
        let Some(other) = self.roster.remove(from) else {
            return;
        };
        self.changes.push(Change::Merge { from, into });
        self.edit_seat(into, |seat| {
            seat.has_work |= other.has_work;
            seat.token = seat.token.take().or(other.token);
            seat.student_id = seat.student_id.take().or(other.student_id);
            if seat.listed_as.is_none() {
                (seat.listed_as, seat.list_place) = (other.listed_as, other.list_place);
            }
        });
        for quiz in self.quizzes() {
            self.edit_quiz(quiz.id, |quiz| quiz.merge(from, into));
        }
        match &mut self.room.activity {
            Activity::Vote(vote) => Arc::make_mut(vote).merge(from, into),
            Activity::Pairs(pairs) => Arc::make_mut(pairs).merge(from, into),
            Activity::Assigned(assignment) => {
                let finished = &mut Arc::make_mut(assignment).finished;
                if let Some(marks) = finished.remove(&from) {
                    finished.entry(into).or_insert(marks);
                }
            }
            Activity::Free | Activity::Demonstrate(_) | Activity::Quiz(_) => {}
        }
        self.find_namesakes_again();
    }
}
