//! One question being answered, by typing or on a board. Drills, sprints, training, the daily
//! puzzle and class quizzes all ask with this.

use std::time::Duration;

use super::SolvedGame;
use crate::class::Glimpse;
use crate::game::{Move, written_move};
use crate::learn::drill::{Feedback, Kind, Problem};
use crate::learn::{Answer, Timing};
use crate::play::{Reveal, Rival};
use crate::ui::input::{Action, Binding, Field, Picker, keys};
use crate::ui::page::{
    Block, ColumnKind, Picture, Scene, Sides, Spread, Table, Telling, Text, Tone, Toned, blank,
    board, caption, first_that_fits, group, headline, picture, remark, section, side_by_side,
    stack, status,
};
use crate::ui::screen::Context;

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
    pub fn verdict(&self) -> Text {
        let Some(Feedback { correct, text, .. }) = &self.feedback else {
            return Text::default();
        };
        let word = if *correct { "Correct. " } else { "Wrong. " };
        word.toned(Tone::of_answer(*correct)) + text
    }

    /// What it has to say, or else `otherwise`.
    pub fn words(&self, otherwise: Text) -> Text {
        let news = match (&self.feedback, &self.complaint) {
            (Some(_), _) => self.verdict(),
            (None, Some(complaint)) => complaint.warning(),
            (None, None) => otherwise,
        };
        Text::lines([news, self.advice.as_ref().into()])
    }

    /// `aside`, such as a word on the question before, shows until this one has words of its own.
    pub fn block(&self, aside: Text) -> Block<'_> {
        let words = self.words(aside);
        if let Some(board) = &self.board {
            return board.block(words);
        }
        let problem = &self.problem;
        if let Some(columns) = self.feedback.as_ref().and_then(|it| it.columns.clone()) {
            let numbers = headline(problem.subject(), Tone::Accent).decoration();
            let working = stack([numbers, picture(Picture::Binary(columns))]);
            return stack([first_that_fits([working, subject(problem)]), remark(words)]);
        }
        stack([
            first_that_fits([problem.instruction(), problem.short_instruction()].map(caption)),
            subject(problem).fill(),
            self.blank(),
            remark(words),
        ])
    }

    /// Its working or its board needs more room than its numbers do.
    pub fn spread(&self) -> Spread {
        if self.board.is_some() || self.feedback.is_some() {
            Spread::Wide
        } else {
            Spread::Compact
        }
    }

    pub fn blank(&self) -> Block<'_> {
        blank(&self.field)
    }
}

/// A question's numbers, one above another where the answer is found digit by digit.
pub fn subject(problem: &Problem) -> Block<'static> {
    first_that_fits(
        [problem.stacked_subject(), problem.subject()].map(|it| headline(it, Tone::Accent)),
    )
}

/// A position in which one move is to be chosen.
struct Board {
    game: SolvedGame,
    picker: Picker,
    is_touched: bool,
    chosen: Option<Move>,
}

impl Board {
    fn of(problem: &Problem) -> Option<Self> {
        if problem.question.kind() != Kind::Move {
            return None;
        }
        let start = problem.solved()?;
        Some(Self {
            picker: Picker::new(start.position()),
            game: SolvedGame::new(start),
            is_touched: false,
            chosen: None,
        })
    }

    fn bindings(&self, enter: Binding) -> Vec<Binding> {
        self.picker.bindings(self.game.position(), Some(enter))
    }

    /// Whether the player has put the cursor where it is.
    fn is_touched(&self) -> bool {
        self.is_touched
    }

    /// Returns a move once it is chosen, as it would be typed.
    fn act(&mut self, action: Action) -> Option<String> {
        let position = self.game.position();
        self.is_touched = true;
        self.chosen = self.picker.act(action, position);
        Some(written_move(position, self.chosen.as_ref()?))
    }

    /// The working shows only once the move has been given.
    fn block(&self, mut words: Text) -> Block<'_> {
        let mut scene = Scene::new(&self.game, Reveal::None).picking(&self.picker);
        if self.chosen.is_none() {
            words = Text::lines([scene.question("Find a winning move.", &self.picker), words]);
        } else {
            let sides = Sides::against(Rival::Perfect, self.game.game().to_move());
            scene = Scene::new(&self.game, Reveal::Sum).between(sides);
            scene.focus = self.chosen.clone();
        }
        group([board(scene, Telling::Still), status(words)])
    }
}

/// The lists that end a sprint or a sitting. One that is empty is left out.
pub fn lists(lists: impl IntoIterator<Item = (&'static str, Vec<String>)>) -> Block<'static> {
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
    side_by_side(lists.map(|(title, items)| {
        let mut table = Table::data([ColumnKind::Words]);
        for item in items {
            table.add([item]);
        }
        section(title, table)
    }))
}
