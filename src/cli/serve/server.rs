//! A class's server process: finding it, starting it, running it and stopping it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io, panic, thread};

use color_eyre::Result;
use color_eyre::eyre::{WrapErr, eyre};

use crate::class::{Allowance, Code, JoinInfo};
use crate::cli::input::find_plan;
use crate::cli::output::{Output, json_line};
use crate::cli::transports::Transports;
use crate::cli::{BadInput, args};
use crate::learn::lesson::Lesson;
use crate::relay::{self, Address, RelayConnection};
use crate::server::{Disposal, Limits, Server, ServerOptions};
use crate::store::{ClassFolder, ClassLock, ClassReader, Recovered, files, import};
use crate::terminal::{self, Input, LocalFiles, Outbox, now};
use crate::text::{capital, printable};
use crate::ui::{Capabilities, Event, Files, NoFiles};

const RECOVERED: &str =
    "The class did not stop cleanly last time. Everything that it had saved is still here.";

/// What the flags ask for, checked.
pub struct Choices {
    code: Option<Code>,
    plan: Option<Lesson>,
}

impl Choices {
    pub fn of(args: &args::Serve) -> Result<Self, BadInput> {
        Ok(Self {
            code: args.door.code()?,
            plan: args.plan.as_deref().map(find_plan).transpose()?,
        })
    }
}

struct Running {
    server: Server,
    address: Address,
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

pub fn is_running(folder: &ClassFolder) -> Result<bool> {
    let name = folder.name.in_words();
    let is_running = folder.is_running();
    is_running.wrap_err_with(|| format!("only the account that started {name} can use it"))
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

pub fn refuse_if_running(folder: &ClassFolder) -> Result<()> {
    if is_running(folder)? {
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
    fn start(
        args: &args::Serve,
        folder: ClassFolder,
        allowance: Allowance,
        limits: Limits,
        log: Option<Outbox>,
    ) -> Result<Self> {
        let choices = Choices::of(args)?;
        let lock = lock(&folder)?;
        // The ports are bound before the database is made, so that one in use leaves no new class
        // behind.
        let transports = Transports::bind(&args.door)?;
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
            join_info: JoinInfo {
                class: folder.name.clone(),
                code: (!args.door.open).then_some(code),
                ..transports.join_info()
            },
            limits,
            folder: Some(folder.clone()),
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

    /// If saving fails, the address file is left behind, which tells whoever is waiting. The lock
    /// is released last, so that they find the port free and the files whole.
    fn stop(self, ending: Disposal) -> Result<()> {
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
        // The log has its own thread, so that it cannot stall the class if nobody reads it.
        std::thread::spawn(move || {
            while let Some(input) = inbox.receive(None) {
                if let Input::Event(Event::Notice(line)) = input {
                    writeln!(log, "{line}").ok();
                }
            }
        });
        Ok(running.server.block_on(wait))
    });
    running.stop(*ending.as_ref().unwrap_or(&Disposal::Keep))?;
    Ok(ending.map(drop)?)
}

fn how_to_join(running: &Running) -> String {
    let join_info = running.server.shared.join_info();
    let mut lines = running.sockets.clone();
    for command in join_info.commands() {
        lines.push(format!("join: {command}"));
    }
    for page in join_info.pages() {
        lines.push(format!("page: {page}"));
    }
    if let Some(link) = running.server.shared.projector_link() {
        lines.push(format!("projector: {link}"));
    }
    if let Some(code) = &join_info.code {
        lines.push(format!("code: {code}"));
    }
    lines.push(format!("host key: {}", join_info.fingerprint));
    lines.extend(join_info.advice());
    lines.join("\n") + "\n"
}

/// The one line that the server prints: where it is, or why it could not start.
type Started = Result<Address, String>;

/// Runs this program again with `arguments`, which are those of `serve`.
pub fn spawn(arguments: impl IntoIterator<Item = OsString>) -> Result<Address> {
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
            "the class's server stopped while starting; to see why, run the command again with \
             --headless"
        )),
    }
}

pub fn background(args: &args::Serve, folder: ClassFolder) -> Result<()> {
    #[cfg(unix)]
    rustix::process::setsid().ok();
    let announce = |started: Started| json_line(&mut io::stdout(), &started);
    let running = match Running::start(args, folder, Allowance::NO_ANSWERS, Limits::default(), None)
    {
        Ok(running) => running,
        Err(error) => return Ok(announce(Err(format!("{error:#}")))?),
    };
    let shared = running.server.shared.clone();
    panic::set_hook(Box::new(move |panic| {
        let report = printable(&panic.to_string().replace('\n', " "));
        shared.report_fault(format!("Something went wrong inside nimsum: {report}"));
    }));
    let wait = running.server.ending()?;
    // If the terminal has closed already, the class goes on all the same.
    announce(Ok(running.address.clone())).ok();
    let ending = running.server.block_on(wait);
    running.stop(ending)
}
