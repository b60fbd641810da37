//! Work that everyone is sent to, each on their own screen.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{SeatId, StepMarks};
use crate::learn::Standing;
use crate::learn::ladder::{Level, chapters};
use crate::learn::lesson::{Lesson, Pace};

/// A step and a level go at the teacher's pace: nobody moves on until the teacher does.
#[derive(Debug, Clone)]
pub enum Subject {
    Lesson(Arc<Lesson>),
    /// A lesson, and the index of one of its steps.
    Step(Arc<Lesson>, usize),
    /// The index of a chapter of the ladder.
    Chapter(usize),
    Level(&'static Level),
    Training,
}

#[derive(Debug, Clone)]
pub struct Assignment {
    pub subject: Subject,
    pub(super) finished: BTreeMap<SeatId, StepMarks>,
}

/// A lesson or a chapter that was sent at the students' own pace.
#[derive(Debug, Clone)]
pub struct Homework {
    pub subject: Subject,
    /// In seconds since 1970.
    pub set_at: u64,
}

impl Homework {
    /// What tells one piece from another. Two files may share a title.
    pub fn source(&self) -> String {
        match &self.subject {
            Subject::Lesson(lesson) => lesson.source().into(),
            other => other.title(),
        }
    }

    /// Whether a student has passed every level of the chapter, or finished the lesson since it was
    /// set. An earlier finish may be that of another file with the same name.
    pub fn is_done_in(&self, standing: &Standing) -> bool {
        match &self.subject {
            Subject::Lesson(lesson) => standing.lessons.get(&lesson.id) >= Some(&self.set_at),
            Subject::Chapter(index) => {
                let mut levels = chapters()[*index].levels.iter();
                levels.all(|level| standing.climb.is_passed(level))
            }
            Subject::Step(..) | Subject::Level(_) | Subject::Training => false,
        }
    }
}

impl Subject {
    pub fn lesson(lesson: Arc<Lesson>, pace: Pace) -> Self {
        match pace {
            Pace::Own => Self::Lesson(lesson),
            Pace::Teacher => Self::Step(lesson, 0),
        }
    }

    pub fn chapter(index: usize, pace: Pace) -> Self {
        match pace {
            Pace::Own => Self::Chapter(index),
            Pace::Teacher => Self::Level(&chapters()[index].levels[0]),
        }
    }

    pub fn pace(&self) -> Pace {
        match self {
            Self::Step(..) | Self::Level(_) => Pace::Teacher,
            Self::Lesson(_) | Self::Chapter(_) | Self::Training => Pace::Own,
        }
    }

    pub fn includes(&self, level: &Level) -> bool {
        match self {
            Self::Chapter(index) => level.chapter == *index,
            Self::Level(set) => level.number == set.number,
            Self::Lesson(_) | Self::Step(..) | Self::Training => false,
        }
    }

    /// The step or level that is `distance` away in the same lesson or chapter, if there is one.
    pub fn moved_by(&self, distance: isize) -> Option<Self> {
        match self {
            Self::Step(lesson, index) => {
                let index = index.checked_add_signed(distance)?;
                (index < lesson.steps.len()).then(|| Self::Step(lesson.clone(), index))
            }
            Self::Level(level) => {
                let other = Level::numbered(level.number.checked_add_signed(distance)?)?;
                (other.chapter == level.chapter).then_some(Self::Level(other))
            }
            Self::Lesson(_) | Self::Chapter(_) | Self::Training => None,
        }
    }

    /// Whether the two are neighbouring steps of one lesson, or neighbouring levels of one chapter.
    pub(super) fn is_beside(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Step(a, i), Self::Step(b, j)) => {
                a.title == b.title && a.steps.len() == b.steps.len() && i.abs_diff(*j) == 1
            }
            (Self::Level(a), Self::Level(b)) => {
                a.chapter == b.chapter && a.number.abs_diff(b.number) == 1
            }
            _ => false,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Lesson(lesson) => lesson.title.clone(),
            Self::Step(lesson, index) => {
                let (number, steps) = (index + 1, lesson.steps.len());
                format!("{} · step {number} of {steps}", lesson.title)
            }
            Self::Chapter(index) => format!("Levels: {}", chapters()[*index].title),
            Self::Level(level) => format!("Level {}: {}", level.number, level.title),
            Self::Training => "Training".into(),
        }
    }

    /// The text that introduces the subject. It may be empty.
    pub fn words(&self) -> &str {
        match self {
            Self::Lesson(lesson) => &lesson.question,
            Self::Step(lesson, index) => &lesson.steps[*index].say,
            Self::Level(level) => &level.step().say,
            Self::Chapter(_) | Self::Training => "",
        }
    }
}

impl Assignment {
    pub(super) fn new(subject: Subject) -> Self {
        Self {
            subject,
            finished: BTreeMap::new(),
        }
    }

    pub fn is_finished_by(&self, seat: SeatId) -> bool {
        self.finished.contains_key(&seat)
    }

    /// The student's marks at the moment they finished, or `None` if they have not finished.
    pub fn final_marks(&self, seat: SeatId) -> Option<&StepMarks> {
        self.finished.get(&seat)
    }
}
