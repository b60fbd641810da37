//! Reads the keys of a step that are for a teacher and a class.

use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::Spanned;

use super::{Diagnostic, Reading, StepFile};
use crate::learn::drill::BITS;
use crate::learn::ladder::chapters;
use crate::learn::lesson::{ClassActivity, Cue, Lesson, QuizTerms, Step};
use crate::text::{list, quote};

const MINUTES: RangeInclusive<i64> = 1..=600;
const QUESTIONS: RangeInclusive<i64> = 1..=30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ActivityName {
    Free,
    Demonstrate,
    Vote,
    Pairs,
    Quiz,
    Lesson,
    Ladder,
    Train,
}

impl ActivityName {
    pub fn has_a_board(self) -> bool {
        matches!(self, Self::Demonstrate | Self::Vote | Self::Pairs)
    }
}

impl Reading<'_, '_> {
    pub(super) fn cue(&mut self, table: &Spanned<StepFile>) -> Cue {
        let file = table.get_ref();
        let minutes = self.number("minutes", file.minutes.as_ref(), MINUTES);
        if file.activity.is_some() && file.task.is_some() {
            self.refuse(table, "a step has a 'task' or an 'activity', not both");
        }
        Cue {
            notes: self.prose(file.notes.as_ref()),
            minutes: minutes.map(i64::unsigned_abs),
            activity: file.activity.and_then(|name| self.activity(name, table)),
        }
    }

    fn activity(&mut self, name: ActivityName, table: &Spanned<StepFile>) -> Option<ClassActivity> {
        let file = table.get_ref();
        let pace = file.pace.unwrap_or_default();
        Some(match name {
            ActivityName::Free => ClassActivity::Free,
            ActivityName::Demonstrate => ClassActivity::Demonstrate,
            ActivityName::Vote => ClassActivity::Vote,
            ActivityName::Pairs => ClassActivity::Pairs,
            ActivityName::Quiz => match &file.file {
                Some(path) => ClassActivity::OwnQuiz(self.own_quiz(path)?.into()),
                None => ClassActivity::Quiz(self.quiz_terms(file)),
            },
            ActivityName::Lesson => ClassActivity::Lesson(self.or_refuse(lesson(table))?, pace),
            ActivityName::Ladder => {
                let numbers = 1..=chapters().len() as i64;
                let number = self.number("chapter", file.chapter.as_ref(), numbers);
                ClassActivity::Ladder(number.unwrap_or(1) as usize - 1, pace)
            }
            ActivityName::Train => ClassActivity::Train,
        })
    }

    fn own_quiz(&mut self, path: &Spanned<String>) -> Option<Lesson> {
        let name = self.one_line(Some(path));
        let quiz = (self.open_quiz)(&name);
        self.or_refuse(quiz.map_err(|reason| Diagnostic::at(path, reason)))
    }

    fn quiz_terms(&mut self, file: &StepFile) -> QuizTerms {
        let usual = QuizTerms::default();
        let sizes = i64::from(*BITS.start())..=i64::from(*BITS.end());
        let bits = self.number("bits", file.bits.as_ref(), sizes);
        let questions = self.number("questions", file.questions.as_ref(), QUESTIONS);
        QuizTerms {
            kind: file.kind.unwrap_or(usual.kind),
            bits: bits.map_or(usual.bits, |bits| bits as u32),
            questions: questions.map_or(usual.questions, |questions| questions as usize),
        }
    }

    pub(super) fn number(
        &mut self,
        key: &str,
        given: Option<&Spanned<Scalar>>,
        allowed: RangeInclusive<i64>,
    ) -> Option<i64> {
        let given = given?;
        let number = given.get_ref().whole().filter(|it| allowed.contains(it));
        if number.is_none() {
            let (least, most) = allowed.into_inner();
            let message = format!("'{key}' is a whole number from {least} to {most}");
            self.refuse(given, message);
        }
        number
    }
}

/// People quote numbers, since every other value is quoted, and leave a lesson's number bare.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Scalar(toml::Value);

impl Scalar {
    /// `None` for a value that is neither text nor a whole number.
    pub fn text(&self) -> Option<String> {
        match &self.0 {
            toml::Value::String(text) => Some(text.trim().into()),
            toml::Value::Integer(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn whole(&self) -> Option<i64> {
        self.text()?.parse().ok()
    }
}

fn lesson(table: &Spanned<StepFile>) -> Result<&'static Lesson, Diagnostic> {
    let names = list(Lesson::names(), "or");
    let Some(given) = &table.get_ref().lesson else {
        return Err(Diagnostic::at(table, format!("give the 'lesson': {names}")));
    };
    let name = given
        .get_ref()
        .text()
        .unwrap_or_else(|| given.get_ref().0.to_string());
    let unknown = || Diagnostic::at(given, format!("{} is not {names}", quote(&name)));
    Lesson::in_the_course(&name).ok_or_else(unknown)
}

/// Why the class could not play this step's board, if it is to.
pub fn unplayable(file: &StepFile, step: &Step) -> Option<&'static str> {
    file.activity.filter(|name| name.has_a_board())?;
    match &step.task {
        None => Some("this activity needs a 'position' or a 'deal'"),
        Some((_, solved)) if solved.position().is_over() => Some("this position has no move"),
        Some(_) => None,
    }
}
