//! The roster and its seats. Students' work stays on the disk until it is needed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::student_name::{MAX_NAME_LENGTH, clean, names_are_alike, same_name, visible};
use super::{COMPUTER, Code, Token};
use crate::ai::SeededRng;
use crate::learn::lesson::StepMark;
use crate::text::{ascii_form, is_unprintable};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Roster {
    pub code: Option<Code>,
    /// The key lasts until the code changes, since the projector shows the code.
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

    /// Adds an empty seat with this name, or else with the first free one of `NAME-2`, `NAME-3` and
    /// so on.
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

    /// Adds an empty seat that no number opens, and whose name others may have too.
    pub(super) fn add_guest(&mut self, name: &str) -> &Seat {
        let id = self.unused_id();
        self.add(Seat::new(id, name.into(), 0));
        &self.seats[&id]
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

    /// The seats, in the order in which they were made.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = &Seat> + Clone {
        self.seats.values()
    }

    pub fn get(&self, id: SeatId) -> Option<&Seat> {
        self.seats.get(&id)
    }

    /// Changes made through this are not saved.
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

    /// The students on the class list, in its order, and then any others.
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

pub(super) const SEAT_NUMBERS: RangeInclusive<u16> = 1_000..=9_999;

/// A random number that no seat has. There are more numbers than a class has seats.
pub fn unused_number<'a>(
    seats: impl Iterator<Item = &'a Seat> + Clone,
    rng: &mut SeededRng,
) -> u16 {
    let first = rng.random_range(SEAT_NUMBERS);
    let mut numbers = (first..=*SEAT_NUMBERS.end()).chain(SEAT_NUMBERS);
    let unused = numbers.find(|&number| seats.clone().all(|seat| seat.number != number));
    unused.unwrap_or(first)
}

/// Checks a name that the teacher has typed for a seat. The error says why it is refused.
pub fn checked_name<'a>(
    typed: &str,
    id: SeatId,
    mut seats: impl Iterator<Item = &'a Seat>,
) -> Result<String, String> {
    let name = visible(typed);
    if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) {
        return Err(format!(
            "a name must have from 1 to {MAX_NAME_LENGTH} letters"
        ));
    }
    if same_name(&name, COMPUTER) {
        return Err("that is the computer's name; choose another".into());
    }
    match seats.find(|seat| seat.id != id && same_name(&seat.name, &name)) {
        Some(other) => Err(format!("another seat is already called {}", other.name)),
        None => Ok(name),
    }
}

/// Checks a number that the teacher has typed for a seat. The error says why it is refused.
pub fn checked_number<'a>(
    typed: &str,
    id: SeatId,
    mut seats: impl Iterator<Item = &'a Seat>,
) -> Result<u16, String> {
    let digits: String = typed.trim().chars().map(ascii_form).collect();
    let Some(number) = digits.parse().ok().filter(|it| SEAT_NUMBERS.contains(it)) else {
        let (least, most) = SEAT_NUMBERS.into_inner();
        return Err(format!("a seat number must be from {least} to {most}"));
    };
    match seats.find(|seat| seat.id != id && seat.number == number) {
        Some(other) => Err(format!("{} already has that seat number", other.name)),
        None => Ok(number),
    }
}

/// A class never gives out the same id twice.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct SeatId(pub u32);

impl SeatId {
    /// No student has this id. A person's own work is saved under it, outside any class.
    pub const NOBODY: Self = Self(0);
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Student,
    Projector,
}

/// One student's place in a class: a row of the table `seat`, and some state that is not saved.
/// Each time is in seconds since 1970.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Seat {
    pub id: SeatId,
    /// In a class, no other seat has this name.
    pub name: String,
    /// Only the student and the teacher know the number, which opens the seat from any computer.
    pub number: u16,
    pub role: Role,
    pub is_here: bool,
    #[serde(skip)]
    pub doing: Doing,
    /// When the student reached their current step.
    #[serde(skip)]
    pub(super) on_step_since: u64,
    /// The name that the student first joined with. It still works after the seat is renamed.
    pub joined_as: String,
    /// The student's name on the class list, if they are on it.
    pub listed_as: Option<String>,
    /// The key that sorts the seats into the list's order.
    pub list_place: Option<u64>,
    /// The school's own ID for the student.
    pub student_id: Option<String>,
    /// The token opens the seat to the browser that last had it.
    pub token: Option<Token>,
    pub left_at: u64,
    /// Whether the seat has a record, a game to continue or a quiz answer, or has had one since the
    /// class opened.
    #[serde(skip_serializing)]
    pub has_work: bool,
    /// The times at which the student joined in the last minute.
    #[serde(skip)]
    pub(super) visits: Vec<u64>,
    /// When the student was last marked present.
    #[serde(skip)]
    pub(super) attended_at: Option<u64>,
    /// When each wrong number was tried.
    #[serde(skip)]
    pub(super) wrong_numbers: Vec<u64>,
}

/// A student who spends this many seconds on one step is stuck.
const STUCK_AFTER: u64 = 3 * 60;
const MAX_WRONG_NUMBERS: usize = 5;
/// A wrong number counts against a seat for this many seconds.
const WRONG_NUMBER_EXPIRY: u64 = 60 * 60;

impl Seat {
    /// An empty seat for a student.
    pub fn new(id: SeatId, name: String, number: u16) -> Self {
        Self {
            id,
            joined_as: name.clone(),
            name,
            number,
            ..Self::default()
        }
    }

    /// When the student last joined, if that was since the class opened.
    pub fn joined_at(&self) -> Option<u64> {
        self.visits.last().copied()
    }

    pub fn answers_to(&self, typed: &str) -> bool {
        // A long name is cut short when it is typed.
        names_are_alike(&self.joined_as, typed) || names_are_alike(&clean(&self.name), typed)
    }

    /// The name without spaces or apostrophes, which a shell would need quoted and matching
    /// ignores.
    pub fn login_name(&self) -> String {
        self.joined_as.replace([' ', '\''], "")
    }

    /// What goes before the `@` to open the seat, such as `ana.4821`. The login is a secret.
    pub fn login(&self) -> String {
        format!("{}.{}", self.login_name(), self.number)
    }

    pub fn set_number(&mut self, number: u16) {
        // Whoever knew the old number may have used it to get the token.
        self.token.take_if(|_| self.number != number);
        self.number = number;
    }

    /// Whether the student has missed repeatedly, or spent a long time on one step.
    pub fn is_stuck(&self, now: u64) -> bool {
        match self.doing.work_progress.as_ref().map(|it| it.status) {
            _ if !self.is_here => false,
            Some(WorkStatus::Stuck) => true,
            Some(WorkStatus::Working | WorkStatus::Missed) => {
                now.saturating_sub(self.on_step_since) >= STUCK_AFTER
            }
            Some(WorkStatus::Finished) | None => false,
        }
    }

    pub(super) fn set_doing(&mut self, doing: Doing, now: u64) {
        let step = |doing: &Doing| doing.work_progress.as_ref().map(|it| (it.step, it.steps));
        if step(&doing) != step(&self.doing) {
            self.on_step_since = now;
        }
        self.doing = doing;
    }

    /// How many more numbers may be tried for this seat now.
    pub fn tries_left(&self, now: u64) -> usize {
        let counts = |at: &&u64| now.saturating_sub(**at) < WRONG_NUMBER_EXPIRY;
        MAX_WRONG_NUMBERS.saturating_sub(self.wrong_numbers.iter().filter(counts).count())
    }
}

/// What a student is doing, as their screen reports it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Doing {
    pub words: String,
    /// `None` for work that has no steps.
    pub work_progress: Option<WorkProgress>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WorkProgress {
    /// Steps count from 0.
    pub step: usize,
    pub steps: usize,
    pub status: WorkStatus,
    pub marks: StepMarks,
}

/// How each step has gone, or `None` for one that is still to do. Unmarked work has an empty list.
pub type StepMarks = Vec<Option<StepMark>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WorkStatus {
    Working,
    /// The student's latest answer was wrong.
    Missed,
    Stuck,
    Finished,
}

impl WorkStatus {
    /// The status at an unfinished step, after this many misses.
    pub fn after(misses: usize) -> Self {
        match misses {
            0 => Self::Working,
            1 => Self::Missed,
            _ => Self::Stuck,
        }
    }
}
