//! What the teacher orders, what a student requests, and the changes that must then be saved.

use std::ops::Range;
use std::sync::Arc;

use super::{
    Activity, Allowance, Board, ClassQuiz, ClassResult, Code, Doing, LoginId, Naming, QuizId,
    QuizStatus, Role, Room, Ruling, Seat, SeatId, Showing, Start, StudentView, Token,
};
use crate::game::Move;
use crate::learn::Update;
use crate::learn::lesson::{Lesson, StepMark};
use crate::play::Reveal;

/// From the teacher.
#[derive(Debug)]
pub enum Order {
    Begin {
        start: Box<Start>,
        /// Where the paths in its position start from.
        folder: Option<String>,
    },
    /// A move, or a move of the cursor, in the demonstration that is under way.
    UpdateBoard(Arc<Board>),
    /// Takes a vote, a quiz or pairs to its next stage.
    Advance,
    /// Plays one of the most popular moves, and the computer's reply.
    PlayVote {
        chosen: Move,
        reply: Option<Box<Move>>,
    },
    VoteAgain,
    /// Takes back the class's last move.
    UndoVote,
    /// Puts up the quiz question that is at this place among the most missed.
    Discuss(usize),
    ReopenQuiz(QuizId),
    NameQuiz(QuizId, String),
    SetQuizStatus(QuizId, QuizStatus),
    /// Lets the projector name those who are now in the pairs, or nobody.
    NamePairs(Naming),
    SetReveal(Reveal),
    Allow(Allowance),
    Lock,
    Unlock,
    Pause,
    Resume,
    /// An empty message takes the last one down.
    Say(String),
    Watch(SeatId, Showing),
    StopWatching,
    SetPlan(Option<Arc<Lesson>>),
    /// By its index in the plan.
    GoToStep(usize),
    /// There was no lesson between these times, in seconds since 1970.
    CancelLesson(Range<u64>),
    SetCode(Code),
    SetRole(SeatId, Role),
    Rename(SeatId, String),
    SetNumber(SeatId, u16),
    /// For some of those who are waiting. Each then offers their ruling for a seat.
    Rule(Vec<(LoginId, Ruling)>),
    Merge {
        from: SeatId,
        into: SeatId,
    },
    /// The seat keeps its work, but gets a number that its student does not know. Its vote is withdrawn.
    SendOut(SeatId),
    /// With all of their work and results.
    Delete(SeatId),
}

impl Order {
    /// Whether it shows that the teacher is holding a lesson. Reopening a quiz, closing it and going
    /// back to Free do not, since they may be for one student who missed it.
    pub(super) fn is_teaching(&self, activity: &Activity) -> bool {
        match self {
            Self::Begin { start, .. } if matches!(**start, Start::Free) => {
                matches!(activity, Activity::Free)
            }
            Self::Begin { .. } | Self::GoToStep(_) | Self::Pause => true,
            Self::Advance => !matches!(activity, Activity::Quiz(_)),
            _ => false,
        }
    }
}

/// From a student. Each `round` is that of the snapshot that they were looking at.
#[derive(Debug)]
pub enum Request {
    Doing {
        round: u64,
        doing: Doing,
    },
    /// For the teacher who is watching.
    Show(Box<StudentView>),
    Save(Update),
    /// The first wrong answer at a step of a lesson.
    Missed {
        id: String,
        title: String,
        step: usize,
    },
    /// A step of a lesson has been done or skipped.
    Marked {
        id: String,
        step: usize,
        mark: StepMark,
    },
    /// A vote, or a move in a pair.
    Move {
        round: u64,
        made: Move,
    },
    /// The move of the computer, which is this student's partner or stands in for one.
    ComputerMove {
        round: u64,
        made: Move,
    },
    Answer {
        round: u64,
        typed: String,
    },
    Rematch,
    Quit,
}

/// Who needs a new snapshot. The teacher always does.
#[derive(Debug, PartialEq, Eq)]
pub enum Audience {
    Teacher,
    /// These seats, and the projectors.
    Seats(Vec<SeatId>),
    Everyone,
}

/// Changes are saved in order.
#[derive(Debug)]
pub enum Change {
    Secrets {
        code: Option<Code>,
        projector_key: Option<Token>,
    },
    Room(Box<Room>),
    /// A new seat, or one that has changed.
    Seat(Box<Seat>),
    /// A student was at a lesson, at this time in seconds since 1970.
    Present(SeatId, u64),
    /// Nobody was present between these times.
    NoLesson(Range<u64>),
    /// A new quiz, or one that has changed. Its answers are results.
    Quiz(Arc<ClassQuiz>),
    /// A student sat a quiz, whether or not they answer.
    Sat(SeatId, QuizId),
    Work(SeatId, Update),
    Result(Box<ClassResult>),
    /// A student's vote in this ballot is taken back.
    Withdraw(SeatId, u64),
    /// All the work of one seat goes to another, and the first is no more.
    Merge {
        from: SeatId,
        into: SeatId,
    },
    /// The seat is given up to make room. Its results stay, under its name.
    Vacate(SeatId),
    /// Nothing of this student is to be left.
    Erase(SeatId),
}

impl Change {
    /// Whether it leaves nothing of an earlier change, which then need not be saved.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Room(_), Self::Room(_)) => true,
            (Self::Work(seat, update), Self::Work(other, earlier)) if seat == other => {
                matches!(
                    (update, earlier),
                    (Update::Keep(_), Update::Keep(_))
                        | (Update::Keep(_) | Update::Amend(_), Update::Amend(_))
                )
            }
            _ => false,
        }
    }
}
