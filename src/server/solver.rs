//! The class's solver. Solves take short turns on one processor, and leave the rest to the class.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use memory_stats::memory_stats;

use super::hub::Hub;
use super::limits::Limits;
use crate::ai::{Cache, Progress, Refusal, Solved, Watcher};
use crate::class::SeatId;
use crate::game::Position;
use crate::lock::lock;
use crate::ui::{Event, Job, Solver, Turns};

const TOO_MUCH_WORK: &str =
    "solving this position is past the class server's limit on work; try smaller piles";
const NO_MEMORY: &str =
    "the class server is at its limit on memory; try smaller piles, or try again later";

pub struct ClassSolver {
    limits: Limits,
    cache: Cache,
    turns: Turns,
}

impl ClassSolver {
    pub fn new(limits: Limits, turns: Turns) -> Self {
        Self {
            limits,
            cache: Cache::default(),
            turns,
        }
    }

    /// The whole process is measured, because students keep their tables long after the solve.
    fn limit_passed(&self, progress: Progress) -> Option<&'static str> {
        if progress.steps > self.limits.solver_steps {
            return Some(TOO_MUCH_WORK);
        }
        let resident = memory_stats()?.physical_mem;
        (resident > self.limits.solving_memory).then_some(NO_MEMORY)
    }
}

impl Solver for ClassSolver {
    fn solve(&self, position: Position, watcher: Watcher) -> Result<Solved, Refusal> {
        let mut worker = self.turns.worker();
        // The app has had its few milliseconds already.
        worker.take_next_turn();
        let mut limit = None;
        let result = Solved::cached(position, &self.cache, |progress| {
            limit = self.limit_passed(progress);
            if limit.is_some() {
                return ControlFlow::Break(());
            }
            watcher(progress)?;
            worker.take_next_turn();
            ControlFlow::Continue(())
        });
        match limit {
            Some(reason) => Err(Refusal::OutOfReach(reason.into())),
            None => result,
        }
    }
}

/// Each long solve holds memory, so only this many run at once. Short solves are not queued.
const SOLVES_AT_ONCE: usize = 4;

pub struct SolverQueue<S> {
    solver: Arc<S>,
    jobs: mpsc::Sender<(SeatId, Job)>,
}

impl<S: Solver + Send + Sync + 'static> SolverQueue<S> {
    pub fn start(solver: S, hub: &Arc<Hub>) -> Self {
        let solver = Arc::new(solver);
        let (jobs, waiting) = mpsc::channel();
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..SOLVES_AT_ONCE {
            let (solver, waiting, hub) = (solver.clone(), waiting.clone(), hub.clone());
            thread::spawn(move || work(solver.as_ref(), &waiting, &hub));
        }
        Self { solver, jobs }
    }

    /// A short solve is answered here. A longer one's answer is left at the seat.
    pub fn solve(&self, seat: SeatId, job: Job) -> Option<Event> {
        let answer = job.try_quickly(self.solver.as_ref());
        if answer.is_none() {
            self.jobs.send((seat, job)).ok();
        }
        answer
    }
}

fn work(solver: &impl Solver, waiting: &Mutex<mpsc::Receiver<(SeatId, Job)>>, hub: &Hub) {
    loop {
        let Ok((seat, job)) = lock(waiting).recv() else {
            return;
        };
        if let Some(answer) = job.run(solver, |progress| hub.send(seat, progress)) {
            hub.leave_answer(seat, answer);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use super::super::client::{AlwaysAlive, Client};
    use super::super::message::Notices;
    use super::*;
    use crate::ai::within;
    use crate::class::{Class, Credential, Login};
    use crate::game::Convention;
    use crate::terminal::mailbox;

    const HARD: &str = "misere octal:0.137 900";
    const SHORT: &str = "squares 100000";

    fn solver(limits: Limits) -> ClassSolver {
        ClassSolver::new(limits, Turns::default())
    }

    #[test]
    fn a_short_solve_does_not_wait_for_a_long_one_to_end() {
        let solver = solver(Limits {
            solver_steps: u64::MAX,
            solving_memory: usize::MAX,
            ..Limits::default()
        });
        let is_short_done = AtomicBool::new(false);
        let (on_progress, progress) = mpsc::channel();
        thread::scope(|scope| {
            let long = scope.spawn(|| {
                solver.solve(HARD.parse().unwrap(), &mut |_| {
                    on_progress.send(()).unwrap();
                    if is_short_done.load(Ordering::SeqCst) {
                        return ControlFlow::Break(());
                    }
                    ControlFlow::Continue(())
                })
            });
            progress.recv().unwrap();
            let short = solver.solve(SHORT.parse().unwrap(), &mut within(u64::MAX));
            is_short_done.store(true, Ordering::SeqCst);
            assert!(short.is_ok());
            assert_eq!(long.join().unwrap().err(), Some(Refusal::Cancelled));
        });
    }

    #[test]
    fn what_one_student_has_solved_is_not_solved_again() {
        let solver = solver(Limits {
            solving_memory: usize::MAX,
            ..Limits::default()
        });
        let solve = |steps| solver.solve(SHORT.parse().unwrap(), &mut within(steps));
        assert_eq!(solve(0).err(), Some(Refusal::Cancelled));
        solve(u64::MAX).unwrap();
        assert!(solve(0).is_ok());
    }

    #[test]
    fn no_solve_goes_on_past_the_limit_on_memory() {
        let solver = solver(Limits {
            solving_memory: 1_000,
            ..Limits::default()
        });
        let result = solver.solve(HARD.parse().unwrap(), &mut within(u64::MAX));
        assert_eq!(result.err(), Some(Refusal::OutOfReach(NO_MEMORY.into())));
    }

    /// Panics in misère play.
    struct FaultySolver;

    impl Solver for FaultySolver {
        fn solve(&self, position: Position, watcher: Watcher) -> Result<Solved, Refusal> {
            assert_eq!(
                position.convention(),
                Convention::Normal,
                "a deliberate fault"
            );
            Solved::watched(position, watcher)
        }
    }

    #[test]
    fn the_queue_answers_after_more_panics_than_it_has_threads() {
        let hub = Arc::new(Hub::new(Class::empty(1), None, Notices::new(None)));
        let (outbox, inbox) = mailbox();
        let client = Arc::new(Client::new(outbox, Box::new(AlwaysAlive)));
        let login = Login::new("ada");
        let admission = hub.join(&login, Credential::Name, &client).unwrap();
        let queue = SolverQueue::start(FaultySolver, &hub);

        let wanted = Arc::new(());
        let solve = |text: &str| {
            let job = Job::new(text.parse().unwrap(), &wanted);
            let seat = admission.seat.id;
            queue.jobs.send((seat, job)).unwrap();
            inbox.receive(Some(Duration::from_secs(30))).unwrap();
            match lock(&admission.kept.answers).pop_front() {
                Some(Event::Solved(_, result)) => *result,
                other => panic!("{other:?} is not an answer"),
            }
        };
        for _ in 0..=SOLVES_AT_ONCE {
            let refusal = solve("misere 3 4 5").unwrap_err();
            assert!(refusal.to_string().contains("a fault in nimsum"));
        }
        assert_eq!(solve("3 4 5").unwrap().grundy(), Some(2));
    }
}
