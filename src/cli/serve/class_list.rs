//! `--roster` and `--slips`: seats from the school's list, and their logins to hand out.

use std::io::{self, Write};
use std::path::Path;

use color_eyre::Result;
use color_eyre::eyre::eyre;

use super::{records, server, window};
use crate::ai::SeededRng;
use crate::class::{Change, ClassList, Code, Enrolment, JoinInfo};
use crate::cli::args;
use crate::cli::bad_input::BadInput;
use crate::cli::output::tell;
use crate::server::Limits;
use crate::store::class_csv::write_logins;
use crate::store::{ClassFolder, ClassReader, read_class_list, write_slips};
use crate::text::count;

pub fn enrol(file: &Path, folder: &ClassFolder, out: &mut impl Write) -> Result<()> {
    let list = read_class_list(file, &folder.name).map_err(BadInput)?;
    let (students, reading) = (count(list.students.len(), "student"), list.reading.clone());
    let enrolment = if window::is_running(folder)? {
        window::connect(folder)?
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
            "If a student now has two seats, merge them at the console: press Enter on either."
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
    let lock = server::lock(folder)?;
    folder
        .database()
        .create()?
        .iter()
        .for_each(|note| tell(note));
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
    records::print(folder, |class| {
        let roster = class.roster()?;
        let seats = roster.students_as_listed();
        if seats.is_empty() {
            let (name, read) = (folder.name.in_words(), folder.name.command("--roster FILE"));
            return Err(BadInput(format!(
                "{name} has no students; '{read}' reads a class list"
            ))
            .into());
        }
        if args.csv {
            return Ok(write_logins(io::stdout(), &seats)?);
        }
        let info = JoinInfo {
            class: folder.name.clone(),
            code: roster.code.clone(),
            pages: args.web_host.iter().map(|host| host.usual_page()).collect(),
            ..JoinInfo::default()
        };
        Ok(write_slips(&mut io::stdout(), &seats, &info)?)
    })
}
