//! A page's session on its WebSocket. `assets/page/protocol.d.ts` describes the same messages.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use ratatui::layout::Size;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, Notify};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use crate::class::{Credential, Login, Token};
use crate::play::Motion;
use crate::server::{
    BARRED, CodeRefusal, Comeback, Farewell, GRACE, LoginPermit, Probe, ProbeReply, Session,
    Shared, Terminal, Visitor, WRONG_CODE_DELAY,
};
use crate::terminal::{Input, Replies};
use crate::text::sentence;
use crate::ui::{Capabilities, ControlId, Event, Key, TextEdit};

const UNREADABLE: &str =
    "The server did not understand a message from this page. Please reload it.";
const TOO_SLOW: &str = "Joining took too long. Please try again.";
const WRONG_KEY: &str =
    "This projector link no longer works. To get the new one, press c at the console.";

/// The page's first message.
#[derive(Deserialize)]
pub struct PageHello {
    pub who: Who,
    pub motion: Motion,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    Student { name: String, code: String },
    Token(Token),
    Projector(Token),
}

/// Any later message.
#[derive(Deserialize)]
pub enum FromPage {
    Key(Key),
    Tap(ControlId),
    Over(ControlId),
    Edit(TextEdit),
    Query,
    Reply,
}

impl FromPage {
    /// `number` counts the messages after the page's first, from 1.
    pub fn input(self, number: u64) -> Input {
        match self {
            Self::Key(key) => Input::Numbered(number, Event::Key(key)),
            Self::Tap(control) => Input::Numbered(number, Event::Tap(control)),
            Self::Over(control) => Input::Event(Event::Over(control)),
            Self::Edit(edit) => Input::Numbered(number, Event::Edit(edit)),
            Self::Query => Input::Query,
            Self::Reply => Input::Reply,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ToPage {
    /// A script cannot see a WebSocket's own pings.
    Beat(()),
    /// The code that was given is not the class's.
    Wrong(String),
    /// Any other reason that the page is not let in.
    Refusal(String),
    Farewell(Farewell),
}

/// `None` for anything that the page would not have sent.
pub fn read<Message: DeserializeOwned>(text: &str) -> Option<Message> {
    serde_json::from_str(text).ok()
}

pub async fn serve(shared: Arc<Shared>, upgraded: Upgraded, address: IpAddr, permit: LoginPermit) {
    let (mut reader, writer) = open(upgraded).await;
    // The permit is released once there is a seat.
    let mut permit = Some(permit);
    let last = attend(&shared, &mut reader, &writer, address, &mut permit).await;
    let finish = async {
        writer.tell(last).await?;
        writer.sink.lock().await.close().await?;
        // Closing with input unread would reset the connection, and lose the last words.
        while let Some(Ok(_)) = reader.stream.next().await {}
        Ok::<_, Error>(())
    };
    timeout(GRACE, finish).await.ok();
}

/// Returns the last words.
async fn attend(
    shared: &Arc<Shared>,
    reader: &mut SocketReader,
    writer: &Writer,
    address: IpAddr,
    permit: &mut Option<LoginPermit>,
) -> ToPage {
    let hello = timeout(shared.limits.request_time, reader.receive()).await;
    let PageHello { who, motion } = match hello {
        Ok(Some(hello)) => hello,
        Ok(None) => return ToPage::Refusal(UNREADABLE.into()),
        Err(_) => return ToPage::Farewell(Farewell::new(TOO_SLOW, Comeback::Soon)),
    };
    let visitor = match identify(shared, who, address).await {
        Ok(visitor) => visitor,
        Err(refusal) => return refusal,
    };
    let terminal = Terminal {
        capabilities: Capabilities::of_a_page(motion),
        // A document suits any window, so all the pages that only watch share one stage.
        size: Size::ZERO,
        replies: Replies::Possible,
    };
    let opened = Session::open(shared.clone(), visitor, terminal, Box::new(writer.clone())).await;
    let (session, mut input) = match opened {
        Ok(opened) => opened,
        Err(Farewell {
            words,
            comeback: Comeback::Never,
        }) => return ToPage::Refusal(words),
        Err(passing) => return ToPage::Farewell(passing),
    };
    *permit = None;
    let forward_input = async {
        let mut number = 0;
        while let Some(message) = reader.receive::<FromPage>().await {
            number += 1;
            input.pass(message.input(number)).await;
        }
    };
    let reading = async {
        tokio::select! {
            () = forward_input => {}
            () = beat(writer, shared.limits.heartbeat) => {}
        }
    };
    ToPage::Farewell(session.run(reading, |lines| writer.send_lines(lines)).await)
}

/// A whole class may share one address. So a stale token does not count as a wrong code, and a good
/// one opens its seat even from a barred address.
async fn identify(shared: &Shared, who: Who, address: IpAddr) -> Result<Visitor, ToPage> {
    match who {
        Who::Student { name, code } => {
            if let Err(refusal) = shared.logins.check(shared.code().as_ref(), &code, address) {
                sleep(WRONG_CODE_DELAY).await;
                return Err(match refusal {
                    CodeRefusal::Wrong => ToPage::Wrong(format!(
                        "That is not the {}. Check it, and try again.",
                        shared.kind.code_name()
                    )),
                    CodeRefusal::Barred => ToPage::Refusal(sentence(BARRED)),
                });
            }
            let login = Login::new(&name).with_token(Token::random());
            Ok(Visitor::Student(login, Credential::Name))
        }
        Who::Token(token) => {
            let login = Login::new("").with_token(token);
            Ok(Visitor::Student(login, Credential::Token))
        }
        Who::Projector(key) if shared.opens_the_projector(&key) => Ok(Visitor::LinkedProjector),
        Who::Projector(_) => Err(ToPage::Refusal(WRONG_KEY.into())),
    }
}

/// Returns once the page has gone.
async fn beat(writer: &Writer, every: Duration) {
    loop {
        sleep(every).await;
        if writer.tell(ToPage::Beat(())).await.is_err() {
            return;
        }
    }
}

/// The limit on a message, in bytes. A field holds less than this.
pub const LONGEST_MESSAGE: usize = 16 << 10;
const READ_BUFFER: usize = 1 << 10;
/// Only one frame is written at a time, and the largest board's is far smaller than this.
const WRITE_BUFFER: usize = 2 << 20;

type Socket = WebSocketStream<TokioIo<Upgraded>>;

struct SocketReader {
    stream: SplitStream<Socket>,
    pongs: Arc<Notify>,
}

#[derive(Clone)]
struct Writer {
    sink: Arc<Mutex<SplitSink<Socket, Message>>>,
    pongs: Arc<Notify>,
}

async fn open(upgraded: Upgraded) -> (SocketReader, Writer) {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(WRITE_BUFFER)
        .max_frame_size(Some(LONGEST_MESSAGE))
        .max_message_size(Some(LONGEST_MESSAGE));
    let socket = Socket::from_raw_socket(TokioIo::new(upgraded), Role::Server, Some(config));
    let (sink, stream) = socket.await.split();
    let pongs = Arc::new(Notify::new());
    let writer = Writer {
        sink: Arc::new(Mutex::new(sink)),
        pongs: pongs.clone(),
    };
    (SocketReader { stream, pongs }, writer)
}

impl SocketReader {
    /// `None` once the page has gone, or says something else.
    async fn receive<T: DeserializeOwned>(&mut self) -> Option<T> {
        loop {
            match self.stream.next().await?.ok()? {
                Message::Text(text) => return read(&text),
                Message::Pong(_) => self.pongs.notify_waiters(),
                Message::Ping(_) => {}
                Message::Binary(_) | Message::Close(_) | Message::Frame(_) => return None,
            }
        }
    }
}

impl Writer {
    async fn send(&self, message: Message) -> Result<(), Error> {
        self.sink.lock().await.send(message).await
    }

    async fn send_lines(&self, lines: String) -> Result<(), Error> {
        self.send(Message::text(lines)).await
    }

    async fn tell(&self, message: ToPage) -> Result<(), Error> {
        let line = serde_json::to_string(&message).map_err(std::io::Error::from)?;
        self.send_lines(line).await
    }
}

/// A browser answers a ping even while it holds the page's script still.
impl Probe for Writer {
    fn is_alive(&self) -> ProbeReply<'_> {
        Box::pin(async {
            let pong = self.pongs.notified();
            if self.send(Message::Ping(Bytes::new())).await.is_err() {
                return false;
            }
            pong.await;
            true
        })
    }
}
