//! What the registry holds about a rule word.

use std::io;

use crate::game::ruleset::{Goal, Profile};
use crate::game::{ParseError, Rule};

/// Gives the text of the file at a path.
pub type Loader<'a> = &'a dyn Fn(&str) -> io::Result<String>;

#[derive(Clone, Copy)]
pub struct Entry {
    /// The rule word, in lower case and without its argument.
    pub name: &'static str,
    pub maker: Maker,
    /// What the gallery lists it as, and under which heading. It shows the first sample.
    pub title: &'static str,
    pub family: Family,
    /// How help shows the word being used.
    pub spellings: &'static [&'static str],
    /// What the set-up form and the analysis board offer, and what the conformance test plays.
    /// There is at least one, and each is small enough for a brute force.
    pub samples: &'static [Sample],
}

impl Entry {
    /// For a rule word that takes no argument.
    pub fn profile(&self, summary: &str, goal: Goal) -> Profile {
        Profile {
            word: self.name.into(),
            title: self.title.into(),
            summary: summary.into(),
            goal,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Taking,
    Splitting,
    Disguises,
    Boards,
}

impl Family {
    pub fn title(self) -> &'static str {
        match self {
            Self::Taking => "Taking chips",
            Self::Splitting => "Splitting rows",
            Self::Disguises => "Nim in disguise",
            Self::Boards => "Boards and graphs",
        }
    }
}

/// What a line is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReadMode {
    Position,
    /// A position that nimsum printed and saved.
    Saved,
    /// A rule word, with no piles after it.
    Rule,
}

/// How a rule word makes its rule. An `example` is shown to someone who leaves out the argument,
/// and an offer in one of its errors stands for the whole rule word.
#[derive(Clone, Copy)]
pub enum Maker {
    Bare(fn() -> Rule),
    /// The word takes some text after a colon.
    Text {
        example: &'static str,
        /// Takes that text, and any space before it, from the front of the line.
        scan: fn(&mut &str, ReadMode) -> Result<String, ParseError>,
        /// If a line starts with the rule as books print it: that text, and the rest of the line.
        in_books: fn(&str) -> Option<(&str, &str)>,
        make: fn(&str, ReadMode) -> Result<Rule, ParseError>,
    },
    /// The word takes a path after a colon.
    File {
        example: &'static str,
        make: fn(&str, Loader) -> Result<Rule, ParseError>,
    },
}

#[derive(Debug)]
pub struct Sample {
    /// As it is printed.
    pub rule: &'static str,
    /// Empty where the rule word names a pile by itself.
    pub piles: &'static str,
}

impl Sample {
    pub const fn new(rule: &'static str, piles: &'static str) -> Self {
        Self { rule, piles }
    }

    /// The whole position, as it would be typed.
    pub fn text(&self) -> String {
        format!("{} {}", self.rule, self.piles).trim_end().into()
    }
}
