//! The part of a lesson step that the learner does.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ai::Outcome;
use crate::game::read_number;
use crate::learn::lesson::Graded;
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::Context;
use crate::ui::theme;
use crate::ui::widgets::Field;

pub trait Exercise: Send {
    fn is_done(&self) -> bool;

    fn bindings(&self) -> Vec<Binding>;

    fn act(&mut self, action: Action, context: &mut Context);

    fn draw(&self, canvas: &mut Canvas, area: Rect);

    /// What to do next, and how the last try went.
    fn status(&self) -> Vec<Line<'static>>;

    /// Without a board to fill a large window, the words and the feedback are kept close together.
    fn has_board(&self) -> bool {
        true
    }

    fn field(&mut self) -> Option<&mut Field> {
        None
    }

    fn deadline(&self) -> Option<Duration> {
        None
    }

    /// Makes the computer's move now. Returns whether one was waiting.
    fn tick(&mut self, _context: &mut Context) -> bool {
        false
    }
}

pub const CHECK: Binding = keys::ENTER
    .named("check", "Check the number you typed")
    .after_feedback();

pub fn graded_line(graded: &Graded) -> Line<'static> {
    let word = if graded.correct {
        "Yes. "
    } else {
        "Not quite. "
    };
    vec![
        Span::styled(word, theme::graded(graded.correct)),
        graded.reason.clone().into(),
    ]
    .into()
}

/// How the last try went, then what is asked now.
pub fn status_lines(
    graded: Option<&Graded>,
    question: Option<Line<'static>>,
) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    lines.extend(graded.map(graded_line));
    lines.extend(question);
    lines
}

/// The outcome that a choice between [`keys::SAY_W`] and [`keys::SAY_L`] names.
pub fn chosen_outcome(choice: usize) -> Outcome {
    Outcome::loss_if(Action::Choose(choice) == keys::SAY_L.main_action())
}

/// Grades the number in `field`, and empties the field for the next try.
pub fn grade_number(field: &mut Field, grade: impl FnOnce(u64) -> Graded) -> Graded {
    let graded = match read_number(field.text().trim()) {
        Ok(number) => grade(number),
        Err(_) => Graded::wrong("Type a whole number, then Enter."),
    };
    field.set("");
    graded
}

/// A question with what has been typed so far, and a cursor.
pub fn asking(question: &str, field: &Field) -> Line<'static> {
    vec![
        Span::styled(format!("{question} "), theme::ACCENT),
        Span::styled(field.text().to_owned(), theme::STRONG),
        Span::styled(" ", theme::SELECTED),
    ]
    .into()
}
