//! What the server says before any key exchange: its name, and perhaps a refusal (RFC 4253).

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub const SERVER_ID: &str = "SSH-2.0-nimsum";

const DISCONNECT: u8 = 1;
const TOO_MANY_CONNECTIONS: u32 = 12;
/// A packet starts with its own length in four bytes, and that of its padding in one.
const HEADER_LENGTH: usize = 5;
const LEAST_PADDING: usize = 4;
const BLOCK_LENGTH: usize = 8;
/// How much of a refused client's own greeting is read.
const MAX_DRAINED: u64 = 64 << 10;

/// Refuses with the plain-text disconnect that clients print.
pub async fn refuse(mut socket: TcpStream, reason: &str) -> io::Result<()> {
    let mut bytes = format!("{SERVER_ID}\r\n").into_bytes();
    bytes.extend(packet(&disconnect(&format!("nimsum: {reason}"))));
    socket.write_all(&bytes).await?;
    // Closing with the client's greeting unread would reset the connection, and lose the message.
    tokio::io::copy(&mut socket.take(MAX_DRAINED), &mut tokio::io::sink()).await?;
    Ok(())
}

fn disconnect(reason: &str) -> Vec<u8> {
    let language = "";
    let mut payload = vec![DISCONNECT];
    payload.extend(TOO_MANY_CONNECTIONS.to_be_bytes());
    for text in [reason, language] {
        payload.extend(length_field(text.len()));
        payload.extend(text.as_bytes());
    }
    payload
}

fn packet(payload: &[u8]) -> Vec<u8> {
    let unpadded = HEADER_LENGTH + payload.len();
    let total = (unpadded + LEAST_PADDING).next_multiple_of(BLOCK_LENGTH);
    let mut packet = Vec::from(length_field(total - size_of::<u32>()));
    packet.push((total - unpadded) as u8);
    packet.extend(payload);
    packet.resize(total, 0);
    packet
}

fn length_field(length: usize) -> [u8; 4] {
    (length as u32).to_be_bytes()
}
