//! The class's solver. Solves take short turns on one processor, and leave the rest to the class.

use std::ops::ControlFlow;

use memory_stats::memory_stats;

use super::limits::Limits;
use crate::ai::{Cache, Progress, Refusal, Solved, Watcher};
use crate::game::Position;
use crate::ui::{Solver, Turns};

const TOO_MUCH_WORK: &str =
    "this is past the class server's limit on solver work; try smaller piles";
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::mpsc;
    use std::thread;

    use super::*;
    use crate::ai::within;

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
}
