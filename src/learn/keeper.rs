//! What a game saves as it goes, on screen or in plain mode.

use super::ladder::Level;
use super::{Conditions, GameId, Record, SavedGame, Update};
use crate::ai::SolvedGame;
use crate::game::Player;

/// Where one person's records and their game to continue are kept.
pub trait Keeper {
    /// In seconds since 1970.
    fn timestamp(&self) -> u64;

    /// The game to continue.
    fn unfinished(&self) -> Option<&SavedGame>;

    fn update(&mut self, update: Update);

    fn save(&mut self, record: Record) {
        self.update(Update::Record(record));
    }

    /// Whether these are the conditions of the game to continue.
    fn is_keeping(&self, game: &Conditions) -> bool {
        self.unfinished()
            .is_some_and(|saved| saved.conditions.id == game.id)
    }

    /// The game to continue, if it is a try at this level.
    fn try_at(&self, level: &Level) -> Option<&SavedGame> {
        self.unfinished().filter(|saved| saved.is_a_try_at(level))
    }

    /// Gives up the game to continue, if there is one.
    fn give_up_unfinished(&mut self) {
        if let Some(conditions) = self.unfinished().map(|saved| saved.conditions.clone()) {
            self.give_up(&conditions);
        }
    }

    /// Forgets a game. Where wins in a row count, that is a loss: otherwise anyone could walk away
    /// from a game that they were losing.
    fn give_up(&mut self, conditions: &Conditions) {
        let at_stake = conditions
            .attempt
            .as_ref()
            .filter(|_| conditions.is_at_stake());
        match (conditions.id, at_stake) {
            (Some(id), Some(attempt)) => {
                self.update(Update::Result(id, attempt.lost(self.timestamp())))
            }
            (Some(id), None) => self.update(Update::Forget(id)),
            (None, _) => {}
        }
    }

    /// Saves a game after a move, or once it is over, its result. Only games against the computer
    /// are saved.
    fn save_game(&mut self, game: &SolvedGame, you: Player, conditions: &mut Conditions) {
        let moves = game.marks().len();
        if !conditions.rival.has_you() || (moves == 0 && conditions.id.is_none()) {
            return;
        }
        if game.position().is_over() {
            let is_counted = std::mem::replace(&mut conditions.counted, true);
            let result = conditions.result(game.game(), you, self.timestamp());
            match (conditions.id, is_counted) {
                (Some(id), false) => self.update(Update::Result(id, result)),
                (Some(id), true) => self.update(Update::Forget(id)),
                (None, false) => self.save(result),
                (None, true) => {}
            }
            return;
        }
        if conditions.id.is_none() {
            // On the ladder, letting the computer start is itself a choice.
            let has_played = moves > you.index() || conditions.attempt.is_some();
            if !has_played && self.unfinished().is_some() {
                return;
            }
            self.give_up_unfinished();
            conditions.id = Some(GameId::random());
        }
        let saved = SavedGame::of(game, you, conditions.clone());
        if self.unfinished() != Some(&saved) {
            self.update(Update::Keep(saved.into()));
        }
    }

    /// Saves the time, help or view of a game in which there has been no new move.
    fn save_conditions(&mut self, game: &SolvedGame, you: Player, conditions: &Conditions) {
        let saved = SavedGame::of(game, you, conditions.clone());
        if self.is_keeping(conditions) && self.unfinished() != Some(&saved) {
            self.update(Update::Amend(saved.into()));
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

    fn update(&mut self, update: Update) {
        self.0.extend(update.record().cloned());
    }
}
