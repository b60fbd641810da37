//! The path: every lesson and level in one list, with the cursor on the next. None is locked.

use crate::learn::ladder::{self, RUN, chapters};
use crate::learn::lesson::Step;
use crate::learn::path::{self, Stop, stops};
use crate::learn::{LessonProgress, Standing};
use crate::play::Reveal;
use crate::text::count;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{
    Block, ColumnKind, Page, Spread, Table, Text, Toned, description, side_by_side, stack, stars,
    step_board,
};
use crate::ui::screen::{Context, Screen};

pub struct Path {
    standing: Standing,
    stops: Vec<Stop>,
    /// The level that the game to continue is a try at.
    under_way: Option<Stop>,
    /// How many records there were when the list was made.
    records: usize,
    cursor: usize,
}

impl Path {
    pub fn new(context: &mut Context) -> Self {
        let standing = context.history.standing().clone();
        let unfinished = context.unfinished.as_ref();
        let under_way = unfinished.and_then(|saved| saved.conditions.level().map(Stop::Level));
        let next = under_way.unwrap_or(standing.next_stop());
        Self {
            cursor: stops().position(|stop| stop == next).unwrap_or(0),
            stops: stops().collect(),
            standing,
            records: context.history.records().len(),
            under_way,
        }
    }

    fn chosen(&self) -> Stop {
        self.stops[self.cursor]
    }

    fn is_begun(&self, stop: Stop) -> bool {
        match stop {
            Stop::Lesson(name) => self.standing.place_in(path::lesson(name)).is_some(),
            Stop::Level(_) => self.under_way == Some(stop),
        }
    }

    fn progress(&self, stop: Stop) -> Text {
        match stop {
            Stop::Lesson(name) => match self.standing.progress_in(path::lesson(name)) {
                LessonProgress::NotBegun => "lesson".muted(),
                LessonProgress::Begun(done) => {
                    let steps = path::lesson(name).steps.len();
                    format!("step {} of {steps}", done + 1).warning()
                }
                LessonProgress::Finished => "✓ lesson".good().told_as("lesson, finished"),
            },
            Stop::Level(level) => {
                let won = self.standing.climb.stars(level);
                Text::from_iter(stars(won)).told_as(format!("level, {}", count(won, "star")))
            }
        }
    }

    fn menu(&self) -> Table<'_> {
        let mut menu = Table::menu([ColumnKind::Name, ColumnKind::Words], self.cursor);
        for chapter in chapters() {
            menu.add_heading(&chapter.title);
            for stop in chapter.stops() {
                let row = menu.add([stop.title().plain(), self.progress(stop)]);
                if let Stop::Lesson(name) = stop {
                    row.about = path::lesson(name).question.plain();
                }
            }
        }
        menu
    }

    /// The first board of the chosen stop.
    fn illustration(&self) -> Block<'_> {
        let has_a_board = |step: &&Step| step.task.iter().any(|(_, it)| !it.position().is_over());
        let step = match self.chosen() {
            Stop::Lesson(name) => path::lesson(name).steps.iter().find(has_a_board),
            Stop::Level(level) => Some(level.step()),
        };
        step.map(step_board).into()
    }

    fn description(&self) -> Text {
        match self.chosen() {
            Stop::Lesson(name) => path::lesson(name).question.plain(),
            Stop::Level(level) => {
                let run = self.standing.climb.run(level).filter(|&wins| wins > 0);
                let run = run.map(|wins| format!(" You have {wins} of {RUN} wins in a row."));
                level.step().say.plain() + run.map(|words| words.accent())
            }
        }
    }

    fn go_to_chapter(&mut self, arrow: Action) {
        let chapter = moved_cursor(self.chosen().chapter(), chapters().len(), arrow);
        let before = chapters()[..chapter].iter();
        self.cursor = before.map(|chapter| chapter.stops().count()).sum();
    }
}

impl Screen for Path {
    fn page(&self, _context: &Context) -> Page<'_> {
        let (won, all) = (self.standing.climb.total(), ladder::all_stars());
        let about = stack([
            self.illustration().preview(),
            description(self.description()),
        ]);
        Page::new("Learn to win")
            .aside(
                format!("★ {won} of {all}")
                    .plain()
                    .told_as(format!("{won} of {all} stars")),
            )
            .short_aside(format!("★ {won}"))
            .spread(Spread::Wide)
            .with(side_by_side([self.menu().into(), about.optional()]))
    }

    fn bindings(&self) -> Vec<Binding> {
        let chosen = self.chosen();
        let mut bindings = vec![
            match chosen {
                _ if self.is_begun(chosen) => {
                    keys::ENTER.named("continue", "Go on where you left off")
                }
                Stop::Lesson(_) => keys::ENTER.named("start", "Start this lesson"),
                Stop::Level(_) => keys::ENTER.named("play", "Play this level"),
            },
            keys::UP_DOWN,
            keys::SIDEWAYS.named("chapter", "Go to another chapter (or h, l)"),
        ];
        if chosen.level().is_some_and(|it| it.reveal() != Reveal::None) && !self.is_begun(chosen) {
            bindings.push(
                keys::REVEAL.named("go for 3 stars", "Play with no help, for the third star"),
            );
        }
        bindings.push(keys::IDEAS.hidden());
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Left | Action::Right => self.go_to_chapter(action),
            _ => self.cursor = moved_cursor(self.cursor, self.stops.len(), action),
        }
        match (action, self.chosen()) {
            (Action::Confirm | Action::Choose(_), stop) => {
                context.go_to(Destination::of_stop(stop))
            }
            (Action::Reveal, Stop::Level(level)) => {
                context.go_to(Destination::Try(level, Reveal::None))
            }
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        "A lesson shows you an idea, and the levels after it let you use it, with less and less \
         help. Nothing is locked, and your place is kept. A level deals fresh piles that you can \
         win. A win earns one star, or two with no hint or undo. The third star is for a win with \
         the help hidden or, in a level with no help, for a quick win."
            .into()
    }

    fn activity(&self, _context: &Context) -> String {
        format!(
            "Learn to win: {}",
            count(self.standing.climb.total(), "star")
        )
    }

    /// The cursor goes to the next thing to do, unless the player has only looked at something.
    fn resumed(&mut self, context: &mut Context) {
        let before = std::mem::replace(self, Self::new(context));
        if self.records == before.records && self.under_way == before.under_way {
            self.cursor = before.cursor;
        }
    }
}
