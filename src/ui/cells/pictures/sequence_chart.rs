//! Bars for the values near one pile, with the repeats of the period underlined in turn.

use ratatui::layout::Rect;

use super::bars::column;
use crate::ai::Period;
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, part, window};
use crate::ui::cells::theme;

/// A line of marks, and one of numbers.
const AXIS_HEIGHT: u16 = 2;
/// A wider area leaves a space after each bar.
const PACKED_WIDTH: u16 = 80;
const LABEL_EVERY: usize = 10;
/// How many bars wide the break in the axis is.
const BREAK: usize = 3;

struct Bar {
    size: usize,
    value: u64,
}

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    value: impl Fn(u64) -> Option<u64>,
    period: Option<Period>,
    pile: u64,
) {
    let (plot, axis) = cut_bottom(area, AXIS_HEIGHT);
    let pitch = if area.width > PACKED_WIDTH { 2 } else { 1 };
    let bar_for = |size: usize| {
        Some(Bar {
            size,
            value: value(size as u64)?,
        })
    };
    let sizes = charted_sizes((area.width / pitch).into(), pile as usize, period);
    let bars: Vec<Option<Bar>> = sizes
        .into_iter()
        .map(|size| size.and_then(bar_for))
        .collect();
    let tallest = bars.iter().flatten().map(|bar| bar.value).fold(1, u64::max);

    let mut label_end = 0;
    for (x, bar) in (0..).step_by(pitch.into()).zip(bars) {
        let Some(Bar { size, value }) = bar else {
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
        column(
            canvas,
            part(plot, x, 0, 1, plot.height),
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
        Some(Period { start, .. }) if start + BREAK > near(room).end => {
            let mut sizes: Vec<Option<usize>> = near(room / 2).map(Some).collect();
            sizes.extend([None; BREAK]);
            let rest = room.saturating_sub(sizes.len());
            sizes.extend((start..start + rest).map(Some));
            sizes
        }
        _ => near(room).map(Some).collect(),
    }
}
