//! The line of text that names a position, written and read.

mod examples;
use std::str::FromStr;
use std::{fmt, io};

pub use examples::{how_to_move, typed_move};
pub(crate) use reader::Reader;
pub(super) use term::narrow;
pub(crate) use term::{read_number, read_pile};
pub(crate) use typed_move::{read_move, written_move, written_moves};
pub(crate) use words::is_a_link_word;
pub(super) use words::written_name;

use super::{Convention, ParseError, Pile, Position, Rule};
mod reader;
mod term;
mod typed_move;
mod words;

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

    /// The position that has these numbers after a rule word.
    pub(crate) fn of_numbers(
        rule: Rule,
        numbers: Vec<u64>,
        convention: Convention,
    ) -> Result<Self, ParseError> {
        let mut piles = Vec::new();
        term::add_piles(rule, numbers, &mut piles)?;
        Self::new(piles, convention)
    }

    /// Whether a file is needed to read it back.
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
