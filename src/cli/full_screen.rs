//! Runs the app on this terminal, and the class that it may open from its home screen.

use std::io::{self, IsTerminal};

use color_eyre::Result;

use super::serve;
use crate::relay::{Line, Window};
use crate::store::{ClassFolder, Store};
use crate::terminal::{self, Host, Input, LocalFiles, LocalHost, Suspend, local};
use crate::text::sentence;
use crate::ui::{Abilities, App, Context, Destination, Effect, Event};

pub fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(rand::random)
}

/// For the person at this terminal, with their files and their settings.
fn local_context(seed: Option<u64>, store: &Store) -> Context {
    let files = Box::new(LocalFiles);
    Context::new(
        terminal::now(),
        seed_or_random(seed),
        store.settings(),
        files,
    )
}

pub fn full_screen(start: Destination, seed: Option<u64>, abilities: Abilities) -> Result<()> {
    let (outbox, inbox) = terminal::mailbox();
    let local = LocalHost {
        store: Store::with_game(),
        outbox: outbox.clone(),
    };
    let mut context = local_context(seed, &local.store);
    context.unfinished = local.store.unfinished().cloned();
    context.history = local.history();
    let mut app = App::new(start, context);
    let mut host = HomeHost { local, class: None };
    let parting = local::hold(abilities, (outbox, inbox), |terminal| {
        terminal.run(&mut app, &mut host)?;
        let Some((folder, line)) = host.class.take() else {
            return Ok(None);
        };
        terminal.reset()?;
        Ok(Some((line.show(Window::Console, terminal)?, folder)))
    })?;
    match parting {
        Some((parting, folder)) => serve::part(parting, &folder, &mut io::stdout()),
        None => Ok(()),
    }
}

/// This terminal's host, until it opens a class and gives way to the console.
struct HomeHost {
    local: LocalHost,
    class: Option<(ClassFolder, Line)>,
}

impl Host for HomeHost {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.local.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        let Effect::HoldClass(name, reach) = effect else {
            return self.local.perform(effect);
        };
        let folder = serve::class_folder(name);
        match serve::start_or_connect(&folder, reach) {
            Ok(line) => self.class = Some((folder, line)),
            Err(error) => return Some(Event::Notice(sentence(format!("{error:#}")))),
        }
        None
    }

    fn news(&mut self, _app: &App) -> Option<Input> {
        self.class.is_some().then_some(Input::Stop)
    }

    fn suspension(&self) -> Option<Suspend> {
        self.local.suspension()
    }
}
