//! One lesson, a step at a time.

mod answer;
mod audit;
mod exercise;
mod game;
mod moves;
mod table;

use std::cell::Cell;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::learn::lesson::{Lesson, Step, Task};
use crate::learn::{Keeper, Record};
use crate::ui::canvas::{Canvas, cut_top, inset, middle, part, rows_for};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::theme;
use crate::ui::widgets::{Field, closing, stage, status_under};
use answer::Answer;
use exercise::Exercise;
use game::Game;
use moves::Moves;
use table::Table;

const WIDEST_WORDS: u16 = 110;
/// With fewer rows under the words, they get a page of their own.
const LEAST_EXERCISE_HEIGHT: u16 = 12;
/// The most that an exercise with no board spreads over, so that its words stay in sight of it.
const BOARDLESS_HEIGHT: u16 = 22;
/// With this many, a blank row can be spared above the words, as well as below.
const AIRY_EXERCISE_HEIGHT: u16 = 19;
/// A page of words alone.
const PAGE_WIDTH: u16 = 60;
/// From this height, such a page has the lesson's title above it in large letters.
const HEIGHT_FOR_TITLE: u16 = 31;
const TITLE_ROWS: u16 = 7;
/// A gap, and a chip for each step.
const STEP_CHIP_ROWS: u16 = 3;

pub struct LessonScreen {
    lesson: Lesson,
    /// One past the last step is the closing page.
    index: usize,
    exercise: Option<Box<dyn Exercise>>,
    done: Vec<bool>,
    /// In a small window the words get a page of their own, until they have been read.
    cramped: Cell<bool>,
    has_read: bool,
}

impl LessonScreen {
    pub fn new(lesson: Lesson, context: &mut Context) -> Self {
        let done = vec![false; lesson.steps.len()];
        let mut screen = Self {
            lesson,
            index: 0,
            exercise: None,
            done,
            cramped: Cell::new(false),
            has_read: false,
        };
        screen.go_to(0, context);
        screen
    }

    fn step(&self) -> Option<&Step> {
        self.lesson.steps.get(self.index)
    }

    fn go_to(&mut self, index: usize, context: &mut Context) {
        self.index = index;
        self.has_read = false;
        self.exercise = self.step().and_then(|step| exercise_for(step, context));
    }

    /// The exercise, unless the words are covering it.
    fn showing(&self) -> Option<&dyn Exercise> {
        if self.cramped.get() && !self.has_read {
            return None;
        }
        self.exercise.as_deref()
    }

    /// The exercise, if it is showing and not yet done.
    fn working(&mut self) -> Option<&mut Box<dyn Exercise>> {
        if self.showing()?.is_done() {
            return None;
        }
        self.exercise.as_mut()
    }

    fn is_finished(&self) -> bool {
        self.done.iter().all(|&done| done)
    }

    fn go_on(&mut self, context: &mut Context) {
        if self.step().is_none() {
            match self.done.iter().position(|&done| !done) {
                Some(skipped) => self.go_to(skipped, context),
                None => context.close(),
            }
            return;
        }
        if self.exercise.is_some() && self.showing().is_none() {
            self.has_read = true;
            return;
        }
        self.mark_done(context);
        self.go_to(self.index + 1, context);
    }

    fn mark_done(&mut self, context: &mut Context) {
        if self.done[self.index] {
            return;
        }
        self.done[self.index] = true;
        if self.is_finished() {
            context.save(Record::Lesson {
                at: context.timestamp,
                id: self.lesson.id.clone(),
            });
        }
    }

    /// Notes at once that the exercise is done, without waiting for Enter.
    fn note_if_done(&mut self, context: &mut Context) {
        if self.showing().is_some_and(Exercise::is_done) {
            self.mark_done(context);
        }
    }

    fn draw_ending(&self, canvas: &mut Canvas, area: Rect) {
        if self.is_finished() {
            closing(canvas, area, "Well done!", theme::GOOD, "Lesson finished.");
        } else {
            let advice = "Enter goes to a step you skipped.";
            closing(canvas, area, "Nearly", theme::ACCENT, advice);
        }
    }

    /// The step's words alone, under the title where the window is large.
    fn draw_words(&self, canvas: &mut Canvas, area: Rect, step: &Step, width: u16) {
        let conclusion = if self.exercise.is_none() {
            &step.then
        } else {
            ""
        };
        let text = Line::from(format!("{} {conclusion}", step.say));
        let word_rows = rows_for(text.clone(), width);
        let is_large = area.height >= HEIGHT_FOR_TITLE;
        let title_rows = if is_large { TITLE_ROWS } else { 0 };
        let page = middle(area, area.width, title_rows + word_rows + STEP_CHIP_ROWS);
        let (title, rest) = cut_top(page, title_rows);
        let (words, foot) = cut_top(rest, word_rows);
        canvas.banner(title, &self.lesson.title, theme::ACCENT);
        canvas.prose(middle(words, width, word_rows), text);
        let chips = self.step_chips();
        if chips.width() <= width.into() {
            canvas.centre(foot, STEP_CHIP_ROWS - 1, chips);
        }
    }

    /// A chip for each step, solid as far as this one.
    fn step_chips(&self) -> Line<'static> {
        let reached = self.index + 1;
        Line::from(vec![
            Span::styled(" ●".repeat(reached), theme::ACCENT),
            Span::styled(" ○".repeat(self.done.len() - reached), theme::MUTED),
        ])
    }
}

impl Screen for LessonScreen {
    fn heading(&self, _context: &Context) -> Heading {
        let steps = self.done.len();
        let step = (self.index + 1).min(steps);
        Heading::new(&self.lesson.title, format!("step {step} of {steps}"))
            .or_short(format!("{step}/{steps}"))
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = match self.showing() {
            Some(exercise) if !exercise.is_done() => {
                return [exercise.bindings(), vec![keys::SKIP]].concat();
            }
            None if self.step().is_some() => keys::ENTER,
            _ => keys::ENTER.after_feedback(),
        };
        vec![enter, keys::SKIP.hidden()]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Skip => self.go_to((self.index + 1).min(self.done.len()), context),
            Action::Rewind => self.go_to(self.index.saturating_sub(1), context),
            _ => {
                if let Some(exercise) = self.working() {
                    exercise.act(action, context);
                    self.note_if_done(context);
                } else if action == Action::Confirm {
                    self.go_on(context);
                }
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Some(step) = self.step() else {
            return self.draw_ending(canvas, area);
        };
        let text_area = middle(inset(area, 1, 0), WIDEST_WORDS, area.height);
        let rows = rows_for(step.say.as_str(), text_area.width);
        self.cramped.set(area.height < rows + LEAST_EXERCISE_HEIGHT);
        let Some(exercise) = self.showing() else {
            return self.draw_words(canvas, area, step, text_area.width.min(PAGE_WIDTH));
        };
        let area = if exercise.has_board() {
            stage(area)
        } else {
            middle(area, text_area.width + 2, area.height.min(BOARDLESS_HEIGHT))
        };
        let mut rest = area;
        if !self.cramped.get() {
            let above = u16::from(area.height >= rows + AIRY_EXERCISE_HEIGHT);
            let words = part(area, 0, above, area.width, rows);
            canvas.prose(words.intersection(text_area), step.say.as_str());
            (_, rest) = cut_top(area, above + rows + 1);
        }
        let mut status = exercise.status();
        if exercise.is_done() && !step.then.is_empty() {
            status.push(Line::styled(&step.then, theme::ACCENT));
        }
        let rest = status_under(canvas, rest, status);
        exercise.draw(canvas, rest);
    }

    fn about(&self) -> String {
        self.step().map(|step| step.say.clone()).unwrap_or_default()
    }

    fn activity(&self, context: &Context) -> String {
        let state = if self.is_finished() {
            "finished".into()
        } else {
            self.heading(context).aside
        };
        format!("Lesson: {}, {state}", self.lesson.title)
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.working()?.field()
    }

    fn deadline(&self) -> Option<Duration> {
        self.showing()?.deadline()
    }

    fn tick(&mut self, context: &mut Context) {
        self.skip_pause(context);
    }

    fn skip_pause(&mut self, context: &mut Context) -> bool {
        let Some(exercise) = self.working() else {
            return false;
        };
        let moved = exercise.tick(context);
        self.note_if_done(context);
        moved
    }
}

fn exercise_for(step: &Step, context: &mut Context) -> Option<Box<dyn Exercise>> {
    let (task, solved) = step.start(None, &mut context.rng)?;
    Some(match task {
        Task::Look | Task::Verdict | Task::Value => {
            Box::new(Answer::new(solved, task, step.reveal))
        }
        Task::Win(_) | Task::Audit => Box::new(Game::new(solved, task, step.reveal, context)),
        Task::Moves(wanted) => Box::new(Moves::new(solved, wanted, step.reveal)),
        Task::Labels | Task::Values => Box::new(Table::new(solved, task)),
    })
}
