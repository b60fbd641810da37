//! The class at one moment. It is cheap to copy, so nobody draws while holding the class itself.

use std::fmt;
use std::sync::Arc;

use super::roster::Roster;
use super::{Code, Pair, Quiz, Request, Role, Seat, SeatId, Vote, computer};
use crate::ai::{SeededRng, SolvedGame};
use crate::game::Move;
use crate::play::Reveal;

/// How to get in.
#[derive(Debug, Clone, Default)]
pub struct JoinInfo {
    /// One join command for each address, the likeliest first.
    pub commands: Vec<String>,
    pub code: Option<Code>,
    pub fingerprint: String,
    /// How to let the room in, when only this computer can join.
    pub advice: Option<String>,
}

/// The teacher's board.
#[derive(Debug, Clone)]
pub struct Board {
    pub game: SolvedGame,
    pub focus: Option<Move>,
}

#[derive(Debug, Clone, Default)]
pub enum Activity {
    #[default]
    Free,
    Demonstrate(Arc<Board>),
    Vote(Arc<Vote>),
    Pairs(Vec<Arc<Pair>>),
    Quiz(Arc<Quiz>),
}

impl Activity {
    /// The pair that this seat plays in.
    pub fn pair_of(&self, seat: SeatId) -> Option<&Pair> {
        let Self::Pairs(pairs) = self else {
            return None;
        };
        let pair = pairs.iter().find(|pair| pair.includes(seat))?;
        Some(pair)
    }

    pub(super) fn pair_of_mut(&mut self, seat: SeatId) -> Option<&mut Pair> {
        let Self::Pairs(pairs) = self else {
            return None;
        };
        let pair = pairs.iter_mut().find(|pair| pair.includes(seat))?;
        Some(Arc::make_mut(pair))
    }

    fn has_answer_from(&self, seat: SeatId) -> bool {
        match self {
            Self::Vote(vote) => vote.vote_of(seat).is_some(),
            Self::Quiz(quiz) => quiz.score(seat).answered > 0,
            Self::Free | Self::Demonstrate(_) | Self::Pairs(_) => false,
        }
    }

    fn is_done_by(&self, seat: SeatId) -> bool {
        match self {
            Self::Quiz(quiz) => quiz.is_finished_by(seat),
            _ => self.has_answer_from(seat),
        }
    }

    pub(super) fn turnout(&self, roster: &Roster) -> Turnout {
        let mut turnout = Turnout::default();
        for seat in roster.students() {
            if seat.is_here || self.has_answer_from(seat.id) {
                turnout.taking_part += 1;
                turnout.done += usize::from(self.is_done_by(seat.id));
            }
        }
        turnout
    }
}

/// How far the class is with a vote or a quiz. It is displayed as "2 of 3".
#[derive(Debug, Clone, Copy, Default)]
pub struct Turnout {
    /// The students who are here, and those who answered before they left.
    taking_part: usize,
    /// Those of them who have voted, or answered every question.
    done: usize,
}

impl fmt::Display for Turnout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.done, self.taking_part)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    pub join_info: Arc<JoinInfo>,
    pub locked: bool,
    pub activity: Activity,
    /// Goes up with each new activity and each round of a vote.
    pub round: u64,
    /// What students and projectors may see of the answer.
    pub reveal: Reveal,
    pub students_here: usize,
    pub turnout: Turnout,
    /// The seats whose students have dropped out.
    pub away: Vec<SeatId>,
    /// Whose snapshot this is. `None` is the teacher's.
    pub me: Option<Seat>,
    /// Given only to the teacher.
    pub seats: Vec<Seat>,
}

impl Snapshot {
    /// The computer's move, if this student is paired with it and it is its turn.
    pub fn computer_move(&self, rng: &mut SeededRng) -> Option<Request> {
        let pair = self.activity.pair_of(self.me.as_ref()?.id)?;
        if pair.seat_to_move().is_some() || pair.game.position().is_over() {
            return None;
        }
        Some(Request::ComputerMove {
            round: self.round,
            made: computer::choose(pair.game.now(), rng)?,
        })
    }

    /// Whether the teacher decides what this screen shows.
    pub fn leads_me(&self) -> bool {
        self.me.as_ref().is_some_and(|seat| {
            seat.role == Role::Projector || !matches!(self.activity, Activity::Free)
        })
    }
}
