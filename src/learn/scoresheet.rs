//! What a game saves as it goes, on screen or in plain mode.

use super::ladder::Level;
use super::{Conditions, Record, SavedGame};
use crate::ai::SolvedGame;
use crate::game::Player;

/// Where one person's records and their game to continue are kept.
pub trait Keeper {
    /// In seconds since 1970.
    fn timestamp(&self) -> u64;

    fn unfinished(&self) -> Option<&SavedGame>;

    fn keep(&mut self, game: Option<SavedGame>);

    fn save(&mut self, record: Record);

    /// The game to continue, if it is a try at this level.
    fn try_at(&self, level: &Level) -> Option<&SavedGame> {
        self.unfinished().filter(|saved| saved.is_a_try_at(level))
    }

    fn give_up(&mut self) {
        self.give_up_for(None);
    }

    /// Puts `next` in the place of the game to continue. Where wins in a row count, that is a
    /// loss: otherwise anyone could walk away from a game that they were losing.
    fn give_up_for(&mut self, next: Option<SavedGame>) {
        let conditions = self.unfinished().map(|saved| &saved.conditions);
        if let Some(conditions) = conditions.filter(|conditions| conditions.is_part_of_a_run())
            && let Some(attempt) = &conditions.attempt
        {
            self.save(attempt.lost(self.timestamp()));
        }
        self.keep(next);
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Scoresheet {
    #[default]
    Blank,
    /// The game is the one to continue.
    Kept,
}

impl Scoresheet {
    /// Saves the game, or once it is over, its result. Only games against the computer are saved.
    pub fn write(
        &mut self,
        game: &SolvedGame,
        you: Player,
        conditions: &mut Conditions,
        keeper: &mut impl Keeper,
    ) {
        let moves = game.marks().len();
        if !conditions.rival.has_you() || (moves == 0 && *self == Self::Blank) {
            return;
        }
        if game.position().is_over() {
            if !std::mem::replace(&mut conditions.counted, true) {
                keeper.save(conditions.result(game.game(), you, keeper.timestamp()));
            }
            if std::mem::take(self) == Self::Kept {
                keeper.keep(None);
            }
            return;
        }
        let saved = Some(SavedGame::of(game, you, conditions.clone()));
        // On the ladder, letting the computer start is itself a choice.
        let has_played = moves > you.index() || conditions.attempt.is_some();
        if *self == Self::Kept {
            keeper.keep(saved);
        } else if has_played || keeper.unfinished().is_none() {
            keeper.give_up_for(saved);
            *self = Self::Kept;
        }
    }
}

/// Keeps records, and no game.
#[cfg(test)]
#[derive(Default)]
pub struct Notebook(pub Vec<Record>);

#[cfg(test)]
impl Notebook {
    pub fn standing(&self) -> super::Standing {
        super::Standing::of(&self.0, jiff::tz::TimeZone::UTC)
    }
}

#[cfg(test)]
impl Keeper for Notebook {
    fn timestamp(&self) -> u64 {
        self.0.len() as u64
    }

    fn unfinished(&self) -> Option<&SavedGame> {
        None
    }

    fn keep(&mut self, _game: Option<SavedGame>) {}

    fn save(&mut self, record: Record) {
        self.0.push(record);
    }
}
