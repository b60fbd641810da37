//! A rule word and the numbers after it, cut into piles.

use super::words::written_name;
use crate::game::error::{complaint, refuse};
use crate::game::limits::{MOST_NUMBERS, MOST_PILES, check_count};
use crate::game::moves::NONE;
use crate::game::shared::decimal::is_digits;
use crate::game::{Names, ParseError, Pile, Rule, Shape};
use crate::text::quote;

/// What stands before a word or a number. Of several things there, the last in this list counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Space,
    Dash,
    /// A comma, a semicolon or a bar.
    Mark(char),
    And,
    Close,
    Open,
    /// `+`, `⊕` or `xor`.
    Sum,
}

pub struct Term<'t> {
    pub rule: Rule,
    /// The rule as it was typed. It is empty for the piles of Nim that may start a line.
    pub word: &'t str,
    pub numbers: Vec<u64>,
    /// The first number as it was typed, and what stands between it and the second.
    first: (&'t str, Link),
    /// The letters that have spelled the whole list, such as `none`. Coins may come one at a time.
    spelling: String,
}

impl<'t> Term<'t> {
    pub fn new(rule: Rule, word: &'t str) -> Self {
        Self {
            rule,
            word,
            numbers: Vec::new(),
            first: ("", Link::Space),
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
            Some(numbers) if self.first.0.is_empty() => {
                (self.numbers, self.spelling) = (numbers, spelling)
            }
            _ => return false,
        }
        true
    }

    /// Adds a number, unless there is a doubt about what it is, or about which pile it belongs to.
    pub fn push(&mut self, number: u64, typed: &'t str, link: Link) -> Result<(), ParseError> {
        let count = self.numbers.len();
        match count {
            0 => self.first.0 = typed,
            1 => self.first.1 = link,
            _ => {}
        }
        let (first, first_link) = self.first;
        let is_uneven = count > 1 && link != first_link && link != Link::And;
        let is_cut = link == Link::Sum || (count > 0 && link >= Link::Close);
        let fault = match self.rule.shape().width() {
            _ if !self.spelling.is_empty() => "comes after the end of its list",
            None if is_cut || is_uneven || link == Link::Dash => {
                "could go on with the list, end a range or start a new pile; put only spaces between \
                 the numbers of a list, and write the rule word again for a new pile"
            }
            Some(width) if is_cut && !count.is_multiple_of(width) => {
                "could finish a pair or start another pile; write the two numbers of a pair side by side"
            }
            Some(1)
                if is_uneven
                    && link != Link::Sum
                    && matches!(first_link, Link::Dash | Link::Close | Link::Open) =>
            {
                "is set apart in another way than the first number; leave out an exercise's number"
            }
            // Zeros may keep the columns even, but could also start the thousands or a month.
            _ if is_padded(typed) && !(is_padded(first) && first.len() == typed.len()) => {
                "could be a pile, or part of the number before it; write each pile with no leading 0"
            }
            _ if self.word.starts_with(['0', '.']) && typed.contains('.') => {
                "makes that code look like a fraction; write the rule word, and each pile in plain digits"
            }
            _ => {
                self.numbers.push(number);
                return check_count(count + 1, MOST_NUMBERS);
            }
        };
        refuse!("after {}, {} {fault}", word(&self.rule), quote(typed))
    }

    pub fn add_piles_to(self, piles: &mut Vec<Pile>) -> Result<(), ParseError> {
        let is_bits = |number: &u64| number.to_string().trim_matches(['0', '1']).is_empty();
        if is_padded(self.first.0) && self.numbers.iter().all(is_bits) {
            let first = quote(self.first.0);
            refuse!(
                "{first} could be binary or decimal; start a binary number with 0b, and a decimal one with no 0"
            );
        }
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
    check_count(piles.len(), MOST_PILES)
}

fn is_padded(typed: &str) -> bool {
    typed.starts_with('0') && typed.len() > 1 && is_digits(typed)
}

fn word(rule: &Rule) -> String {
    quote(&rule.to_string())
}
