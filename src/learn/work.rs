//! All that is saved of one person, on their own or in a class, and the ways in which it changes.

use serde::Deserialize;

use super::{GameId, Record, SavedGame};
use crate::play::Settings;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Work {
    /// Oldest first.
    pub records: Vec<Record>,
    /// The game to continue.
    pub unfinished: Option<SavedGame>,
    pub settings: Settings,
}

#[derive(Debug, Clone)]
pub enum Update {
    Record(Record),
    /// A game's result. The game is no longer the one to continue, and can have no other result.
    Result(GameId, Record),
    /// Makes this the game to continue.
    Keep(Box<SavedGame>),
    /// The same, if only the conditions differ from those of the game to continue. So a window in
    /// which nobody moves never undoes another's moves.
    Amend(Box<SavedGame>),
    /// Forgets the game to continue, if it is still this one.
    Forget(GameId),
    Settings(Box<Settings>),
}

impl Update {
    pub fn record(&self) -> Option<&Record> {
        match self {
            Self::Record(record) | Self::Result(_, record) => Some(record),
            Self::Keep(_) | Self::Amend(_) | Self::Forget(_) | Self::Settings(_) => None,
        }
    }

    /// Makes the part of the update that concerns the game to continue.
    pub fn apply_to(&self, unfinished: &mut Option<SavedGame>) {
        match self {
            Self::Keep(game) => *unfinished = Some(SavedGame::clone(game)),
            Self::Amend(game) => {
                if let Some(kept) = unfinished
                    .as_mut()
                    .filter(|kept| kept.has_the_moves_of(game))
                {
                    kept.clone_from(game);
                }
            }
            Self::Result(id, _) | Self::Forget(id) => {
                unfinished.take_if(|game| game.conditions.id == Some(*id));
            }
            Self::Record(_) | Self::Settings(_) => {}
        }
    }
}

impl Work {
    pub fn apply(&mut self, update: &Update) {
        self.records.extend(update.record().cloned());
        update.apply_to(&mut self.unfinished);
        if let Update::Settings(settings) = update {
            self.settings.clone_from(settings);
        }
    }
}
