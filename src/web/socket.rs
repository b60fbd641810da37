//! The two halves of a page's WebSocket.

use std::sync::Arc;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use serde::de::DeserializeOwned;
use tokio::sync::{Mutex, Notify};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use super::messages::{ToPage, read};
use crate::server::{Probe, ProbeReply};

/// In bytes. The page cuts a paste short to fit.
pub const LONGEST_MESSAGE: usize = 16 << 10;
const READ_BUFFER: usize = 1 << 10;
/// Only one frame is written at a time, and the largest window's is far smaller than this.
const WRITE_BUFFER: usize = 1 << 20;

type Socket = WebSocketStream<TokioIo<Upgraded>>;

pub struct SocketReader {
    stream: SplitStream<Socket>,
    pongs: Arc<Notify>,
}

#[derive(Clone)]
pub struct Writer {
    sink: Arc<Mutex<SplitSink<Socket, Message>>>,
    pongs: Arc<Notify>,
}

pub async fn open(upgraded: Upgraded) -> (SocketReader, Writer) {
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
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Option<T> {
        loop {
            match self.stream.next().await?.ok()? {
                Message::Text(text) => return read(&text),
                Message::Pong(_) => self.pongs.notify_waiters(),
                Message::Ping(_) => {}
                Message::Binary(_) | Message::Close(_) | Message::Frame(_) => return None,
            }
        }
    }

    /// Closing with input unread would reset the connection, and lose the last words.
    pub async fn drain(&mut self) {
        while let Some(Ok(_)) = self.stream.next().await {}
    }
}

impl Writer {
    async fn send(&self, message: Message) -> Result<(), Error> {
        self.sink.lock().await.send(message).await
    }

    pub async fn send_lines(&self, lines: String) -> Result<(), Error> {
        self.send(Message::text(lines)).await
    }

    pub async fn tell(&self, message: ToPage) -> Result<(), Error> {
        let line = serde_json::to_string(&message).map_err(std::io::Error::from)?;
        self.send_lines(line).await
    }

    pub async fn close(&self) -> Result<(), Error> {
        self.sink.lock().await.close().await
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
