//! The terminal's end.

use std::io::{BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;
use std::{io, thread};

use serde::Serialize;

use super::{Address, RelayHello, RelayRequest, ToClient, WindowKind, json_line};
use crate::class::{ClassList, Enrolment, Token};
use crate::server::ToServer;
use crate::terminal::local::{REPLIES, RawTerminal};
use crate::terminal::{Input, LocalFiles, local};
use crate::ui::Files;

/// For a server that is itself suspended, or stuck.
const PATIENCE: Duration = Duration::from_secs(10);

/// A connection to a class that is running on this computer.
pub struct RelayConnection {
    socket: TcpStream,
    secret: Token,
}

/// How a connection ended.
pub enum Disconnection {
    /// With these words, and the class goes on.
    Left(String),
    /// With these words, and the server is stopping.
    Ended(String),
    Refused(String),
    /// The terminal closed, or the program was told to end.
    HungUp,
    /// The server went without a word.
    Lost,
}

impl RelayConnection {
    pub fn to(address: Address) -> io::Result<Self> {
        let socket = TcpStream::connect(address.socket)?;
        socket.set_nodelay(true)?;
        Ok(Self {
            socket,
            secret: address.secret,
        })
    }

    pub fn stop(self) -> io::Result<Disconnection> {
        self.socket.set_read_timeout(Some(PATIENCE))?;
        self.greet(RelayRequest::Stop)?;
        Ok(self.print_frames())
    }

    /// The inner error is the server's reason for refusing.
    pub fn enrol(self, list: ClassList) -> io::Result<Result<Enrolment, String>> {
        self.socket.set_read_timeout(Some(PATIENCE))?;
        self.greet(RelayRequest::Enrol(list))?;
        Ok(match self.messages().next() {
            Some(ToClient::Enrolled(enrolment)) => Ok(enrolment),
            Some(ToClient::Refusal(reason)) => Err(reason),
            _ => Err(
                "the class is running, but did not answer; stop it, and read the list again".into(),
            ),
        })
    }

    /// Carries the terminal's input to the server, and its frames back, until either end goes.
    pub fn show(self, window: WindowKind, terminal: &RawTerminal) -> io::Result<Disconnection> {
        let size = local::size()?;
        self.greet(RelayRequest::Show {
            window,
            capabilities: terminal.capabilities,
            size: [size.width, size.height],
            replies: REPLIES,
            folder: LocalFiles.folder().unwrap_or_default(),
        })?;
        thread::scope(|scope| {
            let (sender, parting) = std::sync::mpsc::channel();
            let line = &self;
            scope.spawn(move || {
                sender.send(line.print_frames()).ok();
                terminal.outbox.offer(Input::Stop);
            });
            let forwarded = self.forward_input(terminal);
            let parting = parting.try_recv().unwrap_or(Disconnection::HungUp);
            self.socket.shutdown(Shutdown::Both).ok();
            forwarded.map(|()| parting)
        })
    }

    fn greet(&self, purpose: RelayRequest) -> io::Result<()> {
        let secret = self.secret.clone();
        self.send(&RelayHello { secret, purpose })
    }

    fn send(&self, message: &impl Serialize) -> io::Result<()> {
        (&self.socket).write_all(&json_line(message)?)
    }

    fn messages(&self) -> impl Iterator<Item = ToClient> {
        let messages = serde_json::Deserializer::from_reader(BufReader::new(&self.socket));
        messages.into_iter().map_while(Result::ok)
    }

    fn print_frames(&self) -> Disconnection {
        for message in self.messages() {
            match message {
                ToClient::Frame(bytes) if local::print(&bytes).is_ok() => {}
                ToClient::Frame(_) => return Disconnection::HungUp,
                ToClient::Left(words) => return Disconnection::Left(words),
                ToClient::Ended(words) => return Disconnection::Ended(words),
                ToClient::Enrolled(_) => {}
                ToClient::Refusal(reason) => return Disconnection::Refused(reason),
            }
        }
        Disconnection::Lost
    }

    fn forward_input(&self, terminal: &RawTerminal) -> io::Result<()> {
        loop {
            let input = match terminal.inbox.receive(None) {
                None | Some(Input::Stop) => return Ok(()),
                #[cfg(unix)]
                Some(input) if input.is_suspension() => {
                    // No frame may be printed while the shell has the terminal.
                    let _frames_wait = io::stdout().lock();
                    Input::Resize(local::suspend(terminal.capabilities)?)
                }
                Some(input) => input,
            };
            if let Some(message) = ToServer::of(input) {
                // If the server has gone, the reading finds that out.
                self.send(&message).ok();
            }
        }
    }
}
