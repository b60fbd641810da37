//! One question being answered, by typing or on a board. Drills, sprints, training, the daily
//! puzzle and class quizzes all ask with this.

mod board;
mod page;

pub use page::{chart, chart_of_rows, subject};

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::class::Glimpse;
use crate::learn::drill::{Feedback, Problem};
use crate::learn::{Answer, Timing};
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::Context;
use crate::ui::theme;
use crate::ui::widgets::Field;
use board::Board;

/// The second click of a double click comes within this time.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
const NOT_CHOSEN: &str = "Choose your move first: use the arrows, type the amount, or click it.";

pub struct QuestionForm {
    pub problem: Problem,
    pub feedback: Option<Feedback>,
    /// Shown under the feedback. It starts as the method for a wrong answer's numbers.
    pub advice: Option<String>,
    field: Field,
    /// With one, a move is chosen and not typed.
    board: Option<Box<Board>>,
    /// Why the last thing typed was not an answer at all.
    complaint: Option<String>,
    asked_at: Duration,
}

impl QuestionForm {
    /// `now` starts its clock.
    pub fn new(problem: Problem, now: Duration) -> Self {
        Self {
            field: Field::for_answer(problem.symbols()),
            problem,
            feedback: None,
            advice: None,
            board: None,
            complaint: None,
            asked_at: now,
        }
    }

    /// The same with a board, if the question is to find a move.
    pub fn with_board(problem: Problem, now: Duration) -> Self {
        Self {
            board: Board::of(&problem).map(Box::new),
            ..Self::new(problem, now)
        }
    }

    pub fn has_board(&self) -> bool {
        self.board.is_some()
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        (self.feedback.is_none() && self.board.is_none()).then_some(&mut self.field)
    }

    pub fn typed(&self) -> &str {
        self.field.text()
    }

    pub fn glimpse(&self) -> Glimpse {
        Glimpse {
            words: self.problem.to_string(),
            ..Glimpse::default()
        }
    }

    pub fn was_hidden_for(&mut self, time: Duration) {
        self.asked_at += time;
    }

    /// Someone who types words at a board has not meant the move that its cursor is on.
    pub fn typed_in_vain(&mut self) {
        if self.board.is_some() && self.feedback.is_none() {
            self.complaint = Some("Choose with the arrows, or type the amount in digits.".into());
        }
    }

    pub fn bindings(&self) -> Vec<Binding> {
        let enter = keys::ENTER.after_feedback();
        match (&self.feedback, &self.board) {
            (Some(_), _) => vec![enter.named("next", "Go on")],
            (None, Some(board)) => {
                board.bindings(enter.named("answer", "Give this move (or click it)"))
            }
            (None, None) => vec![enter.named("answer", "Check what you typed")],
        }
    }

    /// Returns the answer, if `action` gives one. Text that is no answer at all, or is in the wrong
    /// base, is not held against the learner.
    pub fn act(&mut self, action: Action, context: &Context) -> Option<Answer> {
        let given = match &mut self.board {
            _ if self.feedback.is_some() => return None,
            // These may be the second half of whatever brought the question up.
            Some(board) if action == Action::Confirm && !board.is_touched() => {
                self.complaint = Some(NOT_CHOSEN.into());
                return None;
            }
            Some(_) if action.is_by_the_mouse() && context.now < self.asked_at + DOUBLE_CLICK => {
                return None;
            }
            Some(board) => {
                if self.complaint.take().is_some() && action == Action::Confirm {
                    return None;
                }
                board.act(action)?
            }
            None if action == Action::Confirm => self.field.text().into(),
            None => return None,
        };
        match self.problem.grade_kindly(&given) {
            Ok(feedback) => {
                let took = context.now.saturating_sub(self.asked_at);
                let answer = Answer::to(&self.problem, feedback.correct, took, context.timestamp);
                let tip = self.problem.tip().filter(|_| !feedback.correct);
                self.advice = tip.map(|tip| tip.to_string());
                self.feedback = Some(feedback);
                Some(match self.complaint.take() {
                    Some(_) => answer.with_timing(Timing::Shared),
                    None => answer,
                })
            }
            Err(complaint) => {
                self.complaint = Some(complaint);
                self.field.set("");
                None
            }
        }
    }

    /// Shows the columns of an answer that was right.
    pub fn show_working(&mut self) {
        if let Some(feedback) = &mut self.feedback {
            feedback.columns.get_or_insert(self.problem.columns(None));
        }
    }

    /// "Correct." or "Wrong.", with the reason. It is empty until there is an answer.
    pub fn verdict(&self) -> Line<'static> {
        let Some(Feedback { correct, text, .. }) = &self.feedback else {
            return Line::default();
        };
        let word = if *correct { "Correct. " } else { "Wrong. " };
        vec![
            Span::styled(word, theme::graded(*correct)),
            text.clone().into(),
        ]
        .into()
    }

    /// What it has to say, or else `otherwise`.
    pub fn words(&self, otherwise: Line<'static>) -> Vec<Line<'static>> {
        let mut words = vec![match (&self.feedback, &self.complaint) {
            (Some(_), _) => self.verdict(),
            (None, Some(complaint)) => Line::styled(complaint.clone(), theme::WARNING),
            (None, None) => otherwise,
        }];
        words.extend(self.advice.clone().map(Line::from));
        words
    }

    /// `aside`, such as a word on the question before, shows until this one has words of its own.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, aside: Line<'static>) {
        let words = self.words(aside);
        match &self.board {
            Some(board) => board.draw(canvas, area, words),
            None => page::draw(self, canvas, area, words),
        }
    }

    pub fn draw_field(&self, canvas: &mut Canvas, area: Rect) {
        page::draw_field(&self.field, canvas, area);
    }
}
