//! The teacher's transport: a terminal on this computer, relayed over loopback. Both ends are here.
//!
//! The console and the projector run inside the server, like any seat, so that the class outlives
//! their terminals. A secret, in a file that only its owner can read, keeps other accounts out.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use ratatui::layout::Size;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::Mutex;
use tokio::task::block_in_place;
use tokio::time::timeout;

use crate::class::{ClassList, Enrolment, Token};
use crate::server::{
    AlwaysAlive, Disposal, GRACE, Listener, Server, Session, Shared, Terminal, Visitor,
};
use crate::terminal::local::{REPLIES, RawTerminal};
use crate::terminal::{Input, LocalFiles, Replies, local};
use crate::ui::{Capabilities, Event, Files, Key};

/// Whoever has this is the teacher.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Address {
    pub socket: SocketAddr,
    pub secret: Token,
    /// The server's process ID, for whoever must end it by other means.
    pub process: u32,
}

/// A client's first line. Older servers must be able to read it, so that an upgrade can stop one.
#[derive(Serialize, Deserialize)]
struct RelayHello {
    secret: Token,
    purpose: RelayRequest,
}

#[derive(Serialize, Deserialize)]
enum RelayRequest {
    Stop,
    Enrol(ClassList),
    Show {
        window: WindowKind,
        capabilities: Capabilities,
        size: [u16; 2],
        replies: Replies,
        /// Where the teacher's paths start from.
        folder: String,
    },
}

/// What a window sends after its first line.
#[derive(Serialize, Deserialize)]
enum ToServer {
    Key(Key),
    Click([u16; 2]),
    Hover([u16; 2]),
    Paste(String),
    Resize([u16; 2]),
    Query,
    Reply,
}

impl ToServer {
    /// `None` for what does not come from the terminal.
    fn of(input: Input) -> Option<Self> {
        Some(match input {
            Input::Event(Event::Key(key)) => Self::Key(key),
            Input::Event(Event::Click { column, row }) => Self::Click([column, row]),
            Input::Event(Event::Hover { column, row }) => Self::Hover([column, row]),
            Input::Event(Event::Paste(text)) => Self::Paste(text),
            Input::Resize(Size { width, height }) => Self::Resize([width, height]),
            Input::Query => Self::Query,
            Input::Reply => Self::Reply,
            Input::Event(_) | Input::Numbered(..) | Input::Wake | Input::Stop => return None,
        })
    }

    fn input(self) -> Input {
        match self {
            Self::Key(key) => Input::Event(Event::Key(key)),
            Self::Click([column, row]) => Input::Event(Event::Click { column, row }),
            Self::Hover([column, row]) => Input::Event(Event::Hover { column, row }),
            Self::Paste(text) => Input::Event(Event::Paste(text)),
            Self::Resize([width, height]) => Input::Resize(Size { width, height }),
            Self::Query => Input::Query,
            Self::Reply => Input::Reply,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum WindowKind {
    Console,
    Projector,
}

#[derive(Serialize, Deserialize)]
enum ToClient {
    Frame(String),
    /// The farewell, when the class goes on.
    Left(String),
    /// The farewell, when the server is stopping.
    Ended(String),
    Enrolled(Enrolment),
    Refusal(String),
}

fn json_line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

/// How long to wait for a server that may be suspended or stuck.
const READ_TIMEOUT: Duration = Duration::from_secs(10);

/// A connection to a class that is running on this computer.
pub struct RelayConnection {
    socket: std::net::TcpStream,
    secret: Token,
}

/// How a connection ended.
pub enum Disconnection {
    /// The window closed with this farewell, and the class goes on.
    Left(String),
    /// The window closed with this farewell, and the server is stopping.
    Ended(String),
    Refused(String),
    /// The terminal closed, or the program was told to end.
    HungUp,
    /// The server went without a word.
    Lost,
}

impl RelayConnection {
    pub fn to(address: Address) -> io::Result<Self> {
        let socket = std::net::TcpStream::connect(address.socket)?;
        socket.set_nodelay(true)?;
        Ok(Self {
            socket,
            secret: address.secret,
        })
    }

    pub fn stop(self) -> io::Result<Disconnection> {
        self.socket.set_read_timeout(Some(READ_TIMEOUT))?;
        self.greet(RelayRequest::Stop)?;
        Ok(self.print_frames())
    }

    /// The inner error is the server's reason for refusing.
    pub fn enrol(self, list: ClassList) -> io::Result<Result<Enrolment, String>> {
        self.socket.set_read_timeout(Some(READ_TIMEOUT))?;
        self.greet(RelayRequest::Enrol(list))?;
        Ok(match self.messages().next() {
            Some(ToClient::Enrolled(enrolment)) => Ok(enrolment),
            Some(ToClient::Refusal(reason)) => Err(reason),
            _ => Err(
                "the class is running, but did not answer; stop the class, and then run this \
                 command again"
                    .into(),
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
            let (sender, disconnection) = std::sync::mpsc::channel();
            let relay = &self;
            scope.spawn(move || {
                sender.send(relay.print_frames()).ok();
                terminal.outbox.offer(Input::Stop);
            });
            let forwarded = self.forward_input(terminal);
            let disconnection = disconnection.try_recv().unwrap_or(Disconnection::HungUp);
            self.socket.shutdown(Shutdown::Both).ok();
            forwarded.map(|()| disconnection)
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
        let messages = serde_json::Deserializer::from_reader(io::BufReader::new(&self.socket));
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

/// The limit on a line, in bytes, which is far more than the longest paste needs.
const LONGEST_LINE: u64 = 1 << 20;

pub fn start(server: &mut Server) -> io::Result<Address> {
    let secret = Token::random();
    let (shared, expected) = (server.shared.clone(), secret.clone());
    let serve = move |socket, _| serve(shared.clone(), expected.clone(), socket);
    let listener = Listener::bind((Ipv4Addr::LOCALHOST, 0).into())?;
    let socket = listener.address;
    server.serve(listener, serve)?;
    Ok(Address {
        socket,
        secret,
        process: std::process::id(),
    })
}

async fn serve(shared: Arc<Shared>, secret: Token, socket: TcpStream) {
    let (reader, writer) = socket.into_split();
    let (mut reader, writer) = (BufReader::new(reader), Mutex::new(writer));
    let Ok(Some(hello)) = timeout(GRACE, receive::<RelayHello>(&mut reader)).await else {
        return;
    };
    let last = if hello.secret == secret {
        attend(&shared, hello.purpose, &mut reader, &writer).await
    } else {
        Err("only the account that started the class can lead it".into())
    };
    let last = last.unwrap_or_else(ToClient::Refusal);
    let finish = async {
        send(&writer, last).await?;
        // Closing with keys unread would reset the connection, and lose the last words.
        tokio::io::copy(&mut reader, &mut tokio::io::sink()).await
    };
    timeout(GRACE, finish).await.ok();
}

/// Returns the last message, or the reason for a refusal.
async fn attend(
    shared: &Arc<Shared>,
    purpose: RelayRequest,
    reader: &mut BufReader<OwnedReadHalf>,
    writer: &Mutex<OwnedWriteHalf>,
) -> Result<ToClient, String> {
    let (visitor, terminal) = match purpose {
        RelayRequest::Stop => return stop(shared),
        RelayRequest::Enrol(list) => {
            return block_in_place(|| shared.enrol(&list)).map(ToClient::Enrolled);
        }
        RelayRequest::Show {
            window,
            capabilities,
            size: [width, height],
            replies,
            folder,
        } => {
            let visitor = match window {
                WindowKind::Console => Visitor::Teacher(folder.into()),
                WindowKind::Projector => Visitor::Projector,
            };
            let size = Size { width, height };
            let terminal = Terminal {
                capabilities,
                size,
                replies,
            };
            (visitor, terminal)
        }
    };
    // The system closes a loopback socket whose program has gone, so no probe is needed.
    let opened = Session::open(shared.clone(), visitor, terminal, Box::new(AlwaysAlive)).await;
    let (session, mut input) = opened.map_err(|refusal| refusal.words)?;
    let reading = async {
        while let Some(message) = receive::<ToServer>(reader).await {
            input.pass(message.input()).await;
        }
    };
    let write = |frame| send(writer, ToClient::Frame(frame));
    let words = session.run(reading, write).await.words;
    Ok(if shared.is_ending() {
        ToClient::Ended(words)
    } else {
        ToClient::Left(words)
    })
}

fn stop(shared: &Shared) -> Result<ToClient, String> {
    if let Some(trouble) = block_in_place(|| shared.trouble()) {
        return Err(format!(
            "the class was not stopped, since that would lose work. {trouble} \
             To end it anyway, quit from its console."
        ));
    }
    shared.end(Disposal::Keep);
    Ok(ToClient::Ended("The class has ended.".into()))
}

/// `None` once the client has gone, or says something else.
async fn receive<T: DeserializeOwned>(reader: &mut BufReader<OwnedReadHalf>) -> Option<T> {
    let mut line = Vec::new();
    reader
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .await
        .ok()?;
    serde_json::from_slice(&line).ok()
}

async fn send(writer: &Mutex<OwnedWriteHalf>, message: ToClient) -> io::Result<()> {
    writer.lock().await.write_all(&json_line(&message)?).await
}
