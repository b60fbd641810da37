//! The threads of the teacher's console, a presenter's window and a projector, and the console's exports.

use std::fs::File;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use color_eyre::Result;
use color_eyre::eyre::{bail, ensure, eyre};
use itertools::process_results;
use jiff::tz::TimeZone;

use super::connection::{Connection, FilesFrom, Remote, fresh_context};
use super::hub::Disposal;
use super::message::{CRASHED, Comeback, Farewell, GOODBYE};
use super::shared::Shared;
use crate::class::{Gradebook, Order, Viewpoint};
use crate::learn::{Work, timestamp};
use crate::store::{ClassReader, SLIPS_FILE, WORKBOOK_FILE, files, write_slips, write_workbook};
use crate::terminal::{Host, Input, now, solve_aside};
use crate::text::count;
use crate::ui::{App, Chore, Destination, Effect, Event, NoFiles};

/// Runs until the teacher leaves or ends the class. Returns the last words.
pub fn lead(connection: &Connection, remote: &mut Remote, folder: PathBuf) -> String {
    let mut context = fresh_context(Box::new(FilesFrom(folder)));
    context.load(Work::default(), TimeZone::system());
    let mut app = App::new(Destination::Console, context);
    let mut host = TeachersHost::new(connection, Viewpoint::Teacher);
    let result = catch_unwind(AssertUnwindSafe(|| remote.run(&mut app, &mut host)));
    let shared = &connection.shared;
    let has_quit = matches!(result, Ok(Ok(()))) && !connection.is_cut_off();
    let ending = match host.closing_chore {
        Some(Chore::DeleteClass) => Disposal::Delete,
        None if has_quit => Disposal::Keep,
        _ => {
            let fault = if result.is_err() {
                "A fault in nimsum closed the console. "
            } else {
                ""
            };
            return format!("{fault}{}", shared.join_info().class.how_to_go_on());
        }
    };
    let words = match ending {
        Disposal::Keep => "The class has ended.",
        Disposal::Delete => "The class has ended, and its data is deleted.",
    };
    // The console is dismissed first, or it would get the students' farewell.
    connection.client.dismiss(Farewell::for_good(words));
    shared.end(ending);
    words.into()
}

pub fn present(connection: &Connection, remote: &mut Remote, folder: PathBuf) -> Farewell {
    let context = fresh_context(Box::new(FilesFrom(folder)));
    let mut app = App::new(Destination::Presenter, context);
    let mut host = TeachersHost::new(connection, Viewpoint::Teacher);
    match catch_unwind(AssertUnwindSafe(|| remote.run(&mut app, &mut host))) {
        Ok(_) => Farewell::for_good(GOODBYE),
        Err(_) => Farewell::for_good(CRASHED),
    }
}

pub fn project(connection: &Connection, remote: &mut Remote) -> Farewell {
    let context = fresh_context(Box::new(NoFiles));
    let mut app = App::new(Destination::Home, context);
    let mut host = TeachersHost::new(connection, Viewpoint::Projector);
    let words = match catch_unwind(AssertUnwindSafe(|| remote.run(&mut app, &mut host))) {
        Ok(_) => "The projector is closed. The class is still running.",
        Err(_) => "A fault in nimsum closed the projector. The class is still running.",
    };
    Farewell::new(words, Comeback::Asked)
}

struct TeachersHost<'a> {
    connection: &'a Connection,
    viewpoint: Viewpoint,
    /// The chore that closes the console, once there is one.
    closing_chore: Option<Chore>,
}

impl<'a> TeachersHost<'a> {
    fn new(connection: &'a Connection, viewpoint: Viewpoint) -> Self {
        Self {
            connection,
            viewpoint,
            closing_chore: None,
        }
    }

    fn prepare_to_delete(&self) -> Result<()> {
        let shared = &self.connection.shared;
        ensure!(shared.trouble().is_none(), "the class cannot save just now");
        shared.folder()?.delete_copies()
    }

    fn chore(&mut self, chore: Chore) -> Option<Event> {
        let shared = &self.connection.shared;
        let answer = match chore {
            Chore::WriteWorkbook => export_workbook(shared).map(Event::Notice),
            Chore::WriteSlips => export_slips(shared).map(Event::Notice),
            Chore::Enrol(list) => match shared.enrol(&list) {
                Ok(enrolment) => Ok(Event::Notice(format!(
                    "Added {}. To print their logins, press c and choose Login slips.",
                    count(enrolment.added.len(), "student")
                ))),
                Err(reason) => Err(eyre!(reason)),
            },
            Chore::OpenGradebook => {
                read_gradebook(shared).map(|book| Event::Gradebook(book.into()))
            }
            Chore::Detach | Chore::DeleteClass => {
                self.closing_chore = Some(chore);
                return None;
            }
        };
        Some(answer.unwrap_or_else(|error| Event::Notice(format!("Could not do that: {error:#}."))))
    }
}

impl Host for TeachersHost<'_> {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.connection.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            _ if self.viewpoint != Viewpoint::Teacher => None,
            Effect::Order(Order::Delete(_)) if let Err(error) = self.prepare_to_delete() => Some(
                Event::Notice(format!("The student was not deleted: {error:#}.")),
            ),
            // The merged work is read back from the disk.
            Effect::Order(Order::Merge { .. }) if self.connection.shared.trouble().is_some() => {
                Some(Event::Notice(
                    "The seats were not merged: the class cannot save just now.".into(),
                ))
            }
            Effect::Order(order) => {
                self.connection.shared.hub.order(order);
                // The app is told at once, so that the next key acts on the class as it now is.
                self.connection.latest(self.viewpoint)
            }
            Effect::Chore(chore) => self.chore(chore),
            Effect::Solve(job) => solve_aside(job, &self.connection.client.outbox),
            _ => None,
        }
    }

    fn news(&mut self, _app: &App) -> Option<Input> {
        if self.closing_chore.is_some() || self.connection.is_cut_off() {
            return Some(Input::Stop);
        }
        if self.viewpoint == Viewpoint::Teacher
            && let Some(notice) = self.connection.shared.hub.notices.take_unread()
        {
            return Some(Input::Event(Event::Notice(notice)));
        }
        self.connection.latest(self.viewpoint).map(Input::Event)
    }
}

fn read_gradebook(shared: &Shared) -> Result<Gradebook> {
    if shared.trouble().is_some() {
        shared
            .tell_teacher("Some work is not saved yet, so the gradebook does not show it.".into());
    }
    ClassReader::open(shared.folder()?.database())?.gradebook(&TimeZone::system())
}

/// Returns what to tell the teacher.
fn export_workbook(shared: &Shared) -> Result<String> {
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

/// Returns what to tell the teacher.
fn export_slips(shared: &Shared) -> Result<String> {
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
        bail!("some work is not saved yet, and would be missing from the file");
    }
    let class = ClassReader::open(shared.folder()?.database())?;
    let time = TimeZone::system().to_datetime(timestamp(now().as_secs()));
    let path = shared.folder()?.path.join(time.strftime(name).to_string());
    let written = files::write_private(&path, |file| write(&class, file))?;
    Ok(format!("Wrote {written} to {}", files::shown(&path)))
}
