//! The registry of rule words. Each game is a module here, and nothing outside knows of it.

mod chomp;
mod dollar;
mod fibonacci;
mod graph;
mod grundy;
mod hackenbush;
mod lasker;
mod moore;
mod nim;
mod octal;
mod squares;
mod staircase;
mod take;
mod turning;
mod vertices;
mod written;
mod wythoff;

pub use written::{RuleError, rule_examples, rule_families};

use super::ruleset::{Goal, Profile};
use super::shared::graph_file::Loader;
use super::{ParseError, Rule};

/// Every rule word, in the order that help and the forms offer them.
pub const REGISTRY: &[Entry] = &[
    nim::ENTRY,
    take::ENTRY,
    squares::ENTRY,
    fibonacci::ENTRY,
    moore::ENTRY,
    written::ENTRY,
    octal::KAYLES_ENTRY,
    octal::DAWSON_ENTRY,
    grundy::ENTRY,
    lasker::ENTRY,
    octal::ENTRY,
    staircase::ENTRY,
    dollar::ENTRY,
    turning::TURTLES_ENTRY,
    turning::MOCK_ENTRY,
    turning::RULER_ENTRY,
    written::COINS_ENTRY,
    hackenbush::ENTRY,
    wythoff::ENTRY,
    chomp::ENTRY,
    graph::ENTRY,
    vertices::ENTRY,
];

pub fn samples() -> Vec<&'static Sample> {
    REGISTRY.iter().flat_map(|entry| entry.samples).collect()
}

/// Every rule word, as help shows it.
pub fn spellings() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().flat_map(|entry| entry.spellings).copied()
}

/// The entry for a rule word, in any letter case.
pub fn entry_named(word: &str) -> Option<&'static Entry> {
    let mut entries = REGISTRY.iter();
    entries.find(|entry| entry.name.eq_ignore_ascii_case(word))
}

/// Whether this is a rule word that takes a path.
pub fn names_a_file(word: &str) -> bool {
    entry_named(word).is_some_and(|entry| matches!(entry.maker, Maker::File { .. }))
}

/// What the registry holds about a rule word.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The rule word, in lower case and without its argument.
    pub name: &'static str,
    pub maker: Maker,
    /// The gallery lists the game by this title, under its family, and shows its first sample.
    pub title: &'static str,
    pub family: Family,
    /// How help shows the word being used.
    pub spellings: &'static [&'static str],
    /// The positions that the set-up form and the analysis board offer, and that the conformance
    /// test plays. There is at least one, and each is small enough for a brute force.
    pub samples: &'static [Sample],
}

impl Entry {
    /// The profile of a rule word that takes no argument.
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

/// How a rule word makes its rule. The `example` is shown to someone who leaves out the argument.
/// An offer in an error from `scan` or `make` replaces the whole rule word.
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
    /// The rule word, as it is printed.
    pub rule: &'static str,
    /// The piles are empty if the rule word names a pile by itself.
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

#[cfg(test)]
mod tests {
    use crate::game::ruleset::{ValueRequest, ValueUse, Values};
    use crate::game::shared::values::Memo;
    use crate::game::{Rule, Size};
    use crate::nimber::{Budget, Limit, Meter, within};

    /// Finds the values from the options alone.
    fn by_definition(rule: &Rule, piles: &[&Size], meter: &mut Meter) -> Memo {
        let limit = Limit {
            moves: usize::MAX,
            steps_per_move: 0,
            refusal: String::new(),
        };
        Memo::build(rule.ruleset(), piles, &mut Budget::new(limit, meter)).unwrap()
    }

    /// The quick methods and their periods are checked against the bare definition of a Grundy value.
    #[test]
    fn every_method_agrees_with_the_definition() {
        let codes = (1..0o1000)
            .step_by(3)
            .map(|code| format!("octal:0.{code:03o}"));
        let others = [
            "squares",
            "take:2,5,7",
            "take:4,9,12",
            "take:1,8,27",
            "take:100",
            "octal:0.6",
            "octal:0.161",
            "octal:4.7",
            "octal:4.007",
            "octal:4.0",
            "octal:0.1(3)",
            "octal:4.(03)",
            "take:3-11",
            "take:2-40,90-95,200-2000",
            "grundy",
            "lasker",
        ];
        let piles: Vec<Size> = (0..600).map(Size::One).collect();
        let piles = Vec::from_iter(&piles);
        for word in codes.chain(others.map(String::from)) {
            let rule: Rule = word.parse().unwrap();
            let mut watcher = within(u64::MAX);
            let mut meter = Meter::new(&mut watcher);
            let expected = by_definition(&rule, &piles, &mut meter);
            let wanted = ValueRequest {
                piles: &piles,
                purpose: ValueUse::Sum,
                known: None,
            };
            let quick = rule.ruleset().values(wanted, &mut meter).unwrap();
            for pile in &piles {
                assert!(quick.value(pile).is_some(), "{word} {pile:?}");
                assert_eq!(quick.value(pile), expected.value(pile), "{word} {pile:?}");
            }
        }
    }
}
