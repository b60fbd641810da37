//! Runs the app on this terminal, and the class that it may open from its home screen.

use std::io::{self, IsTerminal};
use std::net::Ipv4Addr;

use color_eyre::Result;
use jiff::tz::TimeZone;

use super::args::CLASS_PORT;
use super::serve;
use crate::class::Code;
use crate::server::{ConsoleHost, JoinLog, Server};
use crate::store::Store;
use crate::terminal::{self, Host, Input, LocalFiles, LocalHost, Suspend};
use crate::text::sentence;
use crate::ui::{Abilities, App, Context, Destination, Effect, Event, Reach};

pub fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// An app for the person at this terminal, with their files and all that they have saved.
pub fn local_app(start: Destination, seed: Option<u64>, host: &mut LocalHost) -> App {
    let seed = seed.unwrap_or_else(rand::random);
    let settings = host.store.settings();
    let mut context = Context::new(terminal::now(), seed, settings, Box::new(LocalFiles));
    context.zone = TimeZone::system();
    context.unfinished = host.store.unfinished().unwrap_or_default();
    context.history = host.history();
    App::new(start, context)
}

pub fn full_screen(start: Destination, seed: Option<u64>, abilities: Abilities) -> Result<()> {
    let (outbox, inbox) = terminal::mailbox();
    let mut local = LocalHost {
        store: Store::open(),
        outbox: outbox.clone(),
    };
    let mut app = local_app(start, seed, &mut local);
    let mut host = HomeHost { local, class: None };
    let result = terminal::run(&mut app, &mut host, abilities, (outbox, inbox));
    if let Some((server, _)) = host.class {
        serve::stop(server);
    }
    Ok(result?)
}

/// This terminal's host, until it opens a class and becomes the teacher's.
struct HomeHost {
    local: LocalHost,
    class: Option<(Server, ConsoleHost)>,
}

impl HomeHost {
    fn open_class(&mut self, reach: Reach) -> io::Result<()> {
        let address = match reach {
            Reach::Room => Ipv4Addr::UNSPECIFIED,
            Reach::ThisComputer => Ipv4Addr::LOCALHOST,
        };
        let code = Some(Code::random(&mut rand::rng()));
        let teacher = self.local.outbox.clone();
        let server = serve::start((address, CLASS_PORT).into(), code, teacher, JoinLog::Off)?;
        let console = ConsoleHost::new(self.local.clone(), &server);
        self.class = Some((server, console));
        Ok(())
    }
}

impl Host for HomeHost {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.local.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        match (&mut self.class, effect) {
            (Some((_, console)), effect) => console.perform(effect),
            (None, Effect::HoldClass(reach)) => Some(match self.open_class(reach) {
                Ok(()) => Event::ClassOpened,
                Err(error) => Event::Notice(sentence(error)),
            }),
            (None, effect) => self.local.perform(effect),
        }
    }

    fn news(&mut self, app: &App) -> Option<Input> {
        let (_, console) = self.class.as_mut()?;
        console.news(app)
    }

    fn suspension(&self) -> Option<Suspend> {
        match &self.class {
            Some((_, console)) => console.suspension(),
            None => self.local.suspension(),
        }
    }
}
