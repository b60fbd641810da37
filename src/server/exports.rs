//! The files that the console writes for a spreadsheet.

use std::fs::{self, File};

use color_eyre::Result;
use jiff::tz::TimeZone;

use super::shared::Shared;
use crate::class::Gradebook;
use crate::learn::timestamp;
use crate::store::Export;
use crate::store::class_csv::{Reader, write_gradebook, write_results};
use crate::terminal::now;
use crate::text::{count, printable};

pub fn read_gradebook(shared: &Shared) -> Result<Gradebook> {
    let results = shared.hub.results()?;
    if results.skipped > 0 {
        let lines = count(results.skipped, "damaged line");
        shared.tell_teacher(format!("The gradebook lacks {lines} of the results."));
    }
    let roster = shared.hub.state().class.roster().clone();
    Ok(Gradebook::of(
        &roster,
        &results.records,
        &TimeZone::system(),
    ))
}

/// Returns what to tell the teacher.
pub fn gradebook(shared: &Shared) -> Result<String> {
    let book = read_gradebook(shared)?;
    let path = export(shared, Export::Gradebook, |file| {
        write_gradebook(file, &book)
    })?;
    Ok(format!(
        "Wrote {} to {path}",
        count(book.rows.len(), "student")
    ))
}

/// The same.
pub fn results(shared: &Shared) -> Result<String> {
    let saved = shared.hub.results()?;
    let reader = Reader::Spreadsheet(TimeZone::system());
    let path = export(shared, Export::Results, |file| {
        write_results(file, &saved.records, &reader)
    })?;
    let mut notice = format!("Wrote {} to {path}", count(saved.records.len(), "result"));
    if saved.skipped > 0 {
        notice += &format!(", and skipped {}", count(saved.skipped, "damaged line"));
    }
    Ok(notice)
}

/// Returns the new file's path. Half a file is not left behind.
fn export(
    shared: &Shared,
    kind: Export,
    write: impl FnOnce(File) -> csv::Result<()>,
) -> Result<String> {
    let time = TimeZone::system().to_datetime(timestamp(now().as_secs()));
    let name = format!("{}{}.csv", kind.prefix(), time.strftime("%F-%H%M%S"));
    let path = shared.folder.file(&name)?;
    write(File::create(&path)?).inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(printable(&path.to_string_lossy()))
}
