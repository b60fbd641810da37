//! One connection's time in a seat. A transport supplies the input and carries the frames.

use std::sync::Arc;
use std::thread;

use ratatui::layout::Size;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::client::{Client, GOODBYE, Probe};
use super::client_input::ClientInput;
use super::hub::Hub;
use super::limits::{GRACE, Limits};
use super::seat::SeatThread;
use super::shared::Shared;
use super::window::Window;
use crate::class::{Login, SeatChoice};
use crate::terminal::{Input, Replies, Viewer, enter_screen, leave_screen, mailbox};
use crate::ui::Abilities;

/// With more namesakes than this at one address, none is asked whether it is still there.
const MOST_PROBED: usize = 3;

const IDLE: &str = "Nothing happened here for a long time, so the connection was closed. \
                    Your seat is kept.";
const FROZEN: &str = "Your terminal stopped reading. Your seat is kept.";

/// What a client has said of its terminal.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub abilities: Abilities,
    pub size: Size,
}

/// Dropping it frees the seat and stops its thread, however the connection ends.
pub struct Session {
    shared: Arc<Shared>,
    client: Arc<Client>,
    abilities: Abilities,
    frames: mpsc::Receiver<String>,
}

impl Session {
    /// Takes a seat and starts its thread. The transport puts what it reads into the input.
    /// The error is the reason to give the student.
    pub async fn open(
        shared: Arc<Shared>,
        login: Login,
        terminal: Terminal,
        probe: Box<dyn Probe>,
    ) -> Result<(Self, ClientInput), String> {
        drop_dead_namesakes(&shared.hub, &login).await;
        let (outbox, inbox) = mailbox();
        let client = Arc::new(Client::new(outbox, probe));
        let admission = shared.hub.join(&login, SeatChoice::OwnOrNew, &client)?;

        let (frame_sender, frames) = mpsc::channel(1);
        frame_sender.try_send(enter_screen(terminal.abilities)).ok();
        // Made before the thread, so that a failure to start it frees the seat.
        let session = Self {
            shared: shared.clone(),
            client: client.clone(),
            abilities: terminal.abilities,
            frames,
        };
        let mut window = Window::new(shared.spare_cells.clone());
        let size = window.fit(terminal.size);
        let viewer = Viewer::new(terminal.abilities, size, Replies::Possible);
        let input = ClientInput::new(client.clone(), shared.limits, window);
        let seat_thread = SeatThread {
            shared,
            login,
            client,
            frames: frame_sender,
        };
        thread::Builder::new()
            .name("seat".into())
            .spawn(move || seat_thread.run(admission, viewer, &inbox))
            .map_err(|_| "The server has no room for another student.")?;
        Ok((session, input))
    }

    /// Writes frames until `reading` ends or the client is dismissed.
    /// Returns the last bytes for the client, which restore its terminal and say why.
    pub async fn run<Written, Error>(
        mut self,
        reading: impl Future<Output = ()>,
        write: impl Fn(String) -> Written,
    ) -> String
    where
        Written: Future<Output = Result<(), Error>>,
    {
        let writing = forward_frames(&mut self.frames, write, &self.shared.limits);
        tokio::select! {
            () = reading => self.client.dismiss(GOODBYE),
            reason = writing => self.client.dismiss(reason),
            () = falls_silent(&self.client, &self.shared.limits) => self.client.dismiss(FROZEN),
            () = overstays(&self.client) => {}
        }
        leave_screen(self.abilities) + &self.client.farewell()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // First, because this is what the thread looks for when it wakes.
        self.frames.close();
        self.shared.hub.leave(&self.client);
        self.client.notifier.send(Input::Wake);
    }
}

/// A dropped connection can look alive for minutes, and its student would be taken for a namesake.
async fn drop_dead_namesakes(hub: &Hub, login: &Login) {
    let namesakes = hub.namesakes(login);
    if namesakes.len() > MOST_PROBED {
        return;
    }
    for client in &namesakes {
        if !client.answers_within(GRACE).await {
            client.dismiss("This connection stopped answering, and you joined again.");
            hub.leave(client);
        }
    }
}

/// A dismissed client's thread gets a moment to settle the terminal, and then ends the frames.
/// Returns if that takes too long.
async fn overstays(client: &Client) {
    client.dismissed().await;
    client.notifier.send(Input::Wake);
    // The other half is for the last words.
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
) -> &'static str
where
    Written: Future<Output = Result<(), Error>>,
{
    loop {
        let frame = match timeout(limits.idle_time, frames.recv()).await {
            Ok(Some(frame)) => frame,
            Ok(None) => return GOODBYE,
            Err(_) => return IDLE,
        };
        let Ok(Ok(())) = timeout(limits.frozen_time, write(frame)).await else {
            return FROZEN;
        };
    }
}
