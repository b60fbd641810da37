//! What the page and the server say, apart from frames and input. `assets/page/protocol.d.ts` has
//! the same shapes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::class::Token;
use crate::play::Motion;
use crate::server::Farewell;

/// The page's first message.
#[derive(Deserialize)]
pub struct PageHello {
    pub who: Who,
    /// Columns and rows.
    pub size: [u16; 2],
    pub motion: Motion,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    Student { name: String, code: String },
    Token(Token),
    Projector(Token),
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ToPage {
    /// A script cannot see a WebSocket's own pings.
    Beat(()),
    /// The code that was given is not the class's.
    Wrong(&'static str),
    /// Any other reason that the page is not let in.
    Refusal(String),
    Farewell(Farewell),
}

/// `None` for anything that the page would not have sent.
pub fn read<Message: DeserializeOwned>(text: &str) -> Option<Message> {
    serde_json::from_str(text).ok()
}
