//! What goes into an [`App`](super::App), and what comes out.

use super::Key;
use super::job::{CancelToken, Job};
use crate::ai::{Refusal, Solved};
use crate::class::{Order, Request, Snapshot};
use crate::learn::{Record, SavedGame};
use crate::play::Settings;

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Click {
        column: u16,
        row: u16,
    },
    /// The mouse has come to this cell.
    Hover {
        column: u16,
        row: u16,
    },
    Paste(String),
    /// The time that [`App::deadline`](super::App::deadline) named has come.
    Tick,
    Progress(CancelToken, f64),
    Solved(CancelToken, Box<Result<Solved, Refusal>>),
    /// Something to tell the user once.
    Notice(String),
    Class(Box<Snapshot>),
    /// The class that [`Effect::HoldClass`] asked for has opened.
    ClassOpened,
    /// The student of this name has been given back their seat, and must say whether it is really
    /// theirs.
    Returned(String),
}

#[derive(Debug)]
pub enum Effect {
    Quit,
    /// Answer this at once if that is quick, and otherwise run it away from the event loop.
    Solve(Job),
    /// Store this before the next frame is drawn.
    Save(Record),
    Remember(Settings),
    /// Store this as the game to continue, before the next frame is drawn.
    Keep(Option<Box<SavedGame>>),
    /// Put this on the terminal's clipboard.
    Copy(String),
    HoldClass(Reach),
    /// From a student to the class.
    Request(Request),
    /// The seat that was offered is someone else's.
    Decline,
    /// From the teacher to the class.
    Order(Order),
    /// Write the class's results to a CSV file.
    Export,
}

/// Who can join a class.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Room,
    ThisComputer,
}
