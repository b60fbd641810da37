//! The server of a class that has a console. It is a process of its own, which no terminal can end.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{env, panic, thread};

use color_eyre::Result;
use color_eyre::eyre::{WrapErr, eyre};

use super::server::Running;
use crate::class::Allowance;
use crate::cli::args;
use crate::relay::{Address, json_line};
use crate::server::Limits;
use crate::store::ClassFolder;
use crate::text::printable;

/// The one line that the server prints: where it is, or why it could not start.
type Started = Result<Address, String>;

/// Runs this program again with `arguments`, which are those of `serve`.
pub fn start(arguments: impl IntoIterator<Item = OsString>) -> Result<Address> {
    let mut command = Command::new(env::current_exe()?);
    command.args(arguments).arg("--background");
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
        std::os::windows::process::CommandExt::creation_flags(&mut command, flags);
    }
    let mut server = command
        .spawn()
        .wrap_err("cannot start the class's server")?;
    let mut line = String::new();
    if let Some(output) = server.stdout.take() {
        BufReader::new(output).read_line(&mut line)?;
    }
    thread::spawn(move || server.wait());
    match serde_json::from_str::<Started>(&line) {
        Ok(started) => started.map_err(|reason| eyre!(reason)),
        Err(_) => Err(eyre!(
            "the class's server stopped as it began; --headless will say why"
        )),
    }
}

pub fn serve(args: &args::Serve, folder: ClassFolder) -> Result<()> {
    #[cfg(unix)]
    rustix::process::setsid().ok();
    let running = match Running::start(args, folder, Allowance::NO_ANSWERS, Limits::default(), None)
    {
        Ok(running) => running,
        Err(error) => return Ok(announce(&Err(format!("{error:#}")))?),
    };
    let shared = running.server.shared.clone();
    panic::set_hook(Box::new(move |panic| {
        let report = printable(&panic.to_string().replace('\n', " "));
        shared.report_fault(format!("Something went wrong inside nimsum: {report}"));
    }));
    let wait = running.server.ending()?;
    // If the terminal has closed already, the class goes on all the same.
    announce(&Ok(running.address.clone())).ok();
    let ending = wait();
    running.stop(ending)
}

fn announce(started: &Started) -> io::Result<()> {
    io::stdout().write_all(&json_line(started)?)
}
