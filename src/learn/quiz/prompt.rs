//! A question, a reply to it, and what is said of the reply, as plain data.

use super::{BinaryWorking, Group, Slate, View};
use crate::ai::explain;
use crate::game::{Move, read_move, read_number, typed_move};
use crate::nimber::Outcome;
use crate::text::{list, sentence};

/// Something to do, one prompt at a time.
pub trait Exercise: Send {
    /// `None` once the exercise is done.
    fn prompt(&self) -> Option<Prompt>;

    /// `reply` is of the prompt's form. Returns what there is to say about it.
    fn answer(&mut self, reply: Reply) -> Option<Feedback>;

    fn view(&self) -> Option<View>;
}

#[derive(Debug, Clone)]
pub struct Prompt {
    pub words: String,
    pub form: Form,
    /// The hints lead from a nudge to the answer itself.
    pub hints: Vec<String>,
    pub solution: Reply,
}

impl Prompt {
    pub fn new(words: impl Into<String>, form: Form, hints: Vec<String>, solution: Reply) -> Self {
        Self {
            words: words.into(),
            form,
            hints,
            solution,
        }
    }

    /// `next` is what will happen, such as "try again".
    pub fn go_on(next: &str) -> Self {
        Self::new(next, Form::GoOn, Vec::new(), Reply::GoOn)
    }

    pub fn for_move(words: impl Into<String>, hints: Vec<String>, answer: Move) -> Self {
        Self::new(words, Form::Move, hints, Reply::Move(answer))
    }

    pub fn number(words: impl Into<String>, mut hints: Vec<String>, answer: u64) -> Self {
        hints.push(format!("The answer is {answer}."));
        Self::new(words, Form::Number, hints, Reply::Number(answer))
    }

    pub fn verdict(words: impl Into<String>, mut hints: Vec<String>, answer: Outcome) -> Self {
        hints.push(format!("The answer is {}.", explain::verb(answer)));
        Self::new(words, Form::Verdict, hints, Reply::Verdict(answer))
    }

    pub fn column(words: impl Into<String>, mut hints: Vec<String>, size: u64) -> Self {
        hints.push(format!("Choose the {size}s."));
        Self::new(words, Form::Column, hints, Reply::Column(size))
    }

    pub fn choice(words: &str, choices: Vec<String>, mut hints: Vec<String>, index: usize) -> Self {
        hints.push(format!("It is answer {}.", letter(index)));
        Self::new(words, Form::Choice(choices), hints, Reply::Choice(index))
    }
}

/// What kind of reply a prompt takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    Number,
    /// Text that the exercise reads for itself. These are the characters that it needs.
    Typed(&'static str),
    Verdict,
    Choice(Vec<String>),
    /// A move on the board that is shown.
    Move,
    /// A column of the slate.
    Column,
    /// A row of the slate.
    Row,
    /// A group on the slate.
    Group,
    /// No answer is wanted, only a look. The prompt's words say what comes next.
    GoOn,
}

impl Form {
    pub fn how_to_type(&self) -> &'static str {
        match self {
            Self::Number => "Type a number.",
            Self::Typed(_) => "Type your answer.",
            Self::Verdict => "Type w for win, or l for lose.",
            Self::Choice(_) => "Type the letter of an answer.",
            Self::Move => "Type a move.",
            Self::Column => "Type a column's size, such as 4.",
            Self::Row => "Type a pile's number.",
            Self::Group => "Type a pile and a size: '2 4' is the group of 4 in pile 2.",
            Self::GoOn => "Press Enter.",
        }
    }

    /// The reply that some text stands for. The error says how to answer.
    pub fn read(&self, typed: &str, view: Option<&View>) -> Result<Reply, String> {
        let words = typed.to_lowercase();
        let numbers = numbers_in(&words);
        match (self, view, &numbers[..]) {
            (Form::Move, Some(View::Board { game, .. }), _) => read_move(typed, game.position())
                .map(Reply::Move)
                .map_err(sentence),
            (Form::Typed(_), ..) => Ok(Reply::Typed(typed.into())),
            (Form::Verdict, ..) => match words.trim_end_matches('.') {
                "w" | "win" => Ok(Reply::Verdict(Outcome::Win)),
                "l" | "lose" | "loss" => Ok(Reply::Verdict(Outcome::Loss)),
                _ => Err(self.how_to_type().into()),
            },
            (Form::Choice(answers), ..) => read_choice(&words, answers).map(Reply::Choice),
            (Form::Column, Some(View::Slate(slate)), &[size]) => {
                read_column(size, slate).map(Reply::Column)
            }
            (Form::Row, Some(View::Slate(slate)), &[number]) => {
                read_row(number, slate.rows.len()).map(Reply::Row)
            }
            (Form::Group, Some(View::Slate(slate)), &[number, size]) => Ok(Reply::Group(Group {
                row: read_row(number, slate.rows.len())?,
                size: read_column(size, slate)?,
            })),
            (Form::Group, ..) => Err("Type a pile's number, and then a group's size.".into()),
            (Form::Number, _, &[number]) => Ok(Reply::Number(number)),
            _ => Err("Type one whole number.".into()),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    Number(u64),
    Typed(String),
    Verdict(Outcome),
    /// The answer's index.
    Choice(usize),
    Move(Move),
    /// The size of the column's groups.
    Column(u64),
    /// The row's index.
    Row(usize),
    Group(Group),
    GoOn,
    /// Goes on from a move that has been played out, to where it was made.
    TakeBack,
}

impl Reply {
    /// The reply as it would be typed.
    pub fn typed(&self, view: Option<&View>) -> String {
        match (self.clone(), view.and_then(View::position)) {
            (Reply::Number(number) | Reply::Column(number), _) => number.to_string(),
            (Reply::Typed(text), _) => text,
            (Reply::Verdict(outcome), _) => outcome.letter().to_lowercase(),
            (Reply::Choice(index), _) => letter(index).into(),
            (Reply::Row(index), _) => (index + 1).to_string(),
            (Reply::Group(Group { row, size }), _) => format!("{} {size}", row + 1),
            (Reply::Move(made), Some(position)) => typed_move(position, &made),
            (Reply::Move(_) | Reply::GoOn | Reply::TakeBack, _) => String::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Feedback {
    pub grade: Grade,
    pub reason: String,
    /// The method that suits these numbers.
    pub advice: Option<String>,
    pub working: Option<BinaryWorking>,
}

impl Feedback {
    pub fn right(reason: impl Into<String>) -> Self {
        Self::new(Grade::Right, reason)
    }

    pub fn wrong(reason: impl Into<String>) -> Self {
        Self::new(Grade::Wrong, reason)
    }

    pub fn neither(reason: impl Into<String>) -> Self {
        Self::new(Grade::Neither, reason)
    }

    pub fn right_if(is_right: bool, reason: impl Into<String>) -> Self {
        Self::new(if is_right { Grade::Right } else { Grade::Wrong }, reason)
    }

    pub fn new(grade: Grade, reason: impl Into<String>) -> Self {
        Self {
            grade,
            reason: reason.into(),
            advice: None,
            working: None,
        }
    }

    pub fn unread(reason: impl Into<String>) -> Self {
        Self::new(Grade::Unread, reason)
    }

    pub fn is_right(&self) -> bool {
        self.grade == Grade::Right
    }

    /// Only a wrong answer is shown the working.
    pub fn with_working(correct: bool, reason: String, working: BinaryWorking) -> Self {
        Self {
            working: (!correct).then_some(working),
            ..Self::right_if(correct, reason)
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Right,
    Wrong,
    /// News, or a try that is neither right nor wrong.
    Neither,
    /// What was given is no answer at all.
    Unread,
}

impl Grade {
    /// What its line begins with, in plain mode.
    pub fn label(self) -> &'static str {
        match self {
            Self::Right => "correct",
            Self::Wrong => "wrong",
            Self::Neither | Self::Unread => "note",
        }
    }
}

/// Answers go by letters, since they may be numbers themselves.
pub fn letter(index: usize) -> char {
    ('a'..='z').nth(index).unwrap_or('?')
}

/// The numbers in `text`. There are none if it has any word but those that questions put round a number.
pub fn numbers_in(text: &str) -> Vec<u64> {
    let mut numbers = Vec::new();
    for word in text
        .trim_end_matches('.')
        .replace(',', " ")
        .split_whitespace()
    {
        match read_number(word.trim_end_matches('s')) {
            Ok(number) => numbers.push(number),
            Err(_) if matches!(word, "pile" | "the" | "chips" | "and") => {}
            Err(_) => return Vec::new(),
        }
    }
    numbers
}

/// An answer is chosen by its letter, or by its own words.
fn read_choice(words: &str, answers: &[String]) -> Result<usize, String> {
    let words = words
        .trim_start_matches("answer ")
        .trim_end_matches(['.', ')']);
    let is_written = |answer: &String| answer.to_lowercase().trim_end_matches('.') == words;
    let by_letter = (0..answers.len()).find(|&index| words.chars().eq([letter(index)]));
    let last = letter(answers.len() - 1);
    by_letter
        .or(answers.iter().position(is_written))
        .ok_or_else(|| format!("Type a letter from a to {last}."))
}

fn read_row(number: u64, total: usize) -> Result<usize, String> {
    let index = (0..total).find(|&index| index as u64 + 1 == number);
    index.ok_or_else(|| format!("The piles are numbered from 1 to {total}."))
}

fn read_column(size: u64, slate: &Slate) -> Result<u64, String> {
    let sizes = slate.columns();
    if sizes.contains(&size) {
        return Ok(size);
    }
    Err(format!("Type one of the sizes {}.", list(sizes, "or")))
}
