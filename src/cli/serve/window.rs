//! Finds a class that is running, and joins this terminal to it.

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use color_eyre::Result;
use color_eyre::eyre::{WrapErr, bail, eyre};

use super::server;
use crate::class::{ClassName, SSH_PORT, WEB_PORT};
use crate::cli::BadInput;
use crate::relay::{Address, Disconnection, RelayConnection, WindowKind};
use crate::store::{ClassFolder, data_folder, files};
use crate::terminal::{local, mailbox};
use crate::text::list;
use crate::ui::{Access, Capabilities};

const STOPPING_TIME: Duration = Duration::from_secs(15);

pub fn class_folder(name: ClassName) -> Result<ClassFolder> {
    Ok(ClassFolder::of(name, &data_folder()?))
}

pub fn is_running(folder: &ClassFolder) -> Result<bool> {
    let name = folder.name.in_words();
    let is_running = folder.is_running();
    is_running.wrap_err_with(|| format!("only the account that started {name} can use it"))
}

/// The class with this name, or with none, the default class or else the only one that is running.
pub fn running_class(name: Option<ClassName>) -> Result<ClassFolder> {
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

pub fn connect(folder: &ClassFolder) -> Result<RelayConnection> {
    let reach = || -> Result<RelayConnection> {
        let address = folder.address::<Address>();
        Ok(RelayConnection::to(
            address.ok_or_else(|| eyre!("it is still starting"))?,
        )?)
    };
    reach().wrap_err_with(|| format!("cannot reach {}", folder.name.in_words()))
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
    let address = server::start(arguments.into_iter().map(OsString::from))?;
    Ok(RelayConnection::to(address)?)
}

pub fn show(
    line: RelayConnection,
    window: WindowKind,
    folder: &ClassFolder,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    let parting = local::hold(capabilities, mailbox(), |terminal| {
        line.show(window, terminal)
    })?;
    part(parting, folder, out)
}

/// Says how a connection ended. If the class has, this returns once it can be started again.
pub fn part(parting: Disconnection, folder: &ClassFolder, out: &mut impl Write) -> Result<()> {
    let words = match parting {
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
            "the class's server has gone; start it again as before, and its work and activity will be where they were"
        ),
    };
    Ok(writeln!(out, "{words}")?)
}
