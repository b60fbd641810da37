//! What an app on this machine's own terminal can reach: its files, its store and its threads.

use std::sync::mpsc;
use std::{env, io, thread};

use jiff::tz::TimeZone;

use super::{Host, Input, Outbox, local};
use crate::class::ClassName;
use crate::store::{ClassFolder, Store, data_folder, read_text};
use crate::ui::{Effect, Event, Files, History, Job, LocalSolver};

/// This machine's files.
pub struct LocalFiles;

impl Files for LocalFiles {
    fn text(&self, path: &str) -> io::Result<String> {
        // A pipe or a device could block the screen for ever.
        if std::fs::metadata(path)?.is_file() {
            read_text(path)
        } else {
            Err(io::Error::other("it is not a plain file"))
        }
    }

    fn folder(&self) -> Option<String> {
        env::current_dir().ok()?.into_os_string().into_string().ok()
    }

    fn classes(&self) -> Vec<ClassName> {
        let folders = ClassFolder::all(data_folder().ok().as_deref());
        let names = folders.into_iter().map(|folder| folder.name);
        names.filter(|name| !name.is_default()).collect()
    }
}

/// The host for an app on this terminal.
pub struct LocalHost {
    pub store: Store,
    pub outbox: Outbox,
}

impl LocalHost {
    /// Reads the saved records on a thread of their own, and wakes the app when they are read.
    pub fn history(&self) -> History {
        let read = self.store.history_so_far();
        let outbox = self.outbox.clone();
        // This begins the reading once the first frame is out. Any sooner, it would slow that frame.
        outbox.offer(Input::Wake);
        let zone = TimeZone::system();
        History::new(zone.clone()).awaiting(move || {
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || {
                sender.send(History::of(read(), zone)).ok();
                outbox.send(Input::Wake).ok();
            });
            receiver
        })
    }
}

/// A short solve is answered here. A longer one runs on a thread, which posts its answer.
pub fn solve_aside(job: Job, outbox: &Outbox) -> Option<Event> {
    if let Some(answer) = job.try_quickly(&LocalSolver) {
        return Some(answer);
    }
    let outbox = outbox.clone();
    thread::spawn(move || {
        let send = |event| {
            outbox.send(Input::Event(event)).ok();
        };
        if let Some(answer) = job.run(&LocalSolver, send) {
            send(answer);
        }
    });
    None
}

impl Host for LocalHost {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        local::print(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Save(record) => self.store.save(record).map(Event::Notice),
            Effect::Remember(settings) => self.store.remember(settings).map(Event::Notice),
            Effect::Keep(game) => self.store.keep(game.map(|game| *game)).map(Event::Notice),
            Effect::Solve(job) => solve_aside(job, &self.outbox),
            _ => None,
        }
    }

    #[cfg(unix)]
    fn suspension(&self) -> Option<super::driver::Suspend> {
        Some(local::suspend)
    }
}
