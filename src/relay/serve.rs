//! The server's end.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use ratatui::layout::Size;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::Mutex;
use tokio::task::block_in_place;
use tokio::time::timeout;

use super::{Address, RelayHello, RelayRequest, ToClient, WindowKind, json_line};
use crate::class::Token;
use crate::server::{
    AlwaysAlive, Disposal, GRACE, Listener, Server, Session, Shared, Terminal, ToServer, Visitor,
};

/// In bytes. Far more than the longest paste needs.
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
    let opened = Session::open(shared.clone(), visitor, terminal, Box::new(AlwaysAlive));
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
