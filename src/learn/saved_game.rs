//! A game against the computer that can be taken up again. This is the saved format: add to it, but
//! change nothing.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Conditions;
use super::ladder::Level;
use crate::ai::{Solved, SolvedGame, within};
use crate::game::{Player, Position, no_files, written_moves};
use crate::play::Starter;
use crate::text::printable;

const CHANGED: &str = "its moves no longer fit its position; has a file of it changed?";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    position: String,
    /// As they would be typed.
    moves: Vec<String>,
    /// Who did start.
    first: Starter,
    #[serde(flatten)]
    pub conditions: Conditions,
}

impl SavedGame {
    pub fn of(game: &SolvedGame, you: Player, conditions: Conditions) -> Self {
        Self {
            position: game.game().start().to_string(),
            moves: written_moves(game.game()),
            first: Starter::of(you),
            conditions,
        }
    }

    pub fn you(&self) -> Player {
        Player::after(usize::from(self.first == Starter::Computer))
    }

    pub fn moves_made(&self) -> usize {
        self.moves.len()
    }

    /// Whether it is the same game, after the same moves.
    pub fn has_the_moves_of(&self, other: &Self) -> bool {
        self.conditions.id == other.conditions.id && self.moves == other.moves
    }

    pub fn is_a_try_at(&self, level: &Level) -> bool {
        let attempt = self.conditions.attempt.as_ref();
        attempt.is_some_and(|attempt| attempt.level == level.id)
    }

    /// The position that it began from. `load` gives the text of a file.
    pub fn start(&self, load: impl Fn(&str) -> io::Result<String>) -> Result<Position, String> {
        let folder = Path::new(self.conditions.folder.as_deref().unwrap_or_default());
        let load_from_folder = |path: &str| {
            load(&folder.join(path).to_string_lossy()).map_err(|error| {
                let place = match &self.conditions.folder {
                    Some(folder) if Path::new(path).is_relative() => {
                        format!(" in {}", printable(folder))
                    }
                    _ => String::new(),
                };
                io::Error::other(format!(
                    "{error}; the game is kept, so you can put the file back{place}"
                ))
            })
        };
        Position::from_saved(&self.position, load_from_folder)
            .and_then(Position::fit_for_play)
            .map_err(cannot_continue)
    }

    /// Makes the moves again, from the solved [`Self::start`].
    pub fn replay(&self, start: Solved) -> Result<SolvedGame, String> {
        if !self.conditions.rival.has_you() {
            return Err(cannot_continue("it is not against the computer"));
        }
        SolvedGame::replayed(start, &self.moves)
            .filter(|game| !game.position().is_over())
            .ok_or_else(|| cannot_continue(CHANGED))
    }

    /// The game, if it needs no file and next to no solving.
    pub fn replay_at_once(&self) -> Option<SolvedGame> {
        let start = Solved::watched(self.start(no_files).ok()?, within(0)).ok()?;
        self.replay(start).ok()
    }
}

fn cannot_continue(reason: impl std::fmt::Display) -> String {
    format!("the saved game cannot be continued: {reason}")
}
