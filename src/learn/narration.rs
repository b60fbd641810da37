//! What a screen would draw, as lines of text: for plain mode, and for worksheets with no HTML.

use super::lesson::{Lesson, glossary};
use crate::ai::explain::{self, Reason, powers_of_two};
use crate::ai::{Outcome, Solved};
use crate::game::figure::{Coverage, PilePicture};
use crate::game::{Pile, Position, Shape, Size};
use crate::learn::quiz::{LabelTable, RowCount, Shows, Slate, View};
use crate::play::Reveal;
use crate::text::{count, join, list};

pub fn of_position(solved: &Solved, reveal: Reveal) -> Vec<String> {
    let position = solved.position();
    let mut lines = vec![format!("position: {position}")];
    if position.is_over() {
        return lines;
    }
    for (number, pile) in (1..).zip(position.piles()) {
        if pile.has_move() {
            lines.extend(pile.rule().ruleset().narrate(number, pile.state()));
        }
    }
    lines.extend(working(solved, reveal));
    lines
}

/// As much of the panel as the stage allows, on one line.
fn working(solved: &Solved, reveal: Reveal) -> Option<String> {
    let position = solved.position();
    let values = explain::values(solved).into_iter();
    let sums_matter = matches!(
        explain::reason(solved),
        Reason::NimSum(_) | Reason::Flipped { .. }
    );
    match reveal {
        Reveal::Groups if position.sizes_are_values() => {
            Some(format!("groups: {}", join(values.map(groups), ", ")))
        }
        Reveal::Binary if sums_matter => {
            let binary = values.map(|value| format!("{value:b}"));
            Some(format!("values in binary: {}", join(binary, ", ")))
        }
        Reveal::Binary if explain::reason(solved) == Reason::Backward => {
            let pile = &position.piles()[0];
            let is_lost = |size: &u64| {
                solved.outcome_alone(pile.rule(), &Size::One(*size)) == Some(Outcome::Loss)
            };
            let lost = join((0..pile.chips()).filter(is_lost), ", ");
            (!lost.is_empty()).then(|| format!("smaller piles that are traps: {lost}"))
        }
        Reveal::Panel if sums_matter => {
            let xor = values.clone().fold(0, |xor, value| xor ^ value);
            let binary = join(values.map(|value| format!("{value:b}")), ", ");
            Some(format!("values in binary: {binary}; their XOR is {xor:b}"))
        }
        Reveal::Sum => {
            let outcome = solved.outcome();
            let why = explain::why(solved);
            Some(format!("verdict: {outcome} for the player to move. {why}"))
        }
        _ => None,
    }
}

/// "4+1" for 5.
fn groups(value: u64) -> String {
    if value == 0 {
        "0".into()
    } else {
        join(explain::powers_of_two(value), "+")
    }
}

pub fn of_view(view: &View) -> Vec<String> {
    match view {
        View::Board { game, reveal, .. } => of_board(game.now(), *reveal),
        View::Slate(slate) => of_slate(slate),
        View::Table(table) => Vec::from_iter(of_table(table)),
        View::Grid(grid) => Vec::from_iter(grid.in_words()),
        // The questions say all that these views show.
        View::Sums(_) | View::Numbers(..) => Vec::new(),
    }
}

/// Spells out the working by digits, since a screen reader would call 111 a hundred and eleven.
pub fn of_board(solved: &Solved, reveal: Reveal) -> Vec<String> {
    if !matches!(reveal, Reveal::Binary | Reveal::Panel) {
        return of_position(solved, reveal);
    }
    let mut lines = of_position(solved, Reveal::None);
    match explain::reason(solved) {
        Reason::NimSum(_) | Reason::Flipped { .. } => {
            let slate = Slate::of(&explain::values(solved), Shows::Digits);
            let noun = if solved.position().sizes_are_values() {
                "pile of"
            } else {
                "value"
            };
            lines.push(format!("columns: {}", join(slate.columns(), " ")));
            for row in &slate.rows {
                lines.push(format!(
                    "{noun} {}: digits {}",
                    row.count,
                    slate.digits_of(row)
                ));
            }
            if reveal == Reveal::Panel {
                lines.extend(solved.grundy().map(|xor| format!("XOR: {xor}")));
            }
        }
        Reason::Backward => lines.extend(working(solved, reveal)),
        _ => {}
    }
    lines
}

/// A line for each of the position's directed graphs.
pub fn maps(position: &Position) -> Vec<String> {
    let mut maps = Vec::from_iter(position.piles().iter().filter_map(of_map));
    maps.dedup();
    maps
}

/// Every arrow of a directed graph that is small enough to be drawn whole.
pub fn of_map(pile: &Pile) -> Option<String> {
    let (Some(PilePicture::Graph(graph)), Shape::Vertex(members)) =
        (pile.picture(), pile.rule().shape())
    else {
        return None;
    };
    let name = |index: usize| members.label(graph.nodes[index].label);
    let mut clauses = Vec::new();
    for from in (0..graph.nodes.len()).rev() {
        let arrows = graph.edges.iter().filter(|edge| edge.from == from);
        let ends = Vec::from_iter(arrows.map(|edge| name(edge.to)));
        if !ends.is_empty() {
            clauses.push(format!("{} goes to {}", name(from), list(ends, "or")));
        }
    }
    (graph.extent == Coverage::Whole).then(|| format!("map: {}", join(clauses, "; ")))
}

pub fn of_table(table: &LabelTable) -> Option<String> {
    let each = (0..).zip(&table.labels);
    let each = each.map(|(size, label): (u64, _)| format!("{size} is {label}"));
    (!table.labels.is_empty()).then(|| format!("{}s: {}", table.heading.word(), join(each, ", ")))
}

pub fn of_slate(slate: &Slate) -> Vec<String> {
    let sizes = |bits: u64| list(powers_of_two(bits), "and");
    let mut lines = vec![format!("columns: {}", join(slate.columns(), " "))];
    for (number, row) in (1..).zip(&slate.rows) {
        let mut clauses = Vec::new();
        match row.count {
            RowCount::Unknown => {}
            RowCount::Is(chips) => clauses.push(count(chips, "chip")),
            RowCount::Was(_) => clauses.push(row.count.to_string()),
        }
        if slate.shows != Shows::Digits && row.unpaired() > 0 {
            clauses.push(format!("in groups, {}", sizes(row.unpaired())));
        }
        if row.paired > 0 {
            clauses.push(format!("paired off, {}", sizes(row.paired)));
        }
        if slate.shows != Shows::Chips {
            clauses.push(format!("digits {}", slate.digits_of(row)));
        }
        lines.push(format!("pile {number}: {}", join(clauses, "; ")));
    }
    if slate.odd > 0 {
        lines.push(format!("odd columns: {}", sizes(slate.odd)));
    }
    lines
}

/// Each lesson's idea, and then the glossary.
pub fn ideas() -> String {
    let mut lines = vec![
        "note: Whoever makes the last move wins, except in misère play, where they lose.".into(),
    ];
    for Lesson { title, idea, .. } in Lesson::course() {
        lines.push(format!("idea: {title}. {idea}"));
    }
    for (word, meaning) in glossary(Lesson::course()) {
        lines.push(format!("word: {word}. {meaning}"));
    }
    join(lines, "\n")
}
