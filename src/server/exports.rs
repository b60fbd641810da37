//! The gradebook and the files that the console asks for. The class goes on while they are read.

use std::fs::File;

use color_eyre::Result;
use color_eyre::eyre::{bail, ensure};
use itertools::process_results;
use jiff::tz::TimeZone;

use super::shared::Shared;
use crate::class::Gradebook;
use crate::learn::timestamp;
use crate::store::{ClassReader, SLIPS_FILE, WORKBOOK_FILE, files, write_slips, write_workbook};
use crate::terminal::now;
use crate::text::count;

pub fn read_gradebook(shared: &Shared) -> Result<Gradebook> {
    if shared.trouble().is_some() {
        shared.tell_teacher("The gradebook lacks the work that is waiting to be saved.".into());
    }
    ClassReader::open(shared.folder.database())?.gradebook(&TimeZone::system())
}

/// Returns what to tell the teacher.
pub fn workbook(shared: &Shared) -> Result<String> {
    export(shared, WORKBOOK_FILE, |class, file| {
        let zone = TimeZone::system();
        let book = class.gradebook(&zone)?;
        let written = process_results(class.results()?, |results| {
            write_workbook(file, &book, results, &zone)
        })??;
        let students = count(book.rows.len(), "student");
        Ok(format!(
            "the gradebook of {students} and {}",
            count(written, "result")
        ))
    })
}

/// The same.
pub fn slips(shared: &Shared) -> Result<String> {
    export(shared, SLIPS_FILE, |class, file| {
        let roster = class.roster()?;
        let seats = roster.students_as_listed();
        ensure!(!seats.is_empty(), "the class has no students yet");
        write_slips(file, &seats, &shared.join_info())?;
        Ok(count(seats.len(), "login slip"))
    })
}

/// `write` returns what it wrote, in words.
fn export(
    shared: &Shared,
    name: &str,
    write: impl FnOnce(&ClassReader, &mut File) -> Result<String>,
) -> Result<String> {
    if shared.trouble().is_some() {
        bail!("some work is waiting to be saved, and the file would lack it");
    }
    let class = ClassReader::open(shared.folder.database())?;
    let time = TimeZone::system().to_datetime(timestamp(now().as_secs()));
    let path = shared.folder.path.join(time.strftime(name).to_string());
    let written = files::write_private(&path, |file| write(&class, file))?;
    Ok(format!("Wrote {written} to {}", files::shown(&path)))
}
