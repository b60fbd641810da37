//! One connection's time in the class. A transport supplies the input and carries the frames.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use ratatui::layout::Size;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::client::{Client, ClientInput, Probe};
use super::connection::{Connection, Remote};
use super::console;
use super::hub::{Hub, Role};
use super::limits::{CellLoan, GRACE, Limits};
use super::message::{Comeback, Farewell, GOODBYE};
use super::seat::Student;
use super::shared::Shared;
use crate::class::{Credential, JoinError, Login, RoomKind, Ruling};
use crate::terminal::{Input, Replies, Viewer, mailbox};
use crate::ui::Capabilities;

/// Linked projectors are limited, because each may have the largest window.
const MAX_LINKED_PROJECTORS: usize = 8;

const IDLE: &str = "Nothing happened here for a long time, so the connection was closed. \
                    Join again to go on.";
const NO_ROOM: &str = "The server has no room for another connection.";
const FROZEN: &str =
    "Your terminal stopped responding, so the connection was closed. Join again to go on.";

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
    /// The teacher, presenter or host, and the folder that their relative paths start from.
    Teacher(PathBuf),
    Projector,
    /// A projector that a link has opened, perhaps on another computer.
    LinkedProjector,
}

/// Starts the thread of a visitor who has been let in.
type Visit = Box<dyn FnOnce(Connection, Remote) -> io::Result<()>>;

/// Dropping a session frees the seat and stops its app, however the connection ends.
pub struct Session {
    shared: Arc<Shared>,
    client: Arc<Client>,
    limits: Limits,
    frames: mpsc::Receiver<String>,
}

impl Session {
    /// Lets the visitor in, and starts their thread. The transport puts what it reads into the
    /// input. The error is the reason to give them.
    pub async fn open(
        shared: Arc<Shared>,
        visitor: Visitor,
        terminal: Terminal,
        probe: Box<dyn Probe>,
    ) -> Result<(Self, ClientInput), Farewell> {
        if let Visitor::Student(login, Credential::Name) = &visitor {
            end_a_dead_connection(&shared.hub, login).await;
        }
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
        let visit = begin_visit(&shared, visitor, &client)?;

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
        let started = visit(connection, Remote { viewer, inbox });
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

/// A friend may be back before the server has noticed that they went.
async fn end_a_dead_connection(hub: &Hub, login: &Login) {
    if let Some(earlier) = hub.friend_called(login)
        && !earlier.answers_within(GRACE).await
    {
        earlier.dismiss(Farewell::new(FROZEN, Comeback::Asked));
        hub.leave(&earlier);
    }
}

fn begin_visit(shared: &Shared, visitor: Visitor, client: &Arc<Client>) -> Result<Visit, Farewell> {
    let hub = &shared.hub;
    let at_a_seat = |login: Login, credential, folder| match hub.join(&login, credential, client) {
        joined @ (Ok(_) | Err(JoinError::MustWait(_))) => {
            Ok::<Visit, _>(Box::new(|connection, remote| {
                Box::new(Student::new(connection, remote, login, folder)).start(joined)
            }))
        }
        Err(reason) => Err(reason.into()),
    };
    let hosts_seat = hub.state().class.hosts_seat();
    match visitor {
        Visitor::Student(login, credential) => at_a_seat(login, credential, None),
        Visitor::Teacher(folder) if let Some(seat) = hosts_seat => at_a_seat(
            Login::new(""),
            Credential::Teacher(Ruling::Seat(seat)),
            Some(folder),
        ),
        Visitor::Teacher(folder) => {
            hub.receive(Role::Console, client, usize::MAX)?;
            Ok(match shared.kind {
                RoomKind::Class => in_a_window(|connection, remote| {
                    Farewell::for_good(console::lead(connection, remote, folder))
                }),
                RoomKind::Show | RoomKind::Game => {
                    in_a_window(|connection, remote| console::present(connection, remote, folder))
                }
            })
        }
        Visitor::Projector => {
            hub.receive(Role::Projector, client, usize::MAX)?;
            Ok(in_a_window(console::project))
        }
        Visitor::LinkedProjector => {
            hub.receive(Role::LinkedProjector, client, MAX_LINKED_PROJECTORS)?;
            Ok(in_a_window(console::project))
        }
    }
}

/// `work` returns the last words for the client.
fn in_a_window(work: impl FnOnce(&Connection, &mut Remote) -> Farewell + Send + 'static) -> Visit {
    Box::new(|connection, mut remote| {
        let run = move || {
            let farewell = work(&connection, &mut remote);
            connection.close(remote, farewell);
        };
        thread::Builder::new()
            .name("window".into())
            .spawn(run)
            .map(drop)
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
