//! The gradebook and the files that the console asks for. The class goes on while they are read.

use std::io::Write;

use color_eyre::Result;
use color_eyre::eyre::bail;
use itertools::process_results;
use jiff::tz::TimeZone;

use super::shared::Shared;
use crate::class::Gradebook;
use crate::learn::timestamp;
use crate::store::class_csv::{Reader, write_gradebook, write_results};
use crate::store::{ClassReader, GRADEBOOK_EXPORT, RESULTS_EXPORT, files};
use crate::terminal::now;
use crate::text::count;

pub fn read_gradebook(shared: &Shared) -> Result<Gradebook> {
    if shared.trouble().is_some() {
        shared.tell_teacher("The gradebook lacks the work that is waiting to be saved.".into());
    }
    ClassReader::open(shared.folder.database())?.gradebook(&TimeZone::system())
}

/// Returns what to tell the teacher.
pub fn gradebook(shared: &Shared) -> Result<String> {
    export(shared, GRADEBOOK_EXPORT, |file| {
        let book = read_gradebook(shared)?;
        write_gradebook(file, &book)?;
        Ok(count(book.rows.len(), "student"))
    })
}

/// The same.
pub fn results(shared: &Shared) -> Result<String> {
    export(shared, RESULTS_EXPORT, |file| {
        let class = ClassReader::open(shared.folder.database())?;
        let reader = Reader::Spreadsheet(TimeZone::system());
        let written = process_results(class.results()?, |it| write_results(file, it, &reader))??;
        Ok(count(written, "result"))
    })
}

/// `write` returns what it wrote, in words.
fn export(
    shared: &Shared,
    name: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<String>,
) -> Result<String> {
    if shared.trouble().is_some() {
        bail!("some work is waiting to be saved, and the file would lack it");
    }
    let time = TimeZone::system().to_datetime(timestamp(now().as_secs()));
    let path = shared.folder.path.join(time.strftime(name).to_string());
    let written = files::write_private(&path, write)?;
    Ok(format!("Wrote {written} to {}", files::shown(&path)))
}
