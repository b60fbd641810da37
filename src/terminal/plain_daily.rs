//! The daily puzzle as lines in and lines out. Each position is asked as the `move` drill asks it.

use std::io::{self, Write};

use jiff::civil::Date;

use super::plain_quiz::{NonAnswers, PlainQuiz};
use super::{PlainKeeper, today};
use crate::learn::Keeper;
use crate::learn::daily::{Occasion, POSITIONS, Puzzle};
use crate::learn::drill::{Problem, Question};
use crate::ui::Glyphs;

pub fn daily(
    day: Date,
    glyphs: Glyphs,
    non_answers: NonAnswers,
    keeper: &mut PlainKeeper,
    lines: impl Iterator<Item = io::Result<String>>,
    out: impl Write,
) -> io::Result<()> {
    let mut standing = keeper.standing();
    let mut puzzle = Puzzle::of(day, today(), &standing.calendar);
    let mut quiz = PlainQuiz::new(non_answers, lines, out);
    quiz.say("note", introduction(&puzzle))?;
    while let Some(start) = puzzle.current() {
        let Some((answer, feedback)) =
            quiz.ask(&Problem::new(Question::Move(start.position().clone())))?
        else {
            break;
        };
        if let Some(record) = puzzle.answer(answer.correct, answer.at) {
            standing.note(&record);
            keeper.save(record);
        }
        quiz.write_feedback(&feedback)?;
        if let Some(refusal) = keeper.take_refusal() {
            quiz.say("note", refusal)?;
            standing = keeper.standing();
            puzzle.follow(&standing.calendar);
        }
    }
    quiz.say(
        "score",
        format!("{} of {}", puzzle.score(), puzzle.marks.len()),
    )?;
    if puzzle.current().is_none() {
        let share = puzzle.share(&standing.calendar);
        quiz.say(
            "share",
            String::from_iter(share.chars().map(|c| glyphs.adapt(c))),
        )?;
    }
    Ok(())
}

fn introduction(puzzle: &Puzzle) -> String {
    let day = puzzle.day;
    match (puzzle.occasion, POSITIONS - puzzle.marks.len()) {
        (Occasion::Practice, _) => format!("The puzzle of {day}, as practice."),
        (Occasion::Today, 0) => {
            format!("You have finished the puzzle of {day}. Five more tomorrow.")
        }
        (Occasion::Today, left) => {
            format!("The puzzle of {day}: {left} to go, with one try at each.")
        }
    }
}
