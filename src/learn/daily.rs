//! The daily puzzle, whose five positions follow from the date alone, and the streak of days.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::ops::RangeInclusive;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::Date;
use rand::SeedableRng;

use super::drill::Problem;
use super::puzzle::{Puzzle, PuzzleHistory, Topic, Wanted, played_out};
use super::quiz::{Deck, Exercise, Feedback, Manner, Next};
use super::{Answer, ProgressStore, Record};
use crate::ai::SeededRng;
use crate::text::minutes;

pub const POSITIONS: usize = 5;

/// Each position's name, its difficulty, and how many topics it may have. With none, it is Nim.
const STEPS: [(&str, u32, RangeInclusive<usize>); POSITIONS] = [
    ("A warm-up", 700, 0..=0),
    ("Easy", 1_000, 1..=1),
    ("Medium", 1_250, 0..=0),
    ("Hard", 1_450, 1..=1),
    ("Very hard", 1_950, 1..=2),
];

/// One day's puzzle, as far as it has been answered.
pub struct DailyPuzzle {
    pub day: Date,
    pub occasion: Occasion,
    positions: Vec<Puzzle>,
    pub marks: Vec<Mark>,
    pub history: PuzzleHistory,
}

/// One answer.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    pub correct: bool,
    /// `None` if the time is not known.
    pub millis: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// Each position has one try, which is saved.
    Today,
    Practice,
}

impl DailyPuzzle {
    /// Today's puzzle goes on from where it was left. Any other day's is practice.
    pub fn of(day: Date, today: Date, calendar: &Calendar, history: PuzzleHistory) -> Self {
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
            history,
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
    pub fn current(&self) -> Option<&Puzzle> {
        self.positions.get(self.marks.len())
    }

    /// How hard the position at this index is, in a word.
    pub fn name(&self, index: usize) -> &'static str {
        STEPS[index].0
    }

    /// The time that all the answers took, if it is known.
    pub fn time(&self) -> Option<Duration> {
        let mut each = self
            .marks
            .iter()
            .map(|mark| mark.millis.map(Duration::from_millis));
        each.try_fold(Duration::ZERO, |all, one| all.checked_add(one?))
    }

    pub fn score(&self) -> usize {
        score(&self.marks)
    }

    /// A line to show a friend, which tells nothing of the positions or their answers.
    pub fn share(&self, calendar: &Calendar) -> String {
        let marks = String::from_iter(self.marks.iter().map(|it| mark(it.correct)));
        let note = match (self.occasion, calendar.streak(self.day)) {
            (Occasion::Practice, _) => " (practice)".into(),
            (Occasion::Today, ..=1) => String::new(),
            (Occasion::Today, days) => format!(", {days}-day streak"),
        };
        let Self { day, .. } = self;
        let time = self.time().map(|time| format!(", time {}", minutes(time)));
        format!(
            "nimsum {day} {marks} {}/{POSITIONS}{note}{}",
            self.score(),
            time.unwrap_or_default()
        )
    }
}

impl Deck for DailyPuzzle {
    fn deal(&mut self, _store: &mut dyn ProgressStore) -> Option<Problem> {
        self.current().map(Puzzle::problem)
    }

    fn exercise(&self, problem: &Problem, manner: Manner) -> Box<dyn Exercise> {
        played_out(problem, manner)
    }

    fn note(
        &mut self,
        answer: &Answer,
        _feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next {
        let (at, correct, millis) = (answer.at, answer.correct, Some(answer.millis));
        let position = &self.positions[self.marks.len()].position;
        self.marks.push(Mark { correct, millis });
        if self.occasion == Occasion::Today {
            self.history.meet(position, store);
            if !correct {
                let position = position.to_string();
                store.save(Record::Mistake { at, position });
            }
            // This comes last, since a store tells only whether its latest record counted.
            let (day, number) = (self.day, self.marks.len());
            store.save(Record::Daily {
                at,
                day,
                number,
                correct,
                millis,
            });
        }
        Next::AfterReading
    }
}

/// The positions follow from the date alone, so everyone with the same release has the same ones.
fn positions(day: Date) -> Vec<Puzzle> {
    let rng = &mut SeededRng::seed_from_u64((day - Date::MIN).get_days().unsigned_abs().into());
    let mut seen: Vec<&Topic> = Vec::new();
    let deal = |(_, difficulty, counts): (&str, u32, RangeInclusive<usize>)| {
        let allows = |topics: &[&Topic]| {
            counts.contains(&topics.len()) && !topics.iter().any(|topic| seen.contains(topic))
        };
        let puzzle = Puzzle::deal(
            &Wanted {
                difficulty,
                allows: &allows,
                previous: None,
            },
            rng,
        );
        seen.extend(Topic::of(&puzzle.position));
        puzzle
    };
    let mut positions = STEPS.map(deal);
    positions.sort_by_key(|puzzle| puzzle.difficulty);
    positions.into()
}

pub fn score(marks: &[Mark]) -> usize {
    marks.iter().filter(|mark| mark.correct).count()
}

pub fn mark(correct: bool) -> char {
    if correct { '✓' } else { '✗' }
}

/// The days on which the puzzle was played or the training done. Each record is saved with its
/// day, so no clock or time zone can move it.
#[derive(Debug, Default, Clone)]
pub struct Calendar {
    marks: HashMap<Date, Vec<Mark>>,
    trained: HashSet<Date>,
}

/// A streak lives if it reaches one of these days from today. It may still be waiting for today's
/// puzzle, and a journey west can put the date back by two days.
const NEAR_DAYS: [i64; 4] = [-1, 0, 1, 2];

impl Calendar {
    /// Only the first answer to a position counts.
    pub fn note(&mut self, day: Date, number: usize, mark: Mark) {
        let marks = self.marks.entry(day).or_default();
        if (marks.len() + 1..=POSITIONS).contains(&number) {
            // An answer that was lost must not hold up those after it.
            marks.resize(number - 1, Mark::default());
            marks.push(mark);
        }
    }

    pub fn note_training(&mut self, day: Date) {
        self.trained.insert(day);
    }

    pub fn has_trained(&self, day: Date) -> bool {
        self.trained.contains(&day)
    }

    pub fn marks(&self, day: Date) -> &[Mark] {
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

    fn answer(correct: bool) -> Mark {
        Mark {
            correct,
            millis: Some(20_500),
        }
    }

    #[test]
    fn every_day_of_ten_years_has_a_puzzle_of_its_own_with_other_games_and_a_hard_end() {
        let (mut puzzles, mut topics) = (HashSet::new(), HashSet::new());
        for day in date(2026, 12, 1).series(1.day()).take(3_700) {
            let dealt = positions(day);
            assert!(dealt.is_sorted_by_key(|it| it.difficulty), "{day}");
            assert!(dealt[POSITIONS - 1].difficulty > 1_600, "{day}");
            let others = Vec::from_iter(dealt.iter().flat_map(|it| Topic::of(&it.position)));
            assert!((3..=4).contains(&others.len()), "{day}");
            topics.extend(others.into_iter().map(|topic| &topic.id));
            assert!(
                puzzles.insert(join(dealt.iter().map(|it| &it.position), ", ")),
                "{day}"
            );
        }
        assert_eq!(topics.len(), Topic::all().len());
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
            let positions = puzzle.iter().map(|it| &it.position);
            format!("{day}: {}", join(positions, ", "))
        });
        insta::assert_snapshot!(lines.join("\n"));
    }

    /// A calendar with the puzzle finished on each of these days, counted from [`TODAY`].
    fn calendar(offsets: &[i64]) -> Calendar {
        let mut calendar = Calendar::default();
        for offset in offsets {
            for number in 1..=POSITIONS {
                calendar.note(TODAY + offset.days(), number, answer(number != 3));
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
            calendar.note(TODAY, number, answer(correct));
        }
        assert_eq!(
            calendar.marks(TODAY),
            [answer(false), Mark::default(), answer(true)]
        );
        assert_eq!(calendar.streak(TODAY), 0);
    }

    #[test]
    fn the_line_to_share_has_the_marks_the_streak_and_the_time() {
        let calendar = calendar(&[-1, 0]);
        assert_eq!(
            DailyPuzzle::of(TODAY, TODAY, &calendar, PuzzleHistory::default()).share(&calendar),
            "nimsum 2027-01-01 ✓✓✗✓✓ 4/5, 2-day streak, time 1:43"
        );
    }
}
