//! A lesson's worksheet as a page for a printer. All of an author's words go through [`text`].

use std::io::{self, Write};
use std::slice;

use super::picture::pictures;
use super::{MAX_CHIPS_DRAWN, TABLE_WIDTH};
use crate::ai::explain::Reason;
use crate::ai::{Solved, explain};
use crate::game::figure::{Coins, Lane, Square, Stair, Strip};
use crate::game::{Pile, Shape};
use crate::learn::lesson::{Item, Paper, PaperProblem, Step, WritingRoom, glossary};
use crate::learn::quiz::{LabelTable, OutcomeGrid, RowCount, Shows, Slate, SlateRow, View};
use crate::play::Reveal;
use crate::store::html::{text, write_page};
use crate::text::join;

const STYLE: &str = include_str!("../../../assets/lesson.css");

pub fn write(out: &mut impl Write, paper: &Paper, command: &str) -> io::Result<()> {
    let body = format!("{}\n{}", sheet(paper), key(paper, command));
    write_page(out, &paper.lesson.title, STYLE, &body)
}

/// A paragraph, or nothing if there are no words.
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

fn figure(view: &View) -> String {
    let html = match view {
        View::Board { game, reveal, .. } => board(game.now(), *reveal),
        View::Slate(slate) => columns(slate),
        View::Table(table) => labels(table),
        View::Grid(grid) => outcomes(grid),
        View::Sums(_) | View::Numbers(..) => String::new(),
    };
    format!("<figure>{html}</figure>")
}

fn chips(count: u64) -> String {
    "<i></i>".repeat(count as usize)
}

fn board(solved: &Solved, reveal: Reveal) -> String {
    let position = solved.position();
    if position.sizes_are_values() && reveal >= Reveal::Groups {
        let piles = Vec::from_iter(position.piles().iter().map(Pile::chips));
        let shows = match reveal {
            Reveal::Groups => Shows::Chips,
            Reveal::Panel => Shows::Digits,
            _ => Shows::Both,
        };
        if let Some(mut slate) = Slate::if_it_fits(&piles, shows) {
            if reveal.gives_the_answer() {
                slate.odd = solved.grundy().unwrap_or(0);
            }
            return columns(&slate);
        }
    }
    let shows_values =
        reveal >= Reveal::Binary && matches!(explain::reason(solved), Reason::NimSum(_));
    let mut rows = String::new();
    for (number, pile) in (1..).zip(position.piles()) {
        let rule = match position.only_rule() {
            Some(_) => String::new(),
            None => format!(": {}", text(pile.rule().title())),
        };
        let noun = match pile.rule().shape() {
            Shape::Vertex(_) => "token",
            _ => "pile",
        };
        let value = solved.value_of(pile).filter(|_| shows_values);
        let value = value.map(|value| format!("<td>value {value}</td>"));
        rows += &format!(
            r#"<tr><td class="name">{noun} {number}{rule}</td><th>{}</th><td>{}</td>{}</tr>"#,
            text(pile.name()),
            pieces(pile),
            value.unwrap_or_default()
        );
    }
    format!("{}<table>{rows}</table>", pictures(position))
}

fn pieces(pile: &Pile) -> String {
    match pile.lane() {
        _ if pile.longest_row() > MAX_CHIPS_DRAWN => String::new(),
        Lane::Chips(stacks) => join(stacks.iter().map(|stack| chips(stack.now)), "<br>"),
        Lane::Pins(pins) => r#"<i class="pin"></i>"#.repeat(pins.standing as usize),
        Lane::Menu(_) => String::new(),
        Lane::Steps(steps) => {
            let step =
                |(number, step): (usize, &Stair)| format!("step {number}: {}", chips(step.now));
            let lines = Vec::from_iter((1..).zip(&steps).map(step));
            join(lines.iter().rev(), "<br>")
        }
        Lane::Strip(coins) => strip(&coins),
    }
}

fn strip(strip: &Strip) -> String {
    if strip.length > MAX_CHIPS_DRAWN {
        return String::new();
    }
    let cell = |place: &u64| match (strip.coins, strip.now.contains(place)) {
        (Coins::Turning, true) => "<td><b>H</b></td>",
        (Coins::Turning, false) => "<td>T</td>",
        (Coins::Sliding, true) => "<td><i></i></td>",
        (Coins::Sliding, false) => "<td></td>",
    };
    let mut html = String::new();
    for places in Vec::from_iter(1..=strip.length).chunks(TABLE_WIDTH) {
        html += &format!(
            r#"<table class="columns"><tr>{}</tr><tr>{}</tr></table>"#,
            join(places.iter().map(|place| format!("<th>{place}</th>")), ""),
            join(places.iter().map(cell), "")
        );
    }
    html
}

fn columns(slate: &Slate) -> String {
    let sizes = slate.columns();
    let across = |cell: &dyn Fn(u64) -> String| join(sizes.iter().map(|&size| cell(size)), "");
    let heading = across(&|size| format!("<th>{size}</th>"));
    let mut rows = format!(r#"<tr><td class="name"></td><td class="name"></td>{heading}</tr>"#);
    for (number, row) in (1..).zip(&slate.rows) {
        let count = match row.count {
            RowCount::Unknown => "?".into(),
            RowCount::Is(count) | RowCount::Was(count) => count.to_string(),
        };
        let cells = across(&|size| cell(slate.shows, row, size));
        rows += &format!(r#"<tr><td class="name">pile {number}</td><th>{count}</th>{cells}</tr>"#);
    }
    if slate.odd > 0 {
        let mark = |size: u64| if slate.odd & size == 0 { "" } else { "odd" };
        let marks = across(&|size| format!("<th>{}</th>", mark(size)));
        rows += &format!(r#"<tr><td class="name"></td><td class="name"></td>{marks}</tr>"#);
    }
    let heap = match slate.shows {
        Shows::Heap => format!(r#"<p class="heap">{}</p>"#, chips(slate.rows[0].loose)),
        Shows::Chips | Shows::Digits | Shows::Both => String::new(),
    };
    format!(r#"<div>{heap}<table class="columns">{rows}</table></div>"#)
}

fn cell(shows: Shows, row: &SlateRow, size: u64) -> String {
    let digit = row.digit(size).filter(|_| shows != Shows::Chips);
    let digit = digit.map(|digit| format!("<b>{digit}</b>"));
    let group = match shows {
        Shows::Digits => String::new(),
        Shows::Chips | Shows::Both | Shows::Heap => chips(row.groups & size),
    };
    let class = match shows {
        _ if row.paired & size != 0 => "paired",
        Shows::Both | Shows::Heap if row.groups == 0 => "empty",
        _ => "",
    };
    format!(
        r#"<td class="{class}">{}{group}</td>"#,
        digit.unwrap_or_default()
    )
}

fn outcomes(grid: &OutcomeGrid) -> String {
    let mut rows = String::new();
    for y in (0..=grid.corner.y).rev() {
        let cell = |x| format!("<td><b>{}</b></td>", grid.letter(Square { x, y }));
        rows += &format!(
            "<tr><th>{y}</th>{}</tr>",
            join((0..=grid.corner.x).map(cell), "")
        );
    }
    let numbers = join((0..=grid.corner.x).map(|x| format!("<th>{x}</th>")), "");
    let axes = text(grid.axes());
    format!(r#"<div><table class="columns">{rows}<tr><th></th>{numbers}</tr></table>{axes}</div>"#)
}

fn labels(table: &LabelTable) -> String {
    let mut html = String::new();
    for sizes in Vec::from_iter(0..=table.last()).chunks(TABLE_WIDTH) {
        let label = |size: &u64| match table.labels.get(*size as usize) {
            Some(label) => format!("<td><b>{label}</b></td>"),
            None => "<td></td>".into(),
        };
        html += &format!(
            r#"<table class="columns"><tr><td class="name">pile</td>{}</tr><tr><td class="name">{}</td>{}</tr></table>"#,
            join(sizes.iter().map(|size| format!("<th>{size}</th>")), ""),
            table.heading.word(),
            join(sizes.iter().map(label), "")
        );
    }
    format!("<div>{html}</div>")
}
