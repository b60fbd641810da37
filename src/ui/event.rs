//! What goes into an [`App`](super::App), and what comes out.

use std::ops::ControlFlow;
use std::sync::{Arc, Weak};

use super::Key;
use crate::ai::{Refusal, Solved};
use crate::class::{Order, Request, Snapshot};
use crate::game::Position;
use crate::learn::Record;
use crate::play::Settings;

/// A solve this short, about two frames, is done on the spot. A longer one shows progress.
pub const QUICK_SOLVE: u64 = 30_000_000;

/// Progress is reported when the fraction done has changed by this much.
const PROGRESS_STEP: f64 = 0.02;

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Click {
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
    /// The student of this name has been given back their seat, and must say whether it is really
    /// theirs.
    Returned(String),
}

#[derive(Debug)]
pub enum Effect {
    Quit,
    /// Run this away from the event loop.
    Solve(Job),
    /// Store this before the next frame is drawn.
    Save(Record),
    Remember(Settings),
    /// From a student to the class.
    Request(Request),
    /// The seat that was offered is someone else's.
    Decline,
    /// From the teacher to the class.
    Order(Order),
    /// Write the class's results to a CSV file.
    Export,
}

/// Names one solve. The solve stops once the app no longer holds the other end.
#[derive(Debug, Clone)]
pub struct CancelToken(Weak<()>);

impl CancelToken {
    pub(super) fn new(wanted: &Arc<()>) -> Self {
        Self(Arc::downgrade(wanted))
    }

    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }
}

#[derive(Debug)]
pub struct Job {
    pub(super) position: Position,
    pub(super) token: CancelToken,
}

impl Job {
    /// Solves within `max_steps`, and reports progress and then the result.
    pub fn run(self, max_steps: u64, report: impl Fn(Event)) {
        if !self.token.is_wanted() {
            return;
        }
        let mut shown = 0.0;
        let result = Solved::watched(self.position, |progress| {
            if (progress.fraction - shown).abs() >= PROGRESS_STEP {
                shown = progress.fraction;
                report(Event::Progress(self.token.clone(), shown));
            }
            let go_on = self.token.is_wanted() && progress.steps <= max_steps;
            if go_on {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let result = result.map_err(|refusal| match refusal {
            Refusal::Cancelled => Refusal::OutOfReach(
                "this is past the class server's limit on solver work; try smaller piles".into(),
            ),
            refusal => refusal,
        });
        report(Event::Solved(self.token, Box::new(result)));
    }
}
