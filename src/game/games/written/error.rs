//! What is wrong with a rule as it is written: where, why, and what was meant.

use std::ops::Range;

use crate::text::quote;

/// How much of the rule is quoted to show a place in it.
const CHARACTERS_QUOTED: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RuleError {
    pub cause: String,
    /// In characters. It is empty where something is missing.
    pub place: Range<usize>,
    /// The whole rule with this error put right, for each thing that it could mean.
    pub meant: Vec<String>,
}

impl RuleError {
    /// Until it is [placed](Self::placed_in), its place is in bytes.
    pub(super) fn new(place: Range<usize>, cause: impl Into<String>) -> Self {
        let (cause, meant) = (cause.into(), Vec::new());
        Self {
            cause,
            place,
            meant,
        }
    }

    /// Each offer could stand at its place.
    pub(super) fn offering(self, offers: &[impl ToString]) -> Self {
        let meant = offers.iter().map(ToString::to_string).collect();
        Self { meant, ..self }
    }

    /// Counts its place in characters, and makes each offer a whole rule.
    pub(super) fn placed_in(mut self, rule: &str) -> Self {
        let (before, after) = (&rule[..self.place.start], &rule[self.place.end..]);
        for offer in &mut self.meant {
            *offer = format!("{before}{offer}{after}");
        }
        self.place = before.chars().count()..rule[..self.place.end].chars().count();
        self
    }

    /// For a line of text, in which the place cannot be pointed at.
    pub(super) fn with_its_place(&self, source: &str) -> String {
        let Self { cause, place, .. } = self;
        let skipped = place.start.saturating_sub(CHARACTERS_QUOTED);
        let before = String::from_iter(source.chars().take(place.start).skip(skipped));
        match before.trim() {
            "" => format!("at the start of the rule, {cause}"),
            before => {
                let dots = if skipped > 0 { "..." } else { "" };
                let (number, before) = (place.start + 1, quote(&format!("{dots}{before}")));
                format!("at character {number} of the rule, after {before}, {cause}")
            }
        }
    }
}
