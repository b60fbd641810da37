//! Keys and clicks, made into a reply of the form that the question wants.

use crate::ai::Outcome;
use crate::game::{Position, read_number};
use crate::learn::lesson::{Form, Group, Reply, Slate, Study, View};
use crate::ui::Key;
use crate::ui::input::{Action, Binding, Field, Picker, keys, moved_cursor};
use crate::ui::page::SlateCursor;

/// The keys that work while a number is being typed.
const NOT_TYPED: [Key; 7] = [
    Key::Char('?'),
    Key::Char('q'),
    Key::Char('Q'),
    Key::Char('t'),
    Key::Char('T'),
    Key::Char('i'),
    Key::Char('I'),
];
const CHOOSE: Binding = keys::ENTER.named("choose", "Choose it (or click it)");
const BY_NUMBER: Binding = keys::DIGITS.named("", "Go to the one with this number");

pub struct Cursors {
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

fn form_of(study: &Study) -> Option<&Form> {
    study.question().map(|prompt| &prompt.form)
}

fn slate_of(study: &Study) -> Option<&Slate> {
    match study.view()? {
        View::Slate(slate) => Some(slate),
        _ => None,
    }
}

/// Where a move is being chosen.
fn board_of(study: &Study) -> Option<&Position> {
    match (form_of(study)?, study.view()?) {
        (Form::Move, View::Board { game, .. }) => Some(game.position()),
        _ => None,
    }
}

impl Cursors {
    pub fn new(study: &Study) -> Self {
        let mut input = Self {
            field: Field::for_answer(Field::DIGITS).passing(&NOT_TYPED),
            picker: Picker::default(),
            choice: 0,
            row: 0,
            column: 0,
            typed: 0,
            form: None,
            position: None,
        };
        input.follow(study);
        input
    }

    /// Sets the cursors for a new kind of question, or a new board.
    pub fn follow(&mut self, study: &Study) {
        let form = form_of(study).cloned();
        let is_new_form = form != self.form;
        if is_new_form {
            (self.choice, self.column) = (0, 0);
        }
        self.form = form;
        if let Some(chosen) = slate_of(study).and_then(|slate| slate.chosen) {
            self.row = chosen;
        }
        let Some(position) = board_of(study) else {
            return;
        };
        match self.position.replace(position.clone()) {
            Some(before) if before == *position && !is_new_form => {}
            Some(_) => self.picker = self.picker.near(position),
            None => {
                self.picker = Picker::new(position);
                // The recipe goes on in the pile that it chose.
                let in_that_pile = position.moves().find(|made| made.pile == self.row);
                if let Some(made) = in_that_pile.filter(|_| self.row > 0) {
                    self.picker.select(&made, position);
                }
            }
        }
    }

    pub fn cursor(&self, study: &Study) -> SlateCursor {
        match form_of(study) {
            Some(Form::Column) => SlateCursor::Column(self.column),
            Some(Form::Row) => SlateCursor::Row(self.row),
            Some(Form::Group) => SlateCursor::Cell(self.row, self.column),
            _ => SlateCursor::None,
        }
    }

    pub fn bindings(&self, study: &Study) -> Vec<Binding> {
        let bindings = match (form_of(study), board_of(study)) {
            (_, Some(position)) => self.picker.bindings(position, None),
            (Some(Form::Number), _) => {
                let check = keys::ENTER.named("check", "Check the number you typed");
                vec![check.after_feedback()]
            }
            (Some(Form::Verdict), _) => vec![keys::SAY_W, keys::SAY_L],
            (Some(Form::Choice(_)), _) => vec![
                keys::UP_DOWN.named("move", keys::UP_DOWN.help),
                CHOOSE,
                keys::LETTERS,
            ],
            (Some(Form::Row), _) => {
                vec![
                    keys::UP_DOWN.named("move", keys::UP_DOWN.help),
                    CHOOSE,
                    BY_NUMBER,
                ]
            }
            (Some(Form::Column), _) => {
                vec![
                    keys::SIDEWAYS.named("column", keys::SIDEWAYS.help),
                    CHOOSE,
                    BY_NUMBER,
                ]
            }
            (Some(Form::Group), _) => {
                vec![
                    keys::ARROWS.named("move", "Go to a group (or h, j, k, l)"),
                    CHOOSE,
                ]
            }
            (Some(Form::Move | Form::GoOn) | None, _) => Vec::new(),
        };
        if study.graded().is_none() {
            return bindings;
        }
        bindings.into_iter().map(Binding::after_feedback).collect()
    }

    /// Returns the reply once it is given, or why what was typed is none.
    pub fn act(&mut self, action: Action, study: &Study) -> Option<Result<Reply, &'static str>> {
        if let Some(position) = board_of(study) {
            return self.picker.act(action, position).map(Reply::Move).map(Ok);
        }
        match (form_of(study)?, action) {
            (Form::Number, Action::Confirm) => {
                let number = read_number(self.field.text().trim());
                self.field.set("");
                return Some(
                    number
                        .map(Reply::Number)
                        .or(Err("Type a whole number, then Enter.")),
                );
            }
            (Form::Verdict, Action::Choose(_)) => {
                let outcome = Outcome::loss_if(action == keys::SAY_L.main_action());
                return Some(Ok(Reply::Verdict(outcome)));
            }
            (_, Action::Choose(index)) => self.point_at(index, study),
            (_, Action::Confirm) => {}
            _ => {
                self.move_cursor(action, study);
                return None;
            }
        }
        self.typed = 0;
        self.under_cursor(study).map(Ok)
    }

    fn under_cursor(&self, study: &Study) -> Option<Reply> {
        let size = || Some(*slate_of(study)?.columns().get(self.column)?);
        Some(match form_of(study)? {
            Form::Choice(_) => Reply::Choice(self.choice),
            Form::Row => Reply::Row(self.row),
            Form::Column => Reply::Column(size()?),
            Form::Group => Reply::Group(Group {
                row: self.row,
                size: size()?,
            }),
            Form::Number | Form::Verdict | Form::Move | Form::GoOn => return None,
        })
    }

    /// `index` is that of a choice, or of a slate's cell, counted along each row in turn.
    pub fn point_at(&mut self, index: usize, study: &Study) {
        match (form_of(study), slate_of(study)) {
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

    fn move_cursor(&mut self, action: Action, study: &Study) {
        let along_a_list = |cursor: usize, total: usize| match action {
            Action::Digit(number @ 1..) => {
                moved_cursor(cursor, total, Action::Choose(usize::from(number) - 1))
            }
            _ => moved_cursor(cursor, total, action),
        };
        match (form_of(study), slate_of(study), action) {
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
    pub fn show_the_answer(&mut self, study: &Study) {
        let column_of = |size: u64| {
            let sizes = slate_of(study).map(Slate::columns).unwrap_or_default();
            sizes.iter().position(|&other| other == size).unwrap_or(0)
        };
        match (study.given_away(), board_of(study)) {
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
