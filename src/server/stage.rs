//! Draws once for everyone who only watches. Terminals that look alike share a stage: one app, on
//! one thread, whose frames are sent to them all.

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use std::{io, thread};

use ratatui::layout::Size;
use tokio::sync::watch;

use super::client::{AlwaysAlive, Client};
use super::connection::fresh_context;
use super::hub::{Hub, Role};
use super::limits::FrameBudget;
use crate::class::Viewpoint;
use crate::lock::lock;
use crate::terminal::{Host, Input, Replies, SharedFrame, Viewer, drive, mailbox};
use crate::ui::{App, Capabilities, Destination, Effect, Event, NoFiles};

type Look = (Capabilities, Size);

/// `None` until the first frame has been drawn.
type Latest = Option<Arc<SharedFrame>>;

pub struct Stages {
    hub: Arc<Hub>,
    budget: Arc<FrameBudget>,
    open: Mutex<Vec<Weak<Stage>>>,
}

/// A stage's thread ends when its last follower lets go of it.
pub struct Stage {
    pub look: Look,
    frames: watch::Receiver<Latest>,
    hub: Arc<Hub>,
    client: Arc<Client>,
}

impl Stages {
    pub fn new(hub: Arc<Hub>, budget: Arc<FrameBudget>) -> Self {
        Self {
            hub,
            budget,
            open: Mutex::default(),
        }
    }

    /// `None` if the server is stopping, or can start no more threads.
    pub fn for_look(&self, look: Look) -> Option<Arc<Stage>> {
        let mut open = lock(&self.open);
        open.retain(|stage| stage.strong_count() > 0);
        let mut stages = open.iter().filter_map(Weak::upgrade);
        stages.find(|stage| stage.look == look).or_else(|| {
            let stage = Arc::new(self.start(look)?);
            open.push(Arc::downgrade(&stage));
            Some(stage)
        })
    }

    fn start(&self, look: Look) -> Option<Stage> {
        let (outbox, inbox) = mailbox();
        let client = Arc::new(Client::new(outbox, Box::new(AlwaysAlive)));
        self.hub.receive(Role::Stage, &client, usize::MAX).ok()?;
        let (sender, frames) = watch::channel(None);
        let mut host = StageHost {
            hub: self.hub.clone(),
            budget: self.budget.clone(),
            client: client.clone(),
            frames: sender,
            has_spectators: false,
        };
        let stage = Stage {
            look,
            frames,
            hub: self.hub.clone(),
            client,
        };
        let run = move || {
            let (capabilities, size) = look;
            let mut viewer = Viewer::new(capabilities, size, Replies::Impossible);
            let mut app = App::new(Destination::Home, fresh_context(Box::new(NoFiles)));
            drive(&mut app, &mut host, &mut viewer, &inbox)
        };
        thread::Builder::new()
            .name("stage".into())
            .spawn(run)
            .ok()?;
        Some(stage)
    }
}

impl Stage {
    /// The frames from the latest one on. A follower who is slow to ask misses those between.
    pub fn frames(&self) -> watch::Receiver<Latest> {
        let mut frames = self.frames.clone();
        frames.mark_changed();
        frames
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.hub.leave(&self.client);
        self.client.outbox.finish();
    }
}

struct StageHost {
    hub: Arc<Hub>,
    budget: Arc<FrameBudget>,
    client: Arc<Client>,
    frames: watch::Sender<Latest>,
    /// Once this is false, the followers are on their way back to their own apps.
    has_spectators: bool,
}

impl Host for StageHost {
    /// Each follower makes its own bytes, from the frame that it last showed.
    fn write(&mut self, _bytes: &str) -> io::Result<()> {
        Ok(())
    }

    fn note_frame(&mut self, frame: &Arc<SharedFrame>) {
        let is_old = (self.frames.borrow().as_ref()).is_some_and(|last| last.is_like(frame));
        if self.has_spectators && !is_old {
            self.frames.send_replace(Some(frame.clone()));
        }
    }

    fn book_frame(&mut self, cells: usize, now: Duration) -> Duration {
        self.budget.book(cells, now)
    }

    fn perform(&mut self, _effect: Effect) -> Option<Event> {
        None
    }

    fn news(&mut self, _app: &App) -> Option<Input> {
        if !self.client.take_news() {
            return None;
        }
        let class = self.hub.snapshot(Viewpoint::Spectator)?;
        self.has_spectators = class.room.has_spectators();
        self.has_spectators
            .then(|| Input::Event(Event::Class(class.into())))
    }
}
