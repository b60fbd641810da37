//! The saved form of the room, from which a restart resumes. This is a saved format, so fields may
//! be added but never changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pairs::{Entrant, Student};
use super::{
    Activity, Allowance, Assignment, Board, ClassQuiz, Homework, Pair, Pairs, PairsStage, Plan,
    QuizId, Room, SeatId, StepMarks, Subject, Vote, VoteStage,
};
use crate::ai::{Solved, SolvedGame};
use crate::game::{Game, Move, Position, read_move, written_moves};
use crate::learn::Match;
use crate::learn::ladder::{Level, chapters};
use crate::learn::lesson::{Lesson, Load};
use crate::play::Reveal;
use crate::text::is_unprintable;

const CHANGED: &str = "something that it uses, such as a file, has changed";

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedRoom {
    activity: SavedActivity,
    folder: Option<String>,
    reveal: Reveal,
    allowance: Option<Allowance>,
    locked: bool,
    paused: bool,
    message: String,
    plan: Option<SavedPlan>,
    #[serde(default)]
    homework: Vec<(SavedSubject, u64)>,
}

/// Positions and moves are saved as they would be typed.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedActivity {
    Free,
    Demonstrate {
        position: String,
        moves: Vec<String>,
        /// The quiz that the position is a question of.
        #[serde(default)]
        quiz: Option<QuizId>,
    },
    Vote {
        position: String,
        moves: Vec<String>,
        stage: VoteStage,
        votes: BTreeMap<SeatId, String>,
        earlier: BTreeMap<SeatId, String>,
        ballot: u64,
        first_new_seat: Option<SeatId>,
    },
    Pairs {
        position: String,
        round: u32,
        stage: PairsStage,
        games: Vec<SavedPair>,
        entrants: BTreeMap<SeatId, Entrant>,
    },
    /// The rest of the quiz is in the tables.
    Quiz {
        id: QuizId,
        discussed: usize,
    },
    Assigned {
        subject: SavedSubject,
        finished: BTreeSet<SeatId>,
        /// The marks of each finished seat. A room that an earlier release saved has none.
        #[serde(default)]
        marks: BTreeMap<SeatId, StepMarks>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedPair {
    moves: Vec<String>,
    players: [Option<Student>; 2],
    decided: bool,
    #[serde(default)]
    computers_moves: Vec<usize>,
}

/// A lesson is saved as its source, and a level as its id.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedSubject {
    Lesson(String),
    Step(String, usize),
    Chapter(usize),
    Level(String),
    Training,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedPlan {
    source: String,
    next: usize,
    followed: bool,
    began_at: u64,
    step_began_at: u64,
    #[serde(default)]
    quizzes: BTreeMap<usize, QuizId>,
}

impl SavedRoom {
    pub fn of(room: &Room) -> Self {
        Self {
            activity: SavedActivity::of(&room.activity),
            folder: room.folder.clone(),
            reveal: room.reveal,
            allowance: room.allowance,
            locked: room.is_locked,
            paused: room.is_paused,
            message: room.message.to_string(),
            plan: room.plan.as_ref().map(|plan| SavedPlan {
                source: plan.lesson.source().into(),
                next: plan.next,
                followed: plan.is_followed,
                began_at: plan.began_at,
                step_began_at: plan.step_began_at,
                quizzes: plan.quizzes.clone(),
            }),
            homework: Vec::from_iter(
                room.homework
                    .iter()
                    .map(|it| (SavedSubject::of(&it.subject), it.set_at)),
            ),
        }
    }

    /// The room once its lesson is long over, when only the homework is left.
    pub fn expired(self) -> Self {
        Self {
            homework: self.homework,
            ..Self::of(&Room::default())
        }
    }

    /// Restores as much of the room as possible, with a sentence for each part that is lost. If the
    /// class was on one of the `quizzes`, that quiz is moved from them into the room.
    pub fn restore(self, quizzes: &mut Vec<Arc<ClassQuiz>>, load: Load) -> (Room, Vec<String>) {
        let mut losses = Vec::new();
        let folder = Path::new(self.folder.as_deref().unwrap_or_default());
        let load_from_folder = |path: &str| load(&folder.join(path).to_string_lossy());
        let activity = self
            .activity
            .restore(quizzes, &load_from_folder)
            .unwrap_or_else(|reason| {
                losses.push(format!(
                    "The class is in Free mode, because its last activity could not be reopened: \
                     {reason}."
                ));
                Activity::Free
            });
        let plan = self
            .plan
            .map(|plan| plan.restore(load))
            .transpose()
            .unwrap_or_else(|reason| {
                losses.push(format!("The last plan could not be reopened: {reason}."));
                None
            });
        let mut homework = Vec::new();
        for (subject, set_at) in self.homework {
            match subject.restore(load) {
                Ok(subject) => homework.push(Homework { subject, set_at }),
                Err(reason) => losses.push(format!("A piece of homework is withdrawn: {reason}.")),
            }
        }
        let room = Room {
            activity,
            folder: self.folder,
            reveal: self.reveal,
            allowance: self.allowance,
            is_locked: self.locked,
            is_paused: self.paused,
            message: self.message.replace(is_unprintable, "").into(),
            plan,
            homework,
            ..Room::default()
        };
        (room, losses)
    }
}

impl SavedPlan {
    fn restore(self, load: Load) -> Result<Plan, String> {
        let lesson = Lesson::open(&self.source, load)?;
        Ok(Plan {
            next: self.next.min(lesson.steps.len() + 1),
            lesson: Arc::new(lesson),
            is_followed: self.followed,
            began_at: self.began_at,
            step_began_at: self.step_began_at,
            quizzes: self.quizzes,
        })
    }
}

impl SavedActivity {
    fn of(activity: &Activity) -> Self {
        match activity {
            // Only guests play a series.
            Activity::Free | Activity::Series(_) => Self::Free,
            Activity::Demonstrate(board) => Self::Demonstrate {
                position: board.game.game().start().to_string(),
                moves: written_moves(board.game.game()),
                quiz: board.quiz,
            },
            Activity::Vote(vote) => Self::Vote {
                position: vote.game.game().start().to_string(),
                moves: written_moves(vote.game.game()),
                stage: vote.stage,
                votes: written_votes(&vote.votes, vote.game.position()),
                earlier: written_votes(&vote.earlier, vote.game.position()),
                ballot: vote.ballot,
                first_new_seat: vote.first_new_seat,
            },
            Activity::Pairs(pairs) => Self::Pairs {
                position: pairs.start.position().to_string(),
                round: pairs.round,
                stage: pairs.stage,
                games: pairs.games.iter().map(|pair| SavedPair::of(pair)).collect(),
                entrants: pairs.entrants.clone(),
            },
            Activity::Quiz(quiz) => Self::Quiz {
                id: quiz.id,
                discussed: quiz.discussed,
            },
            Activity::Assigned(assignment) => Self::Assigned {
                subject: SavedSubject::of(&assignment.subject),
                finished: assignment.finished.keys().copied().collect(),
                marks: assignment.finished.clone(),
            },
        }
    }

    fn restore(self, quizzes: &mut Vec<Arc<ClassQuiz>>, load: Load) -> Result<Activity, String> {
        Ok(match self {
            Self::Free => Activity::Free,
            Self::Demonstrate {
                position,
                moves,
                quiz,
            } => {
                let game = SolvedGame::replayed(solve(&position, load)?, &moves).ok_or(CHANGED)?;
                Activity::Demonstrate(
                    Board {
                        quiz,
                        ..Board::new(game)
                    }
                    .into(),
                )
            }
            Self::Vote {
                position,
                moves,
                stage,
                votes,
                earlier,
                ballot,
                first_new_seat,
            } => {
                let game = SolvedGame::replayed(solve(&position, load)?, &moves).ok_or(CHANGED)?;
                Activity::Vote(Arc::new(Vote {
                    votes: read_votes(votes, game.position())?,
                    earlier: read_votes(earlier, game.position())?,
                    game,
                    board: None,
                    stage,
                    ballot,
                    first_new_seat,
                    uncounted: BTreeSet::new(),
                }))
            }
            Self::Pairs {
                position,
                round,
                stage,
                games,
                entrants,
            } => {
                let start = solve(&position, load)?;
                let games = games.into_iter().map(|pair| pair.restore(&start));
                Activity::Pairs(Arc::new(Pairs {
                    games: games.collect::<Result<_, _>>()?,
                    start,
                    round,
                    stage,
                    entrants,
                }))
            }
            Self::Quiz { id, discussed } => {
                let is_it = |quiz: &Arc<ClassQuiz>| quiz.id == id && quiz.can_be_reopened();
                let mut quiz = quizzes.remove(quizzes.iter().position(is_it).ok_or(CHANGED)?);
                Arc::make_mut(&mut quiz).discussed = discussed;
                Activity::Quiz(quiz)
            }
            Self::Assigned {
                subject,
                finished,
                mut marks,
            } => {
                let with_marks = |seat| (seat, marks.remove(&seat).unwrap_or_default());
                Activity::Assigned(Arc::new(Assignment {
                    subject: subject.restore(load)?,
                    finished: finished.into_iter().map(with_marks).collect(),
                }))
            }
        })
    }
}

impl SavedPair {
    fn of(pair: &Pair) -> Self {
        Self {
            moves: written_moves(pair.played.game().game()),
            players: pair.players.clone(),
            decided: pair.is_decided,
            computers_moves: pair.computers_moves.clone(),
        }
    }

    fn restore(self, start: &Solved) -> Result<Arc<Pair>, String> {
        Ok(Arc::new(Pair {
            played: Match::between_people(
                SolvedGame::replayed(start.clone(), &self.moves).ok_or(CHANGED)?,
            ),
            players: self.players,
            is_decided: self.decided,
            computers_moves: self.computers_moves,
        }))
    }
}

impl SavedSubject {
    fn of(subject: &Subject) -> Self {
        match subject {
            Subject::Lesson(lesson) => Self::Lesson(lesson.source().into()),
            Subject::Step(lesson, index) => Self::Step(lesson.source().into(), *index),
            Subject::Chapter(index) => Self::Chapter(*index),
            Subject::Level(level) => Self::Level(level.id.clone()),
            Subject::Training => Self::Training,
        }
    }

    fn restore(self, load: Load) -> Result<Subject, String> {
        let subject = match self {
            Self::Lesson(source) => Some(Subject::Lesson(Lesson::open(&source, load)?.into())),
            Self::Step(source, index) => {
                let lesson = Lesson::open(&source, load)?;
                (index < lesson.steps.len()).then(|| Subject::Step(lesson.into(), index))
            }
            Self::Chapter(index) => (index < chapters().len()).then_some(Subject::Chapter(index)),
            Self::Level(id) => Level::named(&id).map(Subject::Level),
            Self::Training => Some(Subject::Training),
        };
        subject.ok_or_else(|| CHANGED.into())
    }
}

fn solve(text: &str, load: Load) -> Result<Solved, String> {
    let position = Position::from_saved(text, load).and_then(Position::fit_for_play);
    let position = position.map_err(|error| error.to_string())?;
    Solved::new(position).map_err(|refusal| refusal.to_string())
}

fn written_votes(votes: &BTreeMap<SeatId, Move>, position: &Position) -> BTreeMap<SeatId, String> {
    let mut game = Game::new(position.clone());
    let mut written = BTreeMap::new();
    for (&seat, made) in votes {
        if game.play(made.clone()).is_ok() {
            written.insert(seat, written_moves(&game).concat());
            game.undo();
        }
    }
    written
}

fn read_votes(
    written: BTreeMap<SeatId, String>,
    position: &Position,
) -> Result<BTreeMap<SeatId, Move>, String> {
    let mut votes = BTreeMap::new();
    for (seat, typed) in written {
        let made = read_move(&typed, position).map_err(|_| CHANGED)?;
        votes.insert(seat, position.listed_form(&made));
    }
    Ok(votes)
}
