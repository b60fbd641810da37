//! What can be done with a class's files while no server is needed.

use std::io::{self, Write};
use std::path::Path;

use color_eyre::Result;
use color_eyre::eyre::{ensure, eyre};
use itertools::process_results;
use jiff::tz::TimeZone;

use super::server::{connect, is_running, lock};
use crate::ai::SeededRng;
use crate::class::{Change, ClassList, ClassName, Code, Enrolment, JoinInfo};
use crate::cli::output::{note, tell};
use crate::cli::{BadInput, args};
use crate::server::Limits;
use crate::store::sheets::{write_gradebook, write_logins, write_results};
use crate::store::{
    ClassFolder, ClassReader, data_folder, import, lines, read_class_list, write_slips,
};
use crate::terminal::LocalFiles;
use crate::text::{self, count};
use crate::ui::Files;

fn must_exist(folder: &ClassFolder) -> Result<(), BadInput> {
    if folder.exists() {
        return Ok(());
    }
    let name = folder.name.in_words();
    Err(BadInput(format!(
        "there is no {name}; 'nimsum serve --list' lists your classes"
    )))
}

fn open(folder: &ClassFolder) -> Result<ClassReader> {
    for notice in import::class_if_possible(folder) {
        tell(&notice);
    }
    ClassReader::open(folder.database())
}

/// Prints from what is saved. That is a failure if the class's server has more, which it cannot save.
fn print(folder: &ClassFolder, print: impl FnOnce(&ClassReader) -> Result<()>) -> Result<()> {
    must_exist(folder)?;
    let class = open(folder)?;
    let is_whole = !folder.has_unsaved_work()?;
    print(&class)?;
    ensure!(
        is_whole,
        "the latest work is missing, because {} cannot save just now; its console or its log says why",
        folder.name.in_words()
    );
    Ok(())
}

/// Names the other classes, for someone who may have meant one of them.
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
    writeln!(out, "To go ahead, type the class's name: {name}")?;
    out.flush()?;
    let typed = lines(io::stdin().lock())
        .next()
        .transpose()?
        .unwrap_or_default();
    if typed.parse::<ClassName>().as_ref() != Ok(name) {
        return Err(BadInput("that is not the class's name, so nothing was deleted".into()).into());
    }
    folder.delete(lock)?;
    Ok(writeln!(out, "Deleted.")?)
}

pub fn enrol(file: &Path, folder: &ClassFolder, out: &mut impl Write) -> Result<()> {
    let list = read_class_list(file, &folder.name).map_err(BadInput)?;
    let (students, reading) = (count(list.students.len(), "student"), list.reading.clone());
    let enrolment = if is_running(folder)? {
        connect(folder)?
            .enrol(list)?
            .map_err(|reason| eyre!(reason))?
    } else {
        enrol_at_rest(&list, folder)?
    };
    writeln!(out, "The list has {students}. {reading}")?;
    let Enrolment {
        added,
        known,
        known_by_id,
        unlisted,
    } = enrolment;
    writeln!(
        out,
        "Added {} to {}.",
        count(added.len(), "student"),
        folder.name.in_words()
    )?;
    write_names(out, &added)?;
    let may_have_twins = !added.is_empty() && !unlisted.is_empty();
    for (names, words) in [
        (known, "Already in the class"),
        (
            known_by_id,
            "Not added, because their ID belongs to a student of another name",
        ),
        (unlisted, "Not on this list, and still in the class"),
    ] {
        if !names.is_empty() {
            writeln!(out, "{words}: {}.", count(names.len(), "student"))?;
            write_names(out, &names)?;
        }
    }
    if may_have_twins {
        writeln!(
            out,
            "If a student now has two seats, merge them at the console: choose either seat, and \
             press Enter."
        )?;
    }
    let slips = folder.name.command("--slips > slips.html");
    Ok(writeln!(out, "For their logins, run: {slips}")?)
}

fn write_names(out: &mut impl Write, names: &[String]) -> io::Result<()> {
    names.iter().try_for_each(|name| writeln!(out, "  {name}"))
}

/// A new class gets its code now, so that the slips can have it.
fn enrol_at_rest(list: &ClassList, folder: &ClassFolder) -> Result<Enrolment> {
    let lock = lock(folder)?;
    for notice in folder.database().create()? {
        tell(&notice);
    }
    let mut roster = ClassReader::open(folder.database())?.roster()?;
    let mut rng: SeededRng = rand::make_rng();
    let enrolled = roster.enrol(list, Limits::default().seats, &mut rng);
    let (enrolment, mut changes) = enrolled.map_err(BadInput)?;
    changes.push(Change::Secrets {
        code: roster.code.or_else(|| Some(Code::random(&mut rng))),
        projector_key: roster.projector_key,
    });
    folder.save(&changes, &lock)?;
    Ok(enrolment)
}

pub fn slips(args: &args::Serve, folder: &ClassFolder) -> Result<()> {
    print(folder, |class| {
        let roster = class.roster()?;
        let seats = roster.students_as_listed();
        if seats.is_empty() {
            let (name, read) = (folder.name.in_words(), folder.name.command("--roster FILE"));
            let reason = format!("{name} has no students; '{read}' reads a class list");
            return Err(BadInput(reason).into());
        }
        if args.csv {
            return Ok(write_logins(io::stdout(), &seats)?);
        }
        let info = JoinInfo {
            class: folder.name.clone(),
            code: roster.code.clone(),
            named_pages: args
                .door
                .web_host
                .iter()
                .map(|host| host.usual_page())
                .collect(),
            ..JoinInfo::default()
        };
        Ok(write_slips(&mut io::stdout(), &seats, &info)?)
    })
}
