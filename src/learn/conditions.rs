//! The playing conditions of one game. They are saved with it: add to them, but change nothing.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Record;
use super::ladder::{Aid, Attempt, Level};
use crate::game::{Game, Player};
use crate::play::{Reveal, Rival, Starter};

/// Tells one game from another, so that a game which is open in two windows counts once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(pub i64);

impl GameId {
    /// It never comes from a seeded generator, since two games may have the same seed.
    pub fn random() -> Self {
        Self(rand::random_range(1..i64::MAX))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    /// `None` until the game is first kept.
    pub id: Option<GameId>,
    pub rival: Rival,
    pub starter: Starter,
    pub reveal: Reveal,
    /// Where the position's paths start from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// Whether it has had its result, before an undo. A game counts once.
    #[serde(default)]
    pub counted: bool,
    /// For a level of the ladder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Attempt>,
}

impl Conditions {
    pub fn new(rival: Rival, starter: Starter, reveal: Reveal) -> Self {
        Self {
            id: None,
            rival,
            starter,
            reveal,
            folder: None,
            counted: false,
            attempt: None,
        }
    }

    pub fn for_level(level: &Level, starter: Starter, reveal: Reveal) -> Self {
        Self {
            attempt: Some(Attempt::new(level, reveal)),
            ..Self::new(Rival::Perfect, starter, reveal)
        }
    }

    pub fn level(&self) -> Option<&'static Level> {
        Level::named(&self.attempt.as_ref()?.level)
    }

    /// Whether giving it up is a loss: it is a try at a chapter's last level, begun and not yet
    /// counted.
    pub fn is_at_stake(&self) -> bool {
        self.id.is_some() && !self.counted && self.level().is_some_and(|level| level.is_finale)
    }

    /// For a game that follows this one, and is no level.
    pub fn afresh(&self) -> Self {
        Self {
            id: None,
            counted: false,
            attempt: None,
            ..self.clone()
        }
    }

    pub fn note_aid(&mut self, aid: Aid) {
        if let Some(attempt) = &mut self.attempt {
            attempt.note_aid(aid);
        }
    }

    pub fn note_thought(&mut self, time: Duration) {
        if let Some(attempt) = &mut self.attempt {
            attempt.note_thought(time);
        }
    }

    /// What is saved of a finished game against the computer.
    pub fn result(&self, game: &Game, you: Player, at: u64) -> Record {
        let won = game.winner() == Some(you);
        match &self.attempt {
            Some(attempt) if won => attempt.won(at),
            Some(attempt) => attempt.lost(at),
            None => Record::Game {
                at,
                position: game.start().to_string(),
                rival: self.rival,
                won,
            },
        }
    }
}
