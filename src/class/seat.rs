//! One student's place in a class.

use serde::{Deserialize, Serialize};

use super::Token;
use super::student_name::{clean, names_are_alike};
use crate::learn::lesson::StepMark;

/// So long on one step, in seconds, is stuck.
const PATIENCE: u64 = 3 * 60;

/// Never given out twice in a class.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct SeatId(pub u32);

impl SeatId {
    /// No student has it. A person's own work is saved under it, outside any class.
    pub const NOBODY: Self = Self(0);
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Student,
    Projector,
}

/// A row of the table `seat`, and what is not saved. Each time is in seconds since 1970.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Seat {
    pub id: SeatId,
    /// No other seat has this name.
    pub name: String,
    /// Known to its student and the teacher. It opens the seat from any computer.
    pub number: u16,
    pub role: Role,
    pub is_here: bool,
    #[serde(skip)]
    pub doing: Doing,
    /// When its student came to the step that they are on.
    #[serde(skip)]
    pub(super) on_step_since: u64,
    /// What its student first joined as. That goes on working if the seat has another name.
    pub joined_as: String,
    /// Its student's name on the class list, if they are on it.
    pub listed_as: Option<String>,
    /// It sorts the seats into the list's order.
    pub list_place: Option<u64>,
    /// The school's own ID for its student.
    pub student_id: Option<String>,
    /// It opens the seat to the browser that last had it.
    pub token: Option<Token>,
    pub left_at: u64,
    /// Whether it has a record, a game to continue or a quiz answer, or has had one since the class opened.
    #[serde(skip_serializing)]
    pub has_work: bool,
    /// When its student joined, each time in the last minute.
    #[serde(skip)]
    pub(super) visits: Vec<u64>,
    /// When its student was last marked present.
    #[serde(skip)]
    pub(super) attended_at: Option<u64>,
    /// When each wrong number was tried.
    #[serde(skip)]
    pub(super) wrong_numbers: Vec<u64>,
}

/// What a student's screen says of them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Doing {
    pub words: String,
    /// For work that has steps.
    pub work_progress: Option<WorkProgress>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WorkProgress {
    /// From 0.
    pub step: usize,
    pub steps: usize,
    pub going: WorkStatus,
    pub marks: StepMarks,
}

/// How each step has gone, or `None` for one that is still to do. It is empty for unmarked work.
pub type StepMarks = Vec<Option<StepMark>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WorkStatus {
    Working,
    /// Their latest answer was wrong.
    Missed,
    Stuck,
    Finished,
}

impl WorkStatus {
    /// At a step that is not finished.
    pub fn after(misses: usize) -> Self {
        match misses {
            0 => Self::Working,
            1 => Self::Missed,
            _ => Self::Stuck,
        }
    }
}

impl Seat {
    pub fn answers_to(&self, typed: &str) -> bool {
        // A long name is cut short when it is typed.
        names_are_alike(&self.joined_as, typed) || names_are_alike(&clean(&self.name), typed)
    }

    /// A shell takes no space or apostrophe, and neither is needed to match.
    pub fn login_name(&self) -> String {
        self.joined_as.replace([' ', '\''], "")
    }

    /// What goes before the `@` to open it, such as `ana.4821`. It is a secret.
    pub fn login(&self) -> String {
        format!("{}.{}", self.login_name(), self.number)
    }

    /// A student's, and empty.
    pub fn new(id: SeatId, name: String, number: u16) -> Self {
        Self {
            id,
            joined_as: name.clone(),
            name,
            number,
            ..Self::default()
        }
    }

    pub fn set_number(&mut self, number: u16) {
        // Whoever knew the old number may have used it to get the token.
        self.token.take_if(|_| self.number != number);
        self.number = number;
    }

    /// After misses, or a long time on one step.
    pub fn is_stuck(&self, now: u64) -> bool {
        match self.doing.work_progress.as_ref().map(|it| it.going) {
            _ if !self.is_here => false,
            Some(WorkStatus::Stuck) => true,
            Some(WorkStatus::Working | WorkStatus::Missed) => {
                now.saturating_sub(self.on_step_since) >= PATIENCE
            }
            Some(WorkStatus::Finished) | None => false,
        }
    }

    pub(super) fn set_doing(&mut self, doing: Doing, now: u64) {
        let step = |doing: &Doing| doing.work_progress.as_ref().map(|it| (it.step, it.steps));
        if step(&doing) != step(&self.doing) {
            self.on_step_since = now;
        }
        self.doing = doing;
    }
}
