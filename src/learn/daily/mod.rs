//! The daily puzzle: five positions that follow from the date alone.

mod calendar;
#[cfg(test)]
mod tests;

pub use calendar::Calendar;

use std::sync::LazyLock;

use jiff::civil::{Date, date};
use rand::SeedableRng;

use super::Record;
use super::lesson::{Lesson, Step};
use crate::ai::{SeededRng, Solved};
use crate::game::Position;

pub const POSITIONS: usize = 5;
/// From this day, the position at this index is from some other game than Nim.
const FIRST_GUEST: Date = date(2027, 2, 1);
const GUESTS_PLACE: usize = 2;

/// One day's puzzle, as far as it has been answered.
pub struct Puzzle {
    pub day: Date,
    pub occasion: Occasion,
    positions: Vec<Solved>,
    /// Whether each answer so far was right.
    pub marks: Vec<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// One try at each position, and it is saved.
    Today,
    Practice,
}

fn steps() -> &'static [Step] {
    static FILE: LazyLock<Lesson> = LazyLock::new(|| {
        let text = include_str!("../../../assets/daily.toml");
        Lesson::parse("daily", text, str::parse).expect("the daily puzzle parses")
    });
    &FILE.steps
}

/// The step from another game that this day has, if it has one.
fn guest(day: Date) -> Option<&'static Step> {
    static FILE: LazyLock<Lesson> = LazyLock::new(|| {
        let text = include_str!("../../../assets/daily-guests.toml");
        Lesson::parse("guests", text, str::parse).expect("the daily puzzle's guests parse")
    });
    let days = usize::try_from((day - FIRST_GUEST).get_days()).ok()?;
    Some(&FILE.steps[days % FILE.steps.len()])
}

fn deal(step: &Step, rng: &mut SeededRng) -> Option<Solved> {
    step.start(None, rng).map(|(_, dealt)| dealt)
}

/// Everyone must get the same ones in every release, so neither this nor the files may change.
fn positions(day: Date, guest: Option<&Step>) -> Vec<Solved> {
    let digits = i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100;
    let seed = digits + i64::from(day.day());
    let rng = &mut SeededRng::seed_from_u64(seed.cast_unsigned());
    let mut positions = Vec::from_iter(steps().iter().filter_map(|step| deal(step, rng)));
    if let Some(dealt) = guest.and_then(|step| deal(step, rng)) {
        positions[GUESTS_PLACE] = dealt;
    }
    positions
}

impl Puzzle {
    /// Today's goes on from where it was left. Any other day's is practice.
    pub fn of(day: Date, today: Date, calendar: &Calendar) -> Self {
        let (occasion, marks) = if day == today {
            (Occasion::Today, calendar.marks(day).into())
        } else {
            (Occasion::Practice, Vec::new())
        };
        Self {
            day,
            occasion,
            positions: positions(day, guest(day)),
            marks,
        }
    }

    /// Takes in the answers that count, some of which another window may have given. Returns
    /// whether they differ from those that it had.
    pub fn follow(&mut self, calendar: &Calendar) -> bool {
        let saved = calendar.marks(self.day);
        let differs = self.occasion == Occasion::Today && saved != self.marks;
        if differs {
            self.marks = saved.into();
        }
        differs
    }

    /// The position to be answered next.
    pub fn current(&self) -> Option<&Solved> {
        self.positions.get(self.marks.len())
    }

    /// How hard the position at this index is, in a word, or which game it is from.
    pub fn name(&self, index: usize) -> &'static str {
        let guest = guest(self.day).filter(|_| index == GUESTS_PLACE);
        &guest.unwrap_or(&steps()[index]).say
    }

    pub fn position(&self, index: usize) -> &Position {
        self.positions[index].position()
    }

    /// Returns what is to be saved.
    pub fn answer(&mut self, correct: bool, at: u64) -> Option<Record> {
        self.marks.push(correct);
        (self.occasion == Occasion::Today).then_some(Record::Daily {
            at,
            day: self.day,
            number: self.marks.len(),
            correct,
        })
    }

    pub fn score(&self) -> usize {
        score(&self.marks)
    }

    /// A line to show a friend, which tells nothing of the positions or their answers.
    pub fn share(&self, calendar: &Calendar) -> String {
        let marks = String::from_iter(self.marks.iter().map(|&correct| mark(correct)));
        let note = match (self.occasion, calendar.streak(self.day)) {
            (Occasion::Practice, _) => " (practice)".into(),
            (Occasion::Today, ..=1) => String::new(),
            (Occasion::Today, days) => format!(", {days}-day streak"),
        };
        let Self { day, .. } = self;
        format!("nimsum {day} {marks} {}/{POSITIONS}{note}", self.score())
    }
}

pub fn score(marks: &[bool]) -> usize {
    marks.iter().filter(|&&correct| correct).count()
}

pub fn mark(correct: bool) -> char {
    if correct { '✓' } else { '✗' }
}
