//! Lines that wait in memory while another program holds their journal's lock.
//!
//! There is one backlog for the whole process, so that one call at exit can save all of it.

use std::fs::File;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;
use std::{io, mem, thread};

use super::journal_file::{Fault, IfLocked, JournalFile, StoreError, Written};
use crate::lock::lock;

/// Enough for another copy of nimsum to finish a write, and too little to be felt.
const AT_FIRST: IfLocked = IfLocked::GiveUpAfter(Duration::from_millis(50));
const LATER: IfLocked = IfLocked::GiveUpAfter(Duration::ZERO);
const AT_EXIT: IfLocked = IfLocked::WriteAfter(Duration::from_millis(500));
const RETRY_EVERY: Duration = Duration::from_millis(100);

struct Waiting {
    file: JournalFile,
    lines: Vec<u8>,
}

struct Backlog {
    /// At most one for each file.
    waiting: Vec<Waiting>,
    /// Why lines that had waited could not be saved after all.
    failure: Option<StoreError>,
}

fn backlog() -> MutexGuard<'static, Backlog> {
    static BACKLOG: Mutex<Backlog> = Mutex::new(Backlog {
        waiting: Vec::new(),
        failure: None,
    });
    lock(&BACKLOG)
}

impl Backlog {
    fn lines_for(&mut self, file: &JournalFile) -> Option<&mut Vec<u8>> {
        let waiting = self.waiting.iter_mut().find(|other| other.file == *file)?;
        Some(&mut waiting.lines)
    }

    fn retry(&mut self, if_locked: IfLocked) {
        for waiting in mem::take(&mut self.waiting) {
            let written = waiting.file.append(&waiting.lines, if_locked);
            match written.and_then(Written::sync) {
                Ok(()) => {}
                Err(Fault::Locked) => self.waiting.push(waiting),
                Err(fault) => self.failure = Some(waiting.file.error(fault)),
            }
        }
    }
}

/// Saves the lines now if it can, and otherwise as soon as it can, in order.
pub fn append(file: &JournalFile, lines: Vec<u8>) -> Result<(), Fault> {
    let mut backlog = backlog();
    if let Some(earlier) = backlog.lines_for(file) {
        earlier.extend(lines);
        return Ok(());
    }
    match file.append(&lines, AT_FIRST) {
        Err(Fault::Locked) => {}
        written => {
            // Each student in a class waits for the disk, but not for one another.
            drop(backlog);
            return written?.sync();
        }
    }
    if backlog.waiting.is_empty() {
        // Without the thread, the lines are still saved at exit.
        thread::Builder::new().spawn(retry_until_saved).ok();
    }
    let file = file.clone();
    backlog.waiting.push(Waiting { file, lines });
    Ok(())
}

fn retry_until_saved() {
    loop {
        thread::sleep(RETRY_EVERY);
        let mut backlog = backlog();
        backlog.retry(LATER);
        if backlog.waiting.is_empty() {
            return;
        }
    }
}

/// The file's length and the lines that wait for it, at one moment, so that none is read twice.
pub fn length_and_waiting(file: &JournalFile, opened: &File) -> io::Result<(u64, Vec<u8>)> {
    let mut backlog = backlog();
    let waiting = backlog.lines_for(file).cloned().unwrap_or_default();
    Ok((opened.metadata()?.len(), waiting))
}

/// Why lines that had waited were lost, if any have been since this was last asked.
pub fn take_failure() -> Result<(), StoreError> {
    backlog().failure.take().map_or(Ok(()), Err)
}

/// Saves whatever still waits. The error says why some records are lost.
pub fn finish_saving() -> Result<(), StoreError> {
    let mut backlog = backlog();
    backlog.retry(AT_EXIT);
    match backlog.waiting.pop() {
        Some(Waiting { file, .. }) => Err(file.error(Fault::Locked)),
        None => backlog.failure.take().map_or(Ok(()), Err),
    }
}
