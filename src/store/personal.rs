//! One person's progress, settings and unfinished game.

use super::journal::Journal;
use super::journal_file::StoreError;
use crate::learn::{Record, SavedGame};
use crate::play::Settings;

#[derive(Debug, Clone)]
pub struct Store {
    pub progress: Journal<Record>,
    settings: Journal<Settings>,
    pub game: Journal<SavedGame>,
    /// The game that this copy of nimsum last read or wrote.
    own_game: Option<SavedGame>,
    has_warned: bool,
}

impl Store {
    /// Touches nothing until it is read or written.
    pub fn open() -> Self {
        Self {
            progress: Journal::named("progress"),
            settings: Journal::named("settings"),
            game: Journal::named("game"),
            own_game: None,
            has_warned: false,
        }
    }

    pub fn history(&self) -> Vec<Record> {
        self.history_so_far()()
    }

    /// The slow part is what this returns, which can be done later and elsewhere.
    pub fn history_so_far(&self) -> impl FnOnce() -> Vec<Record> + use<> {
        let progress = self.progress.clone();
        let bookmark = progress.bookmark();
        move || {
            let contents = bookmark.and_then(|bookmark| progress.read_up_to(bookmark));
            contents.map_or(Vec::new(), |contents| contents.records)
        }
    }

    /// A store that has read the game to continue.
    pub fn with_game() -> Self {
        let store = Self::open();
        let contents = store.game.read().ok();
        Self {
            own_game: contents.and_then(|mut contents| contents.records.pop()),
            ..store
        }
    }

    pub fn unfinished(&self) -> Option<&SavedGame> {
        self.own_game.as_ref()
    }

    /// Makes this the game to continue. `None` forgets it, unless another window has saved its own
    /// since. Returns a warning the first time that saving fails.
    pub fn keep(&mut self, game: Option<SavedGame>) -> Option<String> {
        if game == self.own_game {
            return None;
        }
        let own_game = std::mem::replace(&mut self.own_game, game);
        if self.own_game.is_none() && self.game.read().ok()?.records.pop() != own_game {
            return None;
        }
        let error = self.game.replace(self.own_game.as_slice()).err()?;
        self.warn_once(&error)
    }

    pub fn settings(&self) -> Settings {
        self.settings
            .read()
            .ok()
            .and_then(|mut contents| contents.records.pop())
            .unwrap_or_default()
    }

    /// Returns a warning the first time that saving fails.
    pub fn save(&mut self, record: Record) -> Option<String> {
        let error = self.progress.append(&[record]).err()?;
        self.warn_once(&error)
    }

    /// Returns a warning the first time that saving fails.
    pub fn remember(&mut self, settings: Settings) -> Option<String> {
        let error = self.settings.append(&[settings]).err()?;
        self.warn_once(&error)
    }

    fn warn_once(&mut self, error: &StoreError) -> Option<String> {
        if self.has_warned {
            return None;
        }
        self.has_warned = true;
        Some(format!("Not saving: {error}. Everything still plays."))
    }
}
