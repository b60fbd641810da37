//! A run of puzzles: rated ones without end, or the mistakes that are waiting.

use rand::prelude::*;

use super::{Puzzle, PuzzleHistory, Topic, Wanted, played_out};
use crate::ai::SeededRng;
use crate::game::{Position, no_files};
use crate::learn::drill::Problem;
use crate::learn::quiz::{Deck, Exercise, Feedback, Manner, Next};
use crate::learn::{Answer, ProgressStore, Record};

/// A puzzle is dealt this far below the rating, so that most are solved.
const BELOW_THE_RATING: std::ops::RangeInclusive<u32> = 100..=400;
/// Each puzzle in a row that is solved makes the next this much harder, for so many.
const RISE_IN_A_RUN: u32 = 40;
const LONGEST_RISE: u32 = 10;
/// This many rated puzzles come between the introductions of two games.
const BETWEEN_GAMES: usize = 3;
/// This many rated puzzles come before a mistake comes back, and between two that do.
const BETWEEN_MISTAKES: usize = 5;
/// A topic's easiest puzzles are about this far above its extra difficulty.
const EASIEST: u32 = 550;

#[derive(Debug, Default, Clone, Copy)]
pub struct PuzzlePlan {
    pub source: Source,
    /// `None` to go on for as long as there are puzzles.
    pub count: Option<u32>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    #[default]
    Rated,
    /// A position that was missed before. It does not change the rating.
    Mistakes,
}

pub struct Session {
    pub plan: PuzzlePlan,
    pub history: PuzzleHistory,
    /// The puzzle that is being asked or explained, and where it came from.
    pub current: Option<(Puzzle, Source)>,
    /// What the latest answer did to the rating, if it was rated.
    pub change: Option<i64>,
    dealt: u32,
    /// The mistakes that are still to be asked. Each is asked once in a session.
    mistakes: std::vec::IntoIter<String>,
    rng: SeededRng,
}

/// `None` for a saved position that is no puzzle, since it has been damaged.
fn read(saved: &str) -> Option<Puzzle> {
    let position = Position::from_saved(saved, no_files).and_then(Position::fit_for_play);
    Puzzle::of(position.ok()?)
}

impl Session {
    pub fn new(plan: PuzzlePlan, history: PuzzleHistory, rng: SeededRng) -> Self {
        Self {
            plan,
            mistakes: history.mistakes(0).into_iter(),
            history,
            current: None,
            change: None,
            dealt: 0,
            rng,
        }
    }

    fn next_rated(&mut self, store: &mut dyn ProgressStore) -> (Puzzle, Source) {
        let history = &self.history;
        // A puzzle that was left unanswered comes first, so that leaving gets no easier one.
        if let Some(puzzle) = history.waiting.iter().find_map(|it| read(it)) {
            return (puzzle, Source::Rated);
        }
        if history.answered >= history.last_return + BETWEEN_MISTAKES
            && let Some(puzzle) = history
                .mistakes(BETWEEN_MISTAKES)
                .iter()
                .find_map(|it| read(it))
        {
            return (puzzle, Source::Mistakes);
        }
        let level = history.rating_or_first() + RISE_IN_A_RUN * history.run.min(LONGEST_RISE);
        let difficulty = level.saturating_sub(self.rng.random_range(BELOW_THE_RATING));
        let is_due = history.answered >= history.last_introduction + BETWEEN_GAMES;
        let is_next = |topic: &&Topic| is_due && !history.has_met(topic);
        let mut unmet = Topic::all().iter().filter(is_next);
        let new = unmet.find(|topic| topic.extra + EASIEST <= difficulty);
        let allows = |topics: &[&Topic]| {
            let unmet = topics
                .iter()
                .copied()
                .filter(|topic| !history.has_met(topic));
            unmet.eq(new)
        };
        let wanted = Wanted {
            difficulty,
            allows: &allows,
            previous: self.current.as_ref().map(|(puzzle, _)| &puzzle.position),
        };
        let puzzle = Puzzle::deal(&wanted, &mut self.rng);
        let (at, position) = (store.timestamp(), puzzle.position.to_string());
        self.history.save(Record::Dealt { at, position }, store);
        (puzzle, Source::Rated)
    }
}

impl Deck for Session {
    fn deal(&mut self, store: &mut dyn ProgressStore) -> Option<Problem> {
        self.current = match self.plan.source {
            _ if Some(self.dealt) == self.plan.count => None,
            Source::Rated => Some(self.next_rated(store)),
            Source::Mistakes => self
                .mistakes
                .find_map(|it| Some((read(&it)?, Source::Mistakes))),
        };
        self.dealt += u32::from(self.current.is_some());
        self.change = None;
        Some(self.current.as_ref()?.0.problem())
    }

    fn exercise(&self, problem: &Problem, manner: Manner) -> Box<dyn Exercise> {
        played_out(problem, manner)
    }

    fn note(&mut self, answer: &Answer, _: &mut Feedback, store: &mut dyn ProgressStore) -> Next {
        if let Some((puzzle, source)) = &self.current {
            let (before, is_rated) = (self.history.rating_or_first(), *source == Source::Rated);
            let record = Record::Puzzle {
                at: answer.at,
                position: puzzle.position.to_string(),
                correct: answer.correct,
                difficulty: is_rated.then_some(puzzle.difficulty),
            };
            self.history.save(record, store);
            self.history.meet(&puzzle.position, store);
            let change = i64::from(self.history.rating_or_first()) - i64::from(before);
            self.change = is_rated.then_some(change);
        }
        Next::AfterReading
    }
}
