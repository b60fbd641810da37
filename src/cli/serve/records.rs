//! What can be done with a class's files while no server is needed.

use std::io::{self, Write};

use color_eyre::Result;
use jiff::tz::TimeZone;

use super::server::lock;
use super::window::is_running;
use crate::class::{ClassName, ClassResult, Gradebook, Roster};
use crate::cli::bad_input::BadInput;
use crate::cli::output::{note, tell};
use crate::relay::Address;
use crate::store::class_csv::{Reader, write_gradebook, write_results};
use crate::store::{ClassFolder, Contents, data_folder, lines};
use crate::terminal::LocalFiles;
use crate::text::{self, count};
use crate::ui::Files;

fn must_exist(folder: &ClassFolder) -> Result<(), BadInput> {
    if folder.exists() {
        return Ok(());
    }
    let name = folder.name.in_words();
    Err(BadInput(format!(
        "there is no {name}; 'nimsum serve --list' has those that there are"
    )))
}

/// `what` is what the file holds.
fn whole_lines<T>(contents: Contents<T>, what: &str) -> Vec<T> {
    if contents.skipped > 0 {
        let lines = count(contents.skipped, "damaged line");
        tell(&format!("skipped {lines} of the saved {what}"));
    }
    contents.records
}

fn results(folder: &ClassFolder) -> Result<Vec<ClassResult>> {
    must_exist(folder)?;
    Ok(ClassResult::standing(whole_lines(
        folder.results().read()?,
        "results",
    )))
}

fn roster(folder: &ClassFolder) -> Result<Roster> {
    Ok(Roster::of(whole_lines(folder.seats().read()?, "seats")))
}

/// For someone who may have meant to name a class.
pub fn mention_the_others() {
    let others = LocalFiles.classes();
    if !others.is_empty() {
        note(&format!(
            "this is the default class; for {}, add --class",
            text::list(others, "or")
        ));
    }
}

pub fn export(folder: &ClassFolder) -> Result<()> {
    Ok(write_results(
        io::stdout(),
        &results(folder)?,
        &Reader::Program,
    )?)
}

pub fn gradebook(folder: &ClassFolder) -> Result<()> {
    let results = results(folder)?;
    let book = Gradebook::of(&roster(folder)?, &results, &TimeZone::system());
    Ok(write_gradebook(io::stdout(), &book)?)
}

pub fn list(out: &mut impl Write) -> Result<()> {
    for folder in ClassFolder::all(data_folder().ok().as_deref()) {
        let students = match roster(&folder) {
            Ok(roster) => count(roster.students().count(), "student"),
            Err(error) => error.to_string(),
        };
        let state = if is_running(&folder).unwrap_or(false) {
            ", running"
        } else {
            ""
        };
        writeln!(out, "{}: {students}{state}", folder.name)?;
    }
    Ok(())
}

pub fn delete(folder: &ClassFolder, out: &mut impl Write) -> Result<()> {
    must_exist(folder)?;
    let lock = lock(folder)?;
    let name = &folder.name;
    writeln!(
        out,
        "This erases the seats, work and results of {}, for good.",
        name.in_words()
    )?;
    writeln!(out, "To go ahead, type its name: {name}")?;
    out.flush()?;
    let typed = lines(io::stdin().lock())
        .next()
        .transpose()?
        .unwrap_or_default();
    if typed.parse::<ClassName>().as_ref() != Ok(name) {
        return Err(BadInput("that is not its name, so nothing was deleted".into()).into());
    }
    folder.delete(&lock)?;
    folder.address::<Address>().remove().ok();
    Ok(writeln!(out, "Deleted.")?)
}
