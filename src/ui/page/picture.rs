//! Charts and drawings, as the data that they show.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{Text, Tone, Toned};
use crate::ai::{Outcome, Solved};
use crate::game::figure::Square;
use crate::learn::ladder::MAX_STARS;
use crate::learn::quiz::{BinaryWorking, LabelTable, OutcomeGrid, Slate};
use crate::learn::train::{Fact, FactStep, Mastery, SIDE};
use crate::nimber::Period;
use crate::play::Reveal;

pub enum Picture<'a> {
    Logo,
    /// The cup for a first win.
    Trophy,
    /// A position that is only to be looked at.
    Preview(Solved, Reveal),
    /// How many of a level's stars are won, and the goal of each star if goals are shown.
    Stars(usize, Vec<String>),
    /// Bars that only suggest a chart.
    RisingBars,
    Trend(&'a Trend),
    /// Oldest first.
    Days(Vec<Day>),
    /// The Grundy values of the piles around one.
    Values {
        value: Box<dyn Fn(u64) -> Option<u64> + 'a>,
        period: Option<Period>,
        pile: u64,
        /// Whether the values belong to an earlier rule than the one in view.
        is_stale: bool,
    },
    /// Who wins from each square, in a game of two numbers.
    Outcomes {
        grid: OutcomeGrid,
        /// Whether the grid belongs to an earlier rule than the one in view.
        is_stale: bool,
    },
    /// Numbers in binary, over their XOR.
    Binary(BinaryWorking),
    /// Numbers in binary, over what the learner has typed, if that is a number.
    BinaryTry {
        working: BinaryWorking,
        typed: Option<u64>,
        /// Whether each bit of the learner's row has a key, and takes a click.
        can_flip: bool,
    },
    Slate(&'a Slate, SlateCursor),
    /// The labels or values that a learner has given to the piles so far.
    Labels(&'a LabelTable),
    /// The table of XOR, with each fact's step.
    FactMap(&'a Mastery, MapFocus),
    Qr(String),
    /// The leading moves of a vote, for the back of the room.
    Votes(Vec<VoteBar>),
}

/// One figure over time.
pub struct Trend {
    /// Oldest first, and never empty.
    pub values: Vec<f64>,
    /// The top of the axis.
    pub top: f64,
    pub tone: Tone,
    pub first_day: String,
    pub last_day: String,
}

impl Trend {
    /// A bar in seconds for each date. A single date is no trend.
    pub fn of_millis(millis: &BTreeMap<Date, u64>) -> Option<Self> {
        let mut days = millis.keys().copied();
        let days = [days.next()?, days.next_back()?];
        let seconds = millis.values().map(|&millis| millis as f64 / 1000.0);
        Some(Self::new(seconds.collect(), days))
    }

    pub fn in_words(&self) -> String {
        let Self {
            values,
            first_day,
            last_day,
            ..
        } = self;
        let (first, last) = (values[0], values[values.len() - 1]);
        format!("From {first:.1} on {first_day} to {last:.1} on {last_day}.")
    }

    /// The axis goes up to the next whole number.
    pub fn new(values: Vec<f64>, days: [Date; 2]) -> Self {
        let [first_day, last_day] = days.map(|day| day.strftime("%-d %b").to_string());
        Self {
            top: values.iter().copied().fold(1.0, f64::max).ceil(),
            values,
            tone: Tone::Accent,
            first_day,
            last_day,
        }
    }
}

/// What stands out on the map.
pub enum MapFocus {
    /// A cursor, so the cells can be chosen.
    Cursor(FactCell),
    Facts(Vec<Fact>),
}

impl MapFocus {
    pub fn cursor(&self) -> Option<FactCell> {
        match self {
            Self::Cursor(cell) => Some(*cell),
            Self::Facts(_) => None,
        }
    }
}

pub struct Day {
    pub name: Text,
    pub mark: Text,
    /// The height of its bar, from 0 to 1.
    pub share: f64,
}

pub struct VoteBar {
    pub label: String,
    pub votes: usize,
    /// Its votes the first time, if the class has voted again.
    pub before: Option<usize>,
    /// This move's votes as a fraction of the leader's.
    pub share: f64,
    pub tone: Tone,
}

/// Rows and columns are given by their indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SlateCursor {
    None,
    Column(usize),
    Row(usize),
    Cell(usize, usize),
}

/// A cell of the table of XOR. Since 0 changes nothing, the first row and column are also its labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FactCell {
    pub row: u64,
    pub column: u64,
}

impl FactCell {
    /// The cell that [`Action::Choose`](crate::ui::input::Action::Choose) means.
    pub fn at(index: usize) -> Self {
        Self {
            row: index as u64 / SIDE,
            column: index as u64 % SIDE,
        }
    }

    pub fn index(self) -> usize {
        (self.row * SIDE + self.column) as usize
    }

    pub fn fact(self) -> Option<Fact> {
        Fact::new(self.row, self.column)
    }

    /// The number that this cell labels, if it is in the first row or column. A column has the same
    /// facts as its row.
    pub fn label(self) -> Option<u64> {
        (self.row == 0 || self.column == 0).then_some(self.row | self.column)
    }
}

pub fn square_tone(grid: &OutcomeGrid, square: Square) -> Tone {
    match grid.outcome(square) {
        Some(Outcome::Loss) => Tone::Trap,
        Some(Outcome::Win) => Tone::Muted,
        None if grid.focus == Some(square) => Tone::Accent,
        None => Tone::Faint,
    }
}

pub fn step_tone(step: FactStep) -> Tone {
    match step {
        FactStep::New => Tone::Muted,
        FactStep::Tried | FactStep::WithHelp => Tone::Star,
        FactStep::Unaided | FactStep::Quicker => Tone::Accent,
        FactStep::Fluent => Tone::Good,
    }
}

/// A level's stars, of which the first `won` are won.
pub fn stars(won: usize) -> [Text; MAX_STARS] {
    std::array::from_fn(|index| {
        if index < won {
            "★".starred()
        } else {
            "☆".toned(Tone::Faint)
        }
    })
}
