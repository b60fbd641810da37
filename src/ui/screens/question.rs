//! One drill question being answered. Drills and class quizzes share it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::learn::drill::{Columns, Feedback, Question};
use crate::ui::canvas::{Canvas, cut_bottom, cut_top, inset, middle, rows_for, wrapped};
use crate::ui::keys::{self, Binding};
use crate::ui::theme;
use crate::ui::widgets::{Chart, Field};

/// A taller area gets a blank row above and below.
const SNUG_HEIGHT: u16 = 14;
const ANSWER_WIDTH: u16 = 24;
const ANSWER_HEIGHT: u16 = 3;

pub struct QuestionForm {
    pub question: Question,
    pub feedback: Option<Feedback>,
    field: Field,
    /// Why the last thing typed was not an answer at all.
    complaint: Option<String>,
}

impl QuestionForm {
    pub fn new(question: Question) -> Self {
        Self {
            question,
            feedback: None,
            field: Field::for_answer(),
            complaint: None,
        }
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        self.feedback.is_none().then_some(&mut self.field)
    }

    pub fn typed(&self) -> &str {
        self.field.text()
    }

    pub fn binding(&self) -> Binding {
        let enter = if self.feedback.is_some() {
            keys::ENTER.named("next", "The next question")
        } else {
            keys::ENTER.named("answer", "Check what you typed")
        };
        enter.after_feedback()
    }

    /// Grades what was typed. Text that is no answer at all is not held against the learner.
    pub fn submit(&mut self) -> Option<bool> {
        match self.question.grade(self.field.text()) {
            Ok(feedback) => {
                let correct = feedback.correct;
                self.feedback = Some(feedback);
                self.complaint = None;
                Some(correct)
            }
            Err(complaint) => {
                self.feedback = None;
                self.complaint = Some(complaint);
                self.field.set("");
                None
            }
        }
    }

    /// `last` is a word about the question before, shown until this one has its own.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, last: Line) {
        let area = inset(area, 1, u16::from(area.height > SNUG_HEIGHT));
        let words = match (&self.feedback, &self.complaint) {
            (Some(feedback), _) => feedback_line(feedback),
            (_, Some(complaint)) => Line::styled(complaint.clone(), theme::WARNING),
            _ => last,
        };
        let foot_rows = rows_for(words.clone(), area.width).max(area.height / 8);
        let (rest, foot) = cut_bottom(area, foot_rows);
        canvas.render(foot, wrapped(words).centered());
        match &self.feedback {
            Some(Feedback {
                columns: Some(columns),
                ..
            }) => self.draw_working(canvas, rest, columns),
            _ => self.draw_question(canvas, rest),
        }
    }

    fn draw_working(&self, canvas: &mut Canvas, area: Rect, columns: &Columns) {
        let chart = chart(columns);
        let spare = area.height.saturating_sub(chart.least_height());
        let (top, bottom) = cut_top(area, spare.min(area.height / 4));
        canvas.banner(top, &self.question.subject(), theme::PLAIN);
        chart.draw(canvas, bottom);
    }

    fn draw_question(&self, canvas: &mut Canvas, area: Rect) {
        let instruction = Line::from(self.question.instruction());
        let (top, rest) = cut_top(area, rows_for(self.question.instruction(), area.width));
        canvas.render(top, wrapped(instruction).centered());
        let (subject, entry) = cut_bottom(rest, (rest.height / 3).max(ANSWER_HEIGHT));
        canvas.banner(subject, &self.question.subject(), theme::ACCENT);
        let inner = canvas.frame(middle(entry, ANSWER_WIDTH, ANSWER_HEIGHT), "Your answer");
        self.field.draw(canvas, inner);
    }
}

pub fn feedback_line(feedback: &Feedback) -> Line<'static> {
    let word = if feedback.correct {
        "Correct. "
    } else {
        "Wrong. "
    };
    vec![
        Span::styled(word, theme::graded(feedback.correct)),
        feedback.text.clone().into(),
    ]
    .into()
}

fn chart(columns: &Columns) -> Chart {
    let mut chart = Chart::default();
    for &row in &columns.rows {
        chart.row(row.to_string(), row);
    }
    let marked = if columns.given.is_some() {
        0
    } else {
        columns.total
    };
    let label = Line::styled("right", theme::GOOD);
    chart.total(label, columns.total, marked, None);
    if let Some(given) = columns.comparable() {
        let wrong_bits = given ^ columns.total;
        chart.total(Line::styled("yours", theme::BAD), given, wrong_bits, None);
    }
    chart
}
