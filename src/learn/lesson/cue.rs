//! What a step tells a teacher who leads it. A lesson whose steps have these is a plan.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

use super::{AnswerKey, Lesson, Step};
use crate::learn::drill::Kind;
use crate::learn::ladder::chapters;
use crate::text::{join, shorten};

const LONGEST_LABEL: usize = 40;

#[derive(Debug, Clone, Default)]
pub struct Cue {
    /// For the teacher's eyes alone. It may be empty.
    pub notes: String,
    pub minutes: Option<u64>,
    /// With none, each student does the step itself, and the teacher says when to go on.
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
    /// By the chapter's index.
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
            kind: Kind::Mix,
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

impl Lesson {
    /// What its steps are planned to take, up to but not including the one at `end`.
    pub fn minutes_before(&self, end: usize) -> u64 {
        let steps = self.steps.iter().take(end);
        steps.filter_map(|step| step.cue.minutes).sum()
    }

    pub fn minutes(&self) -> u64 {
        self.minutes_before(self.steps.len())
    }
}

impl Step {
    /// What a teacher is to bring out: the answer to its question in words, and its last words.
    pub fn point(&self) -> String {
        let right = self.key.iter().map(AnswerKey::right);
        join(right.chain([self.then.clone()]), " ").trim().into()
    }
}

/// In a few words, for a teacher's list of steps.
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
                format!("Ladder: {}", chapters()[*index].title)
            }
            Some(ClassActivity::Train) => "Training".into(),
        };
        f.write_str(&shorten(&label, LONGEST_LABEL))
    }
}
