//! A position's rules, in words.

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
        let mut notes = Vec::new();
        for piles in self.runs() {
            for note in piles[0].rule().ruleset().notes() {
                if !notes.contains(&note.as_str()) {
                    notes.push(note.as_str());
                }
            }
        }
        notes
    }

    /// How to move and how to win.
    pub(crate) fn rules_text(&self) -> String {
        let is_mixed = self.only_rule().is_none();
        let mut sentences: Vec<String> = Vec::new();
        for pile in self.piles() {
            let profile = pile.rule().profile();
            let sentence = if is_mixed {
                format!("{}: {}", profile.title, profile.summary)
            } else {
                profile.summary.clone()
            };
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        let fate = match self.convention() {
            Convention::Normal => "wins",
            Convention::Misere => "loses",
        };
        format!(
            "{} Whoever makes the last move {fate}.",
            sentences.join(" ")
        )
    }
}
