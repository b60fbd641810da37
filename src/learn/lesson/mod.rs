//! Lessons: a few sentences, then something to do, which the solver grades.

mod course;
mod cue;
mod deal;
mod exercise;
mod file;
mod own_quiz;
mod paper;
mod reasons;
mod source;
mod study;
#[cfg(test)]
mod tests;
mod workshop;

use std::collections::BTreeMap;

pub use course::{find_word, glossary};
pub use cue::{ClassActivity, Cue, Pace, QuizTerms};
use deal::Deal;
pub(super) use file::StepFile;
pub use own_quiz::OwnQuestion;
pub use paper::{Item, Paper, PaperProblem, WritingRoom};
use serde::{Deserialize, Serialize};
pub use source::Load;
pub use study::{LessonPage, StepMark, Study};

use crate::ai::Solved;
use crate::play::{Reveal, Starter};

/// The largest pile whose table a learner is asked to fill in.
const LONGEST_TABLE: u64 = 30;
const MAX_MOVES_TO_FIND: usize = 12;
/// How many moves are tried where any will do.
const TRIES: usize = 3;

#[derive(Debug, Clone)]
pub struct Lesson {
    /// The name that its progress is saved under.
    pub id: String,
    pub title: String,
    /// What it opens with. It may be empty.
    pub question: String,
    /// What it closes with. It may be empty.
    pub idea: String,
    /// Never empty.
    pub steps: Vec<Step>,
    /// `None` unless it was read from a file.
    path: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub say: String,
    /// Shown once the task is done.
    pub then: String,
    pub reveal: Reveal,
    /// `None` for a step with no position. Where the step deals, the position is an example.
    pub task: Option<(Task, Solved)>,
    /// The words that it brings in, with their meanings.
    pub words: BTreeMap<String, String>,
    pub cue: Cue,
    /// With one, the step is a test, and a miss is sent there.
    revision: Option<Box<Revision>>,
    name: Option<String>,
    deal: Option<Deal>,
    key: Option<AnswerKey>,
    /// For its first question, in the place of the solver's.
    hints: Vec<String>,
    /// A position to work through first, on paper.
    example: Option<Solved>,
}

/// The step that teaches what another one tests.
#[derive(Debug, Clone)]
struct Revision {
    lesson_title: String,
    /// Its place in that lesson, from 1.
    number: usize,
    step: Step,
}

/// The answer to a question in words, which the lesson must hold because no solver knows it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum AnswerKey {
    Choice(Choices),
    Number(u64),
}

impl AnswerKey {
    fn right(&self) -> String {
        match self {
            Self::Choice(choices) => choices.right.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Choices {
    right: String,
    /// Each with the reason that it is wrong.
    wrong: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Look,
    /// Beat the perfect opponent.
    Win(Starter),
    /// Play the perfect opponent, then check the game.
    Audit(Checks),
    Moves(Wanted),
    Verdict,
    Value,
    /// Label each pile up to this one W or L.
    Labels,
    /// Give each pile up to this one its Grundy value.
    Values,
    /// Pack a pile into groups, largest first.
    Pack,
    /// Go from a pile's digits to its chips.
    Unpack,
    /// Pair off the groups of several piles.
    Pair,
    /// Find a winning move in Nim, one action at a time.
    Recipe,
}

/// Which moves a step asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    OneThatWins,
    AllThatWin,
    /// Any three, to see what they do.
    AnyThree,
}

/// What an audit asks about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    /// The tray after each move, and then why a game was lost.
    Everything,
    /// Only why a game was lost.
    Losses,
}

impl Step {
    pub fn asks_something(&self) -> bool {
        self.key.is_some()
            || self
                .task
                .as_ref()
                .is_some_and(|(task, _)| *task != Task::Look)
    }

    fn saying(say: String) -> Self {
        Self {
            say,
            then: String::new(),
            reveal: Reveal::None,
            task: None,
            words: BTreeMap::new(),
            cue: Cue::default(),
            revision: None,
            name: None,
            deal: None,
            key: None,
            hints: Vec::new(),
            example: None,
        }
    }
}
