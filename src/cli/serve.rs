//! `nimsum serve`: the class, with the teacher's console or without one.

use std::io::{self, Write};

use color_eyre::Result;

use super::args;
use super::bad_input::BadInput;
use super::interactive::{has_screen, local_app};
use super::output::Output;
use crate::class::{ClassResult, Code};
use crate::server::{ConsoleHost, JoinLog, Limits, Options, Server};
use crate::ssh;
use crate::store::class_results::{self, Reader, write_csv};
use crate::store::{Journal, Store, data_folder};
use crate::terminal::{self, Inbox, Input, LocalHost, Outbox};
use crate::text::count;
use crate::ui::{Abilities, Destination, Event, NoFiles};

pub fn run(args: &args::Serve, abilities: Abilities) -> Result<()> {
    if args.export {
        return export();
    }
    let is_headless = args.headless || !has_screen();
    let (outbox, inbox) = terminal::mailbox();
    let options = Options {
        code: class_code(args)?,
        limits: Limits::default(),
        folder: data_folder().ok(),
        teacher: outbox.clone(),
        join_log: if is_headless {
            JoinLog::On
        } else {
            JoinLog::Off
        },
        files: || Box::new(NoFiles),
    };
    let server = ssh::start(args.listen, options)?;
    let result = if is_headless {
        headless(&server, inbox, Output::new(io::stdout(), abilities.glyphs))
    } else {
        console(&server, abilities, outbox, inbox)
    };
    server.stop("The class has ended, and the server has stopped. Thank you for playing.");
    Ok(result?)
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
    let store = Store::open();
    let mut app = local_app(Destination::Console, None, &store);
    let local = LocalHost {
        store,
        outbox: outbox.clone(),
    };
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
