//! The gradebook on screen. It shows as many quizzes at a time as fit; the file has them all.

use itertools::Itertools;
use jiff::civil::Date;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::class::{Gradebook, GradebookRow, Order, QuizColumn, short_name};
use crate::learn::lesson::StepMark;
use crate::text::{align_left, align_right, capital, count, join, shorten, width};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_top, inset};
use crate::ui::keys::{self, Action, Binding, Lead};
use crate::ui::live_game::labelled;
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::screens::menu::Menu;
use crate::ui::widgets::{ListCursor, closing, hairline, list};
use crate::ui::{Chore, Effect, theme};

/// What the list leaves for its cursor.
const INDENT: u16 = 2;
const FIGURES: [&str; 4] = ["days", "lessons", "stars", "quizzes"];
const QUIZ_WIDTH: usize = 6;
/// What single quizzes leave for the ideas.
const IDEAS_WIDTH: usize = 18;
/// A line, and five rows of words.
const DETAIL_ROWS: u16 = 6;
const HEIGHT_FOR_DETAIL: u16 = 14;

const UNFINISHED: &str = "A quiz that was never closed is left out. Z at the console can keep it.";

pub struct GradebookScreen {
    book: Gradebook,
    cursor: ListCursor,
    /// How many of the latest quizzes have been scrolled out of view.
    later: usize,
}

impl GradebookScreen {
    pub fn new(book: Gradebook) -> Self {
        Self {
            book,
            cursor: ListCursor::default(),
            later: 0,
        }
    }

    fn figures(&self, row: &GradebookRow) -> [String; FIGURES.len()] {
        let percent = self.book.quiz_percent(row);
        [
            row.days.len().to_string(),
            row.lessons.len().to_string(),
            row.stars.to_string(),
            percent.map_or("-".into(), |percent| format!("{percent}%")),
        ]
    }

    fn details(&self, row: &GradebookRow) -> Vec<Line<'static>> {
        let or_none = |text: String| {
            if text.is_empty() {
                "nothing".into()
            } else {
                text
            }
        };
        let last_day = row.days.last().map(|day| format!(", last on {day}"));
        let attendance = format!(
            "came on {} of {} with a lesson{}.",
            row.days.len(),
            count(self.book.days, "day"),
            last_day.unwrap_or_default(),
        );
        let steps = StepMark::ALL.map(|mark| format!("{} {}", row.steps_marked(mark), mark.word()));
        let training = count(row.trained.len(), "day");
        vec![
            labelled(&row.name, attendance),
            labelled(
                "Steps:",
                format!("{}. Training: {training}.", join(steps, ", ")),
            ),
            labelled("Missed most:", or_none(row.misses.worst())),
            labelled("The class:", or_none(self.book.misses.worst())),
            self.quiz_words(),
        ]
    }

    /// What the last quiz in view is, unless one has been left out.
    fn quiz_words(&self) -> Line<'static> {
        let quizzes = &self.book.quizzes;
        match quizzes.len().checked_sub(self.later + 1) {
            _ if self.book.unfinished_quizzes > 0 && self.later == 0 => {
                Line::styled(UNFINISHED, theme::WARNING)
            }
            Some(index) => Line::styled(capital(&quizzes[index].title(index + 1)), theme::MUTED),
            None => Line::default(),
        }
    }
}

/// Latest first.
fn days(book: &Gradebook) -> Menu {
    let mut menu = Menu::new("The days that had a lesson");
    let visits = book.rows.iter().flat_map(|row| row.days.iter().copied());
    for (present, day) in visits.sorted().rev().dedup_with_count() {
        let name = format!("{}  {present} present", day.strftime("%a %F"));
        let about = "Choose a day that had no lesson, to take it out of everyone's attendance.";
        menu.add(name, about, move |context| {
            context.open(confirm_no_lesson(day))
        });
    }
    menu
}

fn confirm_no_lesson(day: Date) -> Menu {
    let mut menu = Menu::new(format!("Take {day} out of the attendance?"));
    menu.add("No, keep it", "Nothing changes.", |_| {});
    let about = "Nobody is present or absent on that day. Its results stay. This cannot be undone.";
    menu.add("Yes, there was no lesson", about, move |context| {
        let start_of = |day: Date| {
            let midnight = context.history.zone().to_timestamp(day.into());
            midnight.map_or(0, |it| it.as_second().cast_unsigned())
        };
        let times = start_of(day)..start_of(day.tomorrow().unwrap_or(day));
        context.order(Order::CancelLesson(times));
        // The gradebook beneath is out of date.
        context.close();
        context.send(Effect::Chore(Chore::OpenGradebook));
    });
    menu
}

fn score(row: &GradebookRow, quiz: &QuizColumn) -> String {
    let right = row.right_in(quiz);
    right.map_or("-".into(), |right| format!("{right}/{}", quiz.questions))
}

impl Screen for GradebookScreen {
    fn heading(&self, _context: &Context) -> Heading {
        let sizes = [
            count(self.book.rows.len(), "student"),
            count(self.book.days, "day"),
        ];
        Heading::new("Gradebook", join(sizes, " · "))
    }

    fn bindings(&self) -> Vec<Binding> {
        let export = keys::console::EXPORT.named("export", "Export a workbook (.xlsx)");
        let mut bindings = vec![keys::UP_DOWN, export];
        bindings.extend((self.book.days > 0).then_some(keys::console::DAYS));
        if self.book.quizzes.len() > 1 {
            bindings.push(keys::SIDEWAYS.named("quizzes", "Earlier and later quizzes"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Lead(Lead::Export) => context.send(Effect::Chore(Chore::WriteWorkbook)),
            Action::Lead(Lead::Days) => context.open(days(&self.book)),
            Action::Left if self.later + 1 < self.book.quizzes.len() => self.later += 1,
            Action::Right => self.later = self.later.saturating_sub(1),
            _ => self.cursor.act(action, self.book.rows.len()),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Gradebook { rows, quizzes, .. } = &self.book;
        let Some(chosen) = rows.get(self.cursor.index) else {
            return closing(
                canvas,
                area,
                "Empty",
                theme::ACCENT,
                "Nobody has joined yet.",
            );
        };
        let detail_rows = if area.height >= HEIGHT_FOR_DETAIL {
            DETAIL_ROWS
        } else {
            0
        };
        let (table, detail) = cut_bottom(inset(area, 1, 0), detail_rows);
        let names_width = rows
            .iter()
            .map(|row| width(&short_name(&row.name)))
            .max()
            .unwrap_or(0);
        let mut heading = align_left("", names_width);
        for figure in FIGURES {
            heading += &format!("  {figure}");
        }
        let spare = usize::from(table.width).saturating_sub(width(&heading) + IDEAS_WIDTH);
        let end = quizzes.len() - self.later;
        let latest = end.saturating_sub((spare / QUIZ_WIDTH).max(1))..end;
        for index in latest.clone() {
            let before = if index == latest.start && index > 0 {
                "‹"
            } else {
                ""
            };
            let after = if index + 1 == end && self.later > 0 {
                "›"
            } else {
                ""
            };
            heading += &align_right(&format!("{before}Q{}{after}", index + 1), QUIZ_WIDTH);
        }
        canvas.write(table, INDENT, 0, heading + "  missed most", theme::MUTED);

        let mut lines = Vec::new();
        for row in rows {
            let mut text = align_left(&short_name(&row.name), names_width);
            for (figure, title) in self.figures(row).iter().zip(FIGURES) {
                text += &align_right(figure, title.len() + 2);
            }
            for quiz in latest.clone() {
                text += &align_right(&score(row, &quizzes[quiz]), QUIZ_WIDTH);
            }
            let room = usize::from(table.width - INDENT).saturating_sub(width(&text) + 4);
            let ideas = Span::styled(shorten(&row.misses.worst(), room), theme::MUTED);
            lines.push(Line::from(vec![text.into(), "  ".into(), ideas]));
        }
        let (single_spaced, _) = cut_top(cut_top(table, 1).1, cells(rows.len()));
        list(canvas, single_spaced, lines, Some(self.cursor), 0);
        hairline(canvas, detail);
        for (y, line) in (1..).zip(self.details(chosen)) {
            canvas.put(detail, 0, y, line);
        }
    }

    fn about(&self) -> String {
        "Days are those on which a student was at a lesson. A quiz has a dash if they were absent, and 0 \
         if they were there and silent. Quizzes is the share right of all the questions in those that they \
         sat. A step is retried after a wrong answer, and helped after a hint."
            .into()
    }
}
