//! What passes between the app and whoever runs it: events, effects, long work and files.

use std::io;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};

use tokio::sync::{Mutex, MutexGuard};

use super::{ControlId, Key, TextEdit};
use crate::ai::{Refusal, Solved, Watcher, within};
use crate::class::{ClassList, ClassName, Gradebook, Order, Request, RoomKind, Snapshot};
use crate::game::{Position, no_files};
use crate::learn::{Update, Work};
use crate::nimber::Progress;

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Click {
        column: u16,
        row: u16,
    },
    /// A tap or a click on one of a browser's controls.
    Tap(ControlId),
    /// In a browser, the mouse has come to an entry of a list, or a finger has slid to a piece.
    Over(ControlId),
    Edit(TextEdit),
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

impl Event {
    /// Whether the event comes in floods, of which only the latest matters.
    pub fn is_hover(&self) -> bool {
        matches!(self, Self::Hover { .. } | Self::Over(_))
    }
}

#[derive(Debug)]
pub enum Effect {
    Quit,
    /// Run this job at once if it is quick, and otherwise away from the event loop.
    Solve(Job),
    /// Store this before the next frame is drawn.
    Save(Update),
    /// Put this on the terminal's clipboard.
    Copy(String),
    HoldClass(ClassName, Access),
    /// Open a room that saves nothing.
    OpenRoom(RoomKind, Access),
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

/// Who can join a class or a room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Room,
    RoomAndBrowsers,
    ThisComputer,
}

/// A host's way to solve. It returns [`Refusal::Cancelled`] only if the watcher breaks off.
pub trait Solver {
    fn solve(&self, position: Position, watcher: Watcher) -> Result<Solved, Refusal>;
}

/// The solver of an app that has the machine to itself.
pub struct LocalSolver;

impl Solver for LocalSolver {
    fn solve(&self, position: Position, watcher: Watcher) -> Result<Solved, Refusal> {
        Solved::watched(position, watcher)
    }
}

/// Identifies one solve, which stops once the app has dropped the matching `Arc`.
#[derive(Debug, Clone)]
pub struct CancelToken(Weak<()>);

impl CancelToken {
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }
}

/// The work, about two frames' worth, that the event loop waits for. A longer solve shows progress.
const QUICK_SOLVE: u64 = 30_000_000;
/// Progress is reported when the fraction done has changed by this much.
const PROGRESS_STEP: f64 = 0.02;
const PANICKED: &str = "the solver failed on this position, which is a fault in nimsum";

#[derive(Debug)]
pub struct Job {
    position: Position,
    token: CancelToken,
}

impl Job {
    /// Dropping `wanted` cancels the job.
    pub fn new(position: Position, wanted: &Arc<()>) -> Self {
        Self {
            position,
            token: CancelToken(Arc::downgrade(wanted)),
        }
    }

    /// The answer, if it comes soon enough for the event loop to wait for it.
    pub fn try_quickly(&self, solver: &impl Solver) -> Option<Event> {
        self.answer(solver, &mut within(QUICK_SOLVE))
    }

    /// The answer, unless the job is cancelled first. `report` is given the progress.
    pub fn run(self, solver: &impl Solver, report: impl Fn(Event)) -> Option<Event> {
        if !self.token.is_wanted() {
            return None;
        }
        let mut shown = 0.0;
        self.answer(solver, &mut |progress| {
            if !self.token.is_wanted() {
                return ControlFlow::Break(());
            }
            if (progress.fraction - shown).abs() >= PROGRESS_STEP {
                shown = progress.fraction;
                report(Event::Progress(self.token.clone(), shown));
            }
            ControlFlow::Continue(())
        })
    }

    /// A panic becomes a refusal, so that the app stops waiting and the thread lives on.
    fn answer(&self, solver: &impl Solver, watcher: Watcher) -> Option<Event> {
        let solve = AssertUnwindSafe(|| solver.solve(self.position.clone(), watcher));
        let result = match catch_unwind(solve) {
            Ok(Err(Refusal::Cancelled)) => return None,
            Ok(result) => result,
            Err(_) => Err(Refusal::OutOfReach(PANICKED.into())),
        };
        Some(Event::Solved(self.token.clone(), Box::new(result)))
    }
}

/// The files that an app may read. A student's app gets [`NoFiles`].
pub trait Files: Send {
    fn text(&self, path: &str) -> io::Result<String>;

    /// Where a relative path starts from.
    fn folder(&self) -> Option<String> {
        None
    }

    fn class_list(&self, _path: &str, _class: &ClassName) -> Result<ClassList, String> {
        Err("only the teacher's console reads a class list".into())
    }

    /// The named classes that have been held here.
    fn classes(&self) -> Vec<ClassName> {
        Vec::new()
    }
}

pub struct NoFiles;

impl Files for NoFiles {
    fn text(&self, path: &str) -> io::Result<String> {
        no_files(path)
    }
}

/// A queue for long work, which all the apps of a class share so that they use one processor for it.
/// Tokio's lock is used because it goes to whoever asked first.
#[derive(Clone, Default)]
pub struct Turns(Arc<Mutex<()>>);

impl Turns {
    /// A new worker has no turn yet, so work that proves short never waits.
    pub fn worker(&self) -> Worker<'_> {
        Worker {
            turns: self,
            turn: None,
        }
    }

    /// A watcher that takes turns, and stops the work once it is too long to wait for.
    pub fn quick_watcher(&self) -> impl FnMut(Progress) -> ControlFlow<()> {
        let mut worker = self.worker();
        move |progress| {
            worker.take_next_turn();
            within(QUICK_SOLVE)(progress)
        }
    }
}

/// One piece of work's place in the queue. Dropping it ends its turn.
pub struct Worker<'a> {
    turns: &'a Turns,
    turn: Option<MutexGuard<'a, ()>>,
}

impl Worker<'_> {
    /// Lets everyone who is waiting go first. Call it every few milliseconds.
    pub fn take_next_turn(&mut self) {
        drop(self.turn.take());
        self.turn = Some(self.turns.0.blocking_lock());
    }
}
