//! The list of lessons. None is locked.

use std::collections::BTreeSet;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ask::AskPosition;
use crate::ai::Solved;
use crate::learn::lesson::{Lesson, workshop_rule_name};
use crate::play::examples;
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, inset, middle, rows_for};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{ListCursor, caption, list, list_height, list_width, preview};
use crate::ui::{Destination, theme};

const WIDEST_PAGE: u16 = 112;
const WIDTH_FOR_PREVIEW: u16 = 70;
/// Blank columns between the list and the preview.
const GUTTER: u16 = 4;
/// Blank rows between the list and the promise.
const ABOVE_PROMISE: u16 = 2;
const PROMISE: &str = "Lessons 1 to 6 take about half an hour. After them you can beat the \
                       computer at Nim, and say why.";

pub struct Lessons {
    lessons: Vec<Lesson>,
    finished: BTreeSet<String>,
    /// One past the last lesson is the workshop on a rule of the learner's own.
    cursor: ListCursor,
}

impl Lessons {
    pub fn new(context: &mut Context) -> Self {
        let mut lessons = Self {
            lessons: Lesson::built_in(),
            finished: BTreeSet::new(),
            cursor: ListCursor::default(),
        };
        lessons.resumed(context);
        lessons
    }

    fn is_finished(&self, lesson: &Lesson) -> bool {
        self.finished.contains(&lesson.id)
    }

    fn rows(&self) -> Vec<Line<'_>> {
        let mut rows = Vec::new();
        for (number, lesson) in (1_u32..).zip(&self.lessons) {
            let mark = if self.is_finished(lesson) {
                Span::styled(" ✓  ", theme::GOOD)
            } else {
                Span::styled(format!("{number:>2}  "), theme::MUTED)
            };
            rows.push(Line::from(vec![mark, lesson.title.as_str().into()]));
        }
        rows.push("    Workshop on your own rule".into());
        rows
    }

    /// The chosen lesson's first board.
    fn draw_preview(&self, canvas: &mut Canvas, area: Rect) {
        let Some(lesson) = self.lessons.get(self.cursor.index) else {
            return canvas.banner(area, "?", theme::ACCENT);
        };
        if let Some(step) = lesson.steps.iter().find(|step| step.task.is_some()) {
            preview(canvas, area, step);
        }
    }
}

fn ask_for_workshop() -> AskPosition {
    let mut examples = examples::workshops();
    let default = examples.remove(0);
    let title = format!("A {} rule for the workshop", workshop_rule_name());
    AskPosition::new(&title, default)
        .with_examples(examples)
        .checking(|solved| Lesson::workshop(solved.clone()).map(drop))
}

impl Screen for Lessons {
    fn heading(&self, _context: &Context) -> Heading {
        let finished = self
            .lessons
            .iter()
            .filter(|lesson| self.is_finished(lesson))
            .count();
        Heading::new(
            "Learn to win",
            format!("{finished} of {} finished", self.lessons.len()),
        )
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("start", "Start this lesson"),
            keys::UP_DOWN,
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor.act(action, self.lessons.len() + 1);
        if matches!(action, Action::Confirm | Action::Choose(_)) {
            match self.lessons.get(self.cursor.index) {
                Some(lesson) => context.go_to(Destination::Lessons(Some(lesson.clone()))),
                None => context.open(ask_for_workshop()),
            }
        }
    }

    fn hover(&mut self, action: Action, _context: &mut Context) {
        self.cursor.hover(action);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let area = inset(area, 1, 0);
        let rows = self.rows();
        let wanted = ABOVE_PROMISE + rows_for(PROMISE, area.width);
        let has_promise = area.height >= cells(rows.len()) + wanted;
        let foot_rows = if has_promise { wanted } else { 0 };
        let list_rows = list_height(rows.len(), area.height - foot_rows);
        let page = middle(area, WIDEST_PAGE, list_rows + foot_rows);
        let (top, foot) = cut_bottom(page, foot_rows);

        let (_, foot) = cut_top(foot, ABOVE_PROMISE);
        caption(canvas, foot, Span::styled(PROMISE, theme::MUTED));

        // The gutter also holds the arrows of a list that scrolls.
        let list_columns = list_width(&rows) + GUTTER;
        let entries = if top.width >= WIDTH_FOR_PREVIEW {
            let (entries, preview) = cut_right(top, top.width.saturating_sub(list_columns));
            self.draw_preview(canvas, preview);
            entries
        } else {
            middle(top, list_columns, top.height)
        };
        list(canvas, entries, rows, Some(self.cursor), 0);
    }

    fn about(&self) -> String {
        PROMISE.into()
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        if let Ok(lesson) = Lesson::workshop(solved) {
            context.go_to(Destination::Lessons(Some(lesson)));
        }
    }

    /// Moves on to the next lesson that is not finished.
    fn resumed(&mut self, context: &mut Context) {
        self.finished = context.history.standing().lessons.clone();
        let mut later = self.cursor.index..self.lessons.len();
        if let Some(next) = later.find(|&index| !self.is_finished(&self.lessons[index])) {
            self.cursor = ListCursor::at(next);
        }
    }
}
