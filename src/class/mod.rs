//! A class: who is in it, what it is doing, and what came of that. It knows no transport.

mod admission;
mod assignment;
mod class_list;
mod code;
mod gradebook;
mod join_info;
mod list_layout;
mod messages;
mod name;
mod orders;
mod pair;
mod pairs;
mod plan;
mod quiz;
mod result;
mod room;
mod roster;
mod saved_room;
mod seat;
mod snapshot;
mod state;
mod student_name;
#[cfg(test)]
mod tests;
mod vote;

pub use admission::{Challenge, Credential, JoinError, Login, LoginId, Ruling, Waiter};
pub use assignment::{Assignment, Subject};
pub use class_list::{ClassList, Enrolment};
pub use code::{Code, Token};
pub use gradebook::{Gradebook, GradebookRow, QuizColumn, attendance_time};
pub use join_info::{JoinInfo, SSH_PORT, WEB_PORT};
pub use list_layout::ListRow;
pub use messages::{Audience, Change, Order, Request};
pub use name::ClassName;
pub use pair::{COMPUTER, Pair, Whereabouts};
pub use pairs::{Pairs, PairsStage};
pub use plan::Plan;
pub use quiz::{ClassQuiz, Given, QuestionScore, QuizId, QuizQuestion, QuizStage, QuizStatus};
pub use result::{ClassResult, NamedResult, ResultKind};
pub use room::{
    Activity, Allowance, Board, Naming, Room, Showing, Start, StudentView, Turnout, Watch,
};
pub use roster::{Roster, checked_name, checked_number, unused_number};
pub use saved_room::SavedRoom;
pub use seat::{Doing, Role, Seat, SeatId, StepMarks, WorkProgress, WorkStatus};
pub use snapshot::{Led, Snapshot, Viewpoint};
pub use state::{Class, ClassConfig, SavedClass};
pub use student_name::{name_order, short_name};
pub use vote::{Candidate, Vote, VoteStage};
