//! What the teacher has set up for the lesson: the activity, the plan, the student who is being
//! watched, and the help that is allowed.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Assignment, ClassQuiz, Homework, Naming, Pair, Pairs, Phase, QuizId, QuizStatus, Roster,
    SeatId, Series, Subject, Vote,
};
use crate::ai::explain::HINTS;
use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::game::{Move, Player};
use crate::learn::lesson::{ClassActivity, Lesson, Step};
use crate::learn::quiz::View;
use crate::play::Contest;
use crate::play::Reveal;

/// A room is cheap to copy.
#[derive(Debug, Clone)]
pub struct Room {
    pub activity: Activity,
    /// The folder that paths in the activity's position are relative to.
    pub(super) folder: Option<String>,
    /// Goes up with each new activity, and each round of a vote or of pairs.
    pub round: u64,
    /// What students and projectors may see of the answer.
    pub reveal: Reveal,
    /// `None` until the teacher chooses.
    pub(super) allowance: Option<Allowance>,
    /// Nobody new may join. Students can still come back to their seats.
    pub is_locked: bool,
    pub is_paused: bool,
    /// Shown on every screen until the next activity. The message may be empty.
    pub message: Arc<str>,
    pub plan: Option<Plan>,
    pub watch: Option<Watch>,
    /// Oldest first. Each piece stays on a student's home screen until it is done or withdrawn.
    pub homework: Vec<Homework>,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            activity: Activity::Free,
            folder: None,
            round: 0,
            reveal: Reveal::None,
            allowance: None,
            is_locked: false,
            is_paused: false,
            message: Arc::default(),
            plan: None,
            watch: None,
            homework: Vec::new(),
        }
    }
}

impl Room {
    /// Whether those who only watch are all shown the same screen.
    pub fn has_spectators(&self) -> bool {
        !self.is_paused
            && matches!(
                self.activity,
                Activity::Demonstrate(_) | Activity::Series(_)
            )
    }

    /// Whether this student is shown that screen.
    pub fn is_spectator(&self, seat: SeatId) -> bool {
        let is_watched = self.watch.as_ref().is_some_and(|watch| watch.seat == seat);
        self.has_spectators() && !is_watched && !self.activity.has_contestant(seat)
    }

    /// The reveal stage of whatever the teacher is looking at.
    pub fn reveal_in_view(&self) -> Reveal {
        self.watch
            .as_ref()
            .map_or(self.reveal, |watch| watch.reveal)
    }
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
    Series(Arc<Series>),
}

impl Activity {
    /// The pair that this seat plays in.
    pub fn pair_of(&self, seat: SeatId) -> Option<&Pair> {
        match self {
            Self::Pairs(pairs) => pairs.pair_of(seat),
            _ => None,
        }
    }

    pub fn series(&self) -> Option<&Series> {
        match self {
            Self::Series(series) => Some(series),
            _ => None,
        }
    }

    pub(super) fn has_contestant(&self, seat: SeatId) -> bool {
        self.series().is_some_and(|it| it.party_of(seat).is_some())
    }

    /// The game that everyone is shown, if there is one.
    pub fn game(&self) -> Option<&SolvedGame> {
        match self {
            Self::Demonstrate(board) => Some(&board.game),
            Self::Vote(vote) => Some(&vote.game),
            Self::Series(series) => Some(series.played.game()),
            Self::Free | Self::Pairs(_) | Self::Quiz(_) | Self::Assigned(_) => None,
        }
    }

    fn has_answer_from(&self, seat: SeatId) -> bool {
        match self {
            Self::Vote(vote) => vote.vote_of(seat).is_some(),
            Self::Quiz(quiz) => quiz.score(seat).answered > 0,
            Self::Assigned(assignment) => assignment.is_finished_by(seat),
            Self::Free | Self::Demonstrate(_) | Self::Pairs(_) | Self::Series(_) => false,
        }
    }

    fn is_done_by(&self, seat: SeatId) -> bool {
        match self {
            Self::Quiz(quiz) => quiz.answers_of(seat).len() >= quiz.questions.len(),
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
    Series {
        host: String,
        start: Solved,
        phase: Phase,
        contest: Contest,
    },
}

/// The teacher's board.
#[derive(Debug, Clone)]
pub struct Board {
    pub game: SolvedGame,
    /// The move that the teacher is pointing at.
    pub focus: Option<Move>,
    /// The side that the computer plays, if the teacher does not move for both.
    pub computer: Option<Player>,
    /// The quiz to go back to, if the position is one of its questions.
    pub quiz: Option<QuizId>,
}

impl Board {
    pub fn new(game: SolvedGame) -> Self {
        Self {
            game,
            focus: None,
            computer: None,
            quiz: None,
        }
    }
}

/// How far the class is with a vote, a quiz or an assignment. It is displayed as "2 of 3".
#[derive(Debug, Clone, Copy, Default)]
pub struct Turnout {
    pub here: usize,
    /// The students who are here, and those who answered before they left.
    taking_part: usize,
    /// How many of the students taking part have voted or finished.
    done: usize,
}

impl fmt::Display for Turnout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.done, self.taking_part)
    }
}

/// A class's progress through a plan. Each time is in seconds since 1970.
#[derive(Debug, Clone)]
pub struct Plan {
    pub lesson: Arc<Lesson>,
    /// The index of the step to begin next. It is one past the last during the last step, and two
    /// past once the plan is over.
    pub next: usize,
    /// Whether the activity is the current step's, and not one that the teacher has begun since.
    pub is_followed: bool,
    pub began_at: u64,
    pub step_began_at: u64,
    /// The quiz that each step has given, by the step's index, so that going back finds the same
    /// quiz.
    pub(super) quizzes: BTreeMap<usize, QuizId>,
}

impl Plan {
    pub(super) fn new(lesson: Arc<Lesson>) -> Self {
        Self {
            lesson,
            next: 0,
            is_followed: false,
            began_at: 0,
            step_began_at: 0,
            quizzes: BTreeMap::new(),
        }
    }

    /// `None` before the plan has begun, and once it is over.
    pub fn step(&self) -> Option<&Step> {
        self.lesson.steps.get(self.next.checked_sub(1)?)
    }

    pub fn is_over(&self) -> bool {
        self.next > self.lesson.steps.len()
    }

    /// The step that the class is doing now.
    pub fn step_followed(&self) -> Option<&Step> {
        self.step().filter(|_| self.is_followed)
    }

    /// Goes to the step at `index`, or past the last, and returns what the class is then to do.
    pub(super) fn go_to(
        &mut self,
        index: usize,
        now: u64,
        quizzes: &[Arc<ClassQuiz>],
        rng: &mut SeededRng,
    ) -> Start {
        let index = index.min(self.lesson.steps.len());
        if self.next == 0 {
            // A plan that is begun in the middle starts on time.
            self.began_at = now.saturating_sub(60 * self.lesson.minutes_before(index));
        }
        self.next = index + 1;
        self.is_followed = true;
        self.step_began_at = now;
        let Some(step) = self.step() else {
            return Start::Free;
        };
        let Some(activity) = step.cue.activity.clone() else {
            return Start::Assign(Subject::Step(self.lesson.clone(), index));
        };
        let board = step.start(None, rng).map(|(_, solved)| solved);
        match activity {
            ClassActivity::Free => Start::Free,
            ClassActivity::Demonstrate => board.map_or(Start::Free, Start::Demonstrate),
            ClassActivity::Vote => board.map_or(Start::Free, Start::Vote),
            ClassActivity::Pairs => board.map_or(Start::Free, Start::Pairs),
            ClassActivity::Quiz(terms) => self.quiz(index, quizzes, || ClassQuiz::deal(terms, rng)),
            ClassActivity::OwnQuiz(lesson) => {
                self.quiz(index, quizzes, || ClassQuiz::of(&lesson, rng))
            }
            ClassActivity::Lesson(lesson, pace) => {
                Start::Assign(Subject::lesson(Arc::new(lesson.clone()), pace))
            }
            ClassActivity::Ladder(chapter, pace) => Start::Assign(Subject::chapter(chapter, pace)),
            ClassActivity::Train => Start::Assign(Subject::Training),
        }
    }

    /// The quiz that the step at `index` has given before, or else a fresh one.
    fn quiz(
        &mut self,
        index: usize,
        quizzes: &[Arc<ClassQuiz>],
        fresh: impl FnOnce() -> ClassQuiz,
    ) -> Start {
        let given = quizzes.iter().find(|quiz| {
            self.quizzes.get(&index) == Some(&quiz.id)
                && quiz.status != QuizStatus::Discarded
                && quiz.can_be_reopened()
        });
        let quiz = given.cloned().unwrap_or_else(|| fresh().into());
        self.quizzes.insert(index, quiz.id);
        Start::Quiz(quiz)
    }
}

/// The student whose board the teacher is looking at.
#[derive(Debug, Clone)]
pub struct Watch {
    pub seat: SeatId,
    pub showing: Showing,
    pub name: String,
    /// The projector's reveal stage. Students' own games follow the room's stage instead.
    pub reveal: Reveal,
    /// `None` while the student is away.
    pub student_view: Option<Arc<StudentView>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    Console,
    Projector(Naming),
}

/// What a student sees. The view names nobody.
#[derive(Debug, Clone, Default)]
pub struct StudentView {
    pub view: Option<View>,
    /// The move under their cursor.
    pub focus: Option<Move>,
    /// The question that they are on, or else what they are doing.
    pub words: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    /// The furthest reveal stage that a student may choose.
    pub reveal: Reveal,
    /// How many hints a student may have in one turn.
    pub hints: usize,
}

impl Allowance {
    pub const EVERYTHING: Self = Self::up_to(Reveal::Sum);
    pub const NO_ANSWERS: Self = Self::up_to(Reveal::Groups);

    /// Hints give the answer away, so they come only with it.
    pub const fn up_to(reveal: Reveal) -> Self {
        let hints = if reveal.gives_the_answer() { HINTS } else { 0 };
        Self { reveal, hints }
    }

    pub fn shows_answers(self) -> bool {
        self.reveal.gives_the_answer()
    }

    pub fn stage_in_words(self) -> &'static str {
        match self.reveal {
            Reveal::None => "only chips",
            Reveal::Groups => "groups, no answer",
            Reveal::Binary => "working, no answer",
            Reveal::Panel => "the XOR panel",
            Reveal::Sum => "the answer",
        }
    }

    pub fn hints_in_words(self) -> &'static str {
        match self.hints {
            0 => "no hints",
            1 => "1 hint: who wins",
            2 => "2 hints: and where",
            _ => "all hints",
        }
    }

    /// Wraps round from the last stage to the first.
    pub fn with_next_stage(self) -> Self {
        let reveal = match self.reveal {
            Reveal::None => Reveal::Groups,
            Reveal::Groups => Reveal::Binary,
            Reveal::Binary | Reveal::Panel => Reveal::Sum,
            Reveal::Sum => Reveal::None,
        };
        Self { reveal, ..self }
    }

    /// Wraps round from all hints to none.
    pub fn with_next_hint(self) -> Self {
        let hints = if self.hints < HINTS {
            self.hints + 1
        } else {
            0
        };
        Self { hints, ..self }
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self::EVERYTHING
    }
}
