//! What follows from someone's puzzles: their rating, the mistakes that wait, and the games that
//! they have met.

use std::collections::{BTreeSet, HashMap};

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Topic;
use crate::game::Position;
use crate::learn::{ProgressStore, Record};

/// A newcomer's first puzzles have three small piles. The volatility is above Glicko-2's usual
/// 0.06, so that the rating keeps up with someone who is learning.
const FIRST_RATING: Glicko2Rating = Glicko2Rating {
    rating: 1_000.0,
    volatility: 0.11,
    ..Glicko2Rating::new()
};
/// How far a puzzle's difficulty is taken to be from the truth.
const PUZZLE_DEVIATION: f64 = 100.0;
/// Glicko-2 calls for no bounds, but no puzzle is easy enough to lead back from far below this.
const LOWEST_RATING: f64 = 100.0;
/// A larger difficulty is damage, which must not overflow the rating.
const HIGHEST_DIFFICULTY: u32 = 4_000;

#[derive(Debug, Default, Clone)]
pub struct PuzzleHistory {
    glicko: Option<Glicko2Rating>,
    pub best_rush: Option<u32>,
    /// The rated puzzles that have been solved since the last miss.
    pub run: u32,
    /// How many rated puzzles have been answered.
    pub(super) answered: usize,
    /// What `answered` was when a game was last introduced.
    pub(super) last_introduction: usize,
    /// What `answered` was when a mistake last came back.
    pub(super) last_return: usize,
    /// The rated puzzles that have been shown, and not answered. Each window may have one.
    pub(super) waiting: Vec<String>,
    /// The positions that are still to be solved, with when each was last missed.
    mistakes: HashMap<String, Missed>,
    misses: usize,
    /// The ids of the topics that have been introduced.
    met: BTreeSet<String>,
}

#[derive(Debug, Clone, Copy)]
struct Missed {
    /// Its place among all the misses.
    order: usize,
    answered: usize,
}

impl PuzzleHistory {
    pub fn note(&mut self, record: &Record) {
        match record {
            Record::Dealt { position, .. } => self.waiting.push(position.clone()),
            Record::Puzzle {
                position,
                correct,
                difficulty,
                ..
            } => {
                match *difficulty {
                    // Another window has answered this puzzle first.
                    Some(_) if !self.waiting.contains(position) => return,
                    Some(difficulty) => self.rate(position, difficulty, *correct),
                    None => self.last_return = self.answered,
                }
                if *correct {
                    self.mistakes.remove(position);
                } else {
                    self.note_mistake(position);
                }
            }
            Record::Mistake { position, .. } => self.note_mistake(position),
            Record::Introduction { id, .. } => {
                self.met.insert(id.clone());
                self.last_introduction = self.answered;
            }
            Record::Split { score, .. } | Record::Rush { score, .. } => {
                self.best_rush = self.best_rush.max(Some(*score));
            }
            _ => {}
        }
    }

    fn rate(&mut self, position: &str, difficulty: u32, correct: bool) {
        let puzzle = Glicko2Rating {
            rating: difficulty.min(HIGHEST_DIFFICULTY).into(),
            deviation: PUZZLE_DEVIATION,
            ..Glicko2Rating::new()
        };
        let outcome = if correct {
            Outcomes::WIN
        } else {
            Outcomes::LOSS
        };
        let before = self.glicko.unwrap_or(FIRST_RATING);
        let (mut after, _) = glicko2(&before, &puzzle, &outcome, &Glicko2Config::new());
        after.rating = after.rating.max(LOWEST_RATING);
        self.glicko = Some(after);
        self.run = if correct { self.run + 1 } else { 0 };
        self.answered += 1;
        self.waiting.retain(|it| it != position);
    }

    fn note_mistake(&mut self, position: &str) {
        self.misses += 1;
        let (order, answered) = (self.misses, self.answered);
        self.mistakes
            .insert(position.into(), Missed { order, answered });
    }

    /// `None` until a rated puzzle has been answered.
    pub fn rating(&self) -> Option<u32> {
        self.glicko.map(|_| self.rating_or_first())
    }

    pub fn rating_or_first(&self) -> u32 {
        self.glicko.unwrap_or(FIRST_RATING).rating.round() as u32
    }

    pub fn mistake_count(&self) -> usize {
        self.mistakes.len()
    }

    /// The mistakes that are at least `age` rated puzzles old, oldest first.
    pub(super) fn mistakes(&self, age: usize) -> Vec<String> {
        let mut old = Vec::from_iter(&self.mistakes);
        old.retain(|(_, missed)| missed.answered + age <= self.answered);
        old.sort_by_key(|(_, missed)| missed.order);
        old.into_iter()
            .map(|(position, _)| position.clone())
            .collect()
    }

    pub fn has_met(&self, topic: &Topic) -> bool {
        self.met.contains(&topic.id)
    }

    /// The topics to introduce before this position is asked.
    pub fn unmet_in(&self, position: &Position) -> Vec<&'static Topic> {
        let mut topics = Topic::of(position);
        topics.retain(|topic| !self.has_met(topic));
        topics
    }

    pub(in crate::learn) fn save(&mut self, record: Record, store: &mut dyn ProgressStore) {
        self.note(&record);
        store.save(record);
    }

    /// A topic counts as met once a position of it has been answered.
    pub(in crate::learn) fn meet(&mut self, position: &Position, store: &mut dyn ProgressStore) {
        for topic in self.unmet_in(position) {
            let (at, id) = (store.timestamp(), topic.id.clone());
            self.save(Record::Introduction { at, id }, store);
        }
    }
}
