//! What the two ends say, one JSON value a line.

use std::net::SocketAddr;

use ratatui::layout::Size;
use serde::{Deserialize, Serialize};

use crate::terminal::{Input, Replies};
use crate::ui::{Abilities, Event, Key};

/// Whoever has this is the teacher.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Address {
    pub socket: SocketAddr,
    pub secret: String,
    /// The server's, for whoever must end it by other means.
    pub process: u32,
}

/// The first line. It must stay readable by older servers, so that an upgrade can stop one.
#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub secret: String,
    pub purpose: Purpose,
}

#[derive(Serialize, Deserialize)]
pub enum Purpose {
    Stop,
    Show {
        window: Window,
        abilities: Abilities,
        size: [u16; 2],
        replies: Replies,
        /// Where the teacher's paths start from.
        folder: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Window {
    Console,
    Projector,
}

#[derive(Serialize, Deserialize)]
pub enum ToServer {
    Key(Key),
    Click([u16; 2]),
    Hover([u16; 2]),
    Paste(String),
    Resize([u16; 2]),
    Query,
    Reply,
}

#[derive(Serialize, Deserialize)]
pub enum ToClient {
    Frame(String),
    /// The last words, where the class goes on.
    Left(String),
    /// The same, where the server is on its way down.
    Ended(String),
    Refusal(String),
}

impl ToServer {
    /// `None` for what does not come from the terminal.
    pub fn of(input: Input) -> Option<Self> {
        Some(match input {
            Input::Event(Event::Key(key)) => Self::Key(key),
            Input::Event(Event::Click { column, row }) => Self::Click([column, row]),
            Input::Event(Event::Hover { column, row }) => Self::Hover([column, row]),
            Input::Event(Event::Paste(text)) => Self::Paste(text),
            Input::Resize(Size { width, height }) => Self::Resize([width, height]),
            Input::Query => Self::Query,
            Input::Reply => Self::Reply,
            Input::Event(_) | Input::Wake | Input::Stop => return None,
        })
    }

    pub fn input(self) -> Input {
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
