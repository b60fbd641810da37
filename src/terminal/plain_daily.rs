//! The daily puzzle as lines in and lines out. Each position is asked as the `move` drill asks it.

use std::io::{self, Write};

use jiff::civil::Date;

use super::plain_drill::{ask, grade, write_feedback};
use super::{PlainKeeper, today};
use crate::game::Pile;
use crate::learn::Keeper;
use crate::learn::daily::{Occasion, POSITIONS, Puzzle};
use crate::learn::drill::Question;
use crate::ui::Glyphs;

/// What becomes of an answer that is no legal move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NonMoves {
    /// For a person, whose one try should not go on a slip of the finger.
    AskAgain,
    /// For a script, which expects one verdict for each line.
    AreWrong,
}

pub fn daily(
    day: Date,
    glyphs: Glyphs,
    non_moves: NonMoves,
    keeper: &mut PlainKeeper,
    mut lines: impl Iterator<Item = io::Result<String>>,
    mut out: impl Write,
) -> io::Result<()> {
    let mut standing = keeper.standing();
    let mut puzzle = Puzzle::of(day, today(), &standing.calendar);
    writeln!(out, "note: {}", introduction(&puzzle))?;
    let mut is_explained = false;
    while let Some(position) = puzzle.current() {
        let question = Question::Move(
            position
                .position()
                .piles()
                .iter()
                .map(Pile::chips)
                .collect(),
        );
        if !is_explained {
            is_explained = true;
            writeln!(out, "note: {}", question.instruction())?;
        }
        let Some(reply) = ask(&question, &mut lines, &mut out)? else {
            break;
        };
        if non_moves == NonMoves::AskAgain
            && let Err(complaint) = question.grade(&reply.text)
        {
            writeln!(out, "note: {complaint}")?;
            continue;
        }
        let feedback = grade(&question, &reply.text);
        if let Some(record) = puzzle.answer(feedback.correct, keeper.timestamp()) {
            standing.note(&record);
            keeper.save(record);
        }
        write_feedback(&mut out, &feedback)?;
    }
    writeln!(out, "score: {} of {}", puzzle.score(), puzzle.marks.len())?;
    if puzzle.current().is_none() {
        let share = puzzle.share(&standing.calendar);
        writeln!(
            out,
            "share: {}",
            String::from_iter(share.chars().map(|c| glyphs.adapt(c)))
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
