//! W and L.

use std::fmt;

/// The result of best play, for the player about to move. It prints as `W` or `L`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move can force a win.
    Win,
    /// The other player can force a win.
    Loss,
}

impl Outcome {
    pub(crate) fn loss_if(lost: bool) -> Self {
        if lost { Self::Loss } else { Self::Win }
    }

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::Win => "W",
            Self::Loss => "L",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letter())
    }
}
