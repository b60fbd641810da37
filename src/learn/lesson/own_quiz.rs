//! A lesson as a teacher's own quiz, in which each step is one question with one try.

use std::fmt;
use std::path::PathBuf;
use std::sync::OnceLock;

use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::deal::obstacle;
use super::exercise::exercise;
use super::file::safe_reveal;
use super::{AnswerKey, Lesson, Load, Step, Task, Wanted};
use crate::ai::{Cache, Meter, SeededRng, Solved, within};
use crate::game::{Position, Reader};
use crate::learn::quiz::{Exercise, Form, Prompt, Reply};
use crate::play::Reveal;
use crate::text::shorten;

/// A question is saved whole, so editing its lesson does not change it. Only a graph stays in its file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OwnQuestion {
    pub say: String,
    /// The position, written in the notation.
    pub position: Option<String>,
    asks: Asks,
    reveal: Reveal,
    /// Where a path in the position starts from.
    folder: Option<String>,
    /// The seed shuffles the choices in the same way for everyone.
    seed: u64,
    /// `None` with no position, and from when it is read back until it is solved again.
    #[serde(skip)]
    solved: Option<Solved>,
    /// The question's prompt, kept because every frame of a console shows its answer.
    #[serde(skip)]
    prompt: OnceLock<Option<Prompt>>,
}

impl OwnQuestion {
    /// Solves the saved questions of one quiz, which share their graphs and tables.
    /// A question whose position is no longer fit is left with no exercise.
    pub fn solve_again(questions: Vec<&mut Self>, load: Load) {
        let folder = questions.first().and_then(|it| it.folder.clone());
        let folder = PathBuf::from(folder.unwrap_or_default());
        let load = |path: &str| load(&folder.join(path).to_string_lossy());
        let (mut reader, cache) = (Reader::new(&load), Cache::default());
        let mut solve = |text: &String| {
            let position = reader
                .saved_position(text)
                .and_then(Position::fit_for_play)
                .ok()?;
            Solved::metered(position, &cache, &mut Meter::new(&mut within(u64::MAX))).ok()
        };
        for question in questions {
            let solved = question.position.as_ref().and_then(&mut solve);
            question.solved = solved.filter(|it| obstacle(question.asks.task(), it).is_none());
            question.prompt.take();
        }
    }

    /// On one line, with its words cut to `columns` and its position whole.
    pub fn in_brief(&self, columns: usize) -> String {
        let say = shorten(&self.say.replace('\n', " "), columns);
        match &self.position {
            Some(position) => format!("{say} ({position})"),
            None => say,
        }
    }

    pub fn exercise(&self) -> Option<Box<dyn Exercise>> {
        if self.position.is_some() && self.solved.is_none() {
            return None;
        }
        let task = self.asks.task();
        let reveal = self
            .solved
            .as_ref()
            .map_or(self.reveal, |it| safe_reveal(self.reveal, task, it));
        let key = match &self.asks {
            Asks::InWords(key) => Some(key),
            _ => None,
        };
        let start = self.solved.clone().map(|solved| (task, solved));
        exercise(start, key, reveal, &mut SeededRng::seed_from_u64(self.seed))
    }

    /// The position, at the question's own reveal stage or else the first that shows any working.
    pub fn working(&self) -> Option<(Solved, Reveal)> {
        let solved = self.solved.clone()?;
        let reveal = self.reveal.max(Reveal::None.next_for(solved.position()));
        Some((solved, reveal))
    }

    pub fn asks_for_a_verdict(&self) -> bool {
        matches!(self.asks, Asks::Verdict)
    }

    fn prompt(&self) -> Option<&Prompt> {
        self.prompt
            .get_or_init(|| self.exercise()?.prompt())
            .as_ref()
    }

    /// The answer that was typed, in words, and whether it is right. `None` if it is no answer.
    pub fn mark(&self, typed: &str) -> Option<(String, bool)> {
        let mut exercise = self.exercise()?;
        let form = exercise.prompt()?.form;
        let reply = form.read(typed, exercise.view().as_ref()).ok()?;
        Some((
            self.in_words(&form, &reply),
            exercise.answer(reply)?.is_right(),
        ))
    }

    /// The right answer in words. Where several moves win, it is the first.
    pub fn answer(&self) -> String {
        self.prompt()
            .map(|it| self.in_words(&it.form, &it.solution))
            .unwrap_or_default()
    }

    /// The answers on offer. There are none unless the question is a choice.
    pub fn choices(&self) -> Vec<String> {
        match self.prompt().map(|prompt| &prompt.form) {
            Some(Form::Choice(offered)) => offered.clone(),
            _ => Vec::new(),
        }
    }

    fn in_words(&self, form: &Form, reply: &Reply) -> String {
        match (form, reply, &self.solved) {
            (Form::Choice(offered), Reply::Choice(index), _) => offered[*index].clone(),
            (_, Reply::Move(made), Some(solved)) => solved.position().words(made),
            (_, Reply::Verdict(outcome), _) => outcome.to_string(),
            _ => reply.typed(None),
        }
    }
}

/// On one line.
impl fmt::Display for OwnQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_brief(usize::MAX))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Asks {
    Move,
    Verdict,
    Value,
    InWords(AnswerKey),
}

impl Asks {
    fn of(step: &Step) -> Option<Self> {
        Some(match (&step.key, &step.task) {
            (Some(key), _) => Self::InWords(key.clone()),
            (_, Some((Task::Moves(Wanted::OneThatWins), _))) => Self::Move,
            (_, Some((Task::Verdict, _))) => Self::Verdict,
            (_, Some((Task::Value, _))) => Self::Value,
            _ => return None,
        })
    }

    fn task(&self) -> Task {
        match self {
            Self::Move => Task::Moves(Wanted::OneThatWins),
            Self::Verdict => Task::Verdict,
            Self::Value => Task::Value,
            Self::InWords(_) => Task::Look,
        }
    }
}

impl Lesson {
    pub(super) fn why_no_quiz(&self) -> Option<String> {
        let number = 1 + self
            .steps
            .iter()
            .position(|step| Asks::of(step).is_none())?;
        Some(format!(
            "step {number} cannot be in a quiz: its 'task' must be move, verdict, value, choice or number"
        ))
    }

    /// A question for each step that can be in a quiz. A `deal` is made once, for the whole class.
    pub fn questions(&self, rng: &mut SeededRng) -> Vec<OwnQuestion> {
        let question = |step: &Step| {
            let solved = step.start(None, rng).map(|(_, solved)| solved);
            Some(OwnQuestion {
                say: step.say.clone(),
                position: solved.as_ref().map(|it| it.position().to_string()),
                asks: Asks::of(step)?,
                reveal: step.reveal,
                folder: self.folder(),
                seed: rng.random(),
                solved,
                prompt: OnceLock::new(),
            })
        };
        self.steps.iter().filter_map(question).collect()
    }
}
