//! How a server is set up, and what its connections have in common.

use std::path::PathBuf;
use std::sync::Arc;

use super::frame_budget::FrameBudget;
use super::hub::{Hub, JoinLog};
use super::limits::Limits;
use super::login_limiter::LoginLimiter;
use super::solver::ClassSolver;
use super::solver_queue::SolverQueue;
use super::window::SpareCells;
use crate::class::{Class, Code, JoinInfo};
use crate::learn::lesson::Lesson;
use crate::store::{Journal, class_results};
use crate::terminal::Outbox;
use crate::ui::{Files, Turns};

pub struct Options {
    pub code: Option<Code>,
    pub limits: Limits,
    /// For the host key and the results.
    pub folder: Option<PathBuf>,
    /// Where news and notices for the teacher go.
    pub teacher: Outbox,
    pub join_log: JoinLog,
    /// The files that a student's app may read.
    pub files: fn() -> Box<dyn Files>,
}

/// What every connection needs.
pub struct Shared {
    pub join_info: JoinInfo,
    pub limits: Limits,
    pub logins: Arc<LoginLimiter>,
    pub(super) hub: Arc<Hub>,
    pub(super) files: fn() -> Box<dyn Files>,
    pub(super) solver: SolverQueue<ClassSolver>,
    pub(super) turns: Turns,
    pub(super) spare_cells: SpareCells,
    pub(super) frame_budget: FrameBudget,
}

impl Shared {
    /// Starts an empty class.
    pub fn new(options: Options, join_info: JoinInfo) -> Self {
        // Solves the lessons now, so that no student waits while another does.
        Lesson::course();
        let limits = options.limits;
        let class = Class::new(join_info.clone(), limits.seats, rand::random());
        let results = Journal::in_folder(class_results::JOURNAL, options.folder);
        let hub = Arc::new(Hub::new(class, options.teacher, options.join_log, results));
        let turns = Turns::default();
        Self {
            join_info,
            limits,
            logins: Arc::new(LoginLimiter::new(limits)),
            solver: SolverQueue::start(ClassSolver::new(limits, turns.clone()), &hub),
            turns,
            spare_cells: SpareCells::new(limits.spare_cells.into()),
            frame_budget: FrameBudget::new(limits.optional_cells_per_second),
            hub,
            files: options.files,
        }
    }

    pub fn tell_teacher(&self, notice: String) {
        self.hub.teacher.send_notice(notice);
    }
}
