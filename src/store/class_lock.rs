//! The files by which a running server keeps its class, and can be found.
//!
//! The system takes a lock back however the server ends, so no lock is ever stale.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::time::{Duration, Instant};
use std::{io, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::class_folder::ClassFolder;
use super::files;

pub(super) const LOCK: &str = "class.lock";
/// Locked while work waits in memory. A lock can say so even on a full disk.
const UNSAVED: &str = "unsaved.lock";
const ADDRESS: &str = "running.jsonl";
const ADDRESS_HEADER: &str = r#"{"format":"nimsum-running","version":1}"#;
/// Someone may have the lock for an instant, only to see whether the class is running.
const LOCK_PATIENCE: Duration = Duration::from_millis(200);
const TRY_LOCK_EVERY: Duration = Duration::from_millis(5);

pub struct ClassLock {
    _file: File,
}

impl ClassFolder {
    /// `None` if another server has it.
    pub fn lock(&self) -> io::Result<Option<ClassLock>> {
        files::create_folder(&self.path)?;
        let file = files::private().open(self.path.join(LOCK))?;
        let is_ours = wait_for(LOCK_PATIENCE, || match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(false),
            tried => Ok(tried.map(|()| true)?),
        })?;
        Ok(is_ours.then_some(ClassLock { _file: file }))
    }

    /// The error is most likely that the class is another account's.
    pub fn is_running(&self) -> io::Result<bool> {
        self.is_locked(LOCK)
    }

    /// Returns whether the server has let go of the class by then.
    pub fn wait_until_stopped(&self, patience: Duration) -> bool {
        wait_for(patience, || Ok(!self.is_running()?)).unwrap_or(true)
    }

    /// For the server, which locks it while it has work that it cannot save.
    pub fn unsaved_flag(&self) -> io::Result<File> {
        files::private().open(self.path.join(UNSAVED))
    }

    pub fn has_unsaved_work(&self) -> io::Result<bool> {
        self.is_locked(UNSAVED)
    }

    /// Where files cannot be locked, no server can have started.
    fn is_locked(&self, name: &str) -> io::Result<bool> {
        let path = self.path.join(name);
        let is_taken = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        Ok(files::exists(&path)? && is_taken(File::open(path)?))
    }

    /// How to reach the server. Its secret is what keeps other accounts from the console.
    pub fn write_address(&self, address: &impl Serialize) -> io::Result<()> {
        files::write_private(&self.path.join(ADDRESS), |file| {
            let address = serde_json::to_string(address)?;
            writeln!(file, "{ADDRESS_HEADER}\n{address}")
        })
    }

    pub fn address<T: DeserializeOwned>(&self) -> Option<T> {
        let text = fs::read_to_string(self.path.join(ADDRESS)).ok()?;
        serde_json::from_str(text.lines().last()?).ok()
    }

    /// A server that is killed, or that stops with work unsaved, leaves its address behind.
    pub fn has_address(&self) -> bool {
        self.path.join(ADDRESS).exists()
    }

    pub fn remove_address(&self) {
        for name in [ADDRESS, UNSAVED] {
            fs::remove_file(self.path.join(name)).ok();
        }
    }
}

/// Returns whether it came true in time.
fn wait_for(patience: Duration, is_true: impl Fn() -> io::Result<bool>) -> io::Result<bool> {
    let began = Instant::now();
    while !is_true()? {
        if began.elapsed() >= patience {
            return Ok(false);
        }
        thread::sleep(TRY_LOCK_EVERY);
    }
    Ok(true)
}
