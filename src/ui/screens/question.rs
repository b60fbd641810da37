//! One drill question being answered. Drills and class quizzes share it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::learn::drill::{Columns, Feedback, Question};
use crate::ui::canvas::{Canvas, cut_bottom, cut_top, inset, middle, rows_for};
use crate::ui::keys::{self, Binding};
use crate::ui::theme;
use crate::ui::widgets::{Chart, Field, caption};

/// A taller area gets a blank row above and below.
const SNUG_HEIGHT: u16 = 14;
/// In a large window, the parts of a question stay within sight of each other.
const WIDEST_WORDS: u16 = 90;
const QUESTION_HEIGHT: u16 = 22;
const WORKING_HEIGHT: u16 = 40;
/// The most that the question takes from its working.
const SUBJECT_ROWS: u16 = 8;
const ANSWER_WIDTH: u16 = 20;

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
        let working = self.feedback.as_ref().and_then(|it| it.columns.as_ref());
        let height = match working {
            Some(_) => WORKING_HEIGHT,
            None => QUESTION_HEIGHT,
        };
        let page = middle(area, area.width, height);
        let words = match (&self.feedback, &self.complaint) {
            (Some(feedback), _) => feedback_line(feedback),
            (_, Some(complaint)) => Line::styled(complaint.clone(), theme::WARNING),
            _ => last,
        };
        let width = page.width.min(WIDEST_WORDS);
        let foot_rows = rows_for(words.clone(), width).max(page.height / 8);
        let (rest, foot) = cut_bottom(page, foot_rows);
        caption(canvas, middle(foot, width, foot_rows), words);
        match working {
            Some(columns) => self.draw_working(canvas, rest, columns),
            None => self.draw_question(canvas, rest),
        }
    }

    fn draw_working(&self, canvas: &mut Canvas, area: Rect, columns: &Columns) {
        let chart = chart(columns);
        let spare = area.height.saturating_sub(chart.least_height());
        let (top, bottom) = cut_top(area, spare.min(SUBJECT_ROWS));
        canvas.banner(top, &self.question.subject(), theme::ACCENT);
        chart.draw(canvas, bottom);
    }

    fn draw_question(&self, canvas: &mut Canvas, area: Rect) {
        let instruction = self.question.instruction();
        let width = area.width.min(WIDEST_WORDS);
        let (top, rest) = cut_top(area, rows_for(instruction, width));
        caption(canvas, middle(top, width, top.height), instruction);
        let (subject, entry) = cut_bottom(rest, (rest.height / 4).max(Field::LINED_ROWS));
        canvas.banner(subject, &self.question.subject(), theme::ACCENT);
        let (entry, _) = cut_top(entry, Field::LINED_ROWS);
        let entry = middle(entry, ANSWER_WIDTH, Field::LINED_ROWS);
        self.field.draw_on_line(canvas, entry);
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
