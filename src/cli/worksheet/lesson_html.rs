//! A lesson's worksheet as a page for a printer. All of an author's words go through [`text`].

use std::io::{self, Write};
use std::slice;

use super::figure::figure;
use crate::learn::lesson::{Item, Paper, PaperProblem, Step, WritingRoom, glossary};
use crate::store::html::{text, write_page};
use crate::text::join;

const STYLE: &str = include_str!("../../../assets/lesson.css");

pub fn write(out: &mut impl Write, paper: &Paper, command: &str) -> io::Result<()> {
    let body = format!("{}\n{}", sheet(paper), key(paper, command));
    write_page(out, &paper.lesson.title, STYLE, &body)
}

/// Nothing, if there are no words.
fn paragraph(class: &str, words: &str) -> String {
    if words.is_empty() {
        return String::new();
    }
    format!(r#"<p class="{class}">{}</p>"#, text(words))
}

fn sheet(paper: &Paper) -> String {
    let title = text(&paper.lesson.title);
    let mut parts = vec![format!(
        r#"<header><div><h1>{title}</h1><p class="blank">Name</p></div>{}</header>"#,
        paragraph("question", &paper.lesson.question)
    )];
    for item in &paper.items {
        parts.push(match item {
            Item::Reading(step, view) => format!(
                "<article>{}{}{}</article>",
                paragraph("say", &step.say),
                view.as_ref().map(figure).unwrap_or_default(),
                paragraph("say", &step.then)
            ),
            Item::Example(problem) => format!(
                r#"<article class="example"><h2>Worked example</h2>{}{}</article>"#,
                asking(problem),
                working(problem)
            ),
            Item::Exercise(number, step, problem) => exercise(*number, step, problem),
        });
    }
    let words = glossary(slice::from_ref(paper.lesson));
    for (index, (word, meaning)) in words.into_iter().enumerate() {
        let heading = if index == 0 { "<h2>Words</h2>" } else { "" };
        let (word, meaning) = (text(word), text(meaning));
        parts.push(format!(
            r#"<div class="word">{heading}<p><b>{word}:</b> {meaning}</p></div>"#
        ));
    }
    format!("<section>\n{}\n</section>", join(parts, "\n"))
}

fn asking(problem: &PaperProblem) -> String {
    let mut html = paragraph("rules", problem.rules.as_deref().unwrap_or_default());
    html.extend(problem.figure.as_ref().map(figure));
    html += &paragraph("instruction", problem.instruction);
    for answer in &problem.choices {
        html += &paragraph("choice", answer);
    }
    html
}

fn exercise(number: usize, step: &Step, problem: &PaperProblem) -> String {
    let room = match problem.room {
        WritingRoom::None => "",
        WritingRoom::Little => r#"<div class="room"></div>"#,
        WritingRoom::Plenty => r#"<div class="room plenty"></div>"#,
    };
    let (say, asking) = (paragraph("say", &step.say), asking(problem));
    format!(r#"<article class="numbered"><h2>{number}</h2>{say}{asking}{room}</article>"#)
}

fn working(problem: &PaperProblem) -> String {
    let figure = problem.worked_figure.as_ref().map(figure);
    let lines = problem
        .working
        .iter()
        .map(|line| paragraph("working", line));
    format!(
        r#"<div class="worked">{}<div>{}</div></div>"#,
        figure.unwrap_or_default(),
        join(lines, "")
    )
}

fn key(paper: &Paper, command: &str) -> String {
    let mut parts = Vec::new();
    for item in &paper.items {
        if let Item::Exercise(number, step, problem) = item {
            let subject = paragraph("rules", &problem.subject);
            let (working, then) = (working(problem), paragraph("then", &step.then));
            parts.push(format!(
                r#"<article class="numbered"><h2>{number}</h2>{subject}{working}{then}</article>"#
            ));
        }
    }
    let idea = paragraph("question", &paper.lesson.idea);
    let footer = format!("<footer>{idea}Made by: {}</footer>", text(command));
    if parts.is_empty() {
        return footer;
    }
    let title = text(&paper.lesson.title);
    format!(
        "<section class=\"key\">\n<h1>Answer key: {title}</h1>\n{}\n{footer}\n</section>",
        join(parts, "\n")
    )
}
