//! A file of JSON lines that is added to or replaced whole, so that no fault can lose what it holds.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Take};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::backlog;
use super::folder::data_folder;
use super::journal_file::{Fault, IfLocked, JournalFile, Readers, StoreError, json_line};

/// Far more than any record needs. A longer line is passed over without being held in memory.
const LONGEST_LINE: u64 = 4 << 20;

#[derive(Debug)]
pub struct Contents<T> {
    pub records: Vec<T>,
    /// Lines that could not be read, such as one cut short by a crash.
    pub skipped: usize,
}

impl<T> Default for Contents<T> {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            skipped: 0,
        }
    }
}

impl<T: DeserializeOwned> Contents<T> {
    fn add_lines(&mut self, mut reader: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        loop {
            line.clear();
            let length = (&mut reader)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)?;
            if length == 0 {
                return Ok(());
            }
            if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                reader.skip_until(b'\n')?;
                self.skipped += 1;
            } else if !line.trim_ascii().is_empty() {
                match serde_json::from_slice(&line) {
                    Ok(record) => self.records.push(record),
                    Err(_) => self.skipped += 1,
                }
            }
        }
    }
}

/// A journal as it was at one moment.
#[derive(Default)]
pub struct Bookmark {
    written: Option<Take<File>>,
    waiting: Vec<u8>,
}

#[derive(Debug, Clone)]
pub struct Journal<T> {
    file: JournalFile,
    record: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Journal<T> {
    /// `NAME.jsonl` in the data folder.
    pub fn named(name: &'static str) -> Self {
        Self::in_folder(name, data_folder().ok())
    }

    pub fn in_folder(name: &'static str, folder: Option<PathBuf>) -> Self {
        Self {
            file: JournalFile {
                name,
                folder,
                readers: Readers::Usual,
            },
            record: PhantomData,
        }
    }

    pub fn private(mut self) -> Self {
        self.file.readers = Readers::OwnerOnly;
        self
    }

    /// When it was last written, in seconds since 1970. `None` if there is no such file.
    pub fn modified(&self) -> Option<u64> {
        let time = self.file.path().ok()?.metadata().ok()?.modified().ok()?;
        Some(time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
    }

    pub fn remove(&self) -> io::Result<()> {
        std::fs::remove_file(self.file.path()?)
    }

    /// What the file holds, if it exists, and then any records that are waiting for its lock.
    pub fn read(&self) -> Result<Contents<T>, StoreError> {
        self.read_up_to(self.bookmark()?)
    }

    /// Reads only its first line.
    pub fn check(&self) -> Result<(), StoreError> {
        self.file.check().map_err(|fault| self.file.error(fault))
    }

    /// Marks the present end. That is quick, however long the reading will take.
    pub fn bookmark(&self) -> Result<Bookmark, StoreError> {
        self.try_bookmark().map_err(|fault| self.file.error(fault))
    }

    fn try_bookmark(&self) -> Result<Bookmark, Fault> {
        let Some(file) = self.file.open_to_read()? else {
            return Ok(Bookmark::default());
        };
        let (length, waiting) = backlog::length_and_waiting(&self.file, &file)?;
        let written = Some(file.take(length));
        Ok(Bookmark { written, waiting })
    }

    /// Leaves out whatever has been added since the bookmark was made.
    pub fn read_up_to(&self, bookmark: Bookmark) -> Result<Contents<T>, StoreError> {
        self.try_read(bookmark)
            .map_err(|fault| self.file.error(fault))
    }

    fn try_read(&self, bookmark: Bookmark) -> Result<Contents<T>, Fault> {
        let mut contents = match bookmark.written {
            Some(written) => self.parse(BufReader::new(written))?,
            None => self.parse(io::empty())?,
        };
        contents.add_lines(bookmark.waiting.as_slice())?;
        Ok(contents)
    }

    pub fn parse(&self, mut reader: impl BufRead) -> Result<Contents<T>, Fault> {
        self.file.missing_header(&mut reader)?;
        let mut contents = Contents::default();
        contents.add_lines(reader)?;
        Ok(contents)
    }

    /// Returns once the records are on the disk, unless another program holds the file's lock.
    /// They are then saved when it lets go, or by [`finish_saving`](super::finish_saving).
    pub fn append(&self, records: &[T]) -> Result<(), StoreError> {
        self.try_append(records)
            .map_err(|fault| self.file.error(fault))?;
        backlog::take_failure()
    }

    fn try_append(&self, records: &[T]) -> Result<(), Fault> {
        backlog::append(&self.file, json_lines(records)?)
    }

    /// For the one program that keeps a journal, which waits for no lock. After an error, none of
    /// the records is in the file.
    pub(super) fn write(&self, records: &[T]) -> Result<(), StoreError> {
        let at_once = IfLocked::WriteAfter(Duration::ZERO);
        let write = || {
            self.file
                .append(&json_lines(records)?, at_once)?
                .sync_or_take_back()
        };
        write().map_err(|fault| self.file.error(fault))
    }

    /// Puts what `edit` makes of each record in its place. A line that cannot be read is kept as it
    /// is, and so is one that `edit` leaves alone.
    pub(super) fn rewrite(&self, edit: impl Fn(T) -> Option<T>) -> Result<(), StoreError>
    where
        T: Clone + PartialEq,
    {
        let rewrite = || {
            let Some(file) = self.file.open_to_read()? else {
                return Ok(());
            };
            let mut reader = BufReader::new(file);
            self.file.missing_header(&mut reader)?;
            let mut lines = Vec::new();
            for line in reader.split(b'\n') {
                let line = line?;
                let record = serde_json::from_slice::<T>(&line).ok();
                match record.clone().map(&edit) {
                    Some(None) => {}
                    Some(Some(edited)) if Some(&edited) != record.as_ref() => {
                        lines.extend(json_line(&edited)?);
                    }
                    _ => lines.extend(line.into_iter().chain([b'\n'])),
                }
            }
            self.file.replace(&lines)
        };
        rewrite().map_err(|fault| self.file.error(fault))
    }

    /// For a journal whose earlier records are of no use. A crash leaves the old ones or the new.
    pub fn replace(&self, records: &[T]) -> Result<(), StoreError> {
        let replace = || self.file.replace(&json_lines(records)?);
        replace().map_err(|fault| self.file.error(fault))
    }
}

fn json_lines(records: &[impl Serialize]) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for record in records {
        lines.extend(json_line(record)?);
    }
    Ok(lines)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_bookmark_leaves_out_later_records() {
        let folder = tempfile::tempdir().unwrap();
        let journal = Journal::<u8>::in_folder("test", Some(folder.path().into()));
        journal.append(&[1]).unwrap();
        let bookmark = journal.bookmark().unwrap();
        journal.append(&[2]).unwrap();
        assert_eq!(journal.read_up_to(bookmark).unwrap().records, [1]);
    }

    #[test]
    fn records_that_wait_for_the_lock_are_read_once_and_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let journal = Journal::<u8>::in_folder("test", Some(folder.path().into()));
        journal.append(&[1]).unwrap();
        let lock = std::fs::File::open(folder.path().join("test.jsonl")).unwrap();
        lock.lock().unwrap();
        journal.append(&[2, 3]).unwrap();
        journal.append(&[4]).unwrap();
        assert_eq!(journal.read().unwrap().records, [1, 2, 3, 4]);
        drop(lock);
        journal.append(&[5]).unwrap();
        assert_eq!(journal.read().unwrap().records, [1, 2, 3, 4, 5]);
    }
}
