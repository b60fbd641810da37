//! One part of a position: a rule, and what it is played on.

use super::error::refuse;
use super::limits::LARGEST_NUMBER;
use super::ruleset::{Options, Reasoning};
use super::shape::Misfit;
use super::{IllegalMove, ParseError, Rule, Size};
use crate::text::{join, quote};

/// One part of a position, such as a pile of chips, a row of pins, a pair, a token or a graph.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pile {
    rule: Rule,
    size: Size,
}

impl Pile {
    /// A pile played by `rule`.
    ///
    /// # Errors
    /// If a number is above 10^18, or the size does not suit the rule.
    pub fn new(rule: Rule, size: Size) -> Result<Self, ParseError> {
        if size.iter().any(|number| number > LARGEST_NUMBER) {
            refuse!("'{size}' is past the limit of 10^18 for a pile");
        }
        Self::from_numbers(rule, size.iter().collect())
    }

    /// The pile that is written as `numbers` after the rule word.
    pub(crate) fn from_numbers(rule: Rule, mut numbers: Vec<u64>) -> Result<Self, ParseError> {
        rule.ruleset().complete(&mut numbers)?;
        Self::from_complete_numbers(rule, &numbers)
    }

    /// The same, for numbers that nobody typed.
    pub(crate) fn settled(rule: Rule, mut numbers: Vec<u64>) -> Result<Self, ParseError> {
        rule.ruleset().settle(&mut numbers);
        Self::from_numbers(rule, numbers)
    }

    /// The same, for numbers that the rule has already completed.
    pub(super) fn from_complete_numbers(rule: Rule, numbers: &[u64]) -> Result<Self, ParseError> {
        match rule.shape().read(numbers) {
            Ok(size) => Ok(Self { rule, size }),
            Err(misfit) => Err(explain(misfit, &rule, numbers)),
        }
    }

    /// The size must be one that the rule itself gave.
    pub(super) fn from_size(rule: Rule, size: Size) -> Self {
        Self { rule, size }
    }

    /// The rule that this pile is played by.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The pile's number, or numbers.
    pub fn size(&self) -> Size {
        self.size.clone()
    }

    /// The pile's numbers, as they are written in a position. In a graph whose vertices have names,
    /// they are the ranks of those names in alphabetical order, from 0.
    pub fn numbers(&self) -> Vec<u64> {
        self.size.iter().collect()
    }

    /// [`Self::size`], borrowed.
    pub(crate) fn state(&self) -> &Size {
        &self.size
    }

    /// The pile inside a sentence.
    pub(crate) fn name(&self) -> String {
        self.rule.shape().name(&self.size)
    }

    /// The pile's numbers or names, as they are typed.
    pub(crate) fn written(&self) -> String {
        self.rule.shape().written(&self.size)
    }

    pub(crate) fn dimensions(&self) -> Vec<u64> {
        self.rule.shape().dimensions(&self.size)
    }

    pub(crate) fn chips(&self) -> u64 {
        self.rule.ruleset().chips(&self.size)
    }

    pub(crate) fn disguise(&self) -> Option<&'static str> {
        self.rule.ruleset().disguise()
    }

    pub(crate) fn reasoning(&self) -> Reasoning {
        self.rule.ruleset().reasoning()
    }

    pub(crate) fn options(&self) -> Options<'_> {
        self.rule.ruleset().options(&self.size)
    }

    pub(crate) fn has_move(&self) -> bool {
        self.options().next().is_some()
    }

    /// Whether one of its options leaves nothing to move in.
    pub(crate) fn is_ended_by(&self, option: &Size) -> bool {
        let ruleset = self.rule().ruleset();
        let mut left = self.rule.piles_left(option);
        left.all(|state| ruleset.options(&state).next().is_none())
    }

    pub(crate) fn check(&self, to: &Size) -> Result<(), IllegalMove> {
        self.rule.ruleset().check(&self.size, to)
    }

    /// How many chips or pins a legal move takes.
    pub(crate) fn taken_by(&self, legal: &Size) -> u64 {
        let ruleset = self.rule.ruleset();
        let left: u64 = self
            .rule
            .piles_left(legal)
            .map(|left| ruleset.chips(&left))
            .sum();
        self.chips() - left
    }

    /// `to` in the form that the rule's shape calls for, if a move may leave it.
    pub(super) fn resolve(&self, to: &Size) -> Result<Size, IllegalMove> {
        let to = self.rule.shape().read_option(&Vec::from_iter(to.iter()))?;
        self.check(&to)?;
        Ok(to)
    }
}

fn explain(misfit: Misfit, rule: &Rule, numbers: &[u64]) -> ParseError {
    let word = quote(&rule.to_string());
    ParseError::new(match misfit {
        Misfit::WrongCount => {
            let numbers = quote(&join(numbers, " "));
            format!("{numbers} is the wrong count of numbers for one pile of {word}")
        }
        Misfit::Stranger(number, noun) => format!("'{number}' is not {noun} of {word}"),
        Misfit::Repeated(member) => {
            format!("'{member}' is listed twice after {word}; for a sum, write the rule word again")
        }
        Misfit::CapTooLarge => format!(
            "after {word}, the second number is the most that may be taken, so it cannot be more \
             than the first; for a sum, write the rule word again"
        ),
        Misfit::LongList => format!("{word} is past the limit of 1,000,000 numbers"),
    })
}
