//! The seats and their work. All of it follows from the saved entries.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::login::{LONGEST_NAME, clean};
use super::pair::COMPUTER;
use super::{Code, Doing, Entry, Role, Seat, SeatId, Token};
use crate::ai::SeededRng;
use crate::learn::{Record, SavedGame};
use crate::play::Settings;
use crate::text::{ascii_form, is_unprintable};

pub(super) const SEAT_NUMBERS: RangeInclusive<u16> = 1_000..=9_999;

/// What one seat has done.
#[derive(Debug, Clone, Default)]
pub struct Work {
    /// Oldest first.
    pub records: Vec<Record>,
    pub unfinished: Option<SavedGame>,
    pub settings: Settings,
    /// When its student joined, each time.
    pub(super) visits: Vec<u64>,
}

/// It is cheap to copy, however much work it holds.
#[derive(Debug, Clone, Default)]
pub struct Roster {
    pub code: Option<Code>,
    pub projector_key: Option<Token>,
    seats: BTreeMap<SeatId, Seat>,
    work: BTreeMap<SeatId, Arc<Work>>,
    highest_id: u32,
}

impl Roster {
    pub fn of(entries: Vec<Entry>) -> Self {
        let mut roster = Self::default();
        for entry in entries {
            roster.apply(entry);
        }
        roster
    }

    pub(super) fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Code(code) => {
                self.code = Some(code);
                self.projector_key = None;
            }
            Entry::ProjectorKey(key) => self.projector_key = Some(key),
            Entry::Seat {
                seat,
                name,
                joined_as,
                number,
                role,
            } => {
                let seat = self.seat_mut(seat);
                // The file may have been edited.
                seat.name = name.replace(is_unprintable, "");
                seat.joined_as = joined_as;
                // Whoever knew the old number may have used it to get the token.
                seat.token.take_if(|_| seat.number != number);
                seat.number = number;
                seat.role = role;
            }
            Entry::Joined {
                seat,
                at,
                address,
                token,
            } => {
                self.work_mut(seat).visits.push(at);
                let seat = self.seat_mut(seat);
                seat.is_here = true;
                seat.address = Some(address);
                seat.token = token;
                seat.wrong_numbers.clear();
            }
            Entry::Left { seat, at } => {
                let seat = self.seat_mut(seat);
                seat.is_here = false;
                seat.left_at = at;
                seat.doing = Doing::default();
            }
            Entry::SentOut { seat } => {
                let seat = self.seat_mut(seat);
                seat.address = None;
                seat.token = None;
            }
            Entry::Did { seat, record } => self.work_mut(seat).records.push(record),
            Entry::Game { seat, game } => self.work_mut(seat).unfinished = game.map(|game| *game),
            Entry::Settings { seat, settings } => self.work_mut(seat).settings = *settings,
            Entry::Removed { seat } => {
                self.highest_id = self.highest_id.max(seat.0);
                self.seats.remove(&seat);
                self.work.remove(&seat);
            }
        }
    }

    fn seat_mut(&mut self, id: SeatId) -> &mut Seat {
        self.highest_id = self.highest_id.max(id.0);
        self.seats.entry(id).or_insert_with(|| Seat::unnamed(id))
    }

    fn work_mut(&mut self, id: SeatId) -> &mut Work {
        self.seat_mut(id);
        Arc::make_mut(self.work.entry(id).or_default())
    }

    pub(super) fn unused_id(&self) -> SeatId {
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

    pub fn work(&self, id: SeatId) -> Arc<Work> {
        self.work.get(&id).cloned().unwrap_or_default()
    }

    pub fn students(&self) -> impl Iterator<Item = &Seat> {
        self.seats().filter(|seat| seat.role == Role::Student)
    }

    pub(super) fn students_here(&self) -> impl Iterator<Item = &Seat> {
        self.students().filter(|seat| seat.is_here)
    }

    pub(super) fn student(&self, id: SeatId) -> Option<&Seat> {
        self.get(id).filter(|seat| seat.role == Role::Student)
    }
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    let folded = |name| str::chars(name).flat_map(char::to_lowercase);
    folded(a).eq(folded(b))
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
    let typed = typed.trim();
    if typed.is_empty() || typed.width() > LONGEST_NAME {
        return Err(format!("a name has from 1 to {LONGEST_NAME} letters"));
    }
    let name = clean(typed);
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
