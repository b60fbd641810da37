//! Gets a change to the disk before whoever made it sees their next frame.
//!
//! One thread saves at a time, and takes every change that has been made so far. So the files keep
//! the class's order, and a whole class that acts at once waits for the disk about twice.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::hub::Hub;
use crate::class::{Audience, ClassResult};
use crate::lock::lock;
use crate::store::{ClassSaver, Contents, StoreError};

const RETRY_EVERY: Duration = Duration::from_secs(1);

pub struct Saving {
    saver: ClassSaver,
    stage: Stage,
}

#[derive(PartialEq, Eq)]
enum Stage {
    Working,
    /// A thread is trying again, so that the work is saved even if nothing more happens.
    Failing,
    /// The files may be another server's by now.
    Finished,
}

impl Saving {
    pub fn new(saver: ClassSaver) -> Self {
        Self {
            saver,
            stage: Stage::Working,
        }
    }
}

impl Hub {
    pub fn save(self: &Arc<Self>) {
        let mut saving = lock(&self.saving);
        self.hand_over(&mut saving);
        if saving.stage == Stage::Finished {
            return;
        }
        if let Err(error) = saving.saver.flush()
            && saving.stage == Stage::Working
        {
            saving.stage = Stage::Failing;
            let trouble = format!(
                "Not saving: {error}. The class goes on, and all of its work will be saved once that is put right."
            );
            self.set_trouble(Some(&trouble));
            self.notices.log(trouble);
            let hub = self.clone();
            // Without the thread, it is tried again at the end.
            thread::Builder::new()
                .spawn(move || hub.retry_until_saved())
                .ok();
        }
    }

    fn hand_over(&self, saving: &mut Saving) {
        let mut state = self.state();
        let (changes, room) = (state.class.take_changes(), state.class.room().clone());
        drop(state);
        saving.saver.take(changes, &room);
    }

    pub(super) fn save_address(self: &Arc<Self>, address: serde_json::Value) {
        lock(&self.saving).saver.take_address(address);
        self.save();
    }

    fn retry_until_saved(&self) {
        loop {
            thread::sleep(RETRY_EVERY);
            let mut saving = lock(&self.saving);
            if saving.stage != Stage::Failing {
                return;
            }
            if saving.saver.flush().is_ok() {
                saving.stage = Stage::Working;
                self.notices
                    .tell("Saving again. All the work that was waiting is saved.".into());
                return self.set_trouble(None);
            }
        }
    }

    fn set_trouble(&self, trouble: Option<&str>) {
        let mut state = self.state();
        state.class.trouble = trouble.map(Arc::from);
        state.notify(Audience::Everyone);
    }

    /// Saves for the last time.
    pub(super) fn finish_saving(&self) -> Result<(), StoreError> {
        let mut saving = lock(&self.saving);
        self.hand_over(&mut saving);
        saving.stage = Stage::Finished;
        saving.saver.flush()
    }

    /// Those that stand. Nobody else waits while they are read.
    pub(super) fn results(&self) -> Result<Contents<ClassResult>, StoreError> {
        let read = lock(&self.saving).saver.results_so_far();
        let mut contents = read()?;
        contents.records = ClassResult::standing(contents.records);
        Ok(contents)
    }
}
