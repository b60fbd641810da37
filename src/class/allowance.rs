//! How much help a student's own games may give in Free mode.

use serde::{Deserialize, Serialize};

use crate::ai::explain::HINTS;
use crate::play::Reveal;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    /// The furthest stage.
    pub reveal: Reveal,
    /// How many in a turn.
    pub hints: usize,
}

impl Allowance {
    pub const EVERYTHING: Self = Self::up_to(Reveal::Sum);
    pub const NO_ANSWERS: Self = Self::up_to(Reveal::Groups);

    /// Hints give the answer away, so they come only with it.
    pub const fn up_to(reveal: Reveal) -> Self {
        let hints = if matches!(reveal, Reveal::Sum) {
            HINTS
        } else {
            0
        };
        Self { reveal, hints }
    }

    pub fn shows_answers(self) -> bool {
        self.reveal == Reveal::Sum
    }

    pub fn stage_in_words(self) -> &'static str {
        match self.reveal {
            Reveal::None => "only chips",
            Reveal::Groups => "groups, no answer",
            Reveal::Binary => "working, no answer",
            Reveal::Sum => "the answer",
        }
    }

    pub fn hints_in_words(self) -> &'static str {
        match self.hints {
            0 => "no hints",
            1 => "1 hint: who wins",
            2 => "2 hints: and where",
            _ => "all hints",
        }
    }

    /// After the last stage comes the first.
    pub fn with_next_stage(self) -> Self {
        let reveal = match self.reveal {
            Reveal::None => Reveal::Groups,
            Reveal::Groups => Reveal::Binary,
            Reveal::Binary => Reveal::Sum,
            Reveal::Sum => Reveal::None,
        };
        Self { reveal, ..self }
    }

    /// After all of them comes none.
    pub fn with_next_hint(self) -> Self {
        let hints = if self.hints < HINTS {
            self.hints + 1
        } else {
            0
        };
        Self { hints, ..self }
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self::EVERYTHING
    }
}
