//! Carries a class's changes to its files. What a file will not take waits, in order, until it does.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::class_folder::ClassFolder;
use super::journal::{Contents, Journal};
use super::journal_file::StoreError;
use crate::class::{Change, ClassResult, Entry, Room, SavedRoom};

#[derive(Clone)]
enum Edit<T> {
    Append(Vec<T>),
    Rewrite(Arc<dyn Fn(T) -> Option<T> + Send + Sync>),
}

struct Queue<T> {
    journal: Journal<T>,
    edits: VecDeque<Edit<T>>,
}

impl<T: Serialize + DeserializeOwned + Clone + PartialEq> Queue<T> {
    fn new(journal: Journal<T>) -> Self {
        Self {
            journal,
            edits: VecDeque::new(),
        }
    }

    fn append(&mut self, record: T) {
        match self.edits.back_mut() {
            Some(Edit::Append(records)) => records.push(record),
            _ => self.edits.push_back(Edit::Append(vec![record])),
        }
    }

    fn rewrite(&mut self, edit: impl Fn(T) -> Option<T> + Send + Sync + 'static) {
        self.edits.push_back(Edit::Rewrite(Arc::new(edit)));
    }

    fn flush(&mut self) -> Result<(), StoreError> {
        while let Some(edit) = self.edits.front() {
            match edit {
                Edit::Append(records) => self.journal.write(records)?,
                Edit::Rewrite(edit) => self.journal.rewrite(&**edit)?,
            }
            self.edits.pop_front();
        }
        Ok(())
    }
}

/// A file of one record, which is replaced whole.
struct Slot<T> {
    journal: Journal<T>,
    unsaved: Option<T>,
}

impl<T: Serialize + DeserializeOwned> Slot<T> {
    fn new(journal: Journal<T>) -> Self {
        Self {
            journal,
            unsaved: None,
        }
    }

    fn flush(&mut self) -> Result<(), StoreError> {
        if self.unsaved.is_some() {
            self.journal.replace(self.unsaved.as_slice())?;
        }
        self.unsaved = None;
        Ok(())
    }
}

pub struct ClassSaver {
    seats: Queue<Entry>,
    results: Queue<ClassResult>,
    room: Slot<SavedRoom>,
    address: Slot<serde_json::Value>,
}

impl ClassSaver {
    pub fn new(folder: &ClassFolder) -> Self {
        Self {
            seats: Queue::new(folder.seats()),
            results: Queue::new(folder.results()),
            room: Slot::new(folder.room()),
            address: Slot::new(folder.address()),
        }
    }

    pub fn take_address(&mut self, address: serde_json::Value) {
        self.address.unsaved = Some(address);
    }

    /// `room` is as the last of the changes left it.
    pub fn take(&mut self, changes: Vec<Change>, room: &Room) {
        if changes.iter().any(|change| matches!(change, Change::Room)) {
            self.room.unsaved = Some(SavedRoom::of(room));
        }
        for change in changes {
            match change {
                Change::Entry(entry) => self.seats.append(entry),
                Change::Result(result) => self.results.append(result),
                Change::Rename { from, to } => self.results.rewrite(move |mut result| {
                    result.rename(&from, &to);
                    Some(result)
                }),
                Change::Erase { seat, name } => {
                    self.seats
                        .rewrite(move |entry| (entry.owner() != Some(seat)).then_some(entry));
                    self.results.rewrite(move |result| result.without(&name));
                }
                Change::Room => {}
            }
        }
    }

    /// Returns once all is on the disk. A file that fails does not hold up the others.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        // The results come first, so that a rename or a deletion which is cut short can be repeated.
        let outcomes = [
            self.results.flush(),
            self.seats.flush(),
            self.room.flush(),
            self.address.flush(),
        ];
        outcomes.into_iter().collect()
    }

    /// The results so far, saved or not. The slow part is what this returns.
    pub fn results_so_far(
        &self,
    ) -> impl FnOnce() -> Result<Contents<ClassResult>, StoreError> + use<> {
        let journal = self.results.journal.clone();
        let bookmark = journal.bookmark();
        let edits = self.results.edits.clone();
        move || {
            let Contents {
                mut records,
                skipped,
            } = journal.read_up_to(bookmark?)?;
            for edit in edits {
                match edit {
                    Edit::Append(unsaved) => records.extend(unsaved),
                    Edit::Rewrite(edit) => {
                        records = records.into_iter().filter_map(&*edit).collect()
                    }
                }
            }
            Ok(Contents { records, skipped })
        }
    }
}
