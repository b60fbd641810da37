//! A solve that is too long for the app to do itself, and is handed to its host.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};

use super::Event;
use crate::ai::{Refusal, Solved, Watcher, within};
use crate::game::Position;

/// A solve this short, about two frames, is waited for. A longer one shows progress.
pub const QUICK_SOLVE: u64 = 30_000_000;

/// Progress is reported when the fraction done has changed by this much.
const PROGRESS_STEP: f64 = 0.02;

const PANICKED: &str = "the solver failed on this position, which is a fault in nimsum";

/// How a host solves. It refuses with [`Refusal::Cancelled`] only if the watcher breaks.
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

/// Names one solve. The solve stops once the app no longer holds the other end.
#[derive(Debug, Clone)]
pub struct CancelToken(Weak<()>);

impl CancelToken {
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }
}

#[derive(Debug)]
pub struct Job {
    position: Position,
    token: CancelToken,
}

impl Job {
    /// Dropping `wanted` cancels it.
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
