//! A reply to a lesson's question, as it is typed.

use crate::ai::Outcome;
use crate::game::{read_move, read_number};
use crate::learn::lesson::{Form, Group, Reply, Slate, Study, View, letter};
use crate::terminal::plain_play::typed_move;
use crate::text::{list, sentence};

pub fn typed_form(reply: Reply, study: &Study) -> String {
    match (reply, study.view().and_then(View::position)) {
        (Reply::Number(number) | Reply::Column(number), _) => number.to_string(),
        (Reply::Verdict(outcome), _) => outcome.letter().to_lowercase(),
        (Reply::Choice(index), _) => letter(index).into(),
        (Reply::Row(index), _) => (index + 1).to_string(),
        (Reply::Group(Group { row, size }), _) => format!("{} {size}", row + 1),
        (Reply::Move(made), Some(position)) => typed_move(position, &made),
        (Reply::Move(_) | Reply::GoOn | Reply::TakeBack, _) => String::new(),
    }
}

/// The error says how to answer. What is no answer costs nothing, even in a test.
pub fn read_reply(typed: &str, study: &Study) -> Result<Reply, String> {
    let form = study.question().map_or(&Form::GoOn, |prompt| &prompt.form);
    let words = typed.to_lowercase();
    let numbers = numbers_in(&words);
    match (form, study.view(), &numbers[..]) {
        (Form::Move, Some(View::Board { game, .. }), _) => read_move(typed, game.position())
            .map(Reply::Move)
            .map_err(sentence),
        (Form::Verdict, ..) => match words.trim_end_matches('.') {
            "w" | "win" => Ok(Reply::Verdict(Outcome::Win)),
            "l" | "lose" | "loss" => Ok(Reply::Verdict(Outcome::Loss)),
            _ => Err("Type w or l.".into()),
        },
        (Form::Choice(answers), ..) => choice(&words, answers).map(Reply::Choice),
        (Form::Column, Some(View::Slate(slate)), &[size]) => column(size, slate).map(Reply::Column),
        (Form::Row, Some(View::Slate(slate)), &[number]) => {
            index(number, slate.rows.len()).map(Reply::Row)
        }
        (Form::Group, Some(View::Slate(slate)), &[number, size]) => Ok(Reply::Group(Group {
            row: index(number, slate.rows.len())?,
            size: column(size, slate)?,
        })),
        (Form::Group, ..) => Err("Type a pile's number, and then a group's size.".into()),
        (Form::Number, _, &[number]) => Ok(Reply::Number(number)),
        _ => Err("Type one whole number, or help.".into()),
    }
}

/// None unless they are all that is there, but for the words that a question itself puts round one.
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

/// By its letter, or as it is written.
fn choice(words: &str, answers: &[String]) -> Result<usize, String> {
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

fn index(number: u64, total: usize) -> Result<usize, String> {
    let index = (0..total).find(|&index| index as u64 + 1 == number);
    index.ok_or_else(|| format!("They are numbered from 1 to {total}."))
}

fn column(size: u64, slate: &Slate) -> Result<u64, String> {
    let sizes = slate.columns();
    if sizes.contains(&size) {
        return Ok(size);
    }
    Err(format!("The sizes are {}.", list(sizes, "and")))
}
