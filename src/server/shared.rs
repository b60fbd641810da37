//! How a server is set up, and what its connections have in common.

use std::sync::Arc;
use std::time::Duration;

use color_eyre::eyre::OptionExt;

use super::hub::{Disposal, Hub};
use super::limits::{FrameBudget, Limits, LoginLimiter, SpareCells};
use super::message::Notices;
use super::solver::{ClassSolver, SolverQueue};
use super::stage::Stages;
use crate::class::{
    Allowance, Class, ClassConfig, ClassList, Code, Enrolment, JoinInfo, Order, RoomKind, Start,
    Token, Viewpoint,
};
use crate::learn::lesson::Lesson;
use crate::store::{ClassFolder, Recovered};
use crate::terminal::Outbox;
use crate::ui::{Files, NoFiles, Turns};

pub struct ServerOptions {
    pub join_info: JoinInfo,
    pub limits: Limits,
    /// `None` for a room of guests.
    pub folder: Option<ClassFolder>,
    pub recovered: Recovered,
    /// What Free mode allows, until the teacher changes it.
    pub allowance: Allowance,
    /// The plan to lead. If the class is already part of the way through it, it goes on from there.
    pub plan: Option<Lesson>,
    /// Where joins, leaves and notices are to be written.
    pub log: Option<Outbox>,
    /// The files that a student's app may read.
    pub files: fn() -> Box<dyn Files>,
}

impl ServerOptions {
    /// A room that saves nothing, and lasts for as long as its window does.
    pub fn for_guests(join_info: JoinInfo) -> Self {
        Self {
            join_info,
            limits: Limits {
                deserted_time: Duration::MAX,
                ..Limits::default()
            },
            folder: None,
            recovered: Recovered::default(),
            allowance: Allowance::NO_ANSWERS,
            plan: None,
            log: None,
            files: || Box::new(NoFiles),
        }
    }

    /// A class that saves nothing. Its code is `code`.
    #[cfg(test)]
    pub fn for_tests(limits: Limits) -> Self {
        Self {
            join_info: JoinInfo {
                code: Code::chosen("code").ok(),
                ..JoinInfo::default()
            },
            // The other tests share this process's memory.
            limits: Limits {
                solving_memory: usize::MAX,
                ..limits
            },
            recovered: Recovered::default(),
            folder: Some(ClassFolder::of(
                Default::default(),
                "no such folder".as_ref(),
            )),
            allowance: Allowance::EVERYTHING,
            plan: None,
            log: None,
            files: || Box::new(NoFiles),
        }
    }
}

/// What every connection needs.
pub struct Shared {
    pub limits: Limits,
    pub logins: Arc<LoginLimiter>,
    pub kind: RoomKind,
    folder: Option<ClassFolder>,
    pub(super) hub: Arc<Hub>,
    pub(super) files: fn() -> Box<dyn Files>,
    pub(super) solver: SolverQueue<ClassSolver>,
    pub(super) turns: Turns,
    pub(super) spare_cells: SpareCells,
    pub(super) frame_budget: Arc<FrameBudget>,
    pub(super) stages: Stages,
}

impl Shared {
    pub fn new(options: ServerOptions) -> Self {
        let kind = options.join_info.kind;
        if kind == RoomKind::Class {
            // Solves the lessons now, so that no student waits while another does.
            Lesson::course();
        }
        let limits = options.limits;
        let Recovered {
            class: saved,
            notices,
        } = options.recovered;
        let under_way = saved.room.plan.as_ref().filter(|plan| !plan.is_over());
        let under_way = under_way.map(|plan| plan.lesson.source());
        let plan = options.plan.filter(|plan| Some(plan.source()) != under_way);
        let setup = ClassConfig {
            join_info: Arc::new(options.join_info),
            seats: limits.seats,
            allowance: options.allowance,
            seed: rand::random(),
        };
        let mut class = Class::new(setup, saved);
        if let Some(plan) = plan {
            class.order(Order::SetPlan(Some(Arc::new(plan))));
        }
        let hub = Arc::new(Hub::new(
            class,
            options.folder.as_ref(),
            Notices::new(options.log),
        ));
        for notice in notices {
            hub.tell_teacher(notice);
        }
        hub.save();
        let turns = Turns::default();
        let frame_budget = Arc::new(FrameBudget::new(limits.optional_cells_per_second));
        Self {
            limits,
            kind,
            logins: Arc::new(LoginLimiter::new(limits)),
            folder: options.folder,
            solver: SolverQueue::start(ClassSolver::new(limits, turns.clone()), &hub),
            turns,
            spare_cells: SpareCells::new(limits.spare_cells.into()),
            stages: Stages::new(hub.clone(), frame_budget.clone()),
            frame_budget,
            hub,
            files: options.files,
        }
    }

    /// `None` if anyone may join.
    pub fn code(&self) -> Option<Code> {
        self.hub.state().class.code().cloned()
    }

    pub fn join_info(&self) -> Arc<JoinInfo> {
        self.hub.state().class.join_info().clone()
    }

    pub(super) fn folder(&self) -> color_eyre::Result<&ClassFolder> {
        self.folder.as_ref().ok_or_eyre("this room saves nothing")
    }

    /// `folder` is where the position's paths start from.
    pub fn begin(&self, start: Start, folder: Option<String>) {
        let start = start.into();
        self.hub.order(Order::Begin { start, folder });
    }

    pub fn projector_link(&self) -> Option<String> {
        self.hub.snapshot(Viewpoint::Teacher)?.projector_link
    }

    pub fn opens_the_projector(&self, key: &Token) -> bool {
        self.hub.state().class.roster().projector_key.as_ref() == Some(key)
    }

    /// Adds the students on a list, and waits for the disk.
    pub fn enrol(&self, list: &ClassList) -> Result<Enrolment, String> {
        if let Some(trouble) = self.trouble() {
            return Err(format!(
                "nobody was added, because the class cannot save. {trouble}"
            ));
        }
        self.hub.enrol(list)
    }

    pub fn tell_teacher(&self, notice: String) {
        self.hub.tell_teacher(notice);
    }

    /// Keeps a report for the next console. This takes no lock that a panic could be holding.
    pub fn report_fault(&self, report: String) {
        self.hub.notices.tell(report);
    }

    /// Why the class cannot save, if it cannot. This waits for the disk.
    pub fn trouble(&self) -> Option<Arc<str>> {
        // Only a write can show that the disk still takes one.
        self.hub.state().class.note_room();
        self.hub.save();
        self.hub.state().class.trouble.clone()
    }

    pub fn is_ending(&self) -> bool {
        self.hub.ending.borrow().is_some()
    }

    /// Asks for the class to stop.
    pub fn end(&self, ending: Disposal) {
        self.hub.ending.send_replace(Some(ending));
    }
}
