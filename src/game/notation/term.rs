//! A rule word and the numbers after it, cut into piles.

use std::ops::Range;

use super::words::written_name;
use crate::game::error::{complaint, refuse};
use crate::game::moves::NONE;
use crate::game::{Names, ParseError, Pile, Rule, Shape};
use crate::text::quote;

pub struct Term {
    pub rule: Rule,
    pub numbers: Vec<u64>,
    /// The bytes of the line from the first number that was typed in digits to the last.
    pub typed: Option<Range<usize>>,
    /// Whether the list was given by a word or by empty brackets, and so is complete even if empty.
    is_closed: bool,
    /// The words that have spelled the list, which may come a letter at a time.
    spelling: String,
}

impl Term {
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            numbers: Vec::new(),
            typed: None,
            is_closed: false,
            spelling: String::new(),
        }
    }

    /// Whether its numbers all belong to one pile.
    pub fn is_one_list(&self) -> bool {
        self.rule.shape().width().is_none()
    }

    pub fn is_bare(&self) -> bool {
        self.numbers.is_empty() && !self.is_closed
    }

    pub fn has_a_pile(&self) -> bool {
        !self.is_bare() || self.rule.ruleset().default_pile().is_some()
    }

    pub fn names(&self) -> Option<&Names> {
        self.rule.shape().names()
    }

    /// If the term's vertices have names, the error for a word that is none of them.
    pub fn stranger(&self, typed: &str) -> Option<ParseError> {
        let names = self.names()?;
        let error = complaint!("{} is not a vertex of {}", quote(typed), self.word());
        Some(
            error
                .offering(names.closest(typed).map(written_name))
                .or_hinting(names.some_of_them()),
        )
    }

    /// Takes a word that stands for all of the numbers. Returns whether this is one.
    pub fn take_word(&mut self, word: &str) -> bool {
        if !self.is_bare() && self.spelling.is_empty() {
            return false;
        }
        if self.is_bare() && self.is_one_list() && word.eq_ignore_ascii_case(NONE) {
            self.is_closed = true;
            return true;
        }
        let spelling = format!("{}{word}", self.spelling);
        let Some(numbers) = self.rule.ruleset().read_word(&spelling) else {
            return false;
        };
        self.numbers = numbers;
        self.spelling = spelling;
        self.is_closed = true;
        true
    }

    /// Refuses a run of numbers that cannot follow what the term has so far.
    pub fn check_room_for(&self, run: &str, follows_a_plus: bool) -> Result<(), ParseError> {
        if follows_a_plus && self.is_one_list() {
            let run = quote(run);
            refuse!("{run} could start a new pile or go on with the list; put a rule word after +");
        }
        if self.is_closed {
            refuse!(
                "{} comes after the end of the list for {}",
                quote(run),
                self.word()
            );
        }
        Ok(())
    }

    pub fn add_piles_to(mut self, piles: &mut Vec<Pile>) -> Result<(), ParseError> {
        let ruleset = self.rule.ruleset();
        if self.is_bare() {
            let Some(state) = ruleset.default_pile() else {
                let needed = match self.rule.shape() {
                    Shape::Vertex(members) => members.noun,
                    Shape::Places(_) => "a list of places, or 'none',",
                    _ => "the size of a pile",
                };
                refuse!("{} needs {needed} after it", self.word());
            };
            piles.push(Pile::from_size(self.rule, state));
            return Ok(());
        }
        ruleset.complete(&mut self.numbers)?;
        let Some(width) = self.rule.shape().width() else {
            piles.push(Pile::from_complete_numbers(self.rule, &self.numbers)?);
            return Ok(());
        };
        let count = self.numbers.len();
        if !count.is_multiple_of(width) {
            let word = self.word();
            refuse!("{word} takes its numbers in pairs, but it has {count}, an odd count");
        }
        for numbers in self.numbers.chunks(width) {
            piles.push(Pile::from_complete_numbers(self.rule.clone(), numbers)?);
        }
        Ok(())
    }

    fn word(&self) -> String {
        quote(&self.rule.to_string())
    }
}
