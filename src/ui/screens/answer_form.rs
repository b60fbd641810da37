//! Turns keys and clicks into the kind of reply that a prompt asks for.

use std::time::Duration;

use crate::ai::Outcome;
use crate::game::{Game, Move, Position};
use crate::learn::drill::{Base, Problem};
use crate::learn::quiz::{Form, Group, Help, Quiz, Reply, Slate, View};
use crate::ui::Key;
use crate::ui::capabilities::Controls;
use crate::ui::input::{Action, Binding, Field, PickStage, Picker, keys, moved_cursor};
use crate::ui::page::SlateCursor;
use crate::ui::screen::Context;

/// The keys that keep their usual meaning while a number is being typed.
const PASSED_KEYS: [Key; 7] = [
    Key::Char('?'),
    Key::Char('q'),
    Key::Char('Q'),
    Key::Char('t'),
    Key::Char('T'),
    Key::Char('i'),
    Key::Char('I'),
];
/// The keys that flip a bit, or keep their usual meaning, while the columns are shown.
const PASSED_AT_COLUMNS: [Key; 6] = [
    Key::Char('?'),
    Key::Char('q'),
    Key::Char('a'),
    Key::Char('s'),
    Key::Char('d'),
    Key::Char('f'),
];
/// The second click of a double click comes within this time.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
const NO_MOVE_CHOSEN: &str =
    "Choose your move first: use the arrows, type the amount, or click it.";
const NO_ANSWER_CHOSEN: &str =
    "Choose an answer first, with its letter or the arrows. Then press Enter.";
const TOO_SOON: &str = "That was too quick to count. Please answer again.";
const GIVE_MOVE: Binding = keys::ENTER
    .named("answer", "Answer with this move (or click it)")
    .after_feedback();
const GIVE_TEXT: Binding = keys::ENTER
    .named("answer", "Answer with what you have typed")
    .after_feedback();
const CHOOSE: Binding = keys::ENTER.named("choose", "Choose it (or click it)");
const BY_NUMBER: Binding = keys::DIGITS.named("", "Go to the one with this number");

pub struct AnswerForm {
    pub tries: Tries,
    /// The turn of the quiz that this form was made for.
    turn: u64,
    /// Whether the learner has put the board's cursor where it is.
    is_touched: bool,
    pub field: Field,
    pub picker: Picker,
    pub choice: usize,
    row: usize,
    column: usize,
    /// The digits of a column's size that have been typed so far.
    typed: u64,
    /// The form and the board that the cursors were last set for.
    form: Option<Form>,
    position: Option<Position>,
}

/// Whether an answer can be given again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tries {
    Many,
    /// With only one try, a stray key or click must not give an answer.
    One,
}

impl AnswerForm {
    pub fn new(quiz: &Quiz<impl Sized>, tries: Tries) -> Self {
        let mut form = Self {
            tries,
            turn: quiz.turn(),
            is_touched: false,
            field: match form_of(quiz) {
                Some(Form::Typed(symbols)) if flippable(quiz).is_some() => {
                    Field::for_answer(symbols).passing(&PASSED_AT_COLUMNS)
                }
                Some(Form::Typed(symbols)) => Field::for_answer(symbols),
                _ => Field::for_answer(Field::DIGITS).passing(&PASSED_KEYS),
            },
            picker: Picker::default(),
            choice: 0,
            row: 0,
            column: 0,
            typed: 0,
            form: None,
            position: None,
        };
        form.follow(quiz);
        form
    }

    /// Sets the cursors for a new kind of question, or a new board.
    pub fn follow(&mut self, quiz: &Quiz<impl Sized>) {
        if quiz.turn() != self.turn {
            *self = Self::new(quiz, self.tries);
        }
        let form = form_of(quiz).cloned();
        let is_new_form = form != self.form;
        if is_new_form {
            (self.choice, self.column) = (0, 0);
        }
        self.form = form;
        if let Some(chosen) = slate_of(quiz).and_then(|slate| slate.chosen) {
            self.row = chosen;
        }
        let Some(game) = game_of(quiz) else {
            return;
        };
        let position = game.position();
        match self.position.replace(position.clone()) {
            Some(before) if before == *position && !is_new_form => {}
            Some(_) => self.picker = self.picker.near(game),
            None => {
                self.picker = Picker::new(game);
                // The recipe goes on in the pile that it chose.
                let in_that_pile = position.moves().find(|made| made.pile == self.row);
                if let Some(made) = in_that_pile.filter(|_| self.row > 0) {
                    self.picker.select(&made, position);
                }
            }
        }
    }

    pub fn cursor(&self, quiz: &Quiz<impl Sized>) -> SlateCursor {
        match form_of(quiz) {
            Some(Form::Column) => SlateCursor::Column(self.column),
            Some(Form::Row) => SlateCursor::Row(self.row),
            Some(Form::Group) => SlateCursor::Cell(self.row, self.column),
            _ => SlateCursor::None,
        }
    }

    pub fn bindings(&self, quiz: &Quiz<impl Sized>) -> Vec<Binding> {
        let bindings = match (form_of(quiz), board_of(quiz)) {
            (_, Some(position)) => {
                let confirm = (self.tries == Tries::One).then_some(GIVE_MOVE);
                self.picker.bindings(position, confirm)
            }
            _ if flippable(quiz).is_some() => vec![GIVE_TEXT, keys::FLIP_BIT],
            (Some(Form::Number | Form::Typed(_)), _) => vec![GIVE_TEXT],
            (Some(Form::Verdict), _) => vec![keys::SAY_W, keys::SAY_L],
            (Some(Form::Choice(_)), _) => {
                vec![keys::UP_DOWN.labelled("move"), CHOOSE, keys::LETTERS]
            }
            (Some(Form::Row), _) => {
                vec![keys::UP_DOWN.labelled("move"), CHOOSE, BY_NUMBER]
            }
            (Some(Form::Column), _) => {
                vec![keys::SIDEWAYS.labelled("column"), CHOOSE, BY_NUMBER]
            }
            (Some(Form::Group), _) => {
                vec![
                    keys::ARROWS.named("move", "Go to a group (or h, j, k, l)"),
                    CHOOSE,
                ]
            }
            (Some(Form::Move | Form::GoOn) | None, _) => Vec::new(),
        };
        if quiz.feedback().is_none() {
            return bindings;
        }
        bindings.into_iter().map(Binding::after_feedback).collect()
    }

    pub fn field(&mut self, quiz: &Quiz<impl Sized>) -> Option<&mut Field> {
        matches!(form_of(quiz)?, Form::Number | Form::Typed(_)).then_some(&mut self.field)
    }

    /// The number in the field, if it has no more bits than the problem's columns.
    pub fn typed_number(&self, problem: &Problem) -> Option<u64> {
        let number = problem.read_number(self.field.text());
        number.filter(|number| number >> problem.bits == 0)
    }

    /// The cursor, for a move that has been typed as a whole line. The move counts as chosen.
    pub fn picker(&mut self) -> &mut Picker {
        self.is_touched = true;
        &mut self.picker
    }

    /// Someone who types words at a board has not meant the move that its cursor is on.
    pub fn stray_letter_typed(&self, quiz: &mut Quiz<impl Sized>) {
        if self.tries == Tries::One && board_of(quiz).is_some() {
            quiz.complain("Choose with the arrows, or type the amount in digits.");
        }
    }

    fn pick(
        &mut self,
        action: Action,
        quiz: &mut Quiz<impl Sized>,
        context: &Context,
    ) -> Option<Move> {
        if self.tries == Tries::One {
            // A doubled Enter or click may be left over from whatever brought the question up.
            // Later than that, a tap on a browser's button does what the board shows.
            let is_meant = context.is_by_touch && !is_too_soon(quiz, context);
            if action == Action::Confirm && !self.is_touched && !is_meant {
                let position = board_of(quiz)?;
                match self.picker.stage(position) {
                    PickStage::Handle => drop(self.picker.act(action, position)),
                    _ if context.is_by_touch => quiz.complain(TOO_SOON),
                    _ => quiz.complain(NO_MOVE_CHOSEN),
                }
                return None;
            }
            let is_by_mouse = matches!(action, Action::Point(_) | Action::Hover(_));
            if (is_by_mouse && is_too_soon(quiz, context))
                || (quiz.withdraw_complaint() && action == Action::Confirm)
            {
                return None;
            }
        }
        self.is_touched = true;
        self.picker.act(action, board_of(quiz)?)
    }

    /// Returns the reply once it is given.
    pub fn act(
        &mut self,
        action: Action,
        quiz: &mut Quiz<impl Sized>,
        context: &Context,
    ) -> Option<Reply> {
        if self.tries == Tries::One && matches!(form_of(quiz)?, Form::Choice(_) | Form::Verdict) {
            // A doubled Enter or click may be left over from whatever brought the question up.
            match action {
                Action::Confirm if !self.is_touched => {
                    quiz.complain(NO_ANSWER_CHOSEN);
                    return None;
                }
                Action::Choose(_) if is_too_soon(quiz, context) => {
                    quiz.complain(TOO_SOON);
                    return None;
                }
                _ => {
                    quiz.withdraw_complaint();
                    self.is_touched = true;
                }
            }
        }
        match (form_of(quiz)?, action) {
            (Form::Move, _) => return self.pick(action, quiz, context).map(Reply::Move),
            (Form::Number | Form::Typed(_), Action::Confirm) => {
                let reply = quiz.read(self.field.text().trim());
                self.field.set("");
                return reply.map_err(|complaint| quiz.complain(complaint)).ok();
            }
            (_, Action::FlipBit(bit)) => {
                let so_far = self.typed_number(flippable(quiz)?).unwrap_or(0);
                self.field.set(&(so_far ^ 1 << bit).to_string());
                quiz.withdraw_complaint();
                return None;
            }
            (Form::Verdict, Action::Choose(_)) => {
                let outcome = Outcome::loss_if(action == keys::SAY_L.action);
                return Some(Reply::Verdict(outcome));
            }
            (_, Action::Choose(index)) => self.point_at(index, quiz),
            (_, Action::Confirm) => {}
            _ => {
                self.move_cursor(action, quiz);
                return None;
            }
        }
        self.typed = 0;
        self.under_cursor(quiz)
    }

    fn under_cursor(&self, quiz: &Quiz<impl Sized>) -> Option<Reply> {
        let size = || Some(*slate_of(quiz)?.columns().get(self.column)?);
        Some(match form_of(quiz)? {
            Form::Choice(_) => Reply::Choice(self.choice),
            Form::Row => Reply::Row(self.row),
            Form::Column => Reply::Column(size()?),
            Form::Group => Reply::Group(Group {
                row: self.row,
                size: size()?,
            }),
            Form::Number | Form::Typed(_) | Form::Verdict | Form::Move | Form::GoOn => return None,
        })
    }

    /// `index` is that of a choice, or of a slate's cell, counted along each row in turn.
    pub fn point_at(&mut self, index: usize, quiz: &Quiz<impl Sized>) {
        match (form_of(quiz), slate_of(quiz)) {
            (Some(Form::Choice(choices)), _) if index < choices.len() => self.choice = index,
            (Some(form @ (Form::Column | Form::Row | Form::Group)), Some(slate)) => {
                let columns = slate.columns().len();
                self.column = index % columns;
                if *form != Form::Column {
                    self.row = (index / columns).min(slate.rows.len() - 1);
                }
            }
            _ => {}
        }
    }

    fn move_cursor(&mut self, action: Action, quiz: &Quiz<impl Sized>) {
        let along_a_list = |cursor: usize, total: usize| match action {
            Action::Digit(number @ 1..) => {
                moved_cursor(cursor, total, Action::Choose(usize::from(number) - 1))
            }
            _ => moved_cursor(cursor, total, action),
        };
        match (form_of(quiz), slate_of(quiz), action) {
            (Some(Form::Choice(choices)), ..) => {
                self.choice = along_a_list(self.choice, choices.len());
            }
            (Some(Form::Column), Some(slate), Action::Digit(digit)) => {
                self.type_size(digit.into(), &slate.columns());
            }
            (_, Some(slate), Action::Left | Action::Right) => {
                self.typed = 0;
                self.column = moved_cursor(self.column, slate.columns().len(), action);
            }
            (Some(Form::Row | Form::Group), Some(slate), _) => {
                self.row = along_a_list(self.row, slate.rows.len());
            }
            _ => {}
        }
    }

    fn type_size(&mut self, digit: u64, sizes: &[u64]) {
        let longer = self.typed * 10 + digit;
        self.typed = if sizes.contains(&longer) {
            longer
        } else {
            digit
        };
        if let Some(column) = sizes.iter().position(|&size| size == self.typed) {
            self.column = column;
        }
    }

    /// Brings the cursor to the answer, once the hints have given it away.
    pub fn show_the_answer(&mut self, quiz: &Quiz<impl Sized>) {
        let column_of = |size: u64| {
            let sizes = slate_of(quiz).map(Slate::columns).unwrap_or_default();
            sizes.iter().position(|&other| other == size).unwrap_or(0)
        };
        match (quiz.given_away(), board_of(quiz)) {
            (Some(Reply::Move(made)), Some(position)) => self.picker.select(&made, position),
            (Some(Reply::Choice(index)), _) => self.choice = index,
            (Some(Reply::Row(index)), _) => self.row = index,
            (Some(Reply::Column(size)), _) => self.column = column_of(size),
            (Some(Reply::Group(group)), _) => {
                (self.row, self.column) = (group.row, column_of(group.size));
            }
            _ => {}
        }
    }
}

/// Whether an answer may be the second half of a double click or press. A typed line never is.
fn is_too_soon(quiz: &Quiz<impl Sized>, context: &Context) -> bool {
    context.controls != Controls::Lines && context.now < quiz.asked_at() + DOUBLE_CLICK
}

fn form_of(quiz: &Quiz<impl Sized>) -> Option<&Form> {
    quiz.question().map(|prompt| &prompt.form)
}

/// The problem, if its answer can be given by flipping bits. Each of its columns then has a key.
pub fn flippable(quiz: &Quiz<impl Sized>) -> Option<&Problem> {
    let (Some(View::Numbers(problem, Help::Columns)), Some(_)) = (quiz.view(), quiz.question())
    else {
        return None;
    };
    let has_keys = problem.bits as usize <= keys::FLIP_BIT.keys().count();
    matches!(problem.wanted_number(), Some((_, Base::Dec)) if has_keys).then_some(problem)
}

fn slate_of(quiz: &Quiz<impl Sized>) -> Option<&Slate> {
    match quiz.view()? {
        View::Slate(slate) => Some(slate),
        _ => None,
    }
}

/// The game in which a move is being chosen, if the prompt asks for one.
fn game_of(quiz: &Quiz<impl Sized>) -> Option<&Game> {
    match (form_of(quiz)?, quiz.view()?) {
        (Form::Move, View::Board { game, .. }) => Some(game.game()),
        _ => None,
    }
}

fn board_of(quiz: &Quiz<impl Sized>) -> Option<&Position> {
    game_of(quiz).map(Game::position)
}
