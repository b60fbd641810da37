//! Splits a line into rule words and their numbers.

use rustc_hash::FxHashMap;

use super::line::{Gap, Line};
use super::words::MISERE;
use super::{advice, numbering};
use crate::game::error::{complaint, refuse};
use crate::game::games::{self, REGISTRY};
use crate::game::shared::comments::starts_a_comment;
use crate::game::shared::entry::{Entry, Loader, Maker, Reading};
use crate::game::shared::scan::{self, take_while};
use crate::game::{Convention, ParseError, Position, Rule};
use crate::text::{closest, list, quote};

const COMBINING_GRAVE: char = '\u{300}';
/// What the different rules of one position may take.
const MOST_RULE_BYTES: usize = 64_000_000;
/// Past either of these, the rules of earlier lines are forgotten.
const MOST_KEPT_BYTES: usize = MOST_RULE_BYTES;
const MOST_KEPT_RULES: usize = 500;

/// Reads positions, and makes each distinct rule once however often it is named.
pub struct Reader<'a> {
    loader: Loader<'a>,
    nim: Rule,
    rules: FxHashMap<RuleWord, Rule>,
    kept_bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct RuleWord {
    name: &'static str,
    argument: String,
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
            reader.line(text, Reading::Position)?.into_position()
        })
    }

    /// A rule word with no piles, and the convention if `misere` came with it.
    pub fn rule(&mut self, text: &str) -> Result<(Rule, Convention), ParseError> {
        self.with_advice(text, |reader, text| {
            let line = reader.line(text, Reading::Rule)?;
            let convention = line.convention;
            let Some(rule) = line.into_rule() else {
                let examples = list(games::spellings(), "or");
                refuse!(
                    "{} is not one rule word with no piles, such as {examples}",
                    quote(text)
                )
            };
            Ok((rule, convention))
        })
    }

    fn with_advice<T>(
        &mut self,
        text: &str,
        read: impl Fn(&mut Self, &str) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        read(self, text).map_err(|error| {
            advice::with_whole_lines(error, text, |offer| read(self, offer).map(drop))
        })
    }

    fn line<'t>(&mut self, text: &'t str, reading: Reading) -> Result<Line<'t>, ParseError> {
        if self.kept_bytes > MOST_KEPT_BYTES || self.rules.len() > MOST_KEPT_RULES {
            self.rules.clear();
            self.kept_bytes = 0;
        }
        let mut line = Line::new(text, reading);
        loop {
            // `kayles(3) nim(4)` has no label, so after a rule word one must stand apart.
            if line.term().is_none() || (line.is_before_first_pile() && line.rest.starts_with(' '))
            {
                numbering::check(text, line.rest)?;
            }
            let gap = line.take_gap();
            let Some(first) = line.rest.chars().next() else {
                return Ok(line);
            };
            let start = line.at();
            self.token(first, &gap, &mut line)
                .map_err(|error| error.at(start..line.at()))?;
        }
    }

    /// Takes the next thing from the line, which starts with `first`. An offer stands for all of it.
    fn token(&mut self, first: char, gap: &Gap, line: &mut Line) -> Result<(), ParseError> {
        if starts_a_comment(line.rest) {
            take_while(&mut line.rest, |c| c != '\n');
            return Ok(());
        }
        if line.take_name(gap)? {
            return Ok(());
        }
        // In the midst of piles, 0.5 is a slip and not a game.
        let may_be_a_rule = first.is_alphabetic() || gap.is_a_sum || line.term().is_none();
        if may_be_a_rule
            && !matches!(first, '1'..='9')
            && let Some((entry, argument)) = take_book_spelling(line)
        {
            return self.start_term(entry, argument, line);
        }
        if first.is_alphabetic() {
            return self.word(gap, line);
        }
        if line.take_star(gap, &self.nim)? {
            let start = line.at();
            let taken = line.take_numbers(gap, &self.nim);
            return taken.map_err(|error| error.at(start..line.at()));
        }
        line.take_numbers(gap, &self.nim)
    }

    /// Takes a word, and any argument that it has.
    fn word(&mut self, gap: &Gap, line: &mut Line) -> Result<(), ParseError> {
        let whole = line.rest;
        let word = take_while(&mut line.rest, |c| {
            c.is_alphabetic() || c == COMBINING_GRAVE
        });
        let name = word.to_lowercase();
        if MISERE.contains(&name.as_str()) {
            line.convention = Convention::Misere;
            line.rest = line.rest.strip_prefix(':').unwrap_or(line.rest);
        } else if let Some(entry) = REGISTRY.iter().find(|entry| entry.name == name) {
            let argument = take_argument(entry, word, line)?;
            self.start_term(entry, argument, line)?;
        } else if !line.take_word_as_numbers(word) {
            let mut after_name = whole;
            let typed = scan::name(&mut after_name);
            if let Some(error) = line.term().and_then(|term| term.stranger(typed))
                && !gap.is_a_sum
            {
                line.rest = after_name;
                return Err(error);
            }
            if !line.take_noun(&name, gap)? {
                return Err(unknown_word(word));
            }
        }
        Ok(())
    }

    fn start_term(
        &mut self,
        entry: &Entry,
        argument: String,
        line: &mut Line,
    ) -> Result<(), ParseError> {
        let key = RuleWord {
            name: entry.name,
            argument,
        };
        if let Some(rule) = self.rules.get(&key) {
            return line.start_term(rule.clone());
        }
        let rule = match entry.maker {
            Maker::Bare(make) => make(),
            Maker::Text { make, .. } => make(&key.argument)?,
            Maker::File { make, .. } => make(&key.argument, self.loader)?,
        };
        let bytes = rule.bytes() + key.argument.len();
        line.rule_bytes += bytes;
        if line.rule_bytes > MOST_RULE_BYTES {
            refuse!("this position's different rules are past the limit of 64 MB");
        }
        self.kept_bytes += bytes;
        self.rules.insert(key, rule.clone());
        line.start_term(rule)
    }
}

fn take_book_spelling(line: &mut Line) -> Option<(&'static Entry, String)> {
    REGISTRY.iter().find_map(|entry| {
        let Maker::Text { in_books, .. } = entry.maker else {
            return None;
        };
        let (argument, after) = in_books(line.rest)?;
        line.rest = after;
        Some((entry, argument.into()))
    })
}

/// Takes what follows the rule that was typed as `word`, from the front of the line.
fn take_argument(entry: &Entry, word: &str, line: &mut Line) -> Result<String, ParseError> {
    let rest = &mut line.rest;
    let after_colon = rest.trim_start().strip_prefix(':');
    *rest = after_colon.unwrap_or(rest);
    let (example, argument) = match entry.maker {
        Maker::Bare(_) => return Ok(String::new()),
        Maker::Text { example, scan, .. } => (example, scan(rest, line.reading)?),
        Maker::File { example, .. } => (example, scan::path(rest)?),
    };
    let is_missing =
        argument.is_empty() && after_colon.is_some_and(|after| after.trim().is_empty());
    if after_colon.is_some() && !is_missing {
        return Ok(argument);
    }
    let argument = match entry.maker {
        Maker::File { .. } => scan::quote_path(&argument),
        Maker::Bare(_) | Maker::Text { .. } => argument,
    };
    let meant = (!argument.is_empty()).then(|| format!("{}:{argument}", entry.name));
    Err(complaint!("{} needs a colon and more", quote(word))
        .offering(meant)
        .or_hinting(format!("write it as in {example}")))
}

fn unknown_word(word: &str) -> ParseError {
    let names = || REGISTRY.iter().map(|entry| entry.name);
    let meant = closest(&word.to_lowercase(), names().chain(["misere"]));
    complaint!("{} is not a rule", quote(word))
        .offering(meant.map(String::from))
        .or_hinting(format!("the rules are {}", list(names(), "and")))
}
