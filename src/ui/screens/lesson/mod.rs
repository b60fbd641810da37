//! One lesson, a step at a time.

mod figure;
mod input;
mod pages;
mod words;

pub use figure::draw_view;

use std::cell::Cell;

use rand::prelude::*;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::ai::SeededRng;
use crate::class::{Glimpse, Going, Headway, Request};
use crate::learn::lesson::{Form, Grade, Lesson, Pace, Page, Reply, Step, StepMark, Study, View};
use crate::text::join;
use crate::ui::Destination;
use crate::ui::canvas::{Canvas, cut_bottom, cut_top, middle, part, rows_for};
use crate::ui::keys::{self, Action, Binding, Edit};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Field, stage, status_under, words_area};
use input::Input;
use words::Room;

/// With fewer rows under the words, they get a page of their own.
const LEAST_EXERCISE_HEIGHT: u16 = 12;
/// The most that an exercise with no board spreads over, so that its words stay in sight of it.
const BOARDLESS_HEIGHT: u16 = 22;
/// The same under its words, for one that has only answers to choose from.
const CHOICE_HEIGHT: u16 = 17;
/// With this many, a blank row can be spared above the words, as well as below.
const AIRY_EXERCISE_HEIGHT: u16 = 20;
/// From this height, the words under a figure keep some rows in hand, so that it seldom jumps.
const HEIGHT_FOR_STEADY_FIGURE: u16 = 16;
const STEADY_STATUS_ROWS: u16 = 4;

const HINT: Binding = keys::HINT.named("hint", "A hint; again for a bigger one");
const REVISE: Binding = keys::HINT.named("revise", "Go to the step that teaches it");

pub struct LessonScreen {
    study: Study,
    input: Input,
    /// In a small window the words get a page of their own, until they have been read.
    room: Cell<Room>,
    has_read: bool,
    /// At the teacher's, it has only the one step.
    pace: Pace,
    /// The wrong answers since the last right one on this page.
    misses: usize,
    has_missed_here: bool,
}

impl LessonScreen {
    pub fn new(lesson: Lesson, context: &mut Context) -> Self {
        let rng = SeededRng::seed_from_u64(context.rng.random());
        let study = Study::open(lesson, context.history.standing(), rng);
        Self::of(study, Pace::Own)
    }

    pub fn at_step(lesson: Lesson, index: usize, context: &mut Context) -> Self {
        let rng = SeededRng::seed_from_u64(context.rng.random());
        let study = Study::open_at(lesson, index, context.history.standing(), rng);
        Self::of(study, Pace::Teacher)
    }

    fn of(study: Study, pace: Pace) -> Self {
        Self {
            input: Input::new(&study),
            study,
            room: Cell::new(Room::Enough),
            has_read: false,
            pace,
            misses: 0,
            has_missed_here: false,
        }
    }

    /// The index of the step that is showing, or the nearest to this page.
    fn step_index(&self) -> usize {
        match self.study.page() {
            Page::Opening => 0,
            Page::Step(index) => index,
            Page::Closing => self.study.lesson().steps.len() - 1,
        }
    }

    fn answer(&mut self, reply: Reply, context: &mut Context) {
        self.study.answer(reply, context);
        match self.study.graded().map(|graded| graded.grade) {
            Some(Grade::Right) => self.misses = 0,
            Some(Grade::Wrong) => self.note_miss(context),
            Some(Grade::Neither) | None => {}
        }
    }

    fn note_miss(&mut self, context: &mut Context) {
        self.misses += 1;
        if !std::mem::replace(&mut self.has_missed_here, true) && context.class.is_some() {
            let Lesson { id, title, .. } = self.study.lesson();
            let (id, title, step) = (id.clone(), title.clone(), self.step_index());
            context.request(Request::Missed { id, title, step });
        }
    }

    /// Tells the class how the step at `index` went. A step with nothing to answer has no mark.
    fn report(&self, index: usize, mark: StepMark, context: &mut Context) {
        let lesson = self.study.lesson();
        if context.class.is_some() && lesson.steps[index].asks_something() {
            let id = lesson.id.clone();
            context.request(Request::Marked {
                id,
                step: index,
                mark,
            });
        }
    }

    /// At their own pace, a step that lies behind the student and is not done was skipped.
    fn mark(&self, index: usize) -> Option<StepMark> {
        let is_behind = index < self.step_index() || self.study.page() == Page::Closing;
        let skipped = is_behind.then_some(StepMark::Skipped);
        self.study.mark(index).or(skipped)
    }

    fn has_exercise(&self) -> bool {
        self.study.view().is_some()
            || self.study.prompt().is_some()
            || self.study.graded().is_some()
    }

    /// Whether the step's words are covering its exercise.
    fn is_reading(&self) -> bool {
        self.has_exercise() && self.room.get() == Room::Cramped && !self.has_read
    }

    fn is_asking(&self) -> bool {
        self.study.question().is_some() && !self.is_reading()
    }

    fn draw_step(&self, canvas: &mut Canvas, area: Rect, step: &Step) {
        let say = words::say(&self.study, step);
        let rows = rows_for(say.clone(), words_area(area).width);
        self.room
            .set(if area.height < rows + LEAST_EXERCISE_HEIGHT {
                Room::Cramped
            } else {
                Room::Enough
            });
        if self.is_reading() {
            return pages::draw_words(canvas, area, &self.study, vec![say]);
        }
        if !self.has_exercise() {
            let words = Vec::from_iter(
                [Some(say), words::conclusion(&self.study)]
                    .into_iter()
                    .flatten(),
            );
            return pages::draw_words(canvas, area, &self.study, words);
        }
        let mut rest = match self.study.view() {
            Some(View::Board { .. } | View::Slate(_)) => stage(area),
            Some(View::Table(_) | View::Sums(_)) => middle(area, area.width, BOARDLESS_HEIGHT),
            None => middle(area, area.width, rows + CHOICE_HEIGHT),
        };
        if self.room.get() == Room::Enough {
            let above = u16::from(rest.height >= rows + AIRY_EXERCISE_HEIGHT);
            canvas.prose(part(words_area(rest), 0, above, rest.width, rows), say);
            (_, rest) = cut_top(rest, above + rows + 1);
        }
        let mut status = words::status(&self.study, &self.input, self.room.get());
        let status_rows = rows_for(status.clone(), words_area(rest).width);
        if rest.height >= HEIGHT_FOR_STEADY_FIGURE && status_rows < STEADY_STATUS_ROWS {
            status.insert(0, Line::default());
            status.extend((status_rows + 1..STEADY_STATUS_ROWS).map(|_| Line::default()));
        }
        rest = status_under(canvas, rest, status);
        if let Some(prompt) = self.study.question()
            && let Form::Choice(choices) = &prompt.form
        {
            let choices = figure::Choices {
                question: &prompt.words,
                answers: choices,
                cursor: self.input.choice,
            };
            let place;
            (rest, place) = match self.study.view() {
                Some(_) => cut_bottom(rest, choices.height(words_area(rest).width)),
                None => (Rect::ZERO, rest),
            };
            choices.draw(canvas, words_area(place));
        }
        figure::draw(canvas, rest, &self.study, &self.input);
    }
}

impl Screen for LessonScreen {
    fn heading(&self, _context: &Context) -> Heading {
        let lesson = self.study.lesson();
        let steps = lesson.steps.len();
        let step = self.step_index() + 1;
        Heading::new(&lesson.title, format!("step {step} of {steps}"))
            .or_short(format!("{step}/{steps}"))
    }

    fn bindings(&self) -> Vec<Binding> {
        if self.is_asking() {
            let hint = if self.study.is_testing() {
                REVISE
            } else {
                HINT
            };
            let skip = (self.pace == Pace::Own).then_some(keys::SKIP);
            let others =
                Vec::from_iter([hint].into_iter().chain(skip).chain([keys::IDEAS.hidden()]));
            return [self.input.bindings(&self.study), others].concat();
        }
        let is_only_words = self.is_reading() || !self.has_exercise();
        let enter = match self.study.page() {
            Page::Opening => keys::ENTER.named("begin", "Begin the lesson"),
            Page::Step(_) if is_only_words => keys::ENTER,
            Page::Step(_) | Page::Closing => keys::ENTER.after_feedback(),
        };
        let ideas = match self.study.page() {
            Page::Closing => keys::IDEAS,
            Page::Opening | Page::Step(_) => keys::IDEAS.hidden(),
        };
        let mut bindings = match self.pace {
            Pace::Own => vec![enter, keys::SKIP.hidden(), ideas],
            Pace::Teacher => vec![enter, ideas],
        };
        if self.study.lesson().has_a_written_rule() {
            bindings.insert(
                1,
                keys::WRITE.named("write a rule", "Write a rule of your own"),
            );
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let (page, turn) = (self.study.page(), self.study.turn());
        let to_do = self.study.step_to_do();
        match action {
            Action::Skip => self.study.skip(context),
            Action::Change(Edit::Write) => context.go_to(Destination::OwnRule),
            Action::Rewind => self.study.go_back(context),
            Action::Confirm if self.is_reading() => self.has_read = true,
            Action::Hint => {
                self.study.ask_for_hint(context);
                self.input.show_the_answer(&self.study);
            }
            _ if self.is_asking() => match self.input.act(action, &self.study) {
                Some(Ok(reply)) => self.answer(reply, context),
                Some(Err(complaint)) => self.study.remark(complaint),
                None => {}
            },
            Action::Confirm if self.study.is_over() => context.close(),
            Action::Confirm => self.study.go_on(context),
            _ => {}
        }
        if let Some(index) = to_do {
            let is_skipped = action == Action::Skip && self.study.page() != page;
            if let Some(mark) = self
                .study
                .mark(index)
                .or(is_skipped.then_some(StepMark::Skipped))
            {
                self.report(index, mark, context);
            }
        }
        if self.study.page() != page {
            (self.misses, self.has_missed_here) = (0, false);
            if self.pace == Pace::Teacher {
                context.close();
            }
        }
        if self.study.turn() == turn {
            self.input.follow(&self.study);
        } else {
            self.input = Input::new(&self.study);
            self.has_read = false;
        }
    }

    fn hover(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Point(spot) => self.act(Action::Hover(spot), context),
            Action::Choose(index) => self.input.point_at(index, &self.study),
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match (self.study.page(), self.study.step()) {
            (_, Some(step)) => self.draw_step(canvas, area, step),
            (Page::Opening, None) => pages::draw_opening(canvas, area, &self.study),
            (_, None) => pages::draw_closing(canvas, area, &self.study),
        }
    }

    /// With everything that a small window may have had to leave out.
    fn about(&self) -> String {
        let lesson = self.study.lesson();
        let Some(step) = self.study.step() else {
            return match self.study.page() {
                Page::Closing if self.study.is_finished() => lesson.idea.clone(),
                _ => lesson.question.clone(),
            };
        };
        let mut parts = vec![step.say.clone()];
        if let Some(View::Board { game, .. }) = self.study.view() {
            parts.push(game.position().rules_text());
        }
        parts.extend(self.study.graded().map(|graded| graded.reason.clone()));
        parts.extend(self.study.hint().map(String::from));
        parts.extend(self.study.conclusion().map(String::from));
        join(parts, "\n")
    }

    fn activity(&self, context: &Context) -> String {
        let state = if self.study.is_finished() {
            "finished".into()
        } else {
            self.heading(context).aside
        };
        format!("Lesson: {}, {state}", self.study.lesson().title)
    }

    fn headway(&self, _context: &Context) -> Option<Headway> {
        let steps = self.study.lesson().steps.len();
        let (is_finished, marked) = match self.pace {
            Pace::Own => (self.study.is_finished(), 0..steps),
            Pace::Teacher => (
                self.study.is_through(),
                self.step_index()..self.step_index() + 1,
            ),
        };
        Some(Headway {
            step: self.step_index(),
            steps,
            marks: marked.map(|index| self.mark(index)).collect(),
            going: if is_finished {
                Going::Finished
            } else {
                Going::after(self.misses)
            },
        })
    }

    fn glimpse(&self) -> Option<Glimpse> {
        let question = self.study.question();
        let is_moving = question.is_some_and(|prompt| prompt.form == Form::Move);
        let scene = self
            .study
            .view()
            .and_then(figure::scene_of)
            .filter(|_| is_moving);
        // The latest comes first, since the foot of it may be cut.
        let mut lines = Vec::from_iter(
            self.study
                .graded()
                .map(|it| words::feedback(it).to_string()),
        );
        lines.extend(question.map(|prompt| prompt.words.clone()));
        lines.push(self.study.step()?.say.clone());
        if let Some(Form::Choice(choices)) = question.map(|prompt| &prompt.form) {
            lines.extend(
                choices
                    .get(self.input.choice)
                    .map(|choice| format!("Their cursor is on: {choice}")),
            );
        }
        Some(Glimpse {
            view: self.study.view().cloned(),
            focus: scene.and_then(|scene| scene.picking(&self.input.picker).focus),
            words: join(lines, " "),
        })
    }

    fn field(&mut self) -> Option<&mut Field> {
        let is_typed = self.is_asking() && self.study.question()?.form == Form::Number;
        is_typed.then_some(&mut self.input.field)
    }
}
