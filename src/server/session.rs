//! One connection's time in the class. A transport supplies the input and carries the frames.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use ratatui::layout::Size;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::client::{Client, ClientInput, Probe};
use super::connection::{Connection, Remote};
use super::hub::{Hub, Role};
use super::limits::{CellLoan, GRACE, Limits};
use super::message::{Comeback, Farewell, GOODBYE};
use super::shared::Shared;
use super::{console, seat};
use crate::class::{Credential, JoinError, Login};
use crate::terminal::{Input, Replies, Viewer, mailbox};
use crate::ui::Capabilities;

/// Linked projectors are limited, because each may have the largest window.
const MAX_LINKED_PROJECTORS: usize = 8;

const IDLE: &str = "Nothing happened here for a long time, so the connection was closed. \
                    Your seat is kept.";
const NO_ROOM: &str = "The server has no room for another student.";
const FROZEN: &str =
    "Your terminal stopped responding, so the connection was closed. Your seat is kept.";

/// What a client has said of its terminal.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub capabilities: Capabilities,
    pub size: Size,
    pub replies: Replies,
}

/// Who has connected. The transport must authenticate a teacher or a projector.
pub enum Visitor {
    Student(Login, Credential),
    /// The teacher, and the folder that their relative paths start from.
    Teacher(PathBuf),
    Projector,
    /// A projector that a link has opened, perhaps on another computer.
    LinkedProjector,
}

/// What a connection's thread does. It returns the last words for the client.
type Visit = Box<dyn FnOnce(&Connection, &mut Remote) -> Farewell + Send>;

/// Dropping a session frees the seat and stops its thread, however the connection ends.
pub struct Session {
    shared: Arc<Shared>,
    client: Arc<Client>,
    limits: Limits,
    frames: mpsc::Receiver<String>,
}

impl Session {
    /// Lets the visitor in, and starts their thread. The transport puts what it reads into the
    /// input. The error is the reason to give them.
    pub fn open(
        shared: Arc<Shared>,
        visitor: Visitor,
        terminal: Terminal,
        probe: Box<dyn Probe>,
    ) -> Result<(Self, ClientInput), Farewell> {
        let (outbox, inbox) = mailbox();
        let client = Arc::new(Client::new(outbox, probe));
        let (limits, spare_cells) = match &visitor {
            Visitor::Student(..) => (shared.limits, shared.spare_cells.clone()),
            // A teacher's windows are drawn whole, and may rest for as long as they like.
            Visitor::Teacher(_) | Visitor::Projector | Visitor::LinkedProjector => {
                let limits = Limits {
                    idle_time: Duration::MAX,
                    ..shared.limits
                };
                (limits, Arc::new(u32::MAX.into()))
            }
        };
        let visit = begin_visit(&shared.hub, visitor, &client)?;

        let (frame_sender, frames) = mpsc::channel(1);
        // The session is made before the thread, so that a failure to start the thread frees the
        // seat.
        let session = Self {
            shared: shared.clone(),
            client: client.clone(),
            limits,
            frames,
        };
        let mut window = CellLoan::new(spare_cells);
        let viewer = Viewer::new(
            terminal.capabilities,
            window.fit(terminal.size),
            terminal.replies,
        );
        let input = ClientInput::new(client.clone(), limits, window);
        let connection = Connection {
            shared,
            client,
            frames: frame_sender,
        };
        let run = move || {
            let mut remote = Remote { viewer, inbox };
            let farewell = visit(&connection, &mut remote);
            connection.close(remote, farewell);
        };
        let started = thread::Builder::new().name("seat".into()).spawn(run);
        started.map_err(|_| Farewell::new(NO_ROOM, Comeback::Soon))?;
        Ok((session, input))
    }

    /// Writes frames until `reading` ends or the client is dismissed.
    pub async fn run<Written, Error>(
        mut self,
        reading: impl Future<Output = ()>,
        write: impl Fn(String) -> Written,
    ) -> Farewell
    where
        Written: Future<Output = Result<(), Error>>,
    {
        let writing = forward_frames(&mut self.frames, write, &self.limits);
        tokio::select! {
            () = reading => self.client.dismiss(Farewell::new(GOODBYE, Comeback::Soon)),
            reason = writing => self.client.dismiss(reason),
            () = falls_silent(&self.client, &self.limits) => {
                self.client.dismiss(Farewell::new(FROZEN, Comeback::Soon));
            }
            () = overstays(&self.client) => {}
        }
        self.client.farewell()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // The channel is closed first, because the thread checks it when it wakes.
        self.frames.close();
        self.shared.hub.leave(&self.client);
        self.client.outbox.offer(Input::Wake);
    }
}

fn begin_visit(hub: &Hub, visitor: Visitor, client: &Arc<Client>) -> Result<Visit, Farewell> {
    Ok(match visitor {
        Visitor::Student(login, credential) => match hub.join(&login, credential, client) {
            joined @ (Ok(_) | Err(JoinError::MustWait(_))) => {
                Box::new(move |connection, remote| seat::attend(connection, remote, &login, joined))
            }
            Err(reason) => return Err(reason.into()),
        },
        Visitor::Teacher(folder) => {
            hub.receive(Role::Console, client, usize::MAX)?;
            Box::new(|connection, remote| {
                Farewell::for_good(console::lead(connection, remote, folder))
            })
        }
        Visitor::Projector => {
            hub.receive(Role::Projector, client, usize::MAX)?;
            Box::new(console::project)
        }
        Visitor::LinkedProjector => {
            hub.receive(Role::LinkedProjector, client, MAX_LINKED_PROJECTORS)?;
            Box::new(console::project)
        }
    })
}

/// A dismissed client's thread gets a moment to settle the terminal, and then ends the frames.
/// Returns if that takes too long.
async fn overstays(client: &Client) {
    client.dismissed().await;
    client.outbox.offer(Input::Wake);
    // The other half of the grace period is for the farewell.
    sleep(GRACE / 2).await;
}

/// Returns once the client has stopped answering, which a screen at rest would never show.
async fn falls_silent(client: &Client, limits: &Limits) {
    let half = limits.frozen_time / 2;
    loop {
        sleep(half).await;
        if !client.answers_within(half).await {
            return;
        }
    }
}

/// Returns the reason to end the connection.
async fn forward_frames<Written, Error>(
    frames: &mut mpsc::Receiver<String>,
    write: impl Fn(String) -> Written,
    limits: &Limits,
) -> Farewell
where
    Written: Future<Output = Result<(), Error>>,
{
    loop {
        let frame = match timeout(limits.idle_time, frames.recv()).await {
            Ok(Some(frame)) => frame,
            Ok(None) => return Farewell::new(GOODBYE, Comeback::Soon),
            Err(_) => return Farewell::new(IDLE, Comeback::Asked),
        };
        let Ok(Ok(())) = timeout(limits.frozen_time, write(frame)).await else {
            return Farewell::new(FROZEN, Comeback::Soon);
        };
    }
}
