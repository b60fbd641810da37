//! `nimsum serve`: holds a class, opens a window on a running one, or prints its records.

mod records;
mod server;

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use color_eyre::Result;
use color_eyre::eyre::bail;
use server::{connect, is_running};

use super::input::has_screen;
use super::{BadInput, args};
use crate::class::{ClassName, SSH_PORT, WEB_PORT};
use crate::relay::{Disconnection, RelayConnection, WindowKind};
use crate::store::{ClassFolder, data_folder, files};
use crate::terminal::{local, mailbox};
use crate::text::list;
use crate::ui::{Access, Capabilities};

pub fn run(args: &args::Serve, capabilities: Capabilities, out: &mut impl Write) -> Result<()> {
    let job = &args.job;
    let named = || class_folder(args.class.clone().unwrap_or_default());
    if job.list {
        return records::list(out);
    }
    if (job.export || job.gradebook || job.slips) && args.class.is_none() {
        records::mention_the_others();
    }
    if let Some(file) = &job.roster {
        return records::enrol(file, &named()?, out);
    }
    if job.slips {
        return records::slips(args, &named()?);
    }
    if job.export {
        return records::export(&named()?);
    }
    if job.gradebook {
        return records::gradebook(&named()?);
    }
    if job.delete {
        return records::delete(&named()?, out);
    }
    if job.stop {
        let folder = running_class(args.class.clone())?;
        return report_end(connect(&folder)?.stop()?, &folder, out);
    }
    if job.attach || job.projector {
        let folder = running_class(args.class.clone())?;
        if !has_screen() {
            return Err(BadInput("the console and the projector need a terminal".into()).into());
        }
        let shown = if job.attach {
            WindowKind::Console
        } else {
            WindowKind::Projector
        };
        return show(connect(&folder)?, shown, &folder, capabilities, out);
    }
    if args.background {
        return server::background(args, named()?);
    }
    if args.headless || !has_screen() {
        return server::headless(args, named()?, capabilities);
    }
    let folder = named()?;
    // The flags are checked here, so that a mistake has its usual status, and their notes reach the
    // terminal.
    server::Choices::of(args)?;
    server::refuse_if_running(&folder)?;
    let address = server::spawn(std::env::args_os().skip(1))?;
    let relay = RelayConnection::to(address)?;
    show(relay, WindowKind::Console, &folder, capabilities, out)
}

const STOPPING_TIME: Duration = Duration::from_secs(15);

pub fn class_folder(name: ClassName) -> Result<ClassFolder> {
    Ok(ClassFolder::of(name, &data_folder()?))
}

/// Finds the running class with this name. With no name, that is the default class, or else the
/// only one that is running.
fn running_class(name: Option<ClassName>) -> Result<ClassFolder> {
    let folder = class_folder(name.clone().unwrap_or_default())?;
    if is_running(&folder)? {
        return Ok(folder);
    }
    let mut running = Vec::new();
    for other in ClassFolder::all(&data_folder()?) {
        if name.is_none() && is_running(&other)? {
            running.push(other);
        }
    }
    let start = folder.name.command("");
    let message = match (&running[..], name) {
        ([only], _) => return Ok(only.clone()),
        ([], None) => format!("no class is running; '{start}' starts one"),
        ([], Some(name)) => format!("{} is not running; '{start}' starts it", name.in_words()),
        (several, _) => {
            let names = list(several.iter().map(|folder| &folder.name), "and");
            format!("{names} are running; choose one with --class")
        }
    };
    Err(BadInput(message).into())
}

pub fn start_or_connect(folder: &ClassFolder, reach: Access) -> Result<RelayConnection> {
    if is_running(folder)? {
        return connect(folder);
    }
    let mut arguments = vec!["serve".into(), format!("--class={}", folder.name)];
    if reach != Access::ThisComputer {
        arguments.push(format!("--listen=0.0.0.0:{SSH_PORT}"));
    }
    if reach == Access::RoomAndBrowsers {
        arguments.push(format!("--web=0.0.0.0:{WEB_PORT}"));
    }
    let address = server::spawn(arguments.into_iter().map(OsString::from))?;
    Ok(RelayConnection::to(address)?)
}

fn show(
    relay: RelayConnection,
    window: WindowKind,
    folder: &ClassFolder,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    let disconnection = local::hold(capabilities, mailbox(), |terminal| {
        relay.show(window, terminal)
    })?;
    report_end(disconnection, folder, out)
}

/// Says how a connection ended. If the class has, this returns once it can be started again.
pub fn report_end(
    disconnection: Disconnection,
    folder: &ClassFolder,
    out: &mut impl Write,
) -> Result<()> {
    let words = match disconnection {
        Disconnection::Left(words) => words,
        Disconnection::Ended(_) if !folder.wait_until_stopped(STOPPING_TIME) => {
            bail!("the class is taking a long time to stop")
        }
        Disconnection::Ended(_) if folder.has_address() => {
            bail!(
                "the class has ended, but its last changes could not be written; is {} full, read-only or locked?",
                files::shown(&folder.path)
            )
        }
        Disconnection::Ended(words) => words,
        Disconnection::Refused(reason) => bail!(reason),
        Disconnection::HungUp => {
            // There may be no terminal left to tell.
            writeln!(std::io::stderr(), "{}", folder.name.how_to_go_on()).ok();
            return Ok(());
        }
        Disconnection::Lost => bail!(
            "the class's server has stopped unexpectedly; start it again with the same command, \
             and the class will go on from where it was"
        ),
    };
    Ok(writeln!(out, "{words}")?)
}
