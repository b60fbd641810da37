//! The teacher's own way into a class: a terminal on this computer, relayed over loopback.
//!
//! The console and the projector run inside the server, like any seat, so that the class outlives
//! their terminals. A secret, in a file that only its owner can read, keeps other accounts out.

mod client;
mod serve;

use std::io;
use std::net::SocketAddr;

pub use client::{Disconnection, RelayConnection};
use serde::{Deserialize, Serialize};
pub use serve::start;

use crate::class::{ClassList, Enrolment, Token};
use crate::terminal::Replies;
use crate::ui::Capabilities;

/// Whoever has this is the teacher.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Address {
    pub socket: SocketAddr,
    pub secret: Token,
    /// The server's, for whoever must end it by other means.
    pub process: u32,
}

/// The first line. It must stay readable by older servers, so that an upgrade can stop one.
#[derive(Serialize, Deserialize)]
pub struct RelayHello {
    pub secret: Token,
    pub purpose: RelayRequest,
}

#[derive(Serialize, Deserialize)]
pub enum RelayRequest {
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum WindowKind {
    Console,
    Projector,
}

#[derive(Serialize, Deserialize)]
pub enum ToClient {
    Frame(String),
    /// The last words, where the class goes on.
    Left(String),
    /// The same, where the server is on its way down.
    Ended(String),
    Enrolled(Enrolment),
    Refusal(String),
}

fn json_line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
