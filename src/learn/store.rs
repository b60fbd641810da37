//! Where a person's work is saved, on screen or in plain mode.

use super::ladder::Level;
use super::{Conditions, Record, SavedGame, Update};

/// Where one person's records and their game to continue are kept.
pub trait ProgressStore {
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
impl ProgressStore for Notebook {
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
