//! Each screen keeps its state, its keys and its drawing together.

mod ask;
mod class;
mod drill;
mod drills;
mod explore;
mod home;
mod kind_menu;
mod lesson;
mod lessons;
mod play;
mod progress;
mod question;
mod review;
mod setup;

pub use class::Following;

use super::destination::Destination;
use super::screen::{Context, Screen};
use crate::ai::SolvedGame;
use crate::play::presets;

/// Makes the screen that `start` describes.
pub fn build(start: Destination, context: &mut Context) -> Box<dyn Screen> {
    if let Destination::Play { start: solved, .. } | Destination::Explore(solved) = &start {
        context.tell_notes(solved.position());
    }
    match start {
        Destination::Home => Box::new(home::Home::new(presets(), context)),
        Destination::Setup => Box::new(setup::Setup::new(context.settings.clone())),
        Destination::Play {
            start,
            rival,
            starter,
            reveal,
        } => {
            let game = SolvedGame::new(start);
            Box::new(play::Play::new(game, rival, starter, reveal, context))
        }
        Destination::Resume {
            game,
            rival,
            starter,
            reveal,
        } => Box::new(play::Play::new(game, rival, starter, reveal, context)),
        Destination::Review {
            game,
            rival,
            you,
            reveal,
        } => Box::new(review::Review::new(game, rival, you, reveal)),
        Destination::Explore(solved) => {
            Box::new(explore::Explore::new(solved, context.turns.clone()))
        }
        Destination::Lessons(None) => Box::new(lessons::Lessons::new(context)),
        Destination::Lessons(Some(lesson)) => Box::new(lesson::LessonScreen::new(lesson, context)),
        Destination::Drills(None) => Box::new(drills::Drills::new(context)),
        Destination::Drills(Some(plan)) => Box::new(drill::Drill::new(plan, context)),
        Destination::Progress => Box::new(progress::Progress::new(context)),
        Destination::Console => Box::new(class::Console::default()),
    }
}
