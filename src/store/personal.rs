//! One person's progress and settings.

use super::journal::Journal;
use super::journal_file::StoreError;
use crate::learn::Record;
use crate::play::Settings;

#[derive(Debug, Clone)]
pub struct Store {
    pub progress: Journal<Record>,
    settings: Journal<Settings>,
    has_warned: bool,
}

impl Store {
    /// Touches nothing until it is read or written.
    pub fn open() -> Self {
        Self {
            progress: Journal::named("progress"),
            settings: Journal::named("settings"),
            has_warned: false,
        }
    }

    pub fn history(&self) -> Vec<Record> {
        self.progress
            .read()
            .map(|contents| contents.records)
            .unwrap_or_default()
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
