//! The screens that can be asked for, as plain data, so that no screen need import another.

use jiff::civil::Date;

use crate::ai::{Solved, SolvedGame};
use crate::class::Challenge;
use crate::game::Player;
use crate::learn::drill::Sprint;
use crate::learn::ladder::Level;
use crate::learn::lesson::Lesson;
use crate::learn::practice::DrillPlan;
use crate::learn::train::SittingPlan;
use crate::learn::{Conditions, SavedGame};
use crate::play::{Reveal, Rival, Starter};

/// A screen to start: the first of an app, or one that another screen goes to.
pub enum Destination {
    Home,
    Setup,
    Play {
        start: Solved,
        rival: Rival,
        starter: Starter,
        reveal: Reveal,
    },
    /// A game or a level that already has moves in it.
    Resume {
        game: SolvedGame,
        you: Player,
        conditions: Conditions,
    },
    /// A finished game, which must have at least one move.
    Review {
        game: SolvedGame,
        you: Player,
        conditions: Conditions,
    },
    Ladder,
    /// The try that is under way at this level, or else a fresh one.
    Level(&'static Level),
    /// A fresh try, with this much help.
    Try(&'static Level, Reveal),
    Daily(Date),
    Explore(Solved),
    /// Every game, to look at and to play.
    Gallery,
    /// The rule editor, which leads to a game.
    OwnRule,
    /// One lesson, or the list of them.
    Lessons(Option<Lesson>),
    /// One step of a lesson, by its index, with no way on to the next.
    Step(Lesson, usize),
    /// One drill, or the list of them.
    Drills(Option<DrillPlan>),
    Sprint(Sprint),
    Train(SittingPlan),
    /// The table of XOR, and how well each cell is known.
    Map,
    Progress,
    /// The choice of who can join, which leads to the console.
    HoldClass,
    /// The teacher's console.
    Console,
    /// Where someone waits for a seat, and whether the teacher can see them there.
    Door {
        challenge: Challenge,
        has_console: bool,
    },
}

impl Destination {
    /// `game` is `saved`, replayed.
    pub fn resume(game: SolvedGame, saved: &SavedGame) -> Self {
        Self::Resume {
            game,
            you: saved.you(),
            conditions: saved.conditions.clone(),
        }
    }

    /// What lies beneath this screen when an app opens on it, lowest first.
    pub(super) fn beneath(&self) -> Vec<Self> {
        match self {
            Self::Home | Self::Console | Self::Door { .. } => Vec::new(),
            Self::Lessons(Some(_)) => vec![Self::Home, Self::Lessons(None)],
            Self::Drills(Some(_)) | Self::Sprint(_) => vec![Self::Home, Self::Drills(None)],
            Self::Level(_) | Self::Try(..) => vec![Self::Home, Self::Ladder],
            _ => vec![Self::Home],
        }
    }
}
