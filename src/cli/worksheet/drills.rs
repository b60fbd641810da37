//! A worksheet of drill questions.

use std::io::{self, Write};

use super::{FORM_FEED, MAX_CHIPS_DRAWN};
use crate::cli::args::Worksheet;
use crate::cli::interactive::rng;
use crate::learn::drill::{Kind, Problem};
use crate::store::html;
use crate::text::join;

const STYLE: &str = include_str!("../../../assets/worksheet.css");
/// The blank columns between the title and the name.
const TITLE_GAP: usize = 20;
const SUBJECT_WIDTH: usize = 30;

pub fn write(out: &mut impl Write, args: &Worksheet, seed: u64) -> io::Result<()> {
    let Worksheet { count, bits, .. } = *args;
    let questions = Problem::set(&args.kinds, bits, count.into(), &mut rng(Some(seed)));
    let kinds = join(&args.kinds, ",");
    let command =
        format!("nimsum worksheet --kinds {kinds} --count {count} --bits {bits} --seed {seed}");
    if args.html {
        write_html(out, &questions, seed, &command)
    } else {
        write_text(out, &questions, seed, &command)
    }
}

fn write_text(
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
fn write_html(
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
