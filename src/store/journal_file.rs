//! A journal on the disk: its first line, its lock, and adding lines to it.
//!
//! The first line names the format and its version. A file that starts any other way is left alone.

use std::cmp::Ordering;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{process, thread};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::text::printable;

const VERSION: u32 = 1;
const LONGEST_HEADER: u64 = 200;
/// Some editors add one when they save.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

const TRY_LOCK_EVERY: Duration = Duration::from_millis(2);
const READERS_PATIENCE: Duration = Duration::from_secs(1);
/// What Windows says of a file that another program has open alone, or has locked.
const SHARING_AND_LOCK_VIOLATIONS: [i32; 2] = [32, 33];

#[derive(Debug, Error)]
#[error("{fault} ({path})")]
pub struct StoreError {
    fault: Fault,
    path: String,
}

impl StoreError {
    pub(super) fn is_damage(&self) -> bool {
        matches!(self.fault, Fault::Damaged(_))
    }
}

#[derive(Debug, Error)]
pub enum Fault {
    #[error("the saved file is from a newer nimsum, so it is left as it is")]
    Newer,
    #[error(
        "the saved file is damaged, so it is left as it is; mend its first line to read {0}, or move it away to start afresh"
    )]
    Damaged(String),
    #[error("another program has locked the saved file")]
    Locked,
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.raw_os_error() {
            Some(code) if cfg!(windows) && SHARING_AND_LOCK_VIOLATIONS.contains(&code) => {
                Self::Locked
            }
            _ => Self::Io(error),
        }
    }
}

/// What a writer does about a lock that is still held once it has waited this long.
#[derive(Clone, Copy)]
pub enum IfLocked {
    GiveUpAfter(Duration),
    /// One appending write spoils nothing, though Windows will not allow it.
    WriteAfter(Duration),
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

/// Which accounts on this computer may read a new file. On Windows, its folder decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    Usual,
    OwnerOnly,
}

impl Readers {
    pub fn options(self) -> OpenOptions {
        let mut options = File::options();
        options.create(true);
        #[cfg(unix)]
        if self == Self::OwnerOnly {
            options.mode(0o600);
        }
        options
    }
}

/// `NAME.jsonl` in a folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct JournalFile {
    pub name: &'static str,
    /// `None` where the platform has no data folder.
    pub folder: Option<PathBuf>,
    pub readers: Readers,
}

impl JournalFile {
    pub fn path(&self) -> io::Result<PathBuf> {
        let folder = self
            .folder
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no data folder; set NIMSUM_HOME"))?;
        Ok(folder.join(format!("{}.jsonl", self.name)))
    }

    fn path_to_write(&self) -> io::Result<PathBuf> {
        if let Some(folder) = &self.folder {
            fs::create_dir_all(folder)?;
        }
        self.path()
    }

    pub fn error(&self, fault: Fault) -> StoreError {
        StoreError {
            fault,
            path: printable(&self.path().unwrap_or_default().to_string_lossy()),
        }
    }

    /// Checks the first line. Returns what must still be written of it: all of it for a new file.
    pub fn missing_header(&self, reader: &mut impl BufRead) -> Result<Vec<u8>, Fault> {
        let ours = Header {
            format: format!("nimsum-{}", self.name),
            version: VERSION,
        };
        let mut line = Vec::new();
        reader.take(LONGEST_HEADER).read_until(b'\n', &mut line)?;
        if let Some(missing) = json_line(&ours)?.strip_prefix(line.as_slice()) {
            return Ok(missing.into());
        }
        let damaged = || Fault::Damaged(serde_json::to_string(&ours).unwrap_or_default());
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line);
        let found: Header = serde_json::from_slice(line).map_err(|_| damaged())?;
        if found.format != ours.format {
            return Err(damaged());
        }
        match found.version.cmp(&VERSION) {
            Ordering::Equal => Ok(Vec::new()),
            Ordering::Greater => Err(Fault::Newer),
            Ordering::Less => Err(damaged()),
        }
    }

    /// `None` if there is no such file.
    pub fn open_to_read(&self) -> Result<Option<File>, Fault> {
        let file = match self.path().and_then(File::open) {
            Ok(file) => file,
            Err(error) if is_missing(&error) => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        // Only on Windows does a writer's lock make reading fail.
        if cfg!(windows) && !wait_for_lock(READERS_PATIENCE, || file.try_lock_shared()) {
            return Err(Fault::Locked);
        }
        Ok(Some(file))
    }

    pub fn append(&self, lines: &[u8], if_locked: IfLocked) -> Result<Written, Fault> {
        let path = self.path_to_write()?;
        let mut file = self.readers.options().read(true).append(true).open(path)?;
        let (IfLocked::GiveUpAfter(patience) | IfLocked::WriteAfter(patience)) = if_locked;
        let has_lock = wait_for_lock(patience, || file.try_lock());
        if !has_lock && matches!(if_locked, IfLocked::GiveUpAfter(_)) {
            return Err(Fault::Locked);
        }
        let mut bytes = self.missing_header(&mut BufReader::new(&file))?;
        // A line cut short by a crash must not spoil the next.
        if bytes.is_empty() && !ends_with_newline(&mut file)? {
            bytes.push(b'\n');
        }
        bytes.extend(lines);
        let length = file.metadata()?.len();
        if let Err(error) = file.write_all(&bytes) {
            // What a full disk took of the lines would be there twice after another try.
            if has_lock {
                file.set_len(length).ok();
            }
            return Err(error.into());
        }
        file.unlock().ok();
        Ok(Written {
            file,
            length_before: length,
        })
    }

    /// Whether the file, if there is one, starts as it should.
    pub fn check(&self) -> Result<(), Fault> {
        if let Some(file) = self.open_to_read()? {
            self.missing_header(&mut BufReader::new(file))?;
        }
        Ok(())
    }

    /// Writes a new file beside the old one, and then puts it in its place.
    pub fn replace(&self, lines: &[u8]) -> Result<(), Fault> {
        self.check()?;
        let path = self.path_to_write()?;
        let draft = path.with_extension(format!("{}.new", process::id()));
        let header = self.missing_header(&mut io::empty())?;
        let write = || {
            let mut file = self
                .readers
                .options()
                .write(true)
                .truncate(true)
                .open(&draft)?;
            file.write_all(&[&header, lines].concat())?;
            file.sync_data()?;
            fs::rename(&draft, &path)
        };
        Ok(write().inspect_err(|_| drop(fs::remove_file(&draft)))?)
    }
}

/// Lines that would outlast the program, but not yet a power cut.
#[must_use]
pub struct Written {
    file: File,
    length_before: u64,
}

impl Written {
    /// Returns once they are on the disk.
    pub fn sync(self) -> Result<(), Fault> {
        Ok(self.file.sync_data()?)
    }

    /// The same for a file's only writer, who will write them again. A network drive may not say
    /// that it is full until now.
    pub fn sync_or_take_back(self) -> Result<(), Fault> {
        let take_back = |_: &io::Error| drop(self.file.set_len(self.length_before));
        Ok(self.file.sync_data().inspect_err(take_back)?)
    }
}

/// Returns whether the way is clear. It always is on a network drive that cannot lock.
pub fn wait_for_lock(patience: Duration, try_lock: impl Fn() -> Result<(), TryLockError>) -> bool {
    let began = Instant::now();
    while let Err(TryLockError::WouldBlock) = try_lock() {
        if began.elapsed() >= patience {
            return false;
        }
        thread::sleep(TRY_LOCK_EVERY);
    }
    true
}

pub fn is_missing(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

fn ends_with_newline(file: &mut File) -> io::Result<bool> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last == [b'\n'])
}

pub fn json_line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
