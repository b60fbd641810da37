//! What goes into a class and what comes out: orders and requests, snapshots, and changes to save.

use std::net::IpAddr;
use std::ops::Range;
use std::sync::Arc;

use super::vote::perfect_move;
use super::{
    Activity, Allowance, Board, ClassQuiz, ClassResult, Code, Deed, Doing, JoinInfo, LoginId,
    Naming, Pair, Party, QuizId, QuizStatus, Role, Room, RoomKind, Ruling, Seat, SeatId, Showing,
    Start, StudentView, Token, Turnout, Waiter,
};
use crate::ai::{SeededRng, Solved};
use crate::game::Move;
use crate::learn::Update;
use crate::learn::lesson::{Lesson, StepMark};
use crate::play::Reveal;

/// What the teacher tells the class to do.
#[derive(Debug)]
pub enum Order {
    Begin {
        start: Box<Start>,
        /// The folder that paths in the position are relative to.
        folder: Option<String>,
    },
    /// A move, or a move of the cursor, in the demonstration. It ends any vote on that board.
    UpdateBoard(Arc<Board>),
    /// Puts the demonstration's next move to a vote.
    PutToVote,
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
    /// Shows the quiz question that has this rank among the most missed.
    Discuss(usize),
    /// Puts a question of the quiz on the board, at this reveal stage.
    WorkThrough(Box<Solved>, Reveal),
    BackToQuiz,
    ReopenQuiz(QuizId),
    NameQuiz(QuizId, String),
    SetQuizStatus(QuizId, QuizStatus),
    /// Lets the projector name the students who are now in the pairs, or hides all names.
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
    /// Goes to the step that has this index in the plan.
    GoToStep(usize),
    /// There was no lesson between these times, in seconds since 1970.
    CancelLesson(Range<u64>),
    /// Takes the homework with this source off the home screens.
    WithdrawHomework(String),
    SetCode(Code),
    /// This computer's addresses have changed.
    SetNetwork(Vec<IpAddr>),
    ChooseAddress(IpAddr),
    SetRole(SeatId, Role),
    Rename(SeatId, String),
    SetNumber(SeatId, u16),
    /// Rules on some of the people who are waiting. Each then offers their ruling as a credential.
    Rule(Vec<(LoginId, Ruling)>),
    Merge {
        from: SeatId,
        into: SeatId,
    },
    /// The seat keeps its work, but gets a number that its student does not know. Its vote is withdrawn.
    SendOut(SeatId),
    /// Deletes the seat, with all of its work and results.
    Delete(SeatId),
}

impl Order {
    /// Whether the order shows that the teacher is holding a lesson. Reopening a quiz, closing it
    /// and going back to Free do not, since they may be for one student who missed the quiz.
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

/// What a student does. Each `round` comes from the snapshot that the student was looking at.
#[derive(Debug)]
pub enum Request {
    Doing {
        round: u64,
        doing: Doing,
    },
    /// Sends the student's view to the teacher who is watching.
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
    /// An answer to the quiz's next question, or a new answer to an earlier one.
    Answer {
        round: u64,
        index: usize,
        typed: String,
    },
    Rematch,
    InSeries(Deed),
    Quit,
}

/// Who needs a new snapshot. The teacher always does.
#[derive(Debug, PartialEq, Eq)]
pub enum Audience {
    Teacher,
    /// These seats, the projectors, and the screens that spectators share.
    Seats(Vec<SeatId>),
    Everyone,
}

/// The class at one moment. A snapshot is cheap to copy, so nobody draws while locking the class.
#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    /// A seat that has been made a projector gets [`Viewpoint::Projector`].
    pub viewpoint: Viewpoint,
    pub join_info: Arc<JoinInfo>,
    pub room: Room,
    /// The help that students may have in Free mode.
    pub allowance: Allowance,
    /// Why the class cannot be saved, while that lasts.
    pub trouble: Option<Arc<str>>,
    /// Given only to a student.
    pub me: Option<Seat>,
    /// Not given to a student.
    pub turnout: Turnout,
    /// Given only to the teacher.
    pub seats: Vec<Seat>,
    /// Given only to the teacher, in order of arrival.
    pub waiting: Vec<Waiter>,
    /// Given only to the teacher, oldest first.
    pub quizzes: Vec<Arc<ClassQuiz>>,
    /// Given only to the teacher.
    pub projector_link: Option<String>,
}

/// Whose screen a snapshot is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Viewpoint {
    #[default]
    Teacher,
    Projector,
    Seat(SeatId),
    /// Any student who only watches. The screen names nobody, so that they can all share it.
    Spectator,
}

/// What the teacher has put in the place of a screen's own work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Led {
    Not,
    AsProjector,
    InActivity,
    InSeries,
    /// The student is sent to the assignment of this round.
    ToWork(u64),
}

impl Snapshot {
    pub fn kind(&self) -> RoomKind {
        self.join_info.kind
    }

    pub fn is_for_a_student(&self) -> bool {
        matches!(self.viewpoint, Viewpoint::Seat(_) | Viewpoint::Spectator)
    }

    /// Which party this guest is, in a game with a friend.
    pub fn my_party(&self) -> Option<Party> {
        self.room.activity.series()?.party_of(self.me.as_ref()?.id)
    }

    pub fn is_spectator(&self) -> bool {
        let me = self.me.as_ref();
        me.is_some_and(|me| self.room.is_spectator(me.id))
    }

    pub fn my_pair(&self) -> Option<&Pair> {
        self.room.activity.pair_of(self.me.as_ref()?.id)
    }

    /// Chooses the computer's move in this student's pair, whether or not it is the computer's
    /// turn.
    pub fn computer_move(&self, rng: &mut SeededRng) -> Option<Request> {
        Some(Request::ComputerMove {
            round: self.room.round,
            made: perfect_move(self.my_pair()?.played.game().now(), rng)?,
        })
    }

    pub fn awaits_the_computer(&self) -> bool {
        !self.pauses_me() && self.my_pair().is_some_and(Pair::awaits_the_computer)
    }

    pub fn led(&self) -> Led {
        match (self.viewpoint, &self.room.activity) {
            (Viewpoint::Projector, _) => Led::AsProjector,
            (Viewpoint::Teacher, _) | (_, Activity::Free) => Led::Not,
            (_, Activity::Assigned(_)) => Led::ToWork(self.room.round),
            (_, Activity::Series(_)) => Led::InSeries,
            _ => Led::InActivity,
        }
    }

    pub fn pauses_me(&self) -> bool {
        self.room.is_paused && self.me.is_some()
    }

    pub fn watches_me(&self) -> bool {
        let watch = self.room.watch.as_ref();
        watch.is_some_and(|watch| self.viewpoint == Viewpoint::Seat(watch.seat))
    }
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
    /// All the work of `from` goes to `into`, and `from` is removed.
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
    /// Whether this change overwrites an earlier one, which then need not be saved.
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
