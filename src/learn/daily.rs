//! The daily puzzle, whose five positions follow from the date alone, and the streak of days.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::sync::LazyLock;

use jiff::ToSpan;
use jiff::civil::Date;
use rand::SeedableRng;

use super::drill::{Problem, Question};
use super::lesson::{Lesson, Step};
use super::quiz::{Deck, Feedback, Next};
use super::{Answer, ProgressStore, Record};
use crate::ai::{SeededRng, Solved};
use crate::game::Position;

pub const POSITIONS: usize = 5;
/// The position at this index is from some other game than Nim.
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
    /// Each position has one try, which is saved.
    Today,
    Practice,
}

impl Puzzle {
    /// Today's puzzle goes on from where it was left. Any other day's is practice.
    pub fn of(day: Date, today: Date, calendar: &Calendar) -> Self {
        let (occasion, marks) = if day == today {
            (Occasion::Today, calendar.marks(day).into())
        } else {
            (Occasion::Practice, Vec::new())
        };
        Self {
            day,
            occasion,
            positions: positions(day),
            marks,
        }
    }

    /// Takes in the answers that count, some of which another window may have given. Returns
    /// whether the puzzle's marks changed.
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
        &steps(self.day)[index].say
    }

    pub fn position(&self, index: usize) -> &Position {
        self.positions[index].position()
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

impl Deck for Puzzle {
    fn deal(&mut self, _store: &mut dyn ProgressStore) -> Option<Problem> {
        Some(Problem::new(Question::Move(
            self.current()?.position().clone(),
        )))
    }

    fn note(
        &mut self,
        answer: &Answer,
        _feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next {
        self.marks.push(answer.correct);
        if self.occasion == Occasion::Today {
            store.save(Record::Daily {
                at: answer.at,
                day: self.day,
                number: self.marks.len(),
                correct: answer.correct,
            });
        }
        Next::AfterReading
    }
}

/// The day's steps: those of Nim, and among them the guest whose turn it is.
fn steps(day: Date) -> Vec<&'static Step> {
    static FILES: LazyLock<[Lesson; 2]> = LazyLock::new(|| {
        let nim = include_str!("../../assets/daily.toml");
        let guests = include_str!("../../assets/daily-guests.toml");
        [nim, guests]
            .map(|text| Lesson::parse("daily", text, str::parse).expect("the daily puzzle parses"))
    });
    let [nim, guests] = &*FILES;
    let mut steps = Vec::from_iter(&nim.steps);
    steps.insert(
        GUESTS_PLACE,
        &guests.steps[day_number(day) % guests.steps.len()],
    );
    steps
}

fn day_number(day: Date) -> usize {
    (day - Date::MIN).get_days().unsigned_abs() as usize
}

/// The positions follow from the date alone, so everyone with the same release has the same ones.
fn positions(day: Date) -> Vec<Solved> {
    let rng = &mut SeededRng::seed_from_u64(day_number(day) as u64);
    let deal = |step: &Step| step.start(None, rng).map(|(_, dealt)| dealt);
    steps(day).into_iter().filter_map(deal).collect()
}

pub fn score(marks: &[bool]) -> usize {
    marks.iter().filter(|&&correct| correct).count()
}

pub fn mark(correct: bool) -> char {
    if correct { '✓' } else { '✗' }
}

/// The days on which the puzzle was played or the training done. Each record is saved with its
/// day, so no clock or time zone can move it.
#[derive(Debug, Default, Clone)]
pub struct Calendar {
    marks: HashMap<Date, Vec<bool>>,
    trained: HashSet<Date>,
}

/// A streak lives if it reaches one of these days from today. It may still be waiting for today's
/// puzzle, and a journey west can put the date back by two days.
const NEAR_DAYS: [i64; 4] = [-1, 0, 1, 2];

impl Calendar {
    /// Only the first answer to a position counts.
    pub fn note(&mut self, day: Date, number: usize, correct: bool) {
        let marks = self.marks.entry(day).or_default();
        if (marks.len() + 1..=POSITIONS).contains(&number) {
            // An answer that was lost must not hold up those after it.
            marks.resize(number - 1, false);
            marks.push(correct);
        }
    }

    pub fn note_training(&mut self, day: Date) {
        self.trained.insert(day);
    }

    pub fn has_trained(&self, day: Date) -> bool {
        self.trained.contains(&day)
    }

    pub fn marks(&self, day: Date) -> &[bool] {
        self.marks.get(&day).map_or(&[], Vec::as_slice)
    }

    pub fn is_finished(&self, day: Date) -> bool {
        self.marks(day).len() == POSITIONS
    }

    /// The days in a row on which the puzzle or the training was finished, whatever the score.
    pub fn streak(&self, today: Date) -> usize {
        let runs = NEAR_DAYS.map(|offset| self.run_through(today.saturating_add(offset.days())));
        runs.into_iter().max().unwrap_or(0)
    }

    fn run_through(&self, day: Date) -> usize {
        let finished = |day: &Date| self.is_finished(*day) || self.has_trained(*day);
        let back = successors(Some(day), |day| day.yesterday().ok()).take_while(finished);
        let on = successors(Some(day), |day| day.tomorrow().ok()).take_while(finished);
        back.count() + on.skip(1).count()
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::text::join;

    const TODAY: Date = date(2027, 1, 1);

    fn piles(solved: &Solved) -> Vec<u64> {
        let piles = solved.position().piles().iter();
        piles.map(|pile| pile.chips()).collect()
    }

    #[test]
    fn every_day_of_ten_years_has_a_puzzle_of_its_own_that_rises_and_can_be_won() {
        let (mut puzzles, mut guests, mut guest_rules) =
            (HashSet::new(), HashSet::new(), HashSet::new());
        for day in date(2026, 12, 1).series(1.day()).take(3_700) {
            let mut dealt = positions(day);
            let guest = dealt.remove(GUESTS_PLACE);
            assert!(guest.winning_moves().next().is_some(), "{day}");
            guest_rules.insert(guest.position().piles()[0].rule().to_string());
            guests.insert(guest.position().to_string());

            let puzzle = Vec::from_iter(dealt.iter().map(piles));
            assert_eq!(Vec::from_iter(puzzle.iter().map(Vec::len)), [2, 3, 4, 5]);
            for piles in &puzzle {
                assert_ne!(piles.iter().fold(0, |xor, pile| xor ^ pile), 0, "{day}");
            }
            assert!(puzzles.insert(puzzle), "{day}");
        }
        assert_eq!(guest_rules.len(), 11);
        assert!(guests.len() > 1_000, "{}", guests.len());
    }

    /// The snapshot holds on every machine. A release that deals otherwise may change it.
    #[test]
    fn a_date_gives_everyone_the_same_puzzle() {
        let days = [
            TODAY,
            date(2028, 2, 29),
            date(2036, 12, 31),
            Date::MIN,
            Date::MAX,
        ];
        let lines = days.map(|day| {
            let puzzle = positions(day);
            let positions = puzzle.iter().map(Solved::position);
            format!("{day}: {}", join(positions, ", "))
        });
        insta::assert_snapshot!(lines.join("\n"));
    }

    /// A calendar with the puzzle finished on each of these days, counted from [`TODAY`].
    fn calendar(offsets: &[i64]) -> Calendar {
        let mut calendar = Calendar::default();
        for offset in offsets {
            for number in 1..=POSITIONS {
                calendar.note(TODAY + offset.days(), number, number != 3);
            }
        }
        calendar
    }

    #[test]
    fn a_streak_waits_for_today_and_outlasts_any_change_of_clock() {
        for (finished, streak) in [
            (&[][..], 0),
            (&[-2, -1, 0], 3),
            (&[-3, -2, -1], 3),
            (&[-4, -3, -2], 0),
            (&[-3, -1, 0], 2),
            // After a journey west, or with the clock set back.
            (&[-1, 0, 1], 3),
            (&[2, 3], 2),
            (&[1, 0, -1, 0], 3),
            // A clock that was once years ahead.
            (&[-1, 2_000, 0], 2),
        ] {
            assert_eq!(calendar(finished).streak(TODAY), streak, "{finished:?}");
        }
        assert_eq!(calendar(&[0]).streak(Date::MAX), 0);
    }

    #[test]
    fn only_the_first_answer_counts_and_only_a_finished_day() {
        let mut calendar = Calendar::default();
        for (number, correct) in [(1, false), (1, true), (3, true), (0, true), (6, true)] {
            calendar.note(TODAY, number, correct);
        }
        assert_eq!(calendar.marks(TODAY), [false, false, true]);
        assert_eq!(calendar.streak(TODAY), 0);
    }

    #[test]
    fn the_line_to_share_has_the_marks_and_the_streak() {
        let calendar = calendar(&[-1, 0]);
        assert_eq!(
            Puzzle::of(TODAY, TODAY, &calendar).share(&calendar),
            "nimsum 2027-01-01 ✓✓✗✓✓ 4/5, 2-day streak"
        );
    }
}
