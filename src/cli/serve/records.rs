//! What can be done with a class's files while no server is needed.

use std::io::{self, Write};

use color_eyre::Result;
use color_eyre::eyre::ensure;
use itertools::process_results;
use jiff::tz::TimeZone;

use super::server::lock;
use super::window::is_running;
use crate::class::ClassName;
use crate::cli::bad_input::BadInput;
use crate::cli::output::{note, tell};
use crate::store::class_csv::{write_gradebook, write_results};
use crate::store::{ClassFolder, ClassReader, data_folder, import, lines};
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

fn open(folder: &ClassFolder) -> Result<ClassReader> {
    import::class_if_possible(folder)
        .iter()
        .for_each(|words| tell(words));
    ClassReader::open(folder.database())
}

/// Prints from what is saved. That is a failure if the class's server has more, which it cannot save.
pub fn print(folder: &ClassFolder, print: impl FnOnce(&ClassReader) -> Result<()>) -> Result<()> {
    must_exist(folder)?;
    let class = open(folder)?;
    let is_whole = !folder.has_unsaved_work()?;
    print(&class)?;
    ensure!(
        is_whole,
        "this lacks the latest work, which {} cannot save just now; its console or its log says why",
        folder.name.in_words()
    );
    Ok(())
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
    print(folder, |class| {
        process_results(class.results()?, |it| write_results(io::stdout(), it))??;
        Ok(())
    })
}

pub fn gradebook(folder: &ClassFolder) -> Result<()> {
    print(folder, |class| {
        let book = class.gradebook(&TimeZone::system())?;
        if book.unfinished_quizzes > 0 {
            note(
                "a quiz that was never closed is left out; to keep or discard it, press Z at the console",
            );
        }
        Ok(write_gradebook(io::stdout(), &book)?)
    })
}

pub fn list(out: &mut impl Write) -> Result<()> {
    for folder in ClassFolder::all(&data_folder()?) {
        let students = match open(&folder).and_then(|class| class.roster()) {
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
    folder.delete(lock)?;
    Ok(writeln!(out, "Deleted.")?)
}
