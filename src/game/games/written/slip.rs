//! What is wrong with a rule as it is written: where, why, and what was meant.

use std::fmt::Display;
use std::ops::Range;

use crate::text::quote;

/// How much of the rule is quoted to show a place in it.
const CHARACTERS_QUOTED: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slip {
    pub cause: String,
    /// In characters. It is empty where something is missing.
    pub place: Range<usize>,
    /// The whole rule with this slip put right, for each thing that it could mean.
    pub meant: Vec<String>,
}

/// A rule's text, in which a slip can be marked. Its ranges are of bytes.
#[derive(Clone, Copy)]
pub struct Text<'t>(pub &'t str);

impl Text<'_> {
    pub fn slip(self, at: Range<usize>, cause: impl Into<String>) -> Slip {
        let characters = |end: usize| self.0[..end].chars().count();
        Slip {
            cause: cause.into(),
            place: characters(at.start)..characters(at.end),
            meant: Vec::new(),
        }
    }

    /// A slip that is put right by writing any one of `meant` at its place.
    pub fn mended(
        self,
        at: Range<usize>,
        cause: impl Into<String>,
        meant: &[impl Display],
    ) -> Slip {
        let (before, after) = (&self.0[..at.start], &self.0[at.end..]);
        Slip {
            meant: Vec::from_iter(meant.iter().map(|it| format!("{before}{it}{after}"))),
            ..self.slip(at, cause)
        }
    }
}

impl Slip {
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
