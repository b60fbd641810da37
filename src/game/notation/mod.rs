//! The line of text that names a position: how it is written, and the words that it reserves.

mod reader;
mod typed_move;

use std::str::FromStr;
use std::sync::LazyLock;
use std::{fmt, io};

use rustc_hash::FxHashMap;

use super::games::{Entry, REGISTRY, entry_named};
use super::moves::NONE;
use super::scan::{in_quotes, take_while};
use super::{Convention, ParseError, Pile, PileLabel, Position, Rule, Shape, Size};
use crate::text::join;

pub(crate) use reader::Reader;
pub(crate) use typed_move::{how_to_move, read_move, typed_move, written_move, written_moves};

impl Position {
    /// Parses a position that may name graph files. `load` gives the text of the file at a path.
    ///
    /// # Errors
    /// If the text, or a graph that it names, is malformed or past a limit.
    ///
    /// ```
    /// use nimsum::game::Position;
    ///
    /// let position = Position::parse_with("graph:steps.txt 2", |_path| Ok("2 1\n1 0".into()))?;
    /// assert_eq!(position.moves().count(), 1);
    /// # Ok::<(), nimsum::game::ParseError>(())
    /// ```
    pub fn parse_with(
        text: &str,
        load: impl Fn(&str) -> io::Result<String>,
    ) -> Result<Self, ParseError> {
        Reader::new(&load).position(text)
    }

    /// A position that was saved. A written rule keeps the meaning that it had then, even if it would
    /// now be refused as unclear.
    pub(crate) fn from_saved(
        text: &str,
        load: impl Fn(&str) -> io::Result<String>,
    ) -> Result<Self, ParseError> {
        Reader::new(&load).saved_position(text)
    }

    /// Piles of Nim, in normal play.
    pub(crate) fn nim(sizes: &[u64]) -> Result<Self, ParseError> {
        Self::of_numbers(Rule::nim(), sizes.into(), Convention::Normal)
    }

    /// The position that has these numbers after a rule word.
    pub(crate) fn of_numbers(
        rule: Rule,
        numbers: Vec<u64>,
        convention: Convention,
    ) -> Result<Self, ParseError> {
        let mut piles = Vec::new();
        reader::add_piles(rule, numbers, &mut piles)?;
        Self::new(piles, convention)
    }

    /// Whether a file is needed to read the position back.
    pub(crate) fn names_a_file(&self) -> bool {
        Self::from_saved(&self.to_string(), no_files).is_err()
    }
}

/// The loader for a place where no file may be read.
pub(crate) fn no_files(_path: &str) -> io::Result<String> {
    Err(io::Error::other(
        "only built-in graphs, whose names start with @, can be used here",
    ))
}

/// Reads no files: for a rule word that takes one, see [`Position::parse_with`].
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, no_files)
    }
}

/// Reads no files, so of the graphs only the built-in ones parse.
impl FromStr for Rule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (rule, _) = Reader::new(&no_files).rule(text)?;
        Ok(rule)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.convention() == Convention::Misere {
            f.write_str("misere ")?;
        }
        let share_a_word =
            |a: &Pile, b: &Pile| a.rule() == b.rule() && a.rule().shape().width().is_some();
        for (index, piles) in self.piles().chunk_by(share_a_word).enumerate() {
            if index > 0 {
                f.write_str(" + ")?;
            }
            write_term(f, piles)?;
        }
        Ok(())
    }
}

/// One rule word, and the numbers of the piles that share it.
fn write_term(f: &mut fmt::Formatter<'_>, piles: &[Pile]) -> fmt::Result {
    let rule = piles[0].rule();
    f.write_str(&rule.profile().word)?;
    if let [pile] = piles
        && rule.ruleset().default_pile().as_ref() == Some(pile.state())
    {
        return Ok(());
    }
    let shape = rule.shape();
    for pile in piles {
        match shape.names() {
            Some(_) => write!(f, " {}", shape.written(pile.state()))?,
            None => write!(f, " {}", pile.state())?,
        }
    }
    Ok(())
}

impl Pile {
    /// The pile's numbers or names, as they are typed.
    pub(crate) fn written(&self) -> String {
        self.rule().shape().written(self.state())
    }
}

impl Shape<'_> {
    /// One of a pile's numbers, or the name that stands for it, as it is typed.
    pub fn typed(self, number: u64) -> String {
        match self.label(number) {
            PileLabel::Number(number) => number.to_string(),
            PileLabel::Name(name) => written_name(name),
        }
    }

    /// What a pile holds or a move leaves, as it is typed.
    pub fn written(self, size: &Size) -> String {
        match size.len() {
            0 => NONE.into(),
            _ => join(size.iter().map(|number| self.typed(number)), " "),
        }
    }
}

const MISERE: [&str; 4] = ["misere", "misère", "misére", "mise\u{300}re"];
const XOR: &str = "xor";
const AND: &str = "and";
/// As in "heaps of 3, 4 and 5".
const PILE_WORDS: [&str; 6] = ["heaps", "piles", "rows", "stacks", "size", "sizes"];
/// The possessive `s` of "Lasker's Nim" counts as a word.
const MAX_WORDS_IN_A_TITLE: usize = 4;

fn is_rule_word(word: &str) -> bool {
    entry_named(word).is_some()
}

/// Whether a word comes before the numbers in `text`, apart from the word for misère play.
pub(crate) fn starts_with_a_rule(text: &str) -> bool {
    let mut words = text.split_whitespace().map(str::to_lowercase);
    let first = words.find(|word| !MISERE.contains(&word.as_str()));
    first.is_some_and(|word| word.starts_with(char::is_alphabetic))
}

/// Whether the word may stand among piles, and names neither a rule nor a pile.
pub fn is_a_link_word(word: &str) -> bool {
    let lower = word.to_lowercase();
    MISERE.contains(&lower.as_str()) || [XOR, AND].contains(&lower.as_str())
}

fn take_word<'t>(rest: &mut &'t str) -> &'t str {
    take_while(rest, |c| c.is_alphabetic() || c == '\u{300}')
}

/// Takes a rule word or its game's title, whichever is longer. Only the letters count.
fn take_game(rest: &mut &str) -> Option<&'static Entry> {
    static BY_LETTERS: LazyLock<FxHashMap<String, &Entry>> = LazyLock::new(|| {
        let titles = |entry: &'static Entry| {
            let endings = ["", "nim", "snim", "game", "sgame"];
            let named = endings.map(|ending| format!("{}{ending}", entry.name));
            let titled = [entry.title.into(), entry.title.replace("'s", "")];
            let letters =
                |title: String| title.to_lowercase().matches(char::is_alphabetic).collect();
            titled
                .into_iter()
                .chain(named)
                .map(move |title| (letters(title), entry))
        };
        REGISTRY.iter().flat_map(titles).collect()
    });
    let (mut after, mut letters, mut found) = (*rest, String::new(), None);
    for _ in 0..MAX_WORDS_IN_A_TITLE {
        let word = take_word(&mut after);
        if word.is_empty() {
            break;
        }
        letters += &word.to_lowercase();
        if let Some(&entry) = BY_LETTERS.get(&letters) {
            (*rest, found) = (after, Some(entry));
        }
        after = after.trim_start_matches([' ', '\'', '’', '-', '_']);
    }
    found
}

/// A vertex's name as a position or a move must have it: in quotes, unless it is one plain word.
fn written_name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    let is_taken = is_rule_word(name) || is_a_link_word(name) || name.eq_ignore_ascii_case(NONE);
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) && !is_taken {
        name.into()
    } else {
        in_quotes(name)
    }
}
