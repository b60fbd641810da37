//! What the class is doing together.

use std::fmt;
use std::sync::Arc;

use super::{Assignment, ClassQuiz, Pair, Pairs, Roster, SeatId, Subject, Vote};
use crate::ai::{Solved, SolvedGame};
use crate::game::Move;

/// The teacher's board.
#[derive(Debug, Clone)]
pub struct Board {
    pub game: SolvedGame,
    /// The move that the teacher is pointing at.
    pub focus: Option<Move>,
}

/// An activity that is yet to begin.
#[derive(Debug)]
pub enum Start {
    Free,
    Demonstrate(Solved),
    Vote(Solved),
    Pairs(Solved),
    /// A new quiz, or one that the class has had.
    Quiz(Arc<ClassQuiz>),
    Assign(Subject),
}

#[derive(Debug, Clone, Default)]
pub enum Activity {
    #[default]
    Free,
    Demonstrate(Arc<Board>),
    Vote(Arc<Vote>),
    Pairs(Arc<Pairs>),
    Quiz(Arc<ClassQuiz>),
    Assigned(Arc<Assignment>),
}

impl Activity {
    /// The pair that this seat plays in.
    pub fn pair_of(&self, seat: SeatId) -> Option<&Pair> {
        match self {
            Self::Pairs(pairs) => pairs.pair_of(seat),
            _ => None,
        }
    }

    fn has_answer_from(&self, seat: SeatId) -> bool {
        match self {
            Self::Vote(vote) => vote.vote_of(seat).is_some(),
            Self::Quiz(quiz) => quiz.score(seat).answered > 0,
            Self::Assigned(assignment) => assignment.is_finished_by(seat),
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
            turnout.here += usize::from(seat.is_here);
            if seat.is_here || self.has_answer_from(seat.id) {
                turnout.taking_part += 1;
                turnout.done += usize::from(self.is_done_by(seat.id));
            }
        }
        turnout
    }
}

/// How far the class is with a vote, a quiz or an assignment. It is displayed as "2 of 3".
#[derive(Debug, Clone, Copy, Default)]
pub struct Turnout {
    pub here: usize,
    /// The students who are here, and those who answered before they left.
    taking_part: usize,
    /// Those of them who have voted or finished.
    done: usize,
}

impl fmt::Display for Turnout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.done, self.taking_part)
    }
}
