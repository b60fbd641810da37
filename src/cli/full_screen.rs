//! Runs the app on this terminal, and the class that it may open from its home screen.

use std::io::{self, IsTerminal};

use color_eyre::Result;

use super::serve;
use crate::relay::{RelayConnection, WindowKind};
use crate::store::ClassFolder;
use crate::terminal::{self, Host, Input, LocalHost, Suspend, local};
use crate::text::sentence;
use crate::ui::{App, Capabilities, Destination, Effect, Event};

pub fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(rand::random)
}

pub fn full_screen(
    start: Destination,
    seed: Option<u64>,
    capabilities: Capabilities,
) -> Result<()> {
    let (outbox, inbox) = terminal::mailbox();
    let local = LocalHost::new(outbox.clone());
    let mut app = App::new(start, local.context(seed_or_random(seed)));
    let mut host = HomeHost { local, class: None };
    let parting = local::hold(capabilities, (outbox, inbox), |terminal| {
        terminal.run(&mut app, &mut host)?;
        let Some((folder, line)) = host.class.take() else {
            return Ok(None);
        };
        terminal.reset()?;
        Ok(Some((line.show(WindowKind::Console, terminal)?, folder)))
    })?;
    match parting {
        Some((parting, folder)) => serve::part(parting, &folder, &mut io::stdout()),
        None => Ok(()),
    }
}

/// This terminal's host, until it opens a class and gives way to the console.
struct HomeHost {
    local: LocalHost,
    class: Option<(ClassFolder, RelayConnection)>,
}

impl Host for HomeHost {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.local.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        let Effect::HoldClass(name, reach) = effect else {
            return self.local.perform(effect);
        };
        let open = |folder| Ok((serve::start_or_connect(&folder, reach)?, folder));
        match serve::class_folder(name).and_then(open) {
            Ok((line, folder)) => self.class = Some((folder, line)),
            Err(error) => return Some(Event::Notice(sentence(format!("{error:#}")))),
        }
        None
    }

    fn news(&mut self, app: &App) -> Option<Input> {
        match self.class {
            Some(_) => Some(Input::Stop),
            None => self.local.news(app),
        }
    }

    fn suspension(&self) -> Option<Suspend> {
        self.local.suspension()
    }
}
