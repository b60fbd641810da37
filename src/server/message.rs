//! Input from a client that reads its own keyboard: the teacher's terminal, or a page.

use ratatui::layout::Size;
use serde::{Deserialize, Serialize};

use crate::terminal::Input;
use crate::ui::{Event, Key};

#[derive(Serialize, Deserialize)]
pub enum ToServer {
    Key(Key),
    Click([u16; 2]),
    Tap([u16; 2]),
    Slide { from: [u16; 2], to: [u16; 2] },
    Hover([u16; 2]),
    Paste(String),
    Resize([u16; 2]),
    Query,
    Reply,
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
            Self::Tap([column, row]) => Input::Event(Event::Tap { column, row }),
            Self::Slide {
                from: [_, from_row],
                to: [column, row],
            } => Input::Event(Event::Slide {
                column,
                row,
                from_row,
            }),
            Self::Hover([column, row]) => Input::Event(Event::Hover { column, row }),
            Self::Paste(text) => Input::Event(Event::Paste(text)),
            Self::Resize([width, height]) => Input::Resize(Size { width, height }),
            Self::Query => Input::Query,
            Self::Reply => Input::Reply,
        }
    }
}
