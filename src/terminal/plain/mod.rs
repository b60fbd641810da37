//! The plain modes: lines in and lines out, for screen readers, pipes and dumb terminals.

mod game;
mod lesson;
mod quiz;

use std::io;

pub use game::play_game;
use jiff::tz::TimeZone;
pub use lesson::PlainLesson;
pub use quiz::PlainQuiz;

use super::now;
use crate::game::cells;
use crate::learn::{ProgressStore, Record, SavedGame, Standing, Update};
use crate::store::{Depth, Store};

/// A store that reports a failure to save on standard error.
pub struct PlainStore {
    store: Store,
    unfinished: Option<SavedGame>,
}

impl PlainStore {
    pub fn open() -> Self {
        let mut store = Self {
            store: Store::open(),
            unfinished: None,
        };
        store.read_game();
        store
    }

    fn read_game(&mut self) {
        if let Some(work) = self.store.work_or_warn(Depth::State) {
            self.unfinished = work.unfinished;
        }
        self.store.print_warnings();
    }

    /// Takes in a game to continue that another window has saved or finished.
    pub fn catch_up(&mut self) {
        if self.store.has_changed() {
            self.read_game();
        }
    }

    pub fn history(&mut self) -> Vec<Record> {
        let work = self.store.work_or_warn(Depth::Whole).unwrap_or_default();
        self.store.print_warnings();
        work.records
    }

    pub fn standing(&mut self) -> Standing {
        Standing::of(&self.history(), TimeZone::system())
    }

    /// Why the latest update did not count, if another window's came first.
    pub fn take_refusal(&mut self) -> Option<String> {
        Some(self.store.overruled_by.take()?.why_it_counts())
    }
}

impl ProgressStore for PlainStore {
    fn timestamp(&self) -> u64 {
        now().as_secs()
    }

    fn unfinished(&self) -> Option<&SavedGame> {
        self.unfinished.as_ref()
    }

    fn update(&mut self, update: Update) {
        update.apply_to(&mut self.unfinished);
        self.store.save(update);
        self.store.print_warnings();
    }
}

/// The next line that is not blank or a comment. `None` is the end of input, or a wish to quit.
fn next_line(lines: impl Iterator<Item = io::Result<String>>) -> io::Result<Option<String>> {
    for line in lines {
        let line = line?;
        let typed = cells::before_comment(&line).trim();
        match typed.to_lowercase().as_str() {
            "" => {}
            "q" | "quit" | "exit" => break,
            _ => return Ok(Some(typed.into())),
        }
    }
    Ok(None)
}
