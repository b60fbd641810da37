//! One thread takes the long solves in turn, so they can never use more than one processor.

use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::thread;

use super::hub::Hub;
use crate::ai::{Refusal, Solved};
use crate::class::SeatId;
use crate::game::Position;
use crate::ui::{Job, Solver, Watcher};

const TOO_MUCH_WORK: &str =
    "this is past the class server's limit on solver work; try smaller piles";

struct ClassSolver {
    max_steps: u64,
}

impl Solver for ClassSolver {
    fn solve(&self, position: Position, watcher: Watcher) -> Result<Solved, Refusal> {
        let mut is_past_limit = false;
        let result = Solved::watched(position, |progress| {
            is_past_limit = progress.steps > self.max_steps;
            if is_past_limit {
                return ControlFlow::Break(());
            }
            watcher(progress)
        });
        if is_past_limit {
            return Err(Refusal::OutOfReach(TOO_MUCH_WORK.into()));
        }
        result
    }
}

struct QueuedJob {
    seat: SeatId,
    job: Job,
}

pub struct SolverQueue(mpsc::Sender<QueuedJob>);

impl SolverQueue {
    pub fn start(hub: Arc<Hub>, max_steps: u64) -> Self {
        let (sender, jobs) = mpsc::channel();
        let solver = ClassSolver { max_steps };
        thread::spawn(move || {
            for QueuedJob { seat, job } in jobs {
                if let Some(answer) = job.run(&solver, |event| hub.send(seat, event)) {
                    hub.send(seat, answer);
                }
            }
        });
        Self(sender)
    }

    /// The progress and the result go to whichever connection then has the seat.
    pub fn push(&self, seat: SeatId, job: Job) {
        self.0.send(QueuedJob { seat, job }).ok();
    }
}
