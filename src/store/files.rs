//! The names and places of saved files, and how to make them private and safe from a power cut.
//!
//! On Windows, the data folder's own permissions decide who may read them.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{self, Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use itertools::Itertools;
use jiff::civil::DateTime;

use crate::text::printable;

/// The file names of the two kinds of database.
pub const PERSON: &str = "progress.sqlite";
pub const CLASS: &str = "class.sqlite";

/// The names of the files that the console writes, as `strftime` makes them from the time.
pub const WORKBOOK_FILE: &str = "class-%F-%H%M%S.xlsx";
pub const SLIPS_FILE: &str = "slips-%F-%H%M%S.html";
/// The names of all exports. The CSV files are from earlier releases, and name students too.
const EXPORTS: [&str; 4] = [
    WORKBOOK_FILE,
    SLIPS_FILE,
    "class-%F-%H%M%S.csv",
    "gradebook-%F-%H%M%S.csv",
];

pub const NEWER: &str = "the saved file is from a newer nimsum, so it is left as it is";
pub const NO_DATA_FOLDER: &str = "there is no data folder; set NIMSUM_HOME";

/// `NIMSUM_HOME`, or else the platform's data folder.
pub fn data_folder() -> io::Result<PathBuf> {
    if let Some(home) = std::env::var_os("NIMSUM_HOME")
        && !home.is_empty()
    {
        return path::absolute(home);
    }
    let platform = choose_native_strategy().map_err(|_| io::Error::other(NO_DATA_FOLDER))?;
    Ok(platform.data_dir().join("nimsum"))
}

/// Makes the folder, and any missing folders above it, for their owner alone.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|it| !it.exists()).count();
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(folder)?;
    let parents = folder.ancestors().skip(1);
    parents.take(missing).for_each(sync_folder);
    Ok(())
}

/// Options for writing a file that, if it is new, only its owner can read.
pub fn private() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create(true);
    options
}

/// Writes a private file, and returns once it is on the disk. Half a file is not left behind.
pub fn write_private<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, E>,
) -> Result<T, E> {
    let mut file = private().truncate(true).open(path)?;
    let written = write(&mut file).and_then(|answer| Ok(sync(&file).map(|()| answer)?));
    drop(file);
    match written {
        Ok(_) => path.parent().into_iter().for_each(sync_folder),
        Err(_) => drop(fs::remove_file(path)),
    }
    written
}

/// Removes other accounts' permissions. Failure is ignored, since some disks keep no permissions.
pub fn make_private(path: &Path) {
    #[cfg(unix)]
    if let Ok(mode) = path.metadata().map(|file| file.mode())
        && mode & 0o077 != 0
    {
        fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700)).ok();
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// On a Mac, `File::sync_all` asks for `F_FULLFSYNC`, which a network folder refuses.
fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    return Ok(rustix::fs::fsync(file)?);
    #[cfg(not(unix))]
    file.sync_all()
}

/// Syncs the folder's list of files. Windows and some network folders cannot, so failure is
/// ignored.
pub fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| sync(&folder)).ok();
}

/// The folder's entries whose names are wanted, sorted by name.
pub fn find(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
    wanted.map(|entry| entry.path()).sorted().collect()
}

/// The files in a folder that are named exactly as an export is. Any others are the teacher's own.
pub fn exports(folder: &Path) -> Vec<PathBuf> {
    let fits = |name: &str, form| DateTime::strptime(form, name).is_ok();
    find(folder, |name| EXPORTS.iter().any(|form| fits(name, form)))
}

/// The path as it appears in a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// An error most likely means that the folder belongs to another account.
pub fn exists(path: &Path) -> io::Result<bool> {
    match path.try_exists() {
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => Ok(false),
        answer => answer,
    }
}
