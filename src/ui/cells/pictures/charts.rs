//! Bar charts: a meter, a trend, the latest days, a vote and a sequence of values.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{ENDLESS, Extent, LayoutNode};
use crate::ai::Period;
use crate::ui::Glyphs;
use crate::ui::cells::canvas::{
    Canvas, cells, columns_of, cut_bottom, cut_right, middle, part, rows_of,
};
use crate::ui::cells::letters::{SMALLEST_LETTER, can_be_large};
use crate::ui::cells::text::line;
use crate::ui::cells::theme;
use crate::ui::page::{Day, Tone, Trend, VoteBar};
use crate::ui::scrolls::window;

/// A cell filled from the bottom, by eighths.
const EIGHTH_BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
/// The numbers beside a trend's bars.
const TREND_AXIS_WIDTH: u16 = 4;
const WIDEST_TREND_BAR: u16 = 4;
/// The columns for one day's bar, with its gap.
const DAY_WIDTHS: RangeInclusive<u16> = 5..=7;
/// A heavy line along a light one.
pub fn bar(fraction: f64, width: u16, style: Style) -> Line<'static> {
    let filled = (fraction.clamp(0.0, 1.0) * f64::from(width)).ceil() as usize;
    vec![
        Span::styled("━".repeat(filled), style),
        Span::styled("─".repeat(usize::from(width) - filled), theme::BORDER),
    ]
    .into()
}

/// Fills `fraction` of `area` from the bottom, to an eighth of a row.
fn draw_column(canvas: &mut Canvas, area: Rect, fraction: f64, style: Style) {
    let eighths = (fraction * f64::from(area.height) * 8.0).ceil() as usize;
    for (row, y) in (0..area.height).rev().enumerate() {
        let block = EIGHTH_BLOCKS[eighths.saturating_sub(row * 8).min(8)];
        canvas.write(area, 0, y, block.repeat(area.width.into()), style);
    }
}

/// Draws decorative rising bars, in the logo's colours.
pub fn draw_rising(canvas: &mut Canvas, area: Rect) {
    const HEIGHTS: [f64; 6] = [0.2, 0.35, 0.3, 0.55, 0.75, 1.0];
    let bars = cells(HEIGHTS.len());
    let pitch = area.width * 2 / 3 / bars;
    let chart = middle(area, bars * pitch, area.height * 2 / 3);
    for (index, height) in (0..).zip(HEIGHTS) {
        let place = columns_of(chart, index * pitch, pitch * 3 / 4);
        draw_column(canvas, place, height, theme::column(index.into()));
    }
}

/// Where there is no room for a bar each, a bar is the mean of several values.
pub fn draw_trend(canvas: &mut Canvas, area: Rect, trend: &Trend) {
    let (values, top) = (&trend.values, trend.top);
    let (inner, foot) = cut_bottom(area, 1);
    let (axis, plot) = cut_right(inner, inner.width.saturating_sub(TREND_AXIS_WIDTH));
    canvas.write(axis, 0, 0, format!("{top:.0}"), theme::MUTED);
    canvas.write(axis, 0, axis.height.saturating_sub(1), "0", theme::MUTED);

    // Each bar has a gap after it.
    let bars = cells(values.len()).min(plot.width.div_ceil(2)).max(1);
    let pitch = (plot.width + 1) / bars;
    let bar_width = pitch.saturating_sub(1).min(WIDEST_TREND_BAR);
    let edge = |index: u16| usize::from(index) * values.len() / usize::from(bars);
    for index in 0..bars {
        let share = &values[edge(index)..edge(index + 1)];
        let mean = share.iter().sum::<f64>() / share.len() as f64;
        let place = columns_of(plot, index * pitch, bar_width);
        draw_column(canvas, place, mean / top, theme::style(trend.tone));
    }

    let dates = part(foot, TREND_AXIS_WIDTH, 0, (bars - 1) * pitch + bar_width, 1);
    canvas.write(dates, 0, 0, &trend.first_day, theme::MUTED);
    if trend.last_day != trend.first_day {
        canvas.right(dates, 0, Span::styled(&trend.last_day, theme::MUTED));
    }
}

/// As many of the latest days as fit.
pub fn draw_days(canvas: &mut Canvas, area: Rect, days: &[Day]) {
    let pitch = (area.width / cells(days.len())).clamp(*DAY_WIDTHS.start(), *DAY_WIDTHS.end());
    let days = &days[days.len().saturating_sub((area.width / pitch).into())..];
    let chart = middle(area, cells(days.len()) * pitch, area.height);
    for (index, day) in (0..).zip(days) {
        let place = columns_of(chart, index * pitch + 1, pitch - 2);
        let (bar, labels) = cut_bottom(place, 2);
        draw_column(canvas, bar, day.share, theme::CHIP);
        canvas.centre(labels, 0, line(&day.mark));
        canvas.centre(labels, 1, line(&day.name));
    }
}

/// The width of "was 12" in large letters.
const BEFORE_WIDTH: u16 = 7 * SMALLEST_LETTER;
const VOTE_BAR_WIDTH: Extent = Extent::new(2, 2, 24, 60);

/// A row of large letters for each move. It asks for an endless width if they cannot be drawn, or
/// would take more than three quarters of the page.
pub fn votes(votes: Vec<VoteBar>, glyphs: Glyphs, page_height: u16) -> LayoutNode<'static> {
    let count_width = votes
        .iter()
        .map(|it| width_of(&it.votes.to_string()))
        .fold(0, u16::max);
    let label_width = votes
        .iter()
        .map(|it| width_of(&label(it)))
        .fold(0, u16::max);
    let letters_width = label_width + SMALLEST_LETTER / 2 + count_width;
    let before = BEFORE_WIDTH * u16::from(votes.iter().any(|it| it.before.is_some()));
    let mut width =
        Extent::exactly(letters_width) + Extent::new(0, 0, before, before) + VOTE_BAR_WIDTH;
    let height = Extent::exactly(cells(votes.len() * usize::from(SMALLEST_LETTER)));
    if height.whole > page_height * 3 / 4
        || glyphs != Glyphs::Unicode
        || !votes.iter().all(|it| can_be_large(&it.label))
    {
        width = Extent::exactly(ENDLESS);
    }
    LayoutNode::drawing(width, height, move |canvas, area| {
        for (index, vote) in (0..).zip(&votes) {
            let row = rows_of(area, index * SMALLEST_LETTER, SMALLEST_LETTER);
            draw_vote(canvas, row, vote, letters_width);
        }
    })
}

fn width_of(large_text: &str) -> u16 {
    cells(large_text.chars().count() * usize::from(SMALLEST_LETTER))
}

/// The sign keeps "Take 2" apart from its 19 votes, and marks a winning move.
fn label(vote: &VoteBar) -> String {
    let sign = if vote.tone == Tone::Good { '✓' } else { ':' };
    format!("{}{sign}", vote.label)
}

fn draw_vote(canvas: &mut Canvas, row: Rect, vote: &VoteBar, letters_width: u16) {
    let style = theme::style(vote.tone);
    let write = |canvas: &mut Canvas, x: u16, text: &str, style: Style| {
        canvas.poster(columns_of(row, x, width_of(text)), text, style);
    };
    let label_style = if vote.tone == Tone::Good {
        style
    } else {
        theme::PLAIN
    };
    write(canvas, 0, &label(vote), label_style);
    let votes = vote.votes.to_string();
    write(
        canvas,
        letters_width.saturating_sub(width_of(&votes)),
        &votes,
        style,
    );

    let mut x = letters_width + 1;
    if let Some(before) = vote.before.map(|before| format!("was {before}")) {
        if row.width >= x + BEFORE_WIDTH + VOTE_BAR_WIDTH.good / 3 {
            write(canvas, x, &before, theme::MUTED);
            x += BEFORE_WIDTH;
        } else {
            canvas.write(row, x, row.height / 2, before, theme::STRONG);
        }
    }
    let filled = (vote.share * f64::from(row.width.saturating_sub(x))).ceil() as usize;
    for y in 0..row.height / 2 {
        canvas.write(row, x, y, "█".repeat(filled), style);
    }
}

/// The axis has a line of marks, and a line of numbers.
const VALUES_AXIS_HEIGHT: u16 = 2;
/// A wider area leaves a space after each bar.
const PACKED_WIDTH: u16 = 80;
const LABEL_EVERY: usize = 10;
/// How many bars wide the break in the axis is.
const AXIS_BREAK: usize = 3;

/// Bars for the values near one pile, with the repeats of the period underlined in turn.
pub fn draw_values(
    canvas: &mut Canvas,
    area: Rect,
    value: impl Fn(u64) -> Option<u64>,
    period: Option<Period>,
    pile: u64,
) {
    let (plot, axis) = cut_bottom(area, VALUES_AXIS_HEIGHT);
    let pitch = if area.width > PACKED_WIDTH { 2 } else { 1 };
    let sizes = charted_sizes((area.width / pitch).into(), pile as usize, period);
    let bar_for = |size: Option<usize>| Some((size?, value(size? as u64)?));
    let bars = Vec::from_iter(sizes.into_iter().map(bar_for));
    let tallest = bars.iter().flatten().map(|bar| bar.1).fold(1, u64::max);

    let mut label_end = 0;
    for (x, bar) in (0..).step_by(pitch.into()).zip(bars) {
        let Some((size, value)) = bar else {
            continue;
        };
        let (mark, style) = match period {
            _ if size as u64 == pile => ("↑─", theme::STRONG),
            Some(Period { start, length }) if size >= start => {
                let repeat = (size - start) / length;
                let starts_a_repeat = (size - start).is_multiple_of(length);
                let mark = if starts_a_repeat { "├─" } else { "──" };
                (mark, theme::column(1 + (repeat % 2) as u32))
            }
            _ => ("· ", theme::CHIP),
        };
        draw_column(
            canvas,
            columns_of(plot, x, 1),
            value as f64 / tallest as f64,
            style,
        );
        canvas.write(axis, x, 0, mark, style);

        let label = size.to_string();
        let is_landmark =
            size.is_multiple_of(LABEL_EVERY) || period.is_some_and(|period| period.start == size);
        if is_landmark && x >= label_end && x + cells(label.len()) <= axis.width {
            label_end = x + 1 + canvas.write(axis, x, 1, label, theme::MUTED).width;
        }
    }
}

/// The piles near `pile`. If the period starts beyond them, a break and its start take one half.
fn charted_sizes(room: usize, pile: usize, period: Option<Period>) -> Vec<Option<usize>> {
    let near = |room: usize| window(usize::MAX / 2, pile, room);
    match period {
        Some(Period { start, .. }) if start + AXIS_BREAK > near(room).end => {
            let mut sizes: Vec<Option<usize>> = near(room / 2).map(Some).collect();
            sizes.extend([None; AXIS_BREAK]);
            let rest = room.saturating_sub(sizes.len());
            sizes.extend((start..start + rest).map(Some));
            sizes
        }
        _ => near(room).map(Some).collect(),
    }
}
