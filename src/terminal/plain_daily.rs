//! The daily puzzle as lines in and lines out. Each position is asked as the `move` drill asks it.

use std::io::{self, Write};

use jiff::civil::Date;

use super::plain_drill::{ask, grade, warn, write_feedback};
use super::{now, today};
use crate::game::Pile;
use crate::learn::Standing;
use crate::learn::daily::{Occasion, POSITIONS, Puzzle};
use crate::learn::drill::Question;
use crate::store::Store;
use crate::ui::Glyphs;

pub fn daily(
    day: Date,
    glyphs: Glyphs,
    store: &mut Store,
    mut lines: impl Iterator<Item = io::Result<String>>,
    mut out: impl Write,
) -> io::Result<()> {
    let mut standing = Standing::of(&store.history());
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
        let feedback = grade(&question, &reply.text);
        if let Some(record) = puzzle.answer(feedback.correct, now().as_secs()) {
            standing.note(&record);
            warn(store.save(record))?;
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
