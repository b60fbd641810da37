//! Charts and emblems. Each is made of text and boxes, or has words for a screen reader.

use std::fmt::Write;

use qrcode::{Color, EcLevel, QrCode};

use super::board;
use super::element::{Element, element};
use super::writer::{Writer, class_of, isolated};
use crate::ai::SolvedGame;
use crate::game::figure::Square;
use crate::learn::quiz::OutcomeGrid;
use crate::learn::quiz::{Label, LabelTable};
use crate::learn::train::{Mastery, SIDE};
use crate::nimber::Period;
use crate::text::{count, join};
use crate::ui::input::Action;
use crate::ui::page::{
    Chart, Day, FactCell, MapFocus, Picture, Scene, Text, Tone, Toned, Trend, VoteBar, square_tone,
    stars, step_tone,
};
use crate::ui::scrolls::window;

const PILES_CHARTED: usize = 60;
const LABEL_EVERY: usize = 10;
/// The light border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;

/// `None` for a picture that only fills a terminal's spare room.
pub fn write(writer: &mut Writer, picture: Picture) -> Option<Element> {
    Some(match picture {
        Picture::Logo | Picture::RisingBars => return None,
        Picture::Trophy => image("large", "A cup").words("🏆"),
        Picture::Preview(start, reveal) => {
            board::stage(writer, &Scene::new(&SolvedGame::new(start), reveal))
        }
        Picture::Stars(won, goals) => star_row(writer, won, &goals),
        Picture::Trend(trend) => self::trend(trend),
        Picture::Days(days) => self::days(writer, &days),
        Picture::Values {
            value,
            period,
            pile,
            is_stale,
        } => values(value, period, pile).class_if(is_stale, "stale"),
        Picture::Outcomes { grid, is_stale } => outcomes(&grid).class_if(is_stale, "stale"),
        Picture::Binary(working) => board::chart(writer, &Chart::of_working(&working)),
        Picture::BinaryTry {
            working,
            typed,
            can_flip,
        } => board::chart(writer, &Chart::of_try(&working, typed, can_flip)),
        Picture::Slate(slate, cursor) => board::slate(writer, slate, cursor),
        Picture::Labels(table) => labels(table),
        Picture::FactMap(mastery, focus) => fact_map(writer, mastery, &focus),
        Picture::Qr(link) => qr_code(&link)?,
        Picture::Votes(votes) => self::votes(&votes),
    })
}

fn image(class: &str, description: &str) -> Element {
    element("div", class)
        .set("role", "img")
        .set("aria-label", description)
}

pub fn meter(share: f64, tone: Tone) -> Element {
    element("span", "meter")
        .class(class_of(tone))
        .set("--share", format!("{:.3}", share.clamp(0.0, 1.0)))
}

/// One upright bar of a chart.
fn bar(share: f64, tone: Tone) -> Element {
    element("div", "").with(meter(share, tone))
}

fn star_row(writer: &Writer, won: usize, goals: &[String]) -> Element {
    let star = |(index, star): (usize, Text)| {
        let state = if index < won { "Won" } else { "Not won" };
        element("div", "")
            .with(image("large", state).with_all(writer.text(&star)))
            .with_all(goals.get(index).map(|goal| element("p", "").words(goal)))
    };
    element("div", "stars").with_all(stars(won).into_iter().enumerate().map(star))
}

fn trend(trend: &Trend) -> Element {
    let bars = trend
        .values
        .iter()
        .map(|value| bar(value / trend.top, trend.tone));
    let ends = [&trend.first_day, &trend.last_day].map(|day| element("span", "").words(day));
    image("trend", &trend.in_words())
        .with(element("span", "").words(format!("{:.0}", trend.top)))
        .with(element("div", "bars").with_all(bars))
        .with(element("div", "ends").with_all(ends))
}

fn days(writer: &Writer, days: &[Day]) -> Element {
    let day = |day: &Day| {
        let words = [&day.mark, &day.name].map(|it| element("small", "").with_all(writer.text(it)));
        bar(day.share, Tone::Column(0)).with_all(words)
    };
    element("div", "bars days").with_all(days.iter().map(day))
}

/// The repeats of a period alternate between two colours.
fn values(value: impl Fn(u64) -> Option<u64>, period: Option<Period>, pile: u64) -> Element {
    let sizes = window(usize::MAX / 2, pile as usize, PILES_CHARTED);
    let known = Vec::from_iter(sizes.filter_map(|size| Some((size, value(size as u64)?))));
    let tallest = known.iter().map(|&(_, value)| value).fold(1, u64::max);
    let bars = known.iter().map(|&(size, value)| {
        let tone = match period {
            _ if size as u64 == pile => Tone::Strong,
            Some(Period { start, length }) if size >= start => {
                Tone::Column(1 + ((size - start) / length % 2) as u32)
            }
            _ => Tone::Column(0),
        };
        let label = size
            .is_multiple_of(LABEL_EVERY)
            .then(|| element("small", "").words(size));
        bar(value as f64 / tallest as f64, tone).with_all(label)
    });
    let first = known.first().map_or(0, |&(size, _)| size);
    let description = format!(
        "The values from pile {first}: {}",
        join(known.iter().map(|it| it.1), ", ")
    );
    image("bars values", &description).with_all(bars)
}

/// A phone has room for this many rows and columns of a grid.
const MAX_SIDE: u64 = 14;

fn outcomes(grid: &OutcomeGrid) -> Element {
    let [files, ranks] = [grid.corner.x, grid.corner.y].map(|last| 0..MAX_SIDE.min(last + 1));
    let number = |words: String| element("td", "muted").words(words);
    let mut table = element("table", "map outcomes").set("--across", files.end + 1);
    for y in ranks.rev() {
        let cell = |x: u64| {
            let square = Square { x, y };
            element("td", class_of(square_tone(grid, square)))
                .class_if(grid.focus == Some(square), "chosen")
                .class_if(grid.options.contains(&square), "reached")
                .words(grid.mark(square))
        };
        let row = element("tr", "").with(number(y.to_string()));
        table = table.with(row.with_all(files.clone().map(cell)));
    }
    let foot = element("tr", "").with(number(String::new()));
    let foot = foot.with_all(files.map(|x| number(x.to_string())));
    let key = format!("{}. {}", grid.axes(), OutcomeGrid::KEY);
    let description = grid.in_words().unwrap_or_else(|| "an empty grid".into());
    image("outcome-grid", &description)
        .with(table.with(foot))
        .with(element("p", "muted").words(key))
}

/// Each pile over its label, and under those that a move can leave, how many the move takes.
fn labels(table: &LabelTable) -> Element {
    let successors = table.successors();
    let pile = |size: u64| {
        let (label, tone) = match table.labels.get(size as usize) {
            Some(label @ Label::Outcome(outcome)) => {
                (label.to_string(), Tone::of_outcome(*outcome))
            }
            Some(label @ Label::Value(value)) => (label.to_string(), Tone::Column(*value as u32)),
            None if table.next() == Some(size) => ("?".into(), Tone::Accent),
            None => ("·".into(), Tone::Muted),
        };
        let taken = table
            .next()
            .filter(|_| successors.contains(&size))
            .map(|next| next - size);
        element("li", "")
            .class_if(table.next() == Some(size), "next")
            .class_if(taken.is_some(), "reached")
            .with(element("small", "").words(format!("pile {size}")))
            .with(element("b", class_of(tone)).words(label))
            .with_all(taken.map(|it| element("small", "accent").words(format!("take {it}"))))
    };
    element("ul", "labels").with_all((0..=table.last()).map(pile))
}

fn fact_map(writer: &mut Writer, mastery: &Mastery, focus: &MapFocus) -> Element {
    let mut body = element("tbody", "");
    for row in 0..SIDE {
        let cells =
            (0..SIDE).map(|column| fact_cell(writer, FactCell { row, column }, mastery, focus));
        body = body.with(element("tr", "").with_all(cells));
    }
    element("table", "map").with(body)
}

fn fact_cell(writer: &mut Writer, cell: FactCell, mastery: &Mastery, focus: &MapFocus) -> Element {
    let FactCell { row, column } = cell;
    let (mark, name) = match cell.fact().map(|fact| mastery.step(fact)) {
        Some(step) => (
            step.mark().toned(step_tone(step)),
            format!("{row} xor {column}: {}", step.name()),
        ),
        None if let Some(label) = cell.label() => (label.plain(), format!("The row of {label}")),
        None => (0.muted(), format!("{row} xor {column}")),
    };
    let outer = element(if cell.label().is_some() { "th" } else { "td" }, "");
    let mark = writer.text(&mark);
    match focus {
        MapFocus::Facts(facts) => outer
            .class_if(cell.fact().is_some_and(|it| facts.contains(&it)), "chosen")
            .with_all(mark),
        MapFocus::Cursor(cursor) => {
            let button = element("button", "piece")
                .set("tabindex", -1)
                .set("aria-label", name)
                .with_all(mark);
            outer
                .class_if(*cursor == cell, "chosen")
                .with(writer.button(button, Action::Highlight(cell.index())))
        }
    }
}

/// `None` if the link is too long for any code.
fn qr_code(link: &str) -> Option<Element> {
    // A screen has no smudges to correct, and fewer modules can be larger.
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let mut outline = String::new();
    for (index, _) in code
        .to_colors()
        .into_iter()
        .enumerate()
        .filter(|&(_, it)| it == Color::Dark)
    {
        let (x, y) = (index % code.width(), index / code.width());
        write!(outline, "M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE).ok()?;
    }
    let side = code.width() + 2 * QUIET_ZONE;
    let drawing = element("svg", "").set("viewBox", format!("0 0 {side} {side}"));
    Some(
        image("qr", "A QR code to join by")
            .with(drawing.with(element("path", "").set("d", outline))),
    )
}

fn votes(votes: &[VoteBar]) -> Element {
    let row = |vote: &VoteBar| {
        let mark = if vote.tone == Tone::Good { "✓ " } else { "" };
        let before = vote
            .before
            .map(|it| element("small", "muted").words(format!(" was {it}")));
        element("tr", "")
            .with(
                element("th", "")
                    .class_if(!mark.is_empty(), "good")
                    .set("scope", "row")
                    .words(mark)
                    .with_all(isolated(&vote.label)),
            )
            .with(
                element("td", "number")
                    .words(count(vote.votes, "vote"))
                    .with_all(before),
            )
            .with(element("td", "wide").with(meter(vote.share, vote.tone)))
    };
    element("table", "data votes").with(element("tbody", "").with_all(votes.iter().map(row)))
}
