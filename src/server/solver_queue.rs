//! Runs the solves that are too long for a seat to wait for.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::hub::Hub;
use crate::class::SeatId;
use crate::lock::lock;
use crate::ui::{Event, Job, Solver};

/// Each long solve under way holds memory, so any more than these wait. Short ones only take turns.
const SOLVES_AT_ONCE: usize = 4;

struct QueuedJob {
    seat: SeatId,
    job: Job,
}

pub struct SolverQueue<S> {
    solver: Arc<S>,
    jobs: mpsc::Sender<QueuedJob>,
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
            self.jobs.send(QueuedJob { seat, job }).ok();
        }
        answer
    }
}

fn work(solver: &impl Solver, waiting: &Mutex<mpsc::Receiver<QueuedJob>>, hub: &Hub) {
    loop {
        let Ok(QueuedJob { seat, job }) = lock(waiting).recv() else {
            return;
        };
        if let Some(answer) = job.run(solver, |progress| hub.send(seat, progress)) {
            hub.leave_answer(seat, answer);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::client::{Client, Probe, ProbeReply};
    use super::super::notices::Notices;
    use super::*;
    use crate::ai::{Refusal, Solved, Watcher};
    use crate::class::{Class, ClassName, Credential, Login};
    use crate::game::{Convention, Position};
    use crate::store::ClassFolder;
    use crate::terminal::mailbox;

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

    struct AlwaysThere;

    impl Probe for AlwaysThere {
        fn is_alive(&self) -> ProbeReply<'_> {
            Box::pin(async { true })
        }
    }

    #[test]
    fn the_queue_answers_after_more_panics_than_it_has_threads() {
        let folder = ClassFolder::of(ClassName::default(), "no such folder".as_ref());
        let hub = Arc::new(Hub::new(Class::empty(1), &folder, Notices::new(None)));
        let (outbox, inbox) = mailbox();
        let client = Arc::new(Client::new(outbox, Box::new(AlwaysThere)));
        let login = Login::new("ada");
        let admission = hub.join(&login, Credential::Name, &client).unwrap();
        let queue = SolverQueue::start(FaultySolver, &hub);

        let wanted = Arc::new(());
        let solve = |text: &str| {
            let job = Job::new(text.parse().unwrap(), &wanted);
            let seat = admission.seat.id;
            queue.jobs.send(QueuedJob { seat, job }).unwrap();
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
