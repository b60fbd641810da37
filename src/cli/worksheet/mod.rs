//! `nimsum worksheet`: chooses between drills and a lesson, and lays out the sheet of drills.

mod lesson_html;
mod lesson_text;
mod picture;

use std::io::{self, Write};
use std::ops::Range;

use color_eyre::Result;

use super::args::Worksheet;
use super::input::{LessonUse, find_lesson, rng};
use crate::learn::drill::{Kind, Problem};
use crate::learn::lesson::Paper;
use crate::store::html;
use crate::text::{join, printable};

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
        return Ok(write_drills(out, args, seed)?);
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

const STYLE: &str = include_str!("../../../assets/worksheet.css");
/// The blank columns between the title and the name.
const TITLE_GAP: usize = 20;
const SUBJECT_WIDTH: usize = 30;

fn write_drills(out: &mut impl Write, args: &Worksheet, seed: u64) -> io::Result<()> {
    let Worksheet { count, bits, .. } = *args;
    let questions = Problem::set(&args.kinds, bits, count.into(), &mut rng(Some(seed)));
    let kinds = join(&args.kinds, ",");
    let command =
        format!("nimsum worksheet --kinds {kinds} --count {count} --bits {bits} --seed {seed}");
    if args.html {
        write_drills_as_html(out, &questions, seed, &command)
    } else {
        write_drills_as_text(out, &questions, seed, &command)
    }
}

fn write_drills_as_text(
    out: &mut impl Write,
    questions: &[Problem],
    seed: u64,
    command: &str,
) -> io::Result<()> {
    let gap = " ".repeat(TITLE_GAP);
    writeln!(out, "Nim worksheet {seed}{gap}Name: ____________________\n")?;
    for (number, question) in (1..).zip(questions) {
        let subject = question.subject();
        writeln!(out, "{number:>3}. {}", question.instruction())?;
        writeln!(out, "     {subject:SUBJECT_WIDTH$}Answer: ____________\n")?;
    }
    writeln!(out, "{FORM_FEED}\nAnswer key for worksheet {seed}\n")?;
    for (number, question) in (1..).zip(questions) {
        writeln!(out, "{number:>3}. {}", question.key())?;
    }
    writeln!(out, "\nMade by: {command}")
}

/// Every word on the page is the program's own, so there is nothing to escape.
fn write_drills_as_html(
    out: &mut impl Write,
    questions: &[Problem],
    seed: u64,
    command: &str,
) -> io::Result<()> {
    let exercises = join(questions.iter().map(exercise_item), "\n");
    let answers = join(questions.iter().map(answer_item), "\n");
    let body = format!(
        r#"<section>
<header><h1>Nim worksheet {seed}</h1><p class="blank">Name</p></header>
<ol>
{exercises}
</ol>
</section>
<section class="key">
<h1>Answer key for worksheet {seed}</h1>
<ol>
{answers}
</ol>
<footer>Made by: {command}</footer>
</section>"#
    );
    html::write_page(out, &format!("Nim worksheet {seed}"), STYLE, &body)
}

fn exercise_item(question: &Problem) -> String {
    let instruction = question.instruction();
    let figure = figure(question);
    format!(r#"<li><p>{instruction}</p>{figure}<p class="blank">Answer</p></li>"#)
}

fn answer_item(question: &Problem) -> String {
    let subject = question.subject();
    let key = question.key();
    format!("<li><b>{subject}</b> &rarr; {key}</li>")
}

fn figure(problem: &Problem) -> String {
    let question = &problem.question;
    let piles = &*question.numbers();
    let has_piles = matches!(question.kind(), Kind::Sum | Kind::Verdict | Kind::Move);
    let is_too_large = piles.iter().any(|&chips| chips > MAX_CHIPS_DRAWN);
    if !has_piles || is_too_large {
        return format!(r#"<p class="subject">{}</p>"#, problem.subject());
    }
    let mut rows = String::new();
    for (number, &chips) in (1..).zip(piles) {
        let drawn = "<i></i>".repeat(chips as usize);
        rows += &format!("<tr><td>pile {number}</td><th>{chips}</th><td>{drawn}</td></tr>");
    }
    format!("<table>{rows}</table>")
}
