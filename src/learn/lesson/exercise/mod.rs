//! The part of a step that the learner does, one question at a time. The screen, plain mode and
//! worksheets all put the same questions.

mod answer;
mod audit;
mod choice;
mod game;
mod moves;
mod pack;
mod pair;
mod recipe;
mod refutation;
mod table;
mod unpack;

pub use audit::Sums;
pub use table::{Label, Table, successors};

use rand::prelude::*;

use super::{Group, Slate, Step, Task};
use crate::ai::{Outcome, SeededRng, Solved, SolvedGame};
use crate::game::{Move, Player, Position};
use crate::play::Reveal;
use answer::{Answer, Asked};
use table::{Filling, Heading};

pub trait Exercise: Send {
    /// `None` once it is done.
    fn prompt(&self) -> Option<Prompt>;

    /// `reply` is of the prompt's form. Returns what there is to say about it.
    fn answer(&mut self, reply: Reply) -> Option<Graded>;

    fn view(&self) -> Option<View>;
}

#[derive(Debug, Clone)]
pub struct Prompt {
    pub words: String,
    pub form: Form,
    /// From a nudge to the answer itself.
    pub hints: Vec<String>,
    pub solution: Reply,
}

/// What kind of reply a prompt takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    Number,
    Verdict,
    Choice(Vec<String>),
    /// A move on the board that is shown.
    Move,
    /// A column of the slate.
    Column,
    /// A row of the slate.
    Row,
    /// A group on the slate.
    Group,
    /// None: there is something to look at first. The prompt's words say what comes next.
    GoOn,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    Number(u64),
    Verdict(Outcome),
    /// By its index.
    Choice(usize),
    Move(Move),
    /// By the size of its groups.
    Column(u64),
    /// By its index.
    Row(usize),
    Group(Group),
    GoOn,
    /// Goes on from a move that has been played out, to where it was made.
    TakeBack,
}

/// What the learner is looking at.
#[derive(Debug, Clone)]
pub enum View {
    Board {
        game: Box<SolvedGame>,
        reveal: Reveal,
        /// The learner's side, in a whole game.
        you: Option<Player>,
    },
    Slate(Slate),
    Table(Table),
    Sums(Sums),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Graded {
    pub grade: Grade,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Right,
    Wrong,
    /// News, or a slip of the finger.
    Neither,
}

impl Graded {
    pub fn right(reason: impl Into<String>) -> Self {
        Self::new(Grade::Right, reason)
    }

    pub fn wrong(reason: impl Into<String>) -> Self {
        Self::new(Grade::Wrong, reason)
    }

    pub fn neither(reason: impl Into<String>) -> Self {
        Self::new(Grade::Neither, reason)
    }

    fn right_if(is_right: bool, reason: impl Into<String>) -> Self {
        Self::new(if is_right { Grade::Right } else { Grade::Wrong }, reason)
    }

    fn new(grade: Grade, reason: impl Into<String>) -> Self {
        Self {
            grade,
            reason: reason.into(),
        }
    }
}

/// Answers go by letters, since they may be numbers themselves.
pub fn letter(index: usize) -> char {
    ('a'..='z').nth(index).unwrap_or('?')
}

const TRY_AGAIN: &str = "take that back and try again";

impl Prompt {
    /// `next` is what will happen, such as "try again".
    fn go_on(next: &str) -> Self {
        Self {
            words: next.into(),
            form: Form::GoOn,
            hints: Vec::new(),
            solution: Reply::GoOn,
        }
    }

    fn number(words: impl Into<String>, mut hints: Vec<String>, answer: u64) -> Self {
        hints.push(format!("The answer is {answer}."));
        Self {
            words: words.into(),
            form: Form::Number,
            hints,
            solution: Reply::Number(answer),
        }
    }

    fn verdict(words: impl Into<String>, mut hints: Vec<String>, answer: Outcome) -> Self {
        hints.push(format!("It is {answer}."));
        Self {
            words: words.into(),
            form: Form::Verdict,
            hints,
            solution: Reply::Verdict(answer),
        }
    }

    fn column(words: impl Into<String>, mut hints: Vec<String>, size: u64) -> Self {
        hints.push(format!("Choose the {size}s."));
        Self {
            words: words.into(),
            form: Form::Column,
            hints,
            solution: Reply::Column(size),
        }
    }

    fn choice(words: &str, choices: Vec<String>, mut hints: Vec<String>, index: usize) -> Self {
        hints.push(format!("It is answer {}.", letter(index)));
        Self {
            words: words.into(),
            form: Form::Choice(choices),
            hints,
            solution: Reply::Choice(index),
        }
    }
}

impl View {
    /// Of the game that is shown, where it is one.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::Board { game, .. } => Some(game.position()),
            Self::Table(table) => Some(&table.position),
            Self::Slate(_) | Self::Sums(_) => None,
        }
    }

    fn board(game: &SolvedGame, reveal: Reveal, you: Option<Player>) -> Self {
        let game = Box::new(game.clone());
        Self::Board { game, reveal, you }
    }
}

impl Step {
    /// `start` is what the step dealt. A step that is only words has no exercise.
    pub(super) fn exercise(
        &self,
        start: Option<(Task, Solved)>,
        rng: &mut SeededRng,
    ) -> Option<Box<dyn Exercise>> {
        let exercise = start.map(|(task, solved)| for_task(task, solved, self.reveal, rng));
        let Some(choices) = &self.choices else {
            return exercise;
        };
        let view = exercise.and_then(|look| look.view());
        Some(Box::new(choice::Choice::new(choices, view, rng)))
    }
}

pub fn for_task(
    task: Task,
    solved: Solved,
    reveal: Reveal,
    rng: &mut SeededRng,
) -> Box<dyn Exercise> {
    match task {
        Task::Look => Box::new(Answer::new(solved, Asked::Nothing, reveal)),
        Task::Verdict => Box::new(Answer::new(solved, Asked::Verdict, reveal)),
        Task::Value => Box::new(Answer::new(solved, Asked::Value, reveal)),
        Task::Win(starter) => Box::new(game::Game::to_win(solved, starter, reveal, rng.random())),
        Task::Audit(checks) => Box::new(audit::Audit::new(solved, checks, reveal, rng.random())),
        Task::Moves(wanted) => Box::new(moves::Moves::new(solved, wanted, reveal)),
        Task::Labels => Box::new(Filling::new(solved, Heading::Label)),
        Task::Values => Box::new(Filling::new(solved, Heading::Value)),
        Task::Pack => Box::new(pack::Pack::new(&solved)),
        Task::Unpack => Box::new(unpack::Unpack::new(&solved)),
        Task::Pair => Box::new(pair::Pair::new(&solved)),
        Task::Recipe => Box::new(recipe::Recipe::new(solved, reveal)),
    }
}
