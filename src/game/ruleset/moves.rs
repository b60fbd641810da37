//! A game's names, its notation and its legal moves.

use crate::game::{IllegalMove, ParseError, Remains, Shape, State};

/// What a pile can become.
pub type Options<'a> = Box<dyn Iterator<Item = Remains> + 'a>;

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

    /// Every legal result, once each and in its [listed form](Remains::listed_form).
    fn options(&self, from: &State) -> Options<'_>;

    /// Accepts exactly those results whose listed form is an option, or says what is wrong.
    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove>;

    /// What is meant by one number typed after a pile's, as in `2 3`. It is checked afterward.
    fn shorthand(&self, from: &State, number: u64) -> Result<Remains, IllegalMove>;

    /// A legal move in words. `pile` counts from 1.
    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String;

    /// The same, for someone who is looking at the figure. Scripts are never given these words.
    fn describe_in_figure(&self, pile: usize, from: &State, to: &Remains) -> String {
        self.describe(pile, from, to)
    }

    /// The same where there is no other pile, for a game whose words can then leave it unnamed.
    fn describe_alone(&self, _from: &State, _to: &Remains) -> Option<String> {
        None
    }

    /// The chips or pins in a pile. Those that a move takes go to the tray.
    fn chips(&self, pile: &State) -> u64;

    /// What was skipped or guessed in reading the rule's file. The user is told each of them.
    fn notes(&self) -> &[String] {
        &[]
    }

    /// About how much memory the rule's own lists take, such as a graph's edges.
    fn bytes(&self) -> usize {
        0
    }

    /// The pile that the rule word names when no numbers follow it.
    fn default_pile(&self) -> Option<State> {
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
