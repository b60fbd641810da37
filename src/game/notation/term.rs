//! A rule word and the numbers after it, cut into piles.

use std::num::IntErrorKind;

use super::words::written_name;
use crate::game::error::{complaint, refuse};
use crate::game::limits::{LARGEST_NUMBER, MAX_NUMBERS, MAX_PILES, check_count};
use crate::game::moves::NONE;
use crate::game::shared::decimal;
use crate::game::shared::decimal::{NumberError, could_be_thousands};
use crate::game::shared::scan::{CLOSERS, DASHES, OPENERS, is_separator, take_while};
use crate::game::{Names, ParseError, Pile, Rule, Shape};
use crate::text::{ascii_form, join, quote};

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

/// A comma, and the spaces that typesetters and spreadsheets put inside a large number.
const THOUSANDS_MARKS: [char; 5] = [',', '，', '\u{a0}', '\u{202f}', '\u{2009}'];

/// One whole number: decimal, `1e6`, `0b101` or `0x1f`, with `_` allowed between digits.
pub fn read_number(typed: &str) -> Result<u64, ParseError> {
    if let Ok(number @ ..=LARGEST_NUMBER) = typed.parse() {
        return Ok(number);
    }
    let plain: String = typed.chars().filter(|&c| c != '_').map(narrow).collect();
    let read = match plain.split_at_checked(2) {
        Some(("0b" | "0B", digits)) => in_radix(digits, 2),
        Some(("0x" | "0X", digits)) => in_radix(digits, 16),
        _ => decimal::whole(&plain),
    };
    read.map_err(|flaw| complaint!("{} {flaw}", quote(typed)))
}

/// A number among others, where a leading zero is unclear.
pub fn read_pile(typed: &str) -> Result<u64, ParseError> {
    let mut digits = typed.chars().map(narrow);
    if digits.next() == Some('0') && digits.next().is_some_and(|c| c.is_ascii_digit()) {
        let typed = quote(typed);
        refuse!(
            "{typed} could be binary, or part of the number before it; write a pile with no leading 0, or with 0b for binary"
        );
    }
    read_number(typed)
}

fn in_radix(digits: &str, radix: u32) -> Result<u64, NumberError> {
    match u64::from_str_radix(digits, radix) {
        Ok(number @ ..=LARGEST_NUMBER) => Ok(number),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(NumberError::NotANumber),
        _ => Err(NumberError::TooLarge),
    }
}

/// Digits and marks as other scripts and input methods type them, in ASCII.
pub fn narrow(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        _ if DASHES.contains(&c) => '-',
        _ => ascii_form(c),
    }
}

/// Takes what stands where a number belongs. A sign belongs to it at its start, or beside an exponent,
/// so that `5E+00` is read and `1e9+7` is refused.
pub fn take_numeral<'t>(rest: &mut &'t str) -> &'t str {
    let whole = *rest;
    let (mut has_an_exponent, mut is_hex) = (false, false);
    let mut characters = whole.char_indices().skip(1);
    let end = characters.find(|&(_, c)| match narrow(c).to_ascii_lowercase() {
        '0'..='9' => false,
        ' ' => true,
        '+' | '-' => !has_an_exponent || is_hex,
        '#' => !whole.starts_with('#'),
        c => {
            has_an_exponent |= c == 'e';
            is_hex |= c == 'x';
            c == ',' || is_separator(c)
        }
    });
    let numeral;
    (numeral, *rest) = whole.split_at(end.map_or(whole.len(), |(at, _)| at));
    numeral
}

/// Refuses, and takes, a run such as `1,500` at the front of `rest`. Brackets around it make it a list.
pub fn check_for_thousands(before: &str, rest: &mut &str) -> Result<(), ParseError> {
    let after_digits = rest.trim_start_matches(char::is_numeric);
    let Some(mark) = after_digits
        .chars()
        .next()
        .filter(|c| THOUSANDS_MARKS.contains(c))
    else {
        return Ok(());
    };
    // A run is judged once, at its start.
    if before
        .strip_suffix(mark)
        .is_some_and(|it| it.ends_with(char::is_numeric))
    {
        return Ok(());
    }
    let mut after = *rest;
    let typed = take_while(&mut after, |c| c.is_numeric() || c == mark).trim_end_matches(mark);
    let (run, mark) = (String::from_iter(typed.chars().map(narrow)), narrow(mark));
    let is_a_list = before.trim_end().ends_with(OPENERS) && after.trim_start().starts_with(CLOSERS);
    if is_a_list || !could_be_thousands(&run, mark) {
        return Ok(());
    }
    *rest = &rest[typed.len()..];
    let piles = run.split(mark).filter_map(|it| it.parse::<u64>().ok());
    Err(complaint!("{} could be one pile or several", quote(&run))
        .offering([run.replace(mark, ""), join(piles, " ")])
        .or_hinting("write each pile as digits alone, with spaces between piles"))
}
