//! The list of lessons. None is locked.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ask::Ask;
use crate::ai::Solved;
use crate::learn::lesson::{Lesson, Step};
use crate::learn::{Progress, Standing};
use crate::play::examples;
use crate::text::width;
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, inset, middle, rows_for};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{ListCursor, caption, list, list_height, list_width, preview};
use crate::ui::{Destination, theme};

const WIDEST_PAGE: u16 = 112;
const WIDTH_FOR_PREVIEW: u16 = 70;
/// A narrower list has no room to line up how far each lesson has got.
const WIDTH_FOR_ALIGNING: u16 = 46;
/// For "9/10", and a space.
const MARK_WIDTH: usize = 5;
/// Blank columns between the list and the preview.
const GUTTER: u16 = 3;
/// Blank rows between the list and the key to its stars.
const ABOVE_PATH: u16 = 2;
const PATH: &str = "★ The shortest path to beating the computer at Nim with no help.";
const ABOUT: &str = "Short lessons, in any order. The stars mark the shortest path to beating the \
                     computer at Nim with no help. You can leave a lesson, and your place is kept.";
const OWN_RULE: &str = "Workshop on your own rule";

pub struct Lessons {
    /// For each lesson of the course.
    progress: Vec<Progress>,
    /// One past the last lesson is the workshop on a rule of the learner's own.
    cursor: ListCursor,
}

fn progress_in(standing: &Standing) -> Vec<Progress> {
    let progress = |lesson: &Lesson| standing.progress_in(lesson);
    Lesson::course().iter().map(progress).collect()
}

impl Lessons {
    pub fn new(context: &mut Context) -> Self {
        let standing = context.history.standing();
        let next = standing.next_lesson().map(|lesson| &lesson.id);
        let index = Lesson::course().iter().position(|it| Some(&it.id) == next);
        Self {
            progress: progress_in(standing),
            cursor: ListCursor::at(index.unwrap_or(0)),
        }
    }

    fn rows(&self, columns: u16) -> Vec<Line<'static>> {
        let titles = Lesson::course().iter().map(|lesson| width(&lesson.title));
        let longest = titles.max().unwrap_or(0);
        let mut rows = Vec::new();
        for (lesson, progress) in Lesson::course().iter().zip(&self.progress) {
            let star = if lesson.is_on_the_shortest_path() {
                "★"
            } else {
                " "
            };
            let number = lesson.number().unwrap_or_default();
            let mark = match progress {
                Progress::NotBegun => Span::default(),
                Progress::Begun(done) => {
                    Span::styled(format!("{done}/{}", lesson.steps.len()), theme::WARNING)
                }
                Progress::Finished => Span::styled("✓", theme::GOOD),
            };
            let mut row = Line::from(Span::styled(star, theme::STAR));
            if columns >= WIDTH_FOR_ALIGNING {
                // At the left, the numbers would seem to be an order.
                let gap = " ".repeat(MARK_WIDTH.saturating_sub(mark.width()));
                let number = Span::styled(format!("no. {number}"), theme::MUTED);
                let title = format!(" {:longest$} ", lesson.title);
                row.extend([title.into(), mark, gap.into(), number]);
            } else if *progress == Progress::NotBegun {
                row.push_span(format!(" {}", lesson.title));
            } else {
                row.extend([" ".into(), mark, format!(" {}", lesson.title).into()]);
            }
            rows.push(row);
        }
        rows.push(format!("  {OWN_RULE}").into());
        rows
    }

    /// The chosen lesson's first board, over its question.
    fn draw_preview(&self, canvas: &mut Canvas, area: Rect) {
        let Some(lesson) = Lesson::course().get(self.cursor.index) else {
            return canvas.banner(area, "?", theme::ACCENT);
        };
        let question_rows = rows_for(lesson.question.as_str(), area.width);
        let (board, foot) = cut_bottom(area, question_rows);
        caption(canvas, foot, lesson.question.as_str());
        let has_a_board = |step: &&Step| step.task.iter().any(|(_, it)| !it.position().is_over());
        if let Some(step) = lesson.steps.iter().find(has_a_board) {
            preview(canvas, cut_bottom(board, 1).0, step);
        }
    }
}

fn ask_for_workshop() -> Ask {
    let mut examples = examples::workshops();
    let default = examples.remove(0);
    let title = "A rule and a pile for the workshop";
    Ask::position(title, default)
        .with_examples(examples)
        .checking(|solved| Lesson::workshop(solved.clone()).map(drop))
}

impl Screen for Lessons {
    fn heading(&self, _context: &Context) -> Heading {
        let each = self.progress.iter();
        let finished = each.filter(|&&it| it == Progress::Finished).count();
        let aside = format!("{finished} of {} finished", self.progress.len());
        Heading::new("Learn to win", aside)
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = match self.progress.get(self.cursor.index) {
            Some(Progress::Begun(_)) => keys::ENTER.named("go on", "Go on where you left off"),
            _ => keys::ENTER.named("start", "Start this lesson"),
        };
        vec![enter, keys::UP_DOWN, keys::IDEAS]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor.act(action, self.progress.len() + 1);
        if matches!(action, Action::Confirm | Action::Choose(_)) {
            match Lesson::course().get(self.cursor.index) {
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
        let rows = self.rows(area.width);
        let wanted = ABOVE_PATH + rows_for(PATH, area.width);
        let has_path = area.height >= cells(rows.len()) + wanted;
        let foot_rows = if has_path { wanted } else { 0 };
        let list_rows = list_height(rows.len(), area.height - foot_rows);
        let page = middle(area, WIDEST_PAGE, list_rows + foot_rows);
        let (top, foot) = cut_bottom(page, foot_rows);

        let (_, foot) = cut_top(foot, ABOVE_PATH);
        caption(canvas, foot, Span::styled(PATH, theme::CHIP));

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
        ABOUT.into()
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        if let Ok(lesson) = Lesson::workshop(solved) {
            context.go_to(Destination::Lessons(Some(lesson)));
        }
    }

    /// Goes to the lesson that has just been left, or if that is finished, to the next that is not.
    fn resumed(&mut self, context: &mut Context) {
        let before = std::mem::replace(&mut self.progress, progress_in(context.history.standing()));
        let mut indices = 0..before.len();
        let left = indices.find(|&index| before[index] != self.progress[index]);
        let mut later = left.unwrap_or(self.cursor.index)..before.len();
        if let Some(next) = later.find(|&index| self.progress[index] != Progress::Finished) {
            self.cursor = ListCursor::at(next);
        }
    }
}
