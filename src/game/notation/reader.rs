//! Reads a position. Its grammar, in any letter case, is:
//!
//! - A position is terms, and perhaps `misere`. A term is a rule and its piles, or only piles of Nim.
//! - A rule is a rule word or its game's title, with any argument after a colon. `S(1,2)` and `0.137`
//!   are rules too, as books print them.
//! - A pile is numbers, or the names of vertices. A number is `12`, `12.0`, `1e6`, `0b101` or `0x1f`.
//!   `*3` is a pile of Nim, `none` an empty list, and `THTTH` a row of coins.
//! - Between them stand spaces, quotes, brackets, `and`, `+`, `⊕`, `xor`, and at most one comma,
//!   semicolon, bar or dash. "Heaps of" may come before the piles, and `#` starts a comment.
//!
//! Anything else is refused, and so is what the grammar allows but could mean something else:
//! `1,500`, `011 100`, `(1) 3 4`, or a pair or a list that is cut in two.

use rustc_hash::FxHashMap;

use super::advice;
use super::gap::Gap;
use super::numbers::{check_for_thousands, read_number, take_numeral};
use super::term::Term;
use super::words::{AND, MISERE, PILE_NOUNS, XOR, is_rule_word, take_game, take_word};
use crate::game::error::{complaint, refuse};
use crate::game::games::{self, REGISTRY};
use crate::game::moves::NONE;
use crate::game::shared::entry::{Entry, Loader, Maker, Reading};
use crate::game::shared::scan::{self, CLOSERS, OPENERS};
use crate::game::{Convention, ParseError, Pile, Position, Rule, Shape};
use crate::text::{closest, list, quote};

const STARS: [char; 3] = ['*', '∗', '⋆'];
/// What the different rules of one position, and its large drawings, may take.
const MOST_RULE_BYTES: usize = 64_000_000;
/// Past either of these, the rules of earlier lines are forgotten.
const MOST_KEPT_BYTES: usize = MOST_RULE_BYTES;
const MOST_KEPT_RULES: usize = 500;

/// Reads positions, and makes each distinct rule once however often it is named.
pub struct Reader<'a> {
    loader: Loader<'a>,
    nim: Rule,
    /// By the rule word and its argument.
    rules: FxHashMap<(&'static str, String), Rule>,
    kept_bytes: usize,
}

/// A line as it is being read.
pub(super) struct Line<'t> {
    text: &'t str,
    rest: &'t str,
    reading: Reading,
    convention: Convention,
    piles: Vec<Pile>,
    /// The last rule, and its numbers so far.
    term: Option<Term<'t>>,
    /// What the rules that this line has made take.
    rule_bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(loader: Loader<'a>) -> Self {
        Self {
            loader,
            nim: Rule::nim(),
            rules: FxHashMap::default(),
            kept_bytes: 0,
        }
    }

    pub fn position(&mut self, text: &str) -> Result<Position, ParseError> {
        self.with_advice(text, |reader, text| {
            reader.read(text, Reading::Position)?.into_position()
        })
    }

    /// A rule word with no piles, and the convention if `misere` came with it.
    pub fn rule(&mut self, text: &str) -> Result<(Rule, Convention), ParseError> {
        self.with_advice(text, |reader, text| {
            let line = reader.read(text, Reading::Rule)?;
            match line.term {
                Some(term) if term.is_bare() && line.piles.is_empty() => {
                    Ok((term.rule, line.convention))
                }
                _ => {
                    let examples = list(games::spellings(), "or");
                    refuse!(
                        "{} is not one rule word with no piles, such as {examples}",
                        quote(text)
                    )
                }
            }
        })
    }

    fn with_advice<T>(
        &mut self,
        text: &str,
        read: impl Fn(&mut Self, &str) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        read(self, text).map_err(|error| {
            advice::with_whole_lines(error, text, |offer| read(self, offer).is_ok())
        })
    }

    pub(super) fn read<'t>(
        &mut self,
        text: &'t str,
        reading: Reading,
    ) -> Result<Line<'t>, ParseError> {
        if self.kept_bytes > MOST_KEPT_BYTES || self.rules.len() > MOST_KEPT_RULES {
            self.rules.clear();
            self.kept_bytes = 0;
        }
        let mut line = Line {
            text,
            rest: text,
            reading,
            convention: Convention::Normal,
            piles: Vec::new(),
            term: None,
            rule_bytes: 0,
        };
        let mut open_brackets = 0;
        loop {
            let gap = Gap::take(text, &mut line.rest, line.term.as_ref(), &mut open_brackets)?;
            if gap.has_empty_list
                && let Some(term) = &mut line.term
            {
                term.take_word(NONE);
            }
            if line.rest.is_empty() {
                return Ok(line);
            }
            let start = line.before().len();
            let taken = self.take_item(&gap, &mut line);
            taken.map_err(|error| error.at(start..line.before().len()))?;
        }
    }

    /// Takes a name, a rule, a word or a number. An offer stands for all that was taken.
    fn take_item(&mut self, gap: &Gap, line: &mut Line) -> Result<(), ParseError> {
        if line.take_name(gap)? {
            return Ok(());
        }
        let is_a_word = line.rest.starts_with(char::is_alphabetic);
        // In the midst of piles, 0.5 is a fraction and not a game.
        let may_be_a_rule = is_a_word || gap.is_a_sum || line.term.is_none();
        if may_be_a_rule && let Some((entry, argument)) = take_book_spelling(&mut line.rest) {
            let rule = self.make(entry, argument.into(), line)?;
            line.start_term(rule)?.bare_code = (!is_a_word).then_some(argument);
        } else if is_a_word && let Some(entry) = take_game(&mut line.rest) {
            let argument = take_argument(entry, line)?;
            let rule = self.make(entry, argument, line)?;
            line.start_term(rule)?;
        } else if is_a_word {
            line.take_word(gap)?;
        } else {
            line.take_number(gap, &self.nim)?;
        }
        Ok(())
    }

    fn make(
        &mut self,
        entry: &Entry,
        argument: String,
        line: &mut Line,
    ) -> Result<Rule, ParseError> {
        let key = (entry.name, argument);
        if let Some(rule) = self.rules.get(&key) {
            // Each pile of a large drawing takes memory and time in proportion to the whole drawing.
            if let Shape::Set(members) = rule.shape()
                && !members.are_few()
            {
                line.hold(size_of_val(&members.numbers[..]))?;
            }
            return Ok(rule.clone());
        }
        let argument = &key.1;
        let rule = match entry.maker {
            Maker::Bare(make) => make(),
            Maker::Text { make, .. } => make(argument, line.reading)?,
            Maker::File { make, .. } => make(argument, self.loader)?,
        };
        let bytes = rule.bytes() + argument.len();
        line.hold(bytes)?;
        self.kept_bytes += bytes;
        self.rules.insert(key, rule.clone());
        Ok(rule)
    }
}

impl<'t> Line<'t> {
    fn before(&self) -> &'t str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    fn hold(&mut self, bytes: usize) -> Result<(), ParseError> {
        self.rule_bytes += bytes;
        if self.rule_bytes > MOST_RULE_BYTES {
            refuse!("this position's rules and drawings are past the limit of 64 MB");
        }
        Ok(())
    }

    fn start_term(&mut self, rule: Rule) -> Result<&mut Term<'t>, ParseError> {
        if let Some(term) = self.term.take() {
            term.add_piles_to(&mut self.piles)?;
        }
        Ok(self.term.insert(Term::new(rule)))
    }

    pub fn into_position(mut self) -> Result<Position, ParseError> {
        if let Some(term) = self.term {
            term.add_piles_to(&mut self.piles)?;
        }
        Position::new(self.piles, self.convention)
    }

    /// Takes a vertex's name, if the term's graph has names and one comes next.
    fn take_name(&mut self, gap: &Gap) -> Result<bool, ParseError> {
        let mut after = self.rest;
        let Some(term) = &mut self.term else {
            return Ok(false);
        };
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
        self.rest = after;
        term.push(vertex, typed, gap).map(|()| true)
    }

    /// Takes a word that names no rule.
    fn take_word(&mut self, gap: &Gap) -> Result<(), ParseError> {
        let mut after_name = self.rest;
        let word = take_word(&mut self.rest);
        let lower = word.to_lowercase();
        if MISERE.contains(&lower.as_str()) {
            self.convention = Convention::Misere;
        } else if self.term.as_mut().is_some_and(|term| term.take_word(word)) {
            return Ok(());
        } else if !gap.is_a_sum
            && let Some(error) = self
                .term
                .as_ref()
                .and_then(|term| term.stranger(scan::name(&mut after_name)))
        {
            self.rest = after_name;
            return Err(error);
        } else if PILE_NOUNS.contains(&lower.trim_end_matches('s')) {
            let follows_a_number = self.term.as_ref().is_some_and(|term| !term.is_bare());
            let could_be_counted =
                follows_a_number && !(gap.is_a_sum || gap.has_and || gap.mark.is_some());
            let has_of = self.take_one_of(&["of"]);
            if could_be_counted || !(has_of || lower.ends_with('s')) {
                refuse!(
                    "a number beside {} may not be its size; give the sizes alone, as in '3 4 5'",
                    quote(word)
                );
            }
            self.take_one_of(&["size", "sizes"]);
        } else {
            let names = || REGISTRY.iter().map(|entry| entry.name);
            return Err(complaint!("{} is not a rule", quote(word))
                .offering(closest(&lower, names().chain(["misere"])).map(String::from))
                .or_hinting(format!("the rules are {}", list(names(), "and"))));
        }
        self.rest = self.rest.strip_prefix(':').unwrap_or(self.rest);
        Ok(())
    }

    fn take_one_of(&mut self, words: &[&str]) -> bool {
        let mut after = self.rest.trim_start();
        let is_one = words.contains(&take_word(&mut after).to_lowercase().as_str());
        if is_one {
            self.rest = after;
        }
        is_one
    }

    /// With no term so far, or after a star, it is a pile of `nim`.
    fn take_number(&mut self, gap: &Gap, nim: &Rule) -> Result<(), ParseError> {
        let is_first = self.piles.is_empty() && self.term.as_ref().is_none_or(Term::is_bare);
        // After a plain number, a star could mean "times".
        let follows_a_star = || {
            self.before()
                .trim_end_matches([' ', ','])
                .trim_end_matches(char::is_alphanumeric)
                .ends_with(STARS)
        };
        let size = self
            .rest
            .strip_prefix(STARS)
            .filter(|size| size.starts_with(char::is_numeric));
        if let Some(size) = size.filter(|_| gap.is_a_sum || is_first || follows_a_star()) {
            if self.term.as_ref().is_none_or(|term| term.rule != *nim) {
                self.start_term(nim.clone())?;
            }
            self.rest = size;
        }
        let before = self.before();
        check_for_thousands(before, &mut self.rest, gap.opens)?;
        let typed = take_numeral(&mut self.rest);
        let stands_apart = self.term.is_none() || before.trim_end_matches(OPENERS).ends_with(' ');
        if is_first && gap.opens && stands_apart && is_a_label(self.rest) {
            refuse!(
                "{} in brackets could be an exercise's number; leave it out, or leave out the brackets",
                quote(typed)
            );
        }
        let term = self.term.get_or_insert_with(|| Term::new(nim.clone()));
        if let Some(error) = term.stranger(typed) {
            return Err(error);
        }
        term.push(read_number(typed)?, typed, gap)
    }
}

/// Whether a first number in brackets is followed by piles that are written otherwise: `(1) 3 4`.
fn is_a_label(after_number: &str) -> bool {
    let Some(next) = after_number
        .trim_start()
        .strip_prefix(CLOSERS)
        .map(str::trim_start)
    else {
        return false;
    };
    match next
        .strip_prefix(OPENERS)
        .and_then(|inside| inside.split_once(CLOSERS))
    {
        Some((inside, _)) => read_number(inside.trim()).is_err(),
        None => {
            let is_a_link = [AND, XOR].contains(&take_word(&mut { next }).to_lowercase().as_str());
            next.starts_with(|c: char| c.is_alphanumeric() || STARS.contains(&c)) && !is_a_link
        }
    }
}

fn take_book_spelling<'t>(rest: &mut &'t str) -> Option<(&'static Entry, &'t str)> {
    REGISTRY.iter().find_map(|entry| {
        let Maker::Text { in_books, .. } = entry.maker else {
            return None;
        };
        let argument;
        (argument, *rest) = in_books(rest)?;
        Some((entry, argument))
    })
}

/// Takes what follows a rule word's colon.
fn take_argument(entry: &Entry, line: &mut Line) -> Result<String, ParseError> {
    let after_colon = line.rest.trim_start().strip_prefix(':');
    line.rest = after_colon.unwrap_or(line.rest);
    let has_one = after_colon.is_some_and(|after| !after.trim().is_empty());
    match entry.maker {
        Maker::Bare(_) => Ok(String::new()),
        Maker::Text { scan, .. } if has_one => scan(&mut line.rest, line.reading),
        Maker::File { .. } if has_one => scan::path(&mut line.rest),
        Maker::Text { example, .. } | Maker::File { example, .. } => {
            refuse!(
                "'{}' needs a colon and more; write it as in {example}",
                entry.name
            )
        }
    }
}
