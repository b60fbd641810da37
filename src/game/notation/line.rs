//! A line as it is being read: the text that is left, and the piles so far.

use super::doubts;
use super::numbers::{Brackets, has_an_exponent, read_run};
use super::term::Term;
use super::words::{AND, PILE_NOUNS, XOR, is_rule_word};
use crate::game::error::{complaint, refuse};
use crate::game::limits::{MOST_NUMBERS, MOST_PILES, check_count};
use crate::game::moves::NONE;
use crate::game::shared::comments::spreadsheet_error;
use crate::game::shared::entry::Reading;
use crate::game::shared::scan::{CLOSERS, DASHES, OPENERS, PLUSES, is_separator, take_while};
use crate::game::{Convention, ParseError, Pile, Position, Rule};
use crate::text::quote;

const STARS: [char; 3] = ['*', '∗', '⋆'];

pub struct Line<'t> {
    text: &'t str,
    pub rest: &'t str,
    pub reading: Reading,
    pub convention: Convention,
    /// What the rules that this line has made take.
    pub rule_bytes: usize,
    piles: Vec<Pile>,
    /// The last rule word, and its numbers so far.
    term: Option<Term>,
    open_brackets: usize,
}

/// What stands between two words or numbers.
pub struct Gap<'t> {
    before: &'t str,
    text: &'t str,
    /// Whether it has `+`, `⊕` or `xor`.
    pub is_a_sum: bool,
}

impl<'t> Line<'t> {
    pub fn new(text: &'t str, reading: Reading) -> Self {
        Self {
            text,
            rest: text,
            reading,
            convention: Convention::Normal,
            rule_bytes: 0,
            piles: Vec::new(),
            term: None,
            open_brackets: 0,
        }
    }

    /// How many bytes have been read.
    pub fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub fn term(&self) -> Option<&Term> {
        self.term.as_ref()
    }

    pub fn is_before_first_pile(&self) -> bool {
        self.piles.is_empty()
            && self
                .term()
                .is_none_or(|term| term.is_bare() && term.names().is_none())
    }

    pub fn start_term(&mut self, rule: Rule) -> Result<(), ParseError> {
        self.end_term()?;
        self.term = Some(Term::new(rule));
        Ok(())
    }

    fn end_term(&mut self) -> Result<(), ParseError> {
        if let Some(term) = self.term.take() {
            if let Some(place) = term.typed.clone() {
                doubts::check_numbers(self.text, place)?;
            }
            term.add_piles_to(&mut self.piles)?;
        }
        check_count(self.piles.len(), MOST_PILES)
    }

    pub fn into_position(mut self) -> Result<Position, ParseError> {
        self.end_term()?;
        Position::new(self.piles, self.convention)
    }

    /// The rule, if the line has one rule word and no piles.
    pub fn into_rule(self) -> Option<Rule> {
        let term = self
            .term
            .filter(|term| term.is_bare() && self.piles.is_empty())?;
        Some(term.rule)
    }

    pub fn take_gap(&mut self) -> Gap<'t> {
        let start = self.at();
        let mut is_a_sum = false;
        let mut has_just_opened = false;
        while let Some(c) = self.rest.chars().next() {
            if c.is_alphabetic() {
                let Some(link) = self.take_link() else { break };
                is_a_sum |= link == XOR;
                continue;
            }
            if !(is_separator(c) || matches!(c, ',' | '，')) || (c == '"' && self.is_at_a_name()) {
                break;
            }
            self.rest = &self.rest[c.len_utf8()..];
            is_a_sum |= PLUSES.contains(&c);
            if OPENERS.contains(&c) {
                self.open_brackets += 1;
                has_just_opened = true;
            } else if CLOSERS.contains(&c) {
                self.open_brackets = self.open_brackets.saturating_sub(1);
                if has_just_opened {
                    self.take_word_as_numbers(NONE);
                }
            }
        }
        Gap {
            before: &self.text[..start],
            text: &self.text[start..self.at()],
            is_a_sum,
        }
    }

    /// `and` or `xor`, after a pile. Before one, as in `take:1,2 and 3`, it would join other things.
    fn take_link(&mut self) -> Option<&'static str> {
        let mut after = self.rest;
        let word = take_while(&mut after, |c| {
            c.is_alphanumeric() || matches!(c, '_' | '-' | '.')
        });
        let link = [AND, XOR]
            .into_iter()
            .find(|link| link.eq_ignore_ascii_case(word))?;
        self.term()
            .filter(|term| term.has_a_pile() && !self.is_at_a_name())?;
        self.rest = after;
        Some(link)
    }

    /// Whether the word stands for all of the term's numbers.
    pub fn take_word_as_numbers(&mut self, word: &str) -> bool {
        self.term.as_mut().is_some_and(|term| term.take_word(word))
    }

    /// Whether `word` begins a phrase such as "heaps of", which says nothing and is passed over.
    pub fn take_noun(&mut self, word: &str, gap: &Gap) -> Result<bool, ParseError> {
        let singular = word.strip_suffix('s');
        if !PILE_NOUNS.contains(&singular.unwrap_or(word)) {
            return Ok(false);
        }
        if gap.text.trim().is_empty() && gap.before.ends_with(char::is_numeric) {
            let word = quote(word);
            refuse!(
                "the number before {word} could count them; give each one's size, as in '5 5 5'"
            );
        }
        let has_of = self.take_one_of(&["of"]);
        if !has_of && singular.is_none() {
            refuse!(
                "{} may be followed by its number; give the sizes alone, as in '3 4 5'",
                quote(word)
            );
        }
        self.take_one_of(&["size", "sizes"]);
        self.rest = self.rest.strip_prefix(':').unwrap_or(self.rest);
        Ok(true)
    }

    fn take_one_of(&mut self, words: &[&str]) -> bool {
        let mut after = self.rest.trim_start();
        let next = take_while(&mut after, char::is_alphabetic);
        let is_one = words.iter().any(|word| word.eq_ignore_ascii_case(next));
        if is_one {
            self.rest = after;
        }
        is_one
    }

    fn is_at_a_name(&self) -> bool {
        let names = self.term.as_ref().and_then(Term::names);
        names.is_some_and(|names| names.take(&mut { self.rest }).is_some())
    }

    /// Takes a vertex's name, if the term's graph has names and one comes next.
    pub fn take_name(&mut self, gap: &Gap) -> Result<bool, ParseError> {
        let Some(term) = &mut self.term else {
            return Ok(false);
        };
        let mut after = self.rest;
        let Some(vertex) = term.names().and_then(|names| names.take(&mut after)) else {
            return Ok(false);
        };
        let typed = &self.rest[..self.rest.len() - after.len()];
        // Without its quotes, a rule word is a name only where a rule could not stand.
        let has_piles = after
            .trim_start()
            .starts_with(|c: char| c.is_numeric() || OPENERS.contains(&c));
        let is_a_rule = match typed.split_once(':') {
            Some((word, _)) => is_rule_word(word),
            None => is_rule_word(typed) && (gap.is_a_sum || has_piles),
        };
        if is_a_rule || (typed.eq_ignore_ascii_case(NONE) && term.is_one_list()) {
            return Ok(false);
        }
        term.check_room_for(typed, gap.is_a_sum)?;
        term.numbers.push(vertex);
        self.rest = after;
        check_count(term.numbers.len(), MOST_NUMBERS)?;
        Ok(true)
    }

    /// Takes the star of `*3`, a pile of `nim`. After a plain number it could mean "times".
    pub fn take_star(&mut self, gap: &Gap, nim: &Rule) -> Result<bool, ParseError> {
        let size = self.rest.strip_prefix(STARS);
        let Some(size) = size.filter(|size| size.starts_with(char::is_numeric)) else {
            return Ok(false);
        };
        let last_number = gap
            .before
            .trim_end_matches(|c: char| c.is_alphanumeric() || c == ',');
        if !(gap.is_a_sum || self.is_before_first_pile() || last_number.ends_with(STARS)) {
            return Ok(false);
        }
        if self.term().is_none_or(|term| term.rule != *nim) {
            self.start_term(nim.clone())?;
        }
        self.rest = size;
        Ok(true)
    }

    /// Takes a run of numbers. With no term so far, they are piles of `nim`.
    pub fn take_numbers(&mut self, gap: &Gap, nim: &Rule) -> Result<(), ParseError> {
        let start = self.at();
        let run = take_run(&mut self.rest);
        let end = self.at();
        let after = self.rest.trim_start();
        let term = self.term.get_or_insert_with(|| Term::new(nim.clone()));
        if let Some(error) = term.stranger(run) {
            return Err(error);
        }
        term.check_room_for(run, gap.is_a_sum)?;

        let follows_number = gap.text.trim().is_empty() && gap.before.ends_with(char::is_numeric);
        let is_spaced_dash =
            run.strip_prefix(DASHES) == Some("") && follows_number && !term.numbers.is_empty();
        if !is_spaced_dash {
            let is_bracketed = after.starts_with(CLOSERS) && gap.text.trim_end().ends_with(OPENERS);
            let brackets = if is_bracketed {
                Brackets::Around
            } else {
                Brackets::Absent
            };
            read_run(run, brackets, &mut term.numbers)?;
            term.typed.get_or_insert(start..end).end = end;
        }
        if term.is_one_list() && run.contains(DASHES) {
            let run = quote(run);
            refuse!(
                "{run} could be a list or a range; write every number, with spaces between them"
            );
        }
        if let Some(later) = after.strip_prefix(')')
            && self.open_brackets == 0
            && later.contains(char::is_alphanumeric)
        {
            let error = complaint!(
                "{} looks like the numbering of a second exercise",
                quote(&format!("{run})"))
            );
            return Err(error.or_hinting("give one position at a time, without its number"));
        }
        check_count(term.numbers.len(), MOST_NUMBERS)
    }
}

/// Up to the next separator, except that `1E+06`, `1e9+7` and `10 ^ 6` are each one run.
fn take_run<'t>(rest: &mut &'t str) -> &'t str {
    let whole = *rest;
    let (digits, after) = whole.split_at(whole.bytes().take_while(u8::is_ascii_digit).count());
    // Most runs are plain digits before another or the end, and a line may have a million of them.
    if matches!(after.as_bytes(), [] | [b' ', b'0'..=b'9', ..]) {
        *rest = after;
        return digits;
    }
    *rest = &whole[spreadsheet_error(whole).map_or(0, str::len)..];
    loop {
        let piece = take_while(rest, |c| c != '#' && !is_separator(c));
        let run = &whole[..whole.len() - rest.len()];
        let next = rest.trim_start();
        let last = piece.rsplit(',').next().unwrap_or(piece);
        match rest.strip_prefix('+') {
            Some(more) if has_an_exponent(last) && more.starts_with(char::is_numeric) => {
                *rest = more
            }
            _ if next.len() < rest.len() && (run.ends_with('^') || next.starts_with('^')) => {
                *rest = next
            }
            _ => return run,
        }
    }
}
