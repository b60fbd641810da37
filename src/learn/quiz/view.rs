//! What a learner is shown beside a question, as plain data.

use std::fmt;

use super::OutcomeGrid;
use super::Problem;
use crate::ai::SolvedGame;
use crate::ai::explain::powers_of_two;
use crate::game::{Player, Position, Rule, Size};
use crate::learn::drill::{BITS, Base, Question};
use crate::nimber::Outcome;
use crate::play::Reveal;
use crate::text::{count, join};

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
    Grid(OutcomeGrid),
    Sums(Sums),
    /// A drill's numbers.
    Numbers(Problem, Help),
}

/// What is shown beside a question to help with it. It fades in this order.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Help {
    /// The numbers in binary, over a row for the answer.
    #[default]
    Columns,
    /// Each number as a sum of its groups.
    Groups,
    None,
}

impl Help {
    /// A byte is split into sixteens and a rest, which eight columns would not show.
    pub fn fullest_for(problem: &Problem) -> Self {
        if problem.is_of_bytes() {
            Self::Groups
        } else {
            Self::Columns
        }
    }

    pub fn faded(self) -> Self {
        match self {
            Self::Columns => Self::Groups,
            Self::Groups | Self::None => Self::None,
        }
    }

    /// The same help, on a board.
    pub(super) fn reveal(self) -> Reveal {
        match self {
            Self::Columns => Reveal::Binary,
            Self::Groups => Reveal::Groups,
            Self::None => Reveal::None,
        }
    }
}

impl Problem {
    pub fn is_of_bytes(&self) -> bool {
        matches!(self.question, Question::Xor([a, b]) if a.min(b) >= 16)
    }

    /// "13 is 8 + 4 + 1", for each of the question's numbers.
    pub fn groups(&self) -> Vec<String> {
        let in_groups = |&number: &u64| match number.count_ones() {
            _ if self.is_of_bytes() => {
                let sixteens = count(number / 16, "sixteen");
                format!("{} is {sixteens} and {}", self.write(number), number % 16)
            }
            0 | 1 => format!("{0} is just {0}", self.write(number)),
            _ => format!(
                "{} is {}",
                self.write(number),
                join(powers_of_two(number), " + ")
            ),
        };
        self.question.numbers().iter().map(in_groups).collect()
    }
}

impl View {
    /// The position, if a game is shown.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::Board { game, .. } => Some(game.position()),
            Self::Table(table) => Some(&table.position),
            Self::Slate(_) | Self::Grid(_) | Self::Sums(_) | Self::Numbers(..) => None,
        }
    }

    pub fn board(game: &SolvedGame, reveal: Reveal, you: Option<Player>) -> Self {
        let game = Box::new(game.clone());
        Self::Board { game, reveal, you }
    }
}

#[derive(Debug, Clone)]
pub struct LabelTable {
    /// The position has one pile, which is the table's last.
    pub position: Position,
    pub heading: Heading,
    /// The labels of the piles from 0, as far as they are filled in.
    pub labels: Vec<Label>,
}

impl LabelTable {
    pub fn last(&self) -> u64 {
        self.position.piles()[0].chips()
    }

    /// The pile whose label is asked for.
    pub fn next(&self) -> Option<u64> {
        Some(self.labels.len() as u64).filter(|&next| next <= self.last())
    }

    /// The sizes that the next pile can become.
    pub fn successors(&self) -> Vec<u64> {
        match self.next() {
            Some(next) => successors(self.position.piles()[0].rule(), next).collect(),
            None => Vec::new(),
        }
    }
}

/// The sizes that a pile can become, under a rule whose moves leave one count.
pub fn successors(rule: &Rule, size: u64) -> impl Iterator<Item = u64> {
    let options = rule.ruleset().options(&Size::One(size));
    options.map(|option| option.number())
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

/// Pile and tray at each moment of a game, which always add up to the same.
#[derive(Debug, Clone)]
pub struct Sums {
    pub start: u64,
    /// There is an entry for each move, and a last one for the retry.
    pub entries: Vec<SumEntry>,
    /// How many entries the learner has checked.
    pub checked: usize,
}

#[derive(Debug, Clone)]
pub struct SumEntry {
    pub event: String,
    pub pile: u64,
    pub tray: u64,
}

/// An answer may have this many more bits than any question, and still be lined up.
const SPARE_BITS: u32 = 3;

/// The working to show in binary.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BinaryWorking {
    pub rows: Vec<u64>,
    pub total: u64,
    /// The learner's number, where it is one to compare with `total`.
    pub given: Option<u64>,
    /// The base of the numbers beside the bits.
    pub(super) label_base: Base,
}

impl BinaryWorking {
    pub fn label(&self, number: u64) -> String {
        self.label_base.write(number, 1)
    }

    /// The learner's number, unless it has too many bits to be worth lining up.
    pub fn comparable(&self) -> Option<u64> {
        self.given
            .filter(|given| given >> (BITS.end() + SPARE_BITS) == 0)
    }
}

pub const MAX_ROWS: usize = 6;
pub const LARGEST_PILE: u64 = 63;

/// Binary worked by hand: a row for each pile, and a column for each size of group. A set of
/// columns is held as the sum of their sizes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slate {
    pub rows: Vec<SlateRow>,
    /// The size of the groups in the first column.
    pub largest: u64,
    pub shows: Shows,
    /// The columns that are marked as odd.
    pub odd: u64,
    /// The index of the row that is being worked on.
    pub chosen: Option<usize>,
    /// A group that is waiting for its partner.
    pub held: Option<Group>,
}

impl Slate {
    /// A slate with every pile packed, and its digits written.
    pub fn of(piles: &[u64], shows: Shows) -> Self {
        let row = |&pile: &u64| SlateRow {
            count: RowCount::Is(pile),
            groups: pile,
            loose: 0,
            digits: pile,
            blank: 0,
            paired: 0,
            flipped: 0,
        };
        Self {
            rows: piles.iter().map(row).collect(),
            largest: 1 << piles.iter().copied().fold(1, u64::max).ilog2(),
            shows,
            odd: 0,
            chosen: None,
            held: None,
        }
    }

    /// `None` if there are too many piles, or one is too large.
    pub fn if_it_fits(piles: &[u64], shows: Shows) -> Option<Self> {
        let fits = piles.len() <= MAX_ROWS && piles.iter().all(|&pile| pile <= LARGEST_PILE);
        fits.then(|| Self::of(piles, shows))
    }

    /// Makes every chip loose, and blanks every digit.
    pub fn scattered(mut self) -> Self {
        if self.shows == Shows::Both {
            self.shows = Shows::Heap;
        }
        let every_column = self.every_column();
        for row in self.rows.iter_mut().filter(|row| row.groups > 0) {
            row.loose = std::mem::take(&mut row.groups);
            row.blank = every_column;
        }
        self
    }

    fn every_column(&self) -> u64 {
        2 * self.largest - 1
    }

    /// The size of each column's groups, from left to right.
    pub fn columns(&self) -> Vec<u64> {
        powers_of_two(self.every_column()).collect()
    }

    /// "1 0 1 1", with a question mark for a digit that is not written.
    pub fn digits_of(&self, row: &SlateRow) -> String {
        let digits = self
            .columns()
            .into_iter()
            .map(|size| match row.digit(size) {
                Some(digit) => digit.to_string(),
                None => "?".into(),
            });
        join(digits, " ")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    Chips,
    Digits,
    Both,
    /// Chips and digits, under a heap of the chips that are still loose.
    Heap,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SlateRow {
    pub count: RowCount,
    /// The columns that hold chips.
    pub groups: u64,
    /// How many chips are in no group yet.
    pub loose: u64,
    pub digits: u64,
    /// The columns whose digits are not written yet.
    pub blank: u64,
    pub paired: u64,
    pub flipped: u64,
}

impl SlateRow {
    pub fn digit(&self, column: u64) -> Option<u64> {
        (self.blank & column == 0).then_some(u64::from(self.digits & column != 0))
    }

    pub fn unpaired(&self) -> u64 {
        self.groups & !self.paired
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowCount {
    Unknown,
    Is(u64),
    /// The pile had this many chips, and its digits are being changed.
    Was(u64),
}

impl fmt::Display for RowCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("?"),
            Self::Is(count) => write!(f, "{count}"),
            Self::Was(count) => write!(f, "was {count}"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Group {
    pub row: usize,
    pub size: u64,
}
