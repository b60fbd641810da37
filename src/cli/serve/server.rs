//! Opens a class's files, runs its server, and puts them away again.

use std::io::{self, Write};
use std::time::Duration;

use color_eyre::Result;
use color_eyre::eyre::{WrapErr, eyre};

use super::transports::Transports;
use crate::class::{Allowance, Code};
use crate::cli::args;
use crate::cli::bad_input::BadInput;
use crate::cli::find_lesson::find_plan;
use crate::cli::output::Output;
use crate::learn::lesson::Lesson;
use crate::relay::{self, Address};
use crate::server::{Disposal, Limits, Server, ServerOptions};
use crate::store::{ClassFolder, ClassLock, ClassReader, Recovered, files, import};
use crate::terminal::{self, Input, LocalFiles, Outbox, now};
use crate::text::capital;
use crate::ui::{Capabilities, Event, Files, NoFiles};

const RECOVERED: &str = "The class did not stop cleanly last time. Its stale lock is cleared, and all that it saved is here.";

/// What the flags ask for, checked.
pub struct Choices {
    code: Option<Code>,
    plan: Option<Lesson>,
}

impl Choices {
    pub fn of(args: &args::Serve) -> Result<Self, BadInput> {
        let code = args.code.as_deref().map(Code::chosen).transpose();
        Ok(Self {
            code: code.map_err(|reason| BadInput(reason.into()))?,
            plan: args.plan.as_deref().map(find_plan).transpose()?,
        })
    }
}

pub struct Running {
    pub server: Server,
    pub address: Address,
    sockets: Vec<String>,
    folder: ClassFolder,
    lock: ClassLock,
}

fn already_running(folder: &ClassFolder) -> color_eyre::Report {
    let name = &folder.name;
    eyre!(
        "{} is already running; '{}' opens its console, and '{}' ends it",
        name.in_words(),
        name.command("--attach"),
        name.command("--stop")
    )
}

fn unusable(folder: &ClassFolder, error: io::Error) -> color_eyre::Report {
    eyre!(
        "cannot open {}: cannot write and lock files in {}: {error}; put that right, or set NIMSUM_HOME to another folder",
        folder.name.in_words(),
        files::shown(&folder.path)
    )
}

pub fn refuse_if_running(folder: &ClassFolder) -> Result<()> {
    if super::window::is_running(folder)? {
        return Err(already_running(folder));
    }
    Ok(())
}

pub fn lock(folder: &ClassFolder) -> Result<ClassLock> {
    refuse_if_running(folder)?;
    let locked = folder.lock().map_err(|error| unusable(folder, error))?;
    locked.ok_or_else(|| already_running(folder))
}

/// The class as it was left, with all that its teacher should be told.
fn recover(folder: &ClassFolder) -> Result<Recovered> {
    let mut notices = Vec::new();
    if folder.has_address() {
        notices.push(RECOVERED.into());
    } else if !folder.exists() {
        notices.push(format!("{} is new.", capital(&folder.name.in_words())));
    }
    notices.extend(folder.database().create()?);
    notices.extend(import::later_changes(&folder.database()));
    let load = |path: &str| LocalFiles.text(path);
    let mut recovered = ClassReader::open(folder.database())?.recover(now().as_secs(), &load)?;
    recovered.notices.splice(..0, notices);
    Ok(recovered)
}

impl Running {
    pub fn start(
        args: &args::Serve,
        folder: ClassFolder,
        allowance: Allowance,
        limits: Limits,
        log: Option<Outbox>,
    ) -> Result<Self> {
        let choices = Choices::of(args)?;
        let lock = lock(&folder)?;
        // Before the database is made, so that a port in use leaves no new class behind.
        let transports = Transports::bind(args)?;
        let cannot_open = || format!("cannot open {}", folder.name.in_words());
        let mut recovered = recover(&folder).wrap_err_with(cannot_open)?;
        if let (Some(new), Some(old)) = (&choices.code, &recovered.class.roster.code)
            && new != old
        {
            recovered
                .notices
                .push(format!("--code has replaced the saved code, {old}."));
        }
        let code = choices.code.or_else(|| recovered.class.roster.code.clone());
        let code = code.unwrap_or_else(|| Code::random(&mut rand::rng()));
        let options = ServerOptions {
            join_info: transports.join_info(folder.name.clone(), (!args.open).then_some(code)),
            limits,
            folder: folder.clone(),
            recovered,
            allowance,
            plan: choices.plan,
            log,
            files: || Box::new(NoFiles),
        };
        let sockets = transports.sockets();
        let mut server = Server::start(options)?;
        let address = relay::start(&mut server)?;
        // Without its address, neither --attach nor --stop could find the server.
        let written = folder.write_address(&address);
        written.map_err(|error| unusable(&folder, error))?;
        transports.serve(&mut server)?;
        Ok(Self {
            server,
            address,
            sockets,
            folder,
            lock,
        })
    }

    /// The address is left behind if this fails, which tells whoever is waiting. The lock goes last,
    /// so that they find the port free and the files whole.
    pub fn stop(self, ending: Disposal) -> Result<()> {
        let saved = self.server.stop(ending);
        match ending {
            Disposal::Keep => {
                saved.wrap_err("the class has stopped, and its latest work was not saved")?;
                self.folder.remove_address();
            }
            Disposal::Delete => self.folder.delete(self.lock)?,
        }
        Ok(())
    }
}

pub fn headless(args: &args::Serve, folder: ClassFolder, capabilities: Capabilities) -> Result<()> {
    let (outbox, inbox) = terminal::mailbox();
    // Whoever runs it as a service wants it there at any hour.
    let limits = Limits {
        deserted_time: Duration::MAX,
        ..Limits::default()
    };
    let running = Running::start(args, folder, Allowance::EVERYTHING, limits, Some(outbox))?;
    let mut log = Output::new(io::stdout(), capabilities.glyphs);
    let ending = running.server.ending().and_then(|wait| {
        log.write_all(how_to_join(&running).as_bytes())?;
        // On a thread of its own, so that a log which nobody reads cannot stall the class.
        std::thread::spawn(move || {
            while let Some(input) = inbox.receive(None) {
                if let Input::Event(Event::Notice(line)) = input {
                    writeln!(log, "{line}").ok();
                }
            }
        });
        Ok(wait())
    });
    running.stop(*ending.as_ref().unwrap_or(&Disposal::Keep))?;
    Ok(ending.map(drop)?)
}

fn how_to_join(running: &Running) -> String {
    let join_info = running.server.shared.join_info();
    let mut lines = running.sockets.clone();
    for command in &join_info.commands {
        lines.push(format!("join: {command}"));
    }
    for page in &join_info.pages {
        lines.push(format!("page: {page}"));
    }
    if let Some(link) = running.server.shared.projector_link() {
        lines.push(format!("projector: {link}"));
    }
    if let Some(code) = &join_info.code {
        lines.push(format!("code: {code}"));
    }
    lines.push(format!("host key: {}", join_info.fingerprint));
    if let Some(advice) = &join_info.advice {
        lines.push(advice.clone());
    }
    lines.join("\n") + "\n"
}
