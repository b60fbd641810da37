//! The screens. Each keeps its state, its keys and its page together.

mod answer_form;
mod card;
mod class;
mod contest;
mod daily;
mod dialogs;
mod drills;
mod explore;
mod gallery;
mod home;
mod hub;
mod lesson;
mod level;
mod live_match;
mod map;
mod path;
mod play;
mod progress;
mod puzzle_board;
mod puzzles;
mod question;
mod review;
mod rule_editor;
mod setup;
mod sprint;
mod summary;
mod train;

use super::screen::{Context, Destination, Screen};
use crate::learn::sprint::Course;
use crate::learn::{Conditions, Match};

pub use class::{Following, GradebookScreen, Paused, Projector, SeriesScreen, assigned};

/// Makes the screen that `destination` describes.
pub fn build(destination: Destination, context: &mut Context) -> Box<dyn Screen> {
    if let Destination::Play { start: solved, .. } | Destination::Explore(solved) = &destination {
        context.tell_notes(solved.position());
    }
    match destination {
        Destination::Home => Box::new(home::Home::new(context)),
        Destination::Setup => Box::new(setup::Setup::new(context)),
        Destination::Play {
            start,
            rival,
            starter,
            reveal,
        } => {
            let reveal = reveal.unwrap_or(context.settings.view_for(start.position(), rival));
            let conditions = Conditions {
                folder: context.folder(),
                ..Conditions::new(rival, starter, reveal)
            };
            let played = Match::new(start, conditions, &mut context.rng);
            Box::new(play::Play::new(played, context))
        }
        Destination::Resume {
            game,
            you,
            conditions,
        } => {
            if game.position().names_a_file() {
                context.game_folder.clone_from(&conditions.folder);
            }
            let level = conditions.level();
            let played = Match::resume(game, conditions, you, &mut context.rng);
            match level {
                Some(level) => Box::new(level::LevelScreen::new(level, played, context)),
                None => Box::new(play::Play::new(played, context)),
            }
        }
        Destination::Contest(played) => {
            context.tell_notes(played.position());
            Box::new(play::Play::new(played, context))
        }
        Destination::Review(played) => Box::new(review::Review::new(played)),
        Destination::Path => Box::new(path::Path::new(context)),
        Destination::Level(level) => Box::new(level::LevelScreen::open(level, context)),
        Destination::Try(level, reveal) => {
            Box::new(level::LevelScreen::deal(level, reveal, None, context))
        }
        Destination::Daily(day) => Box::new(daily::Daily::new(day, context)),
        Destination::Explore(solved) => {
            Box::new(explore::Explore::new(solved, context.turns.clone()))
        }
        Destination::Gallery => Box::new(gallery::Gallery::new(context)),
        Destination::OwnRule(text) => Box::new(rule_editor::RuleEditor::for_a_game(text, context)),
        Destination::Lesson(lesson) => Box::new(lesson::LessonScreen::new(lesson, None, context)),
        Destination::Remedy(lesson) => Box::new(lesson::LessonScreen::remedy(lesson, context)),
        Destination::Step(lesson, index) => {
            Box::new(lesson::LessonScreen::new(lesson, Some(index), context))
        }
        Destination::Training => Box::new(hub::Hub::new(&hub::TRAINING)),
        Destination::Challenges => Box::new(hub::Hub::new(&hub::CHALLENGES)),
        Destination::Puzzles(plan) => Box::new(puzzles::PuzzlesScreen::new(plan, context)),
        Destination::Rush => Box::new(sprint::SprintScreen::new(Course::Rush, context)),
        Destination::Drills => Box::new(drills::Drills::new(context)),
        Destination::Sprint(terms) => {
            Box::new(sprint::SprintScreen::new(Course::Sprint(terms), context))
        }
        Destination::Train(plan) => Box::new(train::Train::new(plan, context)),
        Destination::Map => Box::new(map::Map::new(context)),
        Destination::Progress => Box::new(progress::ProgressScreen::new(context)),
        Destination::WhoCanJoin(kind) => Box::new(class::WhoCanJoin::new(kind)),
        Destination::Presenter => Box::new(class::Presenter::default()),
        Destination::Console => Box::new(class::Console::default()),
        Destination::Door {
            challenge,
            has_console,
        } => Box::new(class::Door::new(challenge, has_console)),
    }
}
