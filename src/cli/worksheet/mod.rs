//! `nimsum worksheet`: exercises on one sheet, and their answers on another.

mod drills;
mod figure;
mod lesson_html;
mod lesson_text;
mod picture;

use std::io::Write;
use std::ops::Range;

use color_eyre::Result;

use super::args::Worksheet;
use super::interactive::rng;
use super::learn::{LessonUse, find_lesson};
use crate::learn::lesson::Paper;
use crate::text::printable;

/// Larger piles are given only as numbers.
const MAX_CHIPS_DRAWN: u64 = 63;
/// The piles of a table that fit across a page.
const TABLE_WIDTH: usize = 16;
/// A seed is printed on the sheet, so a random one is kept short.
const RANDOM_SEEDS: Range<u64> = 0..100_000;
/// Starts a new sheet of paper.
const FORM_FEED: char = '\x0c';

pub fn run(args: &Worksheet, out: &mut impl Write) -> Result<()> {
    let seed = args
        .seed
        .unwrap_or_else(|| rand::random_range(RANDOM_SEEDS));
    let Some(name) = &args.lesson else {
        return Ok(drills::write(out, args, seed)?);
    };
    let lesson = find_lesson(name, LessonUse::Using)?;
    let paper = Paper::of(&lesson, &mut rng(Some(seed)));
    let name = for_a_shell(&printable(name));
    let command = format!("nimsum worksheet --lesson {name} --seed {seed}");
    if args.html {
        lesson_html::write(out, &paper, &command)?;
    } else {
        lesson_text::write(out, &paper, &command)?;
    }
    Ok(())
}

fn for_a_shell(word: &str) -> String {
    if word
        .chars()
        .all(|c| c.is_alphanumeric() || "-_./".contains(c))
    {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
