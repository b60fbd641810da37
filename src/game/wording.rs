//! A position's rules, in words.

use itertools::Itertools;

use super::ruleset::Goal;
use super::{Convention, Pile, Position, Rule};

impl Position {
    pub(crate) fn title(&self) -> String {
        self.only_rule()
            .map_or("A sum of games", Rule::title)
            .into()
    }

    /// "last chip wins", or "last move" where a game can end with chips left.
    pub(crate) fn goal(&self) -> &'static str {
        let is_cleared = |pile: &Pile| pile.rule().profile().goal == Goal::LastChip;
        match (self.piles().iter().all(is_cleared), self.convention()) {
            (true, Convention::Normal) => "last chip wins",
            (true, Convention::Misere) => "last chip loses",
            (false, Convention::Normal) => "last move wins",
            (false, Convention::Misere) => "last move loses",
        }
    }

    /// What was skipped or guessed in reading the files that it names, each once.
    pub(crate) fn notes(&self) -> Vec<&str> {
        let rulesets = self.runs().map(|piles| piles[0].rule().ruleset());
        let notes = rulesets.flat_map(|ruleset| ruleset.notes());
        notes.map(String::as_str).unique().collect()
    }

    /// How to move and how to win.
    pub(crate) fn rules_text(&self) -> String {
        let is_mixed = self.only_rule().is_none();
        let sentence = |pile: &Pile| {
            let profile = pile.rule().profile();
            if is_mixed {
                format!("{}: {}", profile.title, profile.summary)
            } else {
                profile.summary.clone()
            }
        };
        let moves = self.piles().iter().map(sentence).unique().join(" ");
        let fate = match self.convention() {
            Convention::Normal => "wins",
            Convention::Misere => "loses",
        };
        format!("{moves} Whoever makes the last move {fate}.")
    }
}
