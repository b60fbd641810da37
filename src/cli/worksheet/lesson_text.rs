//! A lesson's worksheet as plain text.

use std::io::{self, Write};
use std::slice;

use super::{FORM_FEED, MAX_CHIPS_DRAWN, TABLE_WIDTH};
use crate::game::figure::{Coins, Lane, Square};
use crate::learn::lesson::{Item, Paper, PaperProblem, WritingRoom, glossary};
use crate::learn::narration;
use crate::learn::quiz::{Shows, View};
use crate::text::join;

const PAGE_WIDTH: usize = 78;
const INDENT: &str = "     ";
const RULED_LINE: usize = 60;

pub fn write(out: &mut impl Write, paper: &Paper, command: &str) -> io::Result<()> {
    let lesson = paper.lesson;
    writeln!(out, "{}\n\nName: ____________________\n", lesson.title)?;
    write_block(out, "", [lesson.question.clone()])?;
    let mut key = Vec::new();
    for item in &paper.items {
        match item {
            Item::Reading(step, view) => {
                let figure = view.iter().flat_map(figure).collect();
                let lines = [vec![step.say.clone()], figure, vec![step.then.clone()]];
                write_block(out, INDENT, lines.concat())?;
            }
            Item::Example(problem) => {
                let lines = [
                    vec!["Worked example".into()],
                    asking(problem),
                    working(problem),
                ];
                write_block(out, INDENT, lines.concat())?;
            }
            Item::Exercise(number, step, problem) => {
                let label = format!("{number:>3}. ");
                write_block(
                    out,
                    &label,
                    [vec![step.say.clone()], asking(problem)].concat(),
                )?;
                write_room(out, problem.room)?;
                let (subject, then) = (problem.subject.clone(), step.then.clone());
                key.push((
                    label,
                    [vec![subject], working(problem), vec![then]].concat(),
                ));
            }
        }
    }
    for (word, meaning) in glossary(slice::from_ref(lesson)) {
        write_block(out, INDENT, [format!("{word}: {meaning}")])?;
    }
    if !key.is_empty() {
        writeln!(out, "{FORM_FEED}\nAnswer key: {}\n", lesson.title)?;
    }
    for (label, lines) in key {
        write_block(out, &label, lines)?;
    }
    write_block(out, "", [lesson.idea.clone()])?;
    writeln!(out, "Made by: {command}")
}

/// Wraps each line that has anything in it. `label` starts the first, and a blank line follows.
fn write_block(
    out: &mut impl Write,
    label: &str,
    lines: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    let lines = Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty()));
    if lines.is_empty() {
        return Ok(());
    }
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(PAGE_WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent);
    writeln!(out, "{}\n", textwrap::fill(&join(lines, "\n"), options))
}

fn write_room(out: &mut impl Write, room: WritingRoom) -> io::Result<()> {
    let lines = match room {
        WritingRoom::None => 0,
        WritingRoom::Little => 1,
        WritingRoom::Plenty => 3,
    };
    for _ in 0..lines {
        writeln!(out, "{INDENT}{}\n", "_".repeat(RULED_LINE))?;
    }
    Ok(())
}

fn asking(problem: &PaperProblem) -> Vec<String> {
    let mut lines = Vec::from_iter(problem.rules.clone());
    lines.extend(problem.figure.iter().flat_map(figure));
    lines.push(problem.instruction.into());
    lines.extend(problem.choices.iter().map(|answer| format!("[ ] {answer}")));
    lines
}

fn working(problem: &PaperProblem) -> Vec<String> {
    let figure = problem.worked_figure.iter().flat_map(figure);
    figure.chain(problem.working.iter().cloned()).collect()
}

fn figure(view: &View) -> Vec<String> {
    let drawn = |chips: u64, glyph: &str| glyph.repeat(chips as usize);
    let mut lines = narration::of_view(view);
    match view {
        View::Board { game, .. } => {
            lines.extend(narration::maps(game.position()));
            for (number, pile) in (1..).zip(game.position().piles()) {
                let row = match pile.lane() {
                    _ if pile.longest_row() > MAX_CHIPS_DRAWN => continue,
                    Lane::Chips(stacks) => {
                        join(stacks.iter().map(|it| drawn(it.now, "o")), " and ")
                    }
                    Lane::Pins(pins) => drawn(pins.standing, "|"),
                    Lane::Steps(steps) => {
                        let steps = steps.iter().map(|it| format!("[{}]", drawn(it.now, "o")));
                        format!("{} (step 1 is on the left)", join(steps, " "))
                    }
                    Lane::Strip(strip) if strip.length <= MAX_CHIPS_DRAWN => {
                        let [filled, empty] = match strip.coins {
                            Coins::Turning => ["H", "T"],
                            Coins::Sliding => ["o", "_"],
                        };
                        let place = |it: u64| {
                            if strip.now.contains(&it) {
                                filled
                            } else {
                                empty
                            }
                        };
                        join((1..=strip.length).map(place), " ")
                    }
                    Lane::Menu(_) | Lane::Strip(_) => continue,
                };
                lines.push(format!("  pile {number}: {row}"));
            }
        }
        View::Slate(slate) if slate.shows == Shows::Heap => {
            lines.push(drawn(slate.rows[0].loose, "o "));
        }
        View::Table(table) => {
            lines.clear();
            for sizes in Vec::from_iter(0..=table.last()).chunks(TABLE_WIDTH) {
                let label = |size: &u64| match table.labels.get(*size as usize) {
                    Some(label) => format!("{:>4}", label.to_string()),
                    None => "  __".into(),
                };
                let numbers = sizes.iter().map(|size| format!("{size:>4}"));
                lines.push(format!("pile  {}", join(numbers, "")));
                lines.push(format!(
                    "{:6}{}",
                    table.heading.word(),
                    join(sizes.iter().map(label), "")
                ));
            }
        }
        View::Grid(grid) => {
            lines = vec![grid.axes()];
            for y in (0..=grid.corner.y).rev() {
                let cell = |x| match grid.letter(Square { x, y }) {
                    "" => "  __".into(),
                    letter => format!("{letter:>4}"),
                };
                lines.push(format!("{y}{}", join((0..=grid.corner.x).map(cell), "")));
            }
            let numbers = (0..=grid.corner.x).map(|x| format!("{x:>4}"));
            lines.push(format!(" {}", join(numbers, "")));
        }
        View::Slate(_) | View::Sums(_) | View::Numbers(..) => {}
    }
    lines
}
