//! A class: its members, its activity and its results. A demonstration or a game with a friend is a
//! class of guests, of whom nothing is saved. This module knows no transport.

mod admission;
mod assignment;
mod class_list;
mod gradebook;
mod join_info;
mod login;
mod messages;
mod name;
mod orders;
mod pairs;
mod quiz;
mod result;
mod room;
mod roster;
mod saved_room;
mod series;
mod state;
mod student_name;
#[cfg(test)]
mod tests;
mod vote;

pub use assignment::{Assignment, Homework, Subject};
pub use class_list::{ClassList, Enrolment, ListRow};
pub use gradebook::{Gradebook, GradebookRow, QuizColumn};
pub use join_info::{Code, JoinInfo, RoomKind, SSH_PORT, Token, WEB_PORT};
pub use login::{Challenge, Credential, JoinError, Login, LoginId, Ruling, Waiter};
pub use messages::{Audience, Change, Led, Order, Request, Snapshot, Viewpoint};
pub use name::ClassName;
pub use pairs::{Naming, Pair, Pairs, PairsStage, Whereabouts};
pub use quiz::{ClassQuiz, Given, QuestionScore, QuizQuestion, QuizStage, QuizStatus};
pub use result::{ClassResult, NamedResult, QuizId, ResultKind};
pub use room::{
    Activity, Allowance, Board, Plan, Room, Showing, Start, StudentView, Turnout, Watch,
};
pub use roster::{
    Doing, Role, Roster, Seat, SeatId, StepMarks, WorkProgress, WorkStatus, checked_name,
    checked_number, unused_number,
};
pub use saved_room::SavedRoom;
pub use series::{Deed, Party, Phase, Series};
pub use state::{Class, ClassConfig, SavedClass, attendance_time};
pub use student_name::{COMPUTER, name_order, short_name};
pub use vote::{Candidate, Vote, VoteStage, perfect_move};
