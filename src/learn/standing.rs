//! Where someone stands: their stars, streak, scores, lessons and facts, all from their records.

use std::collections::{BTreeMap, HashMap};

use jiff::tz::TimeZone;

use super::daily::{Calendar, Mark};
use super::drill::Sprint;
use super::ladder::Climb;
use super::lesson::Lesson;
use super::puzzle::PuzzleHistory;
use super::train::Mastery;
use super::{Bookmark, Record, Score, local_day};
use crate::play::Rival;

#[derive(Debug, Clone)]
pub struct Standing {
    /// The time zone decides when the person's day begins.
    pub zone: TimeZone,
    pub mastery: Mastery,
    pub best_sprints: BTreeMap<Sprint, u32>,
    pub climb: Climb,
    pub calendar: Calendar,
    pub puzzles: PuzzleHistory,
    /// When each finished lesson was last finished, by its id.
    pub lessons: BTreeMap<String, u64>,
    /// The bookmarks of the lessons that are under way, by the lesson's id.
    places: HashMap<String, Bookmark>,
    scores: HashMap<Rival, Score>,
    /// The id of the level that was played last.
    pub(super) last_level: Option<String>,
    /// The id of a lesson that has been worked on since.
    pub(super) last_lesson: Option<String>,
}

impl Standing {
    pub fn of(history: &[Record], zone: TimeZone) -> Self {
        let mut standing = Self {
            zone,
            mastery: Mastery::default(),
            best_sprints: BTreeMap::new(),
            climb: Climb::default(),
            calendar: Calendar::default(),
            puzzles: PuzzleHistory::default(),
            lessons: BTreeMap::new(),
            places: HashMap::new(),
            scores: HashMap::new(),
            last_level: None,
            last_lesson: None,
        };
        for record in history {
            standing.note(record);
        }
        standing
    }

    pub fn note(&mut self, record: &Record) {
        match *record {
            Record::Game { rival, won, .. } => self.scores.entry(rival).or_default().note(won),
            Record::Level { ref id, stars, .. } => {
                self.climb.note(id, stars);
                (self.last_level, self.last_lesson) = (Some(id.clone()), None);
            }
            Record::Daily {
                day,
                number,
                correct,
                millis,
                ..
            } => self.calendar.note(day, number, Mark { correct, millis }),
            Record::Dealt { .. }
            | Record::Puzzle { .. }
            | Record::Mistake { .. }
            | Record::Introduction { .. }
            | Record::Split { .. }
            | Record::Rush { .. } => self.puzzles.note(record),
            Record::Lesson { ref id, at } => {
                self.lessons.insert(id.clone(), at);
                self.places.remove(id);
            }
            Record::Place(ref place) => {
                self.places.insert(place.id.clone(), place.clone());
                self.last_lesson = Some(place.id.clone());
            }
            Record::Answer(ref answer) => {
                self.mastery.note(answer, local_day(answer.at, &self.zone));
            }
            Record::Card { .. } => self.mastery.note_card(),
            Record::Training { day, .. } => self.calendar.note_training(day),
            Record::Sprint(ref result) => {
                if let Some(terms) = result.terms() {
                    let best = self.best_sprints.entry(terms).or_default();
                    *best = result.score.max(*best);
                }
            }
        }
    }

    pub fn score(&self, rival: Rival) -> Score {
        self.scores.get(&rival).copied().unwrap_or_default()
    }

    /// The total against every strength of computer.
    pub fn whole_score(&self) -> Score {
        Score {
            ours: self.scores.values().map(|score| score.ours).sum(),
            theirs: self.scores.values().map(|score| score.theirs).sum(),
        }
    }

    /// `None` if the lesson is not under way, or has gained or lost a step since.
    pub fn place_in(&self, lesson: &Lesson) -> Option<&Bookmark> {
        let steps = lesson.steps.len();
        let place = self.places.get(&lesson.id)?;
        let is_within = place.done.iter().chain([&place.step]).all(|&it| it < steps);
        (place.steps == steps && is_within && place.done.len() < steps).then_some(place)
    }

    pub fn progress_in(&self, lesson: &Lesson) -> LessonProgress {
        match self.place_in(lesson) {
            _ if self.lessons.contains_key(&lesson.id) => LessonProgress::Finished,
            Some(place) => LessonProgress::Begun(place.done.len()),
            None => LessonProgress::NotBegun,
        }
    }

    pub fn built_in_lessons_finished(&self) -> usize {
        let names = Lesson::names().into_iter();
        names
            .filter(|&name| self.lessons.contains_key(name))
            .count()
    }
}

/// How far someone has got in a lesson.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LessonProgress {
    NotBegun,
    /// This many steps are done.
    Begun(usize),
    Finished,
}

#[cfg(test)]
impl super::Notebook {
    pub fn standing(&self) -> Standing {
        Standing::of(&self.0, TimeZone::UTC)
    }
}
