//! A game's names, its notation and its legal moves.

use crate::game::{IllegalMove, ParseError, Shape, Size};

/// What a pile can become.
pub type Options<'a> = Box<dyn Iterator<Item = Size> + 'a>;

/// A rule in words.
pub struct Profile {
    /// The rule word, as printed. Reading it back gives the same rule.
    pub word: String,
    /// A short name for headings.
    pub title: String,
    /// How to move, in one sentence.
    pub summary: String,
    pub goal: Goal,
}

/// What the players are told to race for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The game goes on until no chip is left.
    LastChip,
    LastMove,
}

/// Every line of play must come to an end.
pub trait Moves {
    fn profile(&self) -> Profile;

    fn shape(&self) -> Shape<'_>;

    /// Every legal result, once each and in its [listed form](crate::game::Rule::listed_form).
    fn options(&self, from: &Size) -> Options<'_>;

    /// Accepts exactly those results whose listed form is an option, or says what is wrong.
    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove>;

    /// What is meant by one number typed after a pile's, as in `2 3`. It is checked afterward.
    fn shorthand(&self, from: &Size, number: u64) -> Result<Size, IllegalMove>;

    /// A legal move in words. `pile` counts from 1. A game of Nim in disguise does not name its pile,
    /// since it is nearly always played alone. In a sum, the position adds that.
    fn describe(&self, pile: usize, from: &Size, to: &Size) -> String;

    /// The chips or pins in a pile. Those that a move takes go to the tray.
    fn chips(&self, pile: &Size) -> u64;

    /// What was skipped or guessed in reading the rule's file. The user is told each of them.
    fn notes(&self) -> &[String] {
        &[]
    }

    /// About how much memory the rule's own lists take, such as a graph's edges.
    fn bytes(&self) -> usize {
        0
    }

    /// The pile that the rule word names when no numbers follow it.
    fn default_pile(&self) -> Option<Size> {
        None
    }

    /// Fills in numbers that may be left out, and refuses what the shape allows but the game does
    /// not. It must leave the numbers of a valid pile as they are.
    fn complete(&self, _numbers: &mut Vec<u64>) -> Result<(), ParseError> {
        Ok(())
    }

    /// Drops any numbers that cannot stay without others, from a pile that was dealt or edited.
    fn settle(&self, _numbers: &mut Vec<u64>) {}

    /// The text of a rule that its user wrote.
    fn source(&self) -> Option<&str> {
        None
    }

    /// The numbers that a word after the rule word spells, in a game that has such a spelling.
    fn read_word(&self, _word: &str) -> Option<Vec<u64>> {
        None
    }
}
