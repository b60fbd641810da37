//! What a learner is shown beside a question.

use std::fmt;

use super::{Problem, Slate};
use crate::ai::SolvedGame;
use crate::game::{Player, Position, Rule, Size};
use crate::nimber::Outcome;
use crate::play::Reveal;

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
    Table(LabelTable),
    Sums(Sums),
    /// A drill's numbers.
    Numbers(Problem),
}

impl View {
    /// Of the game that is shown, where it is one.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::Board { game, .. } => Some(game.position()),
            Self::Table(table) => Some(&table.position),
            Self::Slate(_) | Self::Sums(_) | Self::Numbers(_) => None,
        }
    }

    pub fn board(game: &SolvedGame, reveal: Reveal, you: Option<Player>) -> Self {
        let game = Box::new(game.clone());
        Self::Board { game, reveal, you }
    }
}

#[derive(Debug, Clone)]
pub struct LabelTable {
    /// Of one pile, which is the table's last.
    pub position: Position,
    pub heading: Heading,
    /// For the piles from 0, as far as they are filled in.
    pub labels: Vec<Label>,
}

/// What a table is filled in with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Label,
    Value,
}

impl Heading {
    pub fn word(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Value => "value",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Outcome(Outcome),
    Value(u64),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Value(value) => value.fmt(f),
        }
    }
}

/// The sizes that a pile can become, under a rule whose moves leave one count.
pub fn successors(rule: &Rule, size: u64) -> impl Iterator<Item = u64> {
    let options = rule.ruleset().options(&Size::One(size));
    options.map(|option| option.number())
}

impl LabelTable {
    pub fn last(&self) -> u64 {
        self.position.piles()[0].chips()
    }

    /// The pile whose label is asked for.
    pub fn next(&self) -> Option<u64> {
        Some(self.labels.len() as u64).filter(|&next| next <= self.last())
    }

    /// The sizes that it can become.
    pub fn successors(&self) -> Vec<u64> {
        match self.next() {
            Some(next) => successors(self.position.piles()[0].rule(), next).collect(),
            None => Vec::new(),
        }
    }
}

/// Pile and tray at each moment of a game, which always add up to the same.
#[derive(Debug, Clone)]
pub struct Sums {
    pub start: u64,
    /// One for each move, and last, one after a retry.
    pub entries: Vec<SumEntry>,
    /// How many of them the learner has checked.
    pub checked: usize,
}

#[derive(Debug, Clone)]
pub struct SumEntry {
    pub event: String,
    pub pile: u64,
    pub tray: u64,
}
