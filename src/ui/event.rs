//! What goes into an [`App`](super::App), and what comes out.

use super::Key;
use super::job::{CancelToken, Job};
use crate::ai::{Refusal, Solved};
use crate::class::{ClassList, ClassName, Gradebook, Order, Request, Snapshot};
use crate::learn::{Update, Work};

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Click {
        column: u16,
        row: u16,
    },
    /// A click by a finger, which is less exact.
    Tap {
        column: u16,
        row: u16,
    },
    /// A finger has slid to this cell.
    Slide {
        column: u16,
        row: u16,
        from_row: u16,
    },
    /// The mouse has come to this cell.
    Hover {
        column: u16,
        row: u16,
    },
    Paste(String),
    /// A whole line, from someone who is told the page as lines.
    Line(String),
    /// The time that [`App::deadline`](super::App::deadline) named has come.
    Tick,
    Progress(CancelToken, f64),
    Solved(CancelToken, Box<Result<Solved, Refusal>>),
    /// Something to tell the user once.
    Notice(String),
    /// News of the user's saved work, and whether it is being saved now.
    Saving {
        words: String,
        is_saving: bool,
    },
    /// The user's work as it now stands, since another window has changed it.
    Work(Box<Work>),
    Class(Box<Snapshot>),
    /// The answer to [`Chore::OpenGradebook`].
    Gradebook(Box<Gradebook>),
}

#[derive(Debug)]
pub enum Effect {
    Quit,
    /// Answer this at once if that is quick, and otherwise run it away from the event loop.
    Solve(Job),
    /// Store this before the next frame is drawn.
    Save(Update),
    /// Put this on the terminal's clipboard.
    Copy(String),
    HoldClass(ClassName, Access),
    /// From a student to the class.
    Request(Request),
    /// From someone at the door.
    GiveSeatNumber(u16),
    /// From the teacher to the class.
    Order(Order),
    Chore(Chore),
}

/// What a teacher wants of the server, and not of the class.
#[derive(Debug, Clone)]
pub enum Chore {
    WriteWorkbook,
    WriteSlips,
    Enrol(ClassList),
    OpenGradebook,
    /// Close the console, and leave the class running.
    Detach,
    /// End the class, and delete all of its data.
    DeleteClass,
}

/// Who can join a class.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Room,
    RoomAndBrowsers,
    ThisComputer,
}
