//! The files by which a running server keeps its class, and can be found.
//!
//! The system takes a lock back however the server ends, so no lock is ever stale.

use std::fs::{self, File, TryLockError};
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
        files::create_folder(&self.file("")?)?;
        let file = files::private().open(self.file(LOCK)?)?;
        let is_ours = wait_for(LOCK_PATIENCE, || got(file.try_lock()))?;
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
        files::private().open(self.file(UNSAVED)?)
    }

    pub fn has_unsaved_work(&self) -> io::Result<bool> {
        self.is_locked(UNSAVED)
    }

    /// Where files cannot be locked, no server can have started.
    fn is_locked(&self, name: &str) -> io::Result<bool> {
        match self.file(name).and_then(File::open) {
            Ok(file) => Ok(got(file.try_lock_shared()).is_ok_and(|got| !got)),
            Err(error) if files::is_missing(&error) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// How to reach the server. Its secret is what keeps other accounts from the console.
    pub fn write_address(&self, address: &impl Serialize) -> io::Result<()> {
        files::write_private(&self.file(ADDRESS)?, |file| {
            let address = serde_json::to_string(address)?;
            writeln!(file, "{ADDRESS_HEADER}\n{address}")
        })
    }

    pub fn address<T: DeserializeOwned>(&self) -> Option<T> {
        let text = self.file(ADDRESS).and_then(fs::read_to_string).ok()?;
        serde_json::from_str(text.lines().last()?).ok()
    }

    /// A server that is killed, or that stops with work unsaved, leaves its address behind.
    pub fn has_address(&self) -> bool {
        self.file(ADDRESS).is_ok_and(|path| path.exists())
    }

    pub fn remove_address(&self) {
        for name in [ADDRESS, UNSAVED] {
            self.file(name).and_then(fs::remove_file).ok();
        }
    }
}

/// Whether a try got the lock.
fn got(tried: Result<(), TryLockError>) -> io::Result<bool> {
    match tried {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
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
