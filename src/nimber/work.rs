//! Counting a solve's work and memory, so that a caller can watch it and a limit can stop it.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

use thiserror::Error;

/// A step is about a nanosecond, so a watcher hears every few milliseconds.
const STEPS_PER_REPORT: u64 = 4_000_000;

/// The most memory for the rules, tables and search of one solve together.
const MAX_BYTES: usize = 250_000_000;

/// Why the solver gave no answer. It never guesses.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The position is past a limit, which the message names.
    #[error("{0}")]
    OutOfReach(String),
    /// The watcher asked to stop.
    #[error("the solve was cancelled")]
    Cancelled,
}

/// How far a solve has come.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share that is done of the table or search in hand, from 0 to 1.
    pub fraction: f64,
    /// All the work so far. It grows with time taken, but is the same on every machine.
    pub steps: u64,
}

pub type Watcher<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// A watcher that cancels once this many steps are spent.
pub fn within(steps: u64) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |progress| {
        if progress.steps > steps {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Counts all that one solve does and keeps.
pub struct Meter<'a> {
    watcher: Watcher<'a>,
    steps: u64,
    bytes: usize,
    next_report: u64,
    /// The value of `done` at which the current job is complete.
    goal: usize,
    cap: Option<Cap>,
}

struct Cap {
    steps: u64,
    refusal: String,
}

impl<'a> Meter<'a> {
    pub fn new(watcher: Watcher<'a>) -> Self {
        Self {
            watcher,
            steps: 0,
            bytes: 0,
            next_report: STEPS_PER_REPORT,
            goal: 1,
            cap: None,
        }
    }

    /// Bounds all of the solve's work. `refusal` names the limit.
    pub fn set_cap(&mut self, steps: u64, refusal: String) {
        self.cap = Some(Cap { steps, refusal });
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Counts memory that the solve will keep.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Refusal> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES {
            let reason = "this is past the solver's limit of 250 MB of memory; \
                          try fewer or smaller piles";
            return Err(Refusal::OutOfReach(reason.into()));
        }
        Ok(())
    }

    pub fn begin(&mut self, goal: usize) {
        self.goal = goal.max(1);
    }

    #[inline]
    pub fn spend(&mut self, steps: usize, done: usize) -> Result<(), Refusal> {
        self.steps += steps as u64;
        if self.steps < self.next_report {
            return Ok(());
        }
        self.report(done)
    }

    fn report(&mut self, done: usize) -> Result<(), Refusal> {
        if let Some(cap) = &self.cap
            && self.steps > cap.steps
        {
            return Err(Refusal::OutOfReach(cap.refusal.clone()));
        }
        self.next_report = self.steps + STEPS_PER_REPORT;
        let fraction = (done as f64 / self.goal as f64).min(1.0);
        match (self.watcher)(Progress {
            fraction,
            steps: self.steps,
        }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Refusal::Cancelled),
        }
    }
}

/// How far one kind of search may go.
pub struct Limit {
    pub moves: usize,
    /// What examining one move costs, as a [`Meter`] counts.
    pub steps_per_move: usize,
    /// The message that names the limit.
    pub refusal: String,
}

/// Counts the moves that a search examines, and refuses once they pass its limit.
pub struct Budget<'m, 'w> {
    limit: Limit,
    spent: usize,
    meter: &'m mut Meter<'w>,
}

impl<'m, 'w> Budget<'m, 'w> {
    pub fn new(limit: Limit, meter: &'m mut Meter<'w>) -> Self {
        meter.begin(limit.moves);
        Self {
            limit,
            spent: 0,
            meter,
        }
    }

    #[inline]
    pub fn spend(&mut self, moves: usize) -> Result<(), Refusal> {
        self.spent += moves;
        if self.is_spent() {
            return Err(Refusal::OutOfReach(self.limit.refusal.clone()));
        }
        self.meter
            .spend(self.limit.steps_per_move * moves, self.spent)
    }

    pub fn hold(&mut self, bytes: usize) -> Result<(), Refusal> {
        self.meter.hold(bytes)
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent > self.limit.moves
    }
}

/// How many more options may be tried in the search for winning moves. Clones share the count.
#[derive(Clone)]
pub struct Effort(Rc<Spending>);

struct Spending {
    left: Cell<usize>,
    gave_up: Cell<bool>,
}

impl Effort {
    pub fn up_to(options: usize) -> Self {
        Self(Rc::new(Spending {
            left: options.into(),
            gave_up: false.into(),
        }))
    }

    pub fn left(&self) -> usize {
        self.0.left.get()
    }

    /// Counts work that is done even if no effort is left.
    #[inline]
    pub fn spend(&self, options: usize) {
        self.0.left.update(|left| left.saturating_sub(options));
    }

    /// Counts work that is about to be done. If this says no, the caller must give up.
    pub fn allows(&self, options: usize) -> bool {
        self.spend(options);
        self.0.gave_up.set(self.left() == 0);
        !self.gave_up()
    }

    /// Whether some winning moves may have been missed.
    pub fn gave_up(&self) -> bool {
        self.0.gave_up.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_a_solve_holds_counts_toward_one_limit() {
        let mut watcher = within(u64::MAX);
        let mut meter = Meter::new(&mut watcher);
        assert_eq!(meter.hold(MAX_BYTES / 2), Ok(()));
        assert_eq!(meter.hold(MAX_BYTES / 2), Ok(()));
        assert!(meter.hold(1).unwrap_err().to_string().contains("250 MB"));
    }
}
