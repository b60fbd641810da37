//! Lessons: a few sentences, then something to do, which the solver grades.

mod course;
mod deal;
mod exercise;
mod file;
mod own_quiz;
mod paper;
mod reasons;
mod solved_grid;
mod study;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(super) use self::reasons::{Players, why_lost};
use super::drill::Kind;
use super::ladder::chapters;
use crate::ai::Solved;
use crate::play::{Reveal, Starter};
use crate::text::{join, shorten};
use deal::Deal;

pub use course::glossary;
pub use file::Load;
pub use own_quiz::OwnQuestion;
pub use paper::{Item, Paper, PaperProblem, WritingRoom};
pub use study::{LessonPage, StepMark, Study};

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
    /// The question that the lesson opens with, which may be empty.
    pub question: String,
    /// The idea that the lesson closes with, which may be empty.
    pub idea: String,
    /// A lesson has at least one step.
    pub steps: Vec<Step>,
    /// `None` unless the lesson was read from a file.
    path: Option<String>,
}

impl Lesson {
    /// The minutes planned for the steps before the one at `end`.
    pub fn minutes_before(&self, end: usize) -> u64 {
        let steps = self.steps.iter().take(end);
        steps.filter_map(|step| step.cue.minutes).sum()
    }

    pub fn minutes(&self) -> u64 {
        self.minutes_before(self.steps.len())
    }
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
    /// A step that has a revision is a test, and a learner who misses it is sent to the revision.
    revision: Option<Box<Revision>>,
    name: Option<String>,
    deal: Option<Deal>,
    key: Option<AnswerKey>,
    /// The author's hints, which replace the solver's for the first question.
    hints: Vec<String>,
    /// A position to work through first, on paper.
    example: Option<Solved>,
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

    /// What a teacher is to bring out: the answer to its question in words, and its last words.
    pub fn point(&self) -> String {
        let right = self.key.iter().map(AnswerKey::right);
        join(right.chain([self.then.clone()]), " ").trim().into()
    }
}

const LONGEST_LABEL: usize = 40;

/// Names the step in a few words, for a teacher's list of steps.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = match (&self.task, &self.deal) {
            (Some((_, solved)), None) => solved.position().to_string(),
            _ => "fresh piles".into(),
        };
        let label = match &self.cue.activity {
            None => self.say.replace('\n', " "),
            Some(ClassActivity::Free) => "Free play".into(),
            Some(ClassActivity::Demonstrate) => format!("Demonstrate {position}"),
            Some(ClassActivity::Vote) => format!("Vote on {position}"),
            Some(ClassActivity::Pairs) => format!("Pairs play {position}"),
            Some(ClassActivity::Quiz(terms)) => format!("Quiz: {}", terms.kind),
            Some(ClassActivity::OwnQuiz(lesson)) => format!("Quiz: {}", lesson.title),
            Some(ClassActivity::Lesson(lesson, _)) => format!("Lesson: {}", lesson.title),
            Some(ClassActivity::Ladder(index, _)) => {
                format!("Levels: {}", chapters()[*index].title)
            }
            Some(ClassActivity::Train) => "Training".into(),
        };
        f.write_str(&shorten(&label, LONGEST_LABEL))
    }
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
    /// Each wrong answer, with the reason that it is wrong.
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
    /// Label each pile, or each pair, up to this one W or L.
    Labels,
    /// Invent a game of two piles with as many moves as this pair has, and find its pattern.
    Invent,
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

/// What a step tells a teacher who leads it. A lesson whose steps have cues is a plan.
#[derive(Debug, Clone, Default)]
pub struct Cue {
    /// Only the teacher sees the notes, which may be empty.
    pub notes: String,
    pub minutes: Option<u64>,
    /// If there is no activity, each student does the step itself, and the teacher says when to go on.
    pub activity: Option<ClassActivity>,
}

/// The step's position and reveal stage go with it, and its words become the teacher's message.
#[derive(Debug, Clone)]
pub enum ClassActivity {
    Free,
    Demonstrate,
    Vote,
    Pairs,
    Quiz(QuizTerms),
    /// A lesson that has been found fit to be a quiz.
    OwnQuiz(Arc<Lesson>),
    Lesson(&'static Lesson, Pace),
    /// The number is the chapter's index.
    Ladder(usize, Pace),
    Train,
}

#[derive(Debug, Clone, Copy)]
pub struct QuizTerms {
    pub kind: Kind,
    pub bits: u32,
    pub questions: usize,
}

impl Default for QuizTerms {
    fn default() -> Self {
        Self {
            kind: Kind::Verdict,
            bits: 3,
            questions: 10,
        }
    }
}

/// Who decides when a student goes on.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    #[default]
    Own,
    Teacher,
}

/// Where a word or its plural first stands whole in `text`. Case matters only in a single letter.
pub fn find_word(text: &str, word: &str) -> Option<Range<usize>> {
    let fold = |letters: &str| match word.len() {
        1 => letters.to_owned(),
        _ => letters.to_ascii_lowercase(),
    };
    let is_of_a_word = |c: char| c.is_alphanumeric() || c == '-';
    let text = fold(text);
    for (start, found) in text.match_indices(&fold(word)) {
        let mut end = start + found.len();
        end += usize::from(text[end..].starts_with('s'));
        let is_whole =
            !text[..start].ends_with(is_of_a_word) && !text[end..].starts_with(is_of_a_word);
        if is_whole {
            return Some(start..end);
        }
    }
    None
}
