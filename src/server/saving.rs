//! Gets a change to the disk before whoever made it sees their next frame.
//!
//! One thread saves at a time, and takes every change that has been made so far. So the database
//! keeps the class's order, and a whole class that acts at once waits for the disk about twice.

use std::convert::Infallible;
use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use color_eyre::Result;

use super::hub::Hub;
use crate::class::{Audience, SeatId};
use crate::learn::Work;
use crate::store::{ClassFolder, Depth, SAVING_AGAIN, Saver};

const RETRY_EVERY: Duration = Duration::from_secs(1);

pub struct Saving {
    saver: Saver,
    /// Locked while there is trouble, for an export to see.
    unsaved_flag: Option<File>,
    stage: Stage,
}

#[derive(PartialEq, Eq)]
enum Stage {
    Working,
    /// Changes wait for [`Hub::keep_trying`], so that not every move waits for a disk that fails.
    Failing,
    /// The database may be another server's by now.
    Finished,
}

impl Saving {
    pub fn new(folder: &ClassFolder) -> Self {
        Self {
            saver: Saver::new(folder.database()),
            unsaved_flag: folder.unsaved_flag().ok(),
            stage: Stage::Working,
        }
    }
}

impl Hub {
    /// Returns once every change so far is on the disk, or everyone has been told that it is not.
    pub fn save(&self) {
        let made = self.state().class.change_count();
        let mut saving = self.saving.blocking_lock();
        if saving.saver.taken >= made {
            return;
        }
        self.hand_over(&mut saving);
        if saving.stage == Stage::Working
            && let Err(error) = saving.saver.flush()
        {
            let trouble = format!(
                "Not saving: {error}. The class goes on, and all of its work will be saved once that is put right."
            );
            saving.stage = Stage::Failing;
            saving.unsaved_flag.as_ref().map(File::lock);
            self.set_trouble(Some(&trouble));
            self.notices.log(trouble);
            self.has_failed.notify_one();
        }
    }

    fn hand_over(&self, saving: &mut Saving) {
        let changes = self.state().class.take_changes();
        for change in changes {
            saving.saver.take(change);
        }
    }

    /// Saves what waits after each failure, even if nothing more happens in the class.
    pub(super) async fn keep_trying(&self) -> Infallible {
        loop {
            self.has_failed.notified().await;
            while !self.try_again().await {
                tokio::time::sleep(RETRY_EVERY).await;
            }
        }
    }

    async fn try_again(&self) -> bool {
        let mut saving = self.saving.lock().await;
        self.hand_over(&mut saving);
        let is_saved = saving.saver.flush().is_ok();
        if is_saved {
            saving.stage = Stage::Working;
            saving.unsaved_flag.as_ref().map(File::unlock);
            self.notices.tell(SAVING_AGAIN.into());
            self.set_trouble(None);
        }
        is_saved
    }

    fn set_trouble(&self, trouble: Option<&str>) {
        let mut state = self.state();
        state.class.trouble = trouble.map(Arc::from);
        state.notify(Audience::Everyone);
    }

    /// Saves for the last time.
    pub(super) fn finish_saving(&self) -> Result<()> {
        let mut saving = self.saving.blocking_lock();
        self.hand_over(&mut saving);
        saving.stage = Stage::Finished;
        saving.unsaved_flag = None;
        saving.saver.database.is_hasty = false;
        saving.saver.flush().map(drop)
    }

    /// A student's own work, saved or not.
    pub fn work(&self, seat: SeatId) -> Result<Work> {
        self.saving.blocking_lock().saver.work(seat, Depth::Whole)
    }
}
