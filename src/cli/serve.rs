//! `nimsum serve`: the class, with the teacher's console or without one.

use std::io::{self, Write};
use std::net::SocketAddr;

use color_eyre::Result;

use super::args;
use super::bad_input::BadInput;
use super::full_screen::{has_screen, local_context};
use super::output::Output;
use crate::class::{ClassResult, Code};
use crate::server::{ConsoleHost, JoinLog, Limits, Options, Server};
use crate::ssh;
use crate::store::class_results::{self, Reader, write_csv};
use crate::store::{Journal, Store, data_folder};
use crate::terminal::{self, Inbox, Input, LocalHost, Outbox};
use crate::text::count;
use crate::ui::{Abilities, App, Destination, Event, NoFiles};

pub fn run(args: &args::Serve, abilities: Abilities) -> Result<()> {
    if args.export {
        return export();
    }
    let is_headless = args.headless || !has_screen();
    let (outbox, inbox) = terminal::mailbox();
    let join_log = if is_headless {
        JoinLog::On
    } else {
        JoinLog::Off
    };
    let server = start(args.listen, class_code(args)?, outbox.clone(), join_log)?;
    let result = if is_headless {
        headless(&server, inbox, Output::new(io::stdout(), abilities.glyphs))
    } else {
        console(&server, abilities, outbox, inbox)
    };
    stop(server);
    Ok(result?)
}

pub fn start(
    address: SocketAddr,
    code: Option<Code>,
    teacher: Outbox,
    join_log: JoinLog,
) -> io::Result<Server> {
    let options = Options {
        code,
        limits: Limits::default(),
        folder: data_folder().ok(),
        teacher,
        join_log,
        files: || Box::new(NoFiles),
    };
    ssh::start(address, options)
}

pub fn stop(server: Server) {
    server.stop("The class has ended, and the server has stopped. Thank you for playing.");
}

fn export() -> Result<()> {
    let saved = Journal::named(class_results::JOURNAL).read()?;
    if saved.skipped > 0 {
        let lines = count(saved.skipped, "damaged line");
        writeln!(io::stderr(), "nimsum: skipped {lines} of the saved results").ok();
    }
    let results = ClassResult::standing(saved.records);
    Ok(write_csv(io::stdout(), &results, &Reader::Program)?)
}

fn class_code(args: &args::Serve) -> Result<Option<Code>> {
    let code = match &args.code {
        Some(text) => Code::chosen(text).map_err(|reason| BadInput(reason.into()))?,
        None if args.open => return Ok(None),
        None => Code::random(&mut rand::rng()),
    };
    Ok(Some(code))
}

fn console(server: &Server, abilities: Abilities, outbox: Outbox, inbox: Inbox) -> io::Result<()> {
    let local = LocalHost {
        store: Store::open(),
        outbox: outbox.clone(),
    };
    let mut app = App::new(Destination::Console, local_context(None, &local.store));
    let mut host = ConsoleHost::new(local, server);
    terminal::run(&mut app, &mut host, abilities, (outbox, inbox))
}

fn headless(server: &Server, inbox: Inbox, mut log: impl Write + Send + 'static) -> io::Result<()> {
    let wait_for_signal = server.stop_signal()?;
    log.write_all(how_to_join(server).as_bytes())?;
    // On a thread of its own, so that a log which nobody reads cannot stall the class.
    std::thread::spawn(move || {
        while let Some(input) = inbox.receive(None) {
            if let Input::Event(Event::Notice(line)) = input {
                writeln!(log, "{line}").ok();
            }
        }
    });
    wait_for_signal();
    Ok(())
}

fn how_to_join(server: &Server) -> String {
    let join_info = server.join_info();
    let mut lines = vec![format!("listening on {}", server.address)];
    for command in &join_info.commands {
        lines.push(format!("join: {command}"));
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
