//! Decides whether an earlier release's files may be imported now, and reports later changes to them.

use std::path::Path;

use color_eyre::Result;

use super::database::Database;
use super::{ClassFolder, files, old_files};

/// Imports any old files for a caller that only reads. If the database cannot be made, the files
/// are read into a temporary one each time. Either way, returns notes on what could not be read.
pub fn if_possible(database: &mut Database) -> Vec<String> {
    if database.old_files().is_empty() {
        return Vec::new();
    }
    if !database.folder().is_ok_and(is_another_accounts)
        && let Ok(notes) = database.create()
    {
        return [notes, later_changes(database)].concat();
    }
    database.is_hasty = true;
    without_saving(database)
}

/// Imports a class's old files, unless its server is running. That server may be an earlier nimsum,
/// which is still adding to them.
pub fn class_if_possible(folder: &ClassFolder) -> Vec<String> {
    match folder.is_running() {
        Ok(false) => if_possible(&mut folder.database()),
        _ => without_saving(&folder.database()),
    }
}

fn without_saving(database: &Database) -> Vec<String> {
    database
        .open_to_read()
        .map_or(Vec::new(), |(_, notes)| notes)
}

/// This is true under `sudo`, where a new database would shut the folder's owner out.
#[cfg(unix)]
fn is_another_accounts(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let user = rustix::process::geteuid().as_raw();
    folder.metadata().is_ok_and(|folder| folder.uid() != user)
}

#[cfg(not(unix))]
fn is_another_accounts(_folder: &Path) -> bool {
    false
}

/// Returns a sentence for each old file that an earlier nimsum has changed since the import. Each
/// change is reported once.
pub fn later_changes(database: &Database) -> Vec<String> {
    let mut notes = Vec::new();
    let mut check = |path: &Path| -> Result<()> {
        let (db, _) = database.open_to_read()?;
        if !old_files::is_unchanged(&db, path)? {
            database.write(|db| old_files::note_size(db, path))?;
            notes.push(format!(
                "An older version of nimsum changed {} after it was imported. That change has not \
                 been imported.",
                files::shown(path)
            ));
        }
        Ok(())
    };
    for path in database.old_files().iter().filter(|path| is_jsonl(path)) {
        // What fails here fails again, with its message, when the database is read or written.
        check(path).ok();
    }
    notes
}

fn is_jsonl(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "jsonl")
}
