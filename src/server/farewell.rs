//! Why a connection ends: in words, and for a client that can connect again by itself.

use serde::Serialize;

use crate::class::JoinError;

/// The words when nothing has gone wrong.
pub const GOODBYE: &str = "Goodbye.";

#[derive(Debug, Clone, Serialize)]
pub struct Farewell {
    pub words: String,
    pub comeback: Comeback,
}

/// When a client should go back to its seat.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Comeback {
    Soon,
    /// By itself, it would take the seat from its own student, or meet the same end again.
    Asked,
    Never,
}

impl Farewell {
    pub fn new(words: impl Into<String>, comeback: Comeback) -> Self {
        Self {
            words: words.into(),
            comeback,
        }
    }

    pub fn for_good(words: impl Into<String>) -> Self {
        Self::new(words, Comeback::Never)
    }
}

impl From<JoinError> for Farewell {
    fn from(error: JoinError) -> Self {
        let comeback = match error {
            JoinError::Closed(_) | JoinError::TooOften => Comeback::Soon,
            _ => Comeback::Never,
        };
        Self::new(error.to_string(), comeback)
    }
}
