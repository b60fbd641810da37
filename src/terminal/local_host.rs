//! What an app on this machine's own terminal can reach: its files, its store and its threads.

use std::sync::{Arc, Mutex};
use std::{env, io, thread};

use jiff::tz::TimeZone;

use super::{Host, Input, Outbox, local, now};
use crate::class::ClassName;
use crate::lock::lock;
use crate::store::{ClassFolder, Depth, Store, data_folder, read_text};
use crate::text::join;
use crate::ui::{App, Context, Effect, Event, Files, History, Job, LocalSolver};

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
        let folders = data_folder().map_or(Vec::new(), |data| ClassFolder::all(&data));
        let names = folders.into_iter().map(|folder| folder.name);
        names.filter(|name| !name.is_default()).collect()
    }
}

/// The host for an app on this terminal.
pub struct LocalHost {
    /// The store is shared with the app's history.
    store: Arc<Mutex<Store>>,
    outbox: Outbox,
}

impl LocalHost {
    pub fn new(outbox: Outbox) -> Self {
        Self {
            store: Arc::new(Mutex::new(Store::open())),
            outbox,
        }
    }

    /// The context of the person at this terminal, with their files and their saved work.
    pub fn context(&self, seed: u64) -> Context {
        let state = lock(&self.store)
            .work_or_warn(Depth::State)
            .unwrap_or_default();
        let mut context = Context::new(now(), seed, state.settings, Box::new(LocalFiles));
        context.unfinished = state.unfinished;
        let store = self.store.clone();
        let read = move || {
            lock(&store)
                .work_or_warn(Depth::Whole)
                .unwrap_or_default()
                .records
        };
        context.history = History::lazy(read, TimeZone::system());
        // Waking the app makes it read the records as soon as the first frame is out.
        self.outbox.offer(Input::Wake);
        context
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
            Effect::Save(update) => lock(&self.store).save(update),
            Effect::Solve(job) => return solve_aside(job, &self.outbox),
            _ => {}
        }
        None
    }

    fn news(&mut self, _app: &App) -> Option<Input> {
        let mut store = lock(&self.store);
        let event = if store.has_changed()
            && let Some(work) = store.work_or_warn(Depth::Whole)
        {
            Event::Work(work.into())
        } else if !store.warnings.is_empty() {
            Event::Saving {
                words: join(store.warnings.drain(..), " "),
                is_saving: !store.has_failed,
            }
        } else {
            Event::Notice(store.overruled_by.take()?.why_it_counts())
        };
        Some(Input::Event(event))
    }

    #[cfg(unix)]
    fn suspension(&self) -> Option<super::driver::Suspend> {
        Some(local::suspend)
    }
}
