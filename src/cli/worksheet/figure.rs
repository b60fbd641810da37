//! What a step shows, in HTML.

use super::picture::pictures;
use super::{MAX_CHIPS_DRAWN, TABLE_WIDTH};
use crate::ai::Solved;
use crate::ai::explain::{self, Reason};
use crate::game::figure::{Coins, Lane, Stair, Strip};
use crate::game::{Pile, Shape};
use crate::learn::quiz::{LabelTable, RowCount, Shows, Slate, SlateRow, View};
use crate::play::Reveal;
use crate::store::html::text;
use crate::text::join;

pub fn figure(view: &View) -> String {
    let html = match view {
        View::Board { game, reveal, .. } => board(game.now(), *reveal),
        View::Slate(slate) => columns(slate),
        View::Table(table) => labels(table),
        View::Sums(_) | View::Numbers(_) => String::new(),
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
            _ => Shows::Both,
        };
        if let Some(mut slate) = Slate::if_it_fits(&piles, shows) {
            if reveal == Reveal::Sum {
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
        _ if pile.chips() > MAX_CHIPS_DRAWN => String::new(),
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
