//! A connection as the thread that runs its app has it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::mpsc;

use super::client::Client;
use super::message::Farewell;
use super::shared::Shared;
use crate::class::{ClassList, ClassName, Viewpoint};
use crate::play::Settings;
use crate::store::read_class_list;
use crate::terminal::{Host, Inbox, LocalFiles, Viewer, drive, now};
use crate::ui::{App, Context, Event, Files};

pub struct Connection {
    pub shared: Arc<Shared>,
    pub client: Arc<Client>,
    /// The channel holds one frame, so a slow client is sent fewer frames and never builds a queue.
    pub frames: mpsc::Sender<String>,
}

/// The terminal at the far end of a connection.
pub struct Remote {
    pub viewer: Viewer,
    pub inbox: Inbox,
}

impl Remote {
    pub fn run(&mut self, app: &mut App, host: &mut impl Host) -> io::Result<()> {
        drive(app, host, &mut self.viewer, &self.inbox)
    }
}

/// A context with the default settings and no saved work.
pub fn fresh_context(files: Box<dyn Files>) -> Context {
    Context::new(now(), rand::random(), Settings::default(), files)
}

/// The teacher's files, from the folder where their window was opened.
pub struct FilesFrom(pub PathBuf);

impl Files for FilesFrom {
    fn text(&self, path: &str) -> io::Result<String> {
        LocalFiles.text(&self.0.join(path).to_string_lossy())
    }

    fn folder(&self) -> Option<String> {
        Some(self.0.to_string_lossy().into())
    }

    fn class_list(&self, path: &str, class: &ClassName) -> Result<ClassList, String> {
        read_class_list(&self.0.join(path), class)
    }
}

impl Connection {
    pub fn write(&self, bytes: &str) -> io::Result<()> {
        self.frames
            .blocking_send(bytes.into())
            .map_err(io::Error::other)
    }

    pub fn is_cut_off(&self) -> bool {
        self.frames.is_closed() || self.client.is_dismissed()
    }

    /// The class, if it has changed since the last call.
    pub fn latest(&self, viewpoint: Viewpoint) -> Option<Event> {
        if !self.client.take_news() {
            return None;
        }
        let class = self.shared.hub.snapshot(viewpoint)?;
        // These screens show everyone's changes, some of which may still be on their way to the disk.
        if class.me.is_none() {
            self.shared.hub.save();
        }
        Some(Event::Class(class.into()))
    }

    pub fn close(&self, mut remote: Remote, farewell: Farewell) {
        self.shared.hub.leave(&self.client);
        self.shared.hub.save();
        remote
            .viewer
            .settle(&remote.inbox, |bytes| self.write(bytes))
            .ok();
        self.client.dismiss(farewell);
    }
}
