//! A rule word and the numbers after it, cut into piles.

use super::words::written_name;
use crate::game::error::{complaint, refuse};
use crate::game::limits::{MAX_NUMBERS, MAX_PILES, check_count};
use crate::game::moves::NONE;
use crate::game::{Names, ParseError, Pile, Rule, Shape};
use crate::text::quote;

/// What stands before a word or a number. Of several things there, the last in this list counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    Space,
    Dash {
        is_spaced: bool,
    },
    /// A comma, a semicolon or a bar.
    Mark(char),
    And,
    Close,
    Open,
    /// `+`, `⊕` or `xor`.
    Sum,
}

pub struct WrittenTerm<'t> {
    pub rule: Rule,
    /// The rule as it was typed. It is empty for the piles of Nim that may start a line.
    pub word: &'t str,
    pub numbers: Vec<u64>,
    /// What stands between the first two numbers.
    first_link: Separator,
    /// The letters that have spelled the whole list, such as `none`. Coins may come one at a time.
    spelling: String,
}

impl<'t> WrittenTerm<'t> {
    pub fn new(rule: Rule, word: &'t str) -> Self {
        Self {
            rule,
            word,
            numbers: Vec::new(),
            first_link: Separator::Space,
            spelling: String::new(),
        }
    }

    /// Whether its numbers all belong to one pile.
    pub fn is_one_list(&self) -> bool {
        self.rule.shape().width().is_none()
    }

    pub fn is_bare(&self) -> bool {
        self.numbers.is_empty() && self.spelling.is_empty()
    }

    /// Whether it has neither a rule word nor a pile.
    pub fn is_nothing(&self) -> bool {
        self.word.is_empty() && self.is_bare()
    }

    pub fn has_a_pile(&self) -> bool {
        !self.is_bare() || matches!(self.rule.shape(), Shape::Set(_))
    }

    pub fn names(&self) -> Option<&Names> {
        self.rule.shape().names()
    }

    /// Refuses a word or a number where only a vertex's name would do.
    pub fn check_for_names(&self, typed: &str) -> Result<(), ParseError> {
        let Some(names) = self.names() else {
            return Ok(());
        };
        let error = complaint!("{} is not a vertex of {}", quote(typed), word(&self.rule));
        let meant = names.closest(typed).map(written_name);
        Err(error.offering(meant).or_hinting(names.some_of_them()))
    }

    /// Takes a word that stands for all of the numbers. Returns whether this is one.
    pub fn take_word(&mut self, word: &str) -> bool {
        let spelling = format!("{}{word}", self.spelling);
        let is_none = self.is_one_list() && spelling.eq_ignore_ascii_case(NONE);
        let spelled = self.rule.ruleset().read_word(&spelling);
        match spelled.or(is_none.then(Vec::new)) {
            Some(numbers) if self.numbers.is_empty() || !self.spelling.is_empty() => {
                (self.numbers, self.spelling) = (numbers, spelling)
            }
            _ => return false,
        }
        true
    }

    /// Adds a number, unless there is a doubt about what it is, or about which pile it belongs to.
    pub fn push(&mut self, number: u64, typed: &str, link: Separator) -> Result<(), ParseError> {
        let count = self.numbers.len();
        if count == 1 {
            self.first_link = link;
        }
        let first = self.first_link;
        let ends_a_phrase = link == Separator::And && matches!(first, Separator::Mark(_));
        let width = self.rule.shape().width();
        let starts_a_pair = width == Some(2) && count.is_multiple_of(2);
        let is_uneven = count > 1 && link != first && !ends_a_phrase && !starts_a_pair;
        let is_cut = link == Separator::Sum
            || (count > 0 && matches!(link, Separator::Open | Separator::Close));
        let has_a_dash = count > 0
            && [link, first]
                .iter()
                .any(|it| matches!(it, Separator::Dash { .. }));
        let fault = match width {
            _ if !self.spelling.is_empty() => "comes after the end of its list",
            None if is_cut || is_uneven || has_a_dash => {
                "could go on with the list, end a range or start a new pile; put only spaces between \
                 the numbers of a list, and write the rule word again for a new pile"
            }
            Some(width) if is_cut && !count.is_multiple_of(width) => {
                "could finish a pair or start another pile; write the two numbers of a pair side by side"
            }
            _ if is_uneven
                && link != Separator::Sum
                && (has_a_dash || first == Separator::Open) =>
            {
                "is not separated as the piles before it are; put only spaces between piles, and leave out any numbering"
            }
            _ if self.word.starts_with(['0', '.']) && typed.contains('.') => {
                "makes the code before it look like a fraction; write the rule word, and each pile in plain digits"
            }
            _ if count == 1
                && link == Separator::Mark(',')
                && typed.contains("E+")
                && !typed.contains('.') =>
            {
                "could follow a decimal comma; write each pile in plain digits"
            }
            _ => {
                self.numbers.push(number);
                return check_count(count + 1, MAX_NUMBERS);
            }
        };
        refuse!("{} {fault}", quote(typed))
    }

    pub fn add_piles_to(self, piles: &mut Vec<Pile>) -> Result<(), ParseError> {
        if self.is_nothing() {
            return Ok(());
        } else if !self.is_bare() {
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
        check_count(piles.len(), MAX_PILES)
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
            let word = word(&rule);
            refuse!("{word} takes its numbers in pairs, but it has {count}, an odd count");
        }
        Some(width) => {
            piles.reserve(count / width);
            for numbers in numbers.chunks(width) {
                piles.push(Pile::from_complete_numbers(rule.clone(), numbers)?);
            }
        }
    }
    check_count(piles.len(), MAX_PILES)
}

fn word(rule: &Rule) -> String {
    quote(&rule.to_string())
}
