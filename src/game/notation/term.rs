//! A rule word and the numbers after it, cut into piles.

use super::gap::{Gap, Mark};
use super::words::written_name;
use crate::game::error::{complaint, refuse};
use crate::game::limits::{MOST_NUMBERS, MOST_PILES, check_count};
use crate::game::moves::NONE;
use crate::game::shared::decimal::is_digits;
use crate::game::{Names, ParseError, Pile, Rule, Shape};
use crate::text::quote;

pub struct Term<'t> {
    pub rule: Rule,
    /// The rule as it was typed, if that could have been a number too.
    pub bare_code: Option<&'t str>,
    numbers: Vec<u64>,
    /// The first number as it was typed, and the first that has a leading zero.
    first: &'t str,
    padded: Option<&'t str>,
    have_one_width: bool,
    are_bits: bool,
    /// What stands between the first two numbers.
    first_mark: Option<Mark>,
    /// Whether the list was given by a word or by empty brackets, and so is complete even if empty.
    is_closed: bool,
    /// The words that have spelled the list, which may come a letter at a time.
    spelling: String,
}

impl<'t> Term<'t> {
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            bare_code: None,
            numbers: Vec::new(),
            first: "",
            padded: None,
            have_one_width: true,
            are_bits: true,
            first_mark: None,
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
        !self.is_bare() || matches!(self.rule.shape(), Shape::Set(_))
    }

    pub fn names(&self) -> Option<&Names> {
        self.rule.shape().names()
    }

    /// If the term's vertices have names, the error for a word that is none of them.
    pub fn stranger(&self, typed: &str) -> Option<ParseError> {
        let names = self.names()?;
        let error = complaint!("{} is not a vertex of {}", quote(typed), word(&self.rule));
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
        (self.numbers, self.spelling, self.is_closed) = (numbers, spelling, true);
        true
    }

    /// Adds a number, unless the gap before it leaves a doubt about which pile it belongs to.
    pub fn push(&mut self, number: u64, typed: &'t str, gap: &Gap) -> Result<(), ParseError> {
        let count = self.numbers.len();
        if count == 1 {
            self.first_mark = gap.mark;
        }
        let is_uneven = count > 1 && gap.mark != self.first_mark && !gap.has_and;
        let is_bracketed = count > 0 && (gap.opens || gap.closes);
        let fault = match self.rule.shape().width() {
            _ if self.is_closed => "comes after the end of its list",
            None if gap.is_a_sum || is_bracketed || is_uneven => {
                "could start a new pile or go on with the list; write the rule word again for a new \
                 pile, and put only spaces between the numbers of a list"
            }
            None if matches!(gap.mark, Some(Mark::Dash | Mark::SpacedDash)) => {
                "could end a range or be the next of the list; write every number, with spaces between them"
            }
            Some(width) if !count.is_multiple_of(width) && (gap.is_a_sum || is_bracketed) => {
                "could finish a pair or start another pile; write the two numbers of a pair side by side"
            }
            _ if is_uneven && [gap.mark, self.first_mark].contains(&Some(Mark::SpacedDash)) => {
                "is among piles that only sometimes have a dash between them; leave out an exercise's number"
            }
            _ if let Some(code) = self.bare_code.filter(|_| typed.contains('.')) => {
                refuse!(
                    "{} could be the game {}, or a fraction like {}; write the rule word for the game, and each pile as a whole number",
                    quote(code),
                    word(&self.rule),
                    quote(typed)
                );
            }
            _ => {
                self.numbers.push(number);
                self.note_digits(typed);
                return check_count(count + 1, MOST_NUMBERS);
            }
        };
        refuse!("after {}, {} {fault}", word(&self.rule), quote(typed))
    }

    fn note_digits(&mut self, typed: &'t str) {
        if self.first.is_empty() {
            self.first = typed;
        }
        if typed.starts_with('0') && typed.len() > 1 && is_digits(typed) {
            self.padded.get_or_insert(typed);
        }
        self.have_one_width &= typed.len() == self.first.len();
        self.are_bits = self.are_bits && typed.chars().all(|c| matches!(c, '0' | '1'));
    }

    /// Zeros in front of a number may only keep the columns even. They could also mean that it is
    /// binary, or the thousands, the decimals or the month of the number before.
    fn check_leading_zeros(&self) -> Result<(), ParseError> {
        let Some(padded) = self.padded else {
            return Ok(());
        };
        if self.are_bits && self.numbers.iter().any(|&number| number > 1) {
            refuse!(
                "{} could be binary or decimal; start a binary number with 0b, and a decimal one with no 0",
                quote(padded)
            );
        }
        let could_be_a_tail =
            padded != self.first && (padded.len() == 3 || self.first_mark.is_some());
        if could_be_a_tail || !self.have_one_width {
            refuse!(
                "{} could be a pile, or part of the number before it; write each pile as digits alone, with no leading 0",
                quote(padded)
            );
        }
        Ok(())
    }

    pub fn add_piles_to(self, piles: &mut Vec<Pile>) -> Result<(), ParseError> {
        self.check_leading_zeros()?;
        if !self.is_bare() {
            return add_piles(self.rule, self.numbers, piles);
        }
        let Some(size) = self.rule.ruleset().default_pile() else {
            let needed = match self.rule.shape() {
                Shape::Vertex(members) => members.noun,
                Shape::Places(_) => "a list of places, or 'none',",
                _ => "the size of a pile",
            };
            refuse!("{} needs {needed} after it", word(&self.rule));
        };
        piles.push(Pile::from_size(self.rule, size));
        check_count(piles.len(), MOST_PILES)
    }
}

/// Adds the piles that are written as these numbers after a rule word.
pub fn add_piles(
    rule: Rule,
    mut numbers: Vec<u64>,
    piles: &mut Vec<Pile>,
) -> Result<(), ParseError> {
    rule.ruleset().complete(&mut numbers)?;
    let count = numbers.len();
    match rule.shape().width() {
        None => piles.push(Pile::from_complete_numbers(rule, &numbers)?),
        Some(width) if !count.is_multiple_of(width) => {
            refuse!(
                "{} takes its numbers in pairs, but it has {count}, an odd count",
                word(&rule)
            );
        }
        Some(width) => {
            piles.reserve(count / width);
            for numbers in numbers.chunks(width) {
                piles.push(Pile::from_complete_numbers(rule.clone(), numbers)?);
            }
        }
    }
    check_count(piles.len(), MOST_PILES)
}

fn word(rule: &Rule) -> String {
    quote(&rule.to_string())
}
