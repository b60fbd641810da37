//! Cutting up rectangles. Nothing here reaches outside the area that it is given.

use ratatui::layout::{Constraint, Rect};

/// More than any window has, and well short of where sums of distances could overflow.
pub const ENDLESS: u16 = 4096;

/// A count as a screen distance, capped.
pub fn cells(count: impl TryInto<u16>) -> u16 {
    count.try_into().unwrap_or(u16::MAX).min(ENDLESS)
}

/// The part of `area` at an offset, cut to fit.
pub fn part(area: Rect, x: u16, y: u16, width: u16, height: u16) -> Rect {
    let (x, y) = (x.min(area.width), y.min(area.height));
    Rect::new(
        area.x + x,
        area.y + y,
        width.min(area.width - x),
        height.min(area.height - y),
    )
}

pub fn inset(area: Rect, x: u16, y: u16) -> Rect {
    let width = area.width.saturating_sub(2 * x);
    let height = area.height.saturating_sub(2 * y);
    part(area, x, y, width, height)
}

pub fn middle(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

/// The first `rows` rows, and the rest.
pub fn cut_top(area: Rect, rows: u16) -> (Rect, Rect) {
    (
        part(area, 0, 0, area.width, rows),
        part(area, 0, rows, area.width, area.height),
    )
}

/// The rest, and the last `rows` rows.
pub fn cut_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    cut_top(area, area.height.saturating_sub(rows))
}

/// The rest, and the last `columns` columns.
pub fn cut_right(area: Rect, columns: u16) -> (Rect, Rect) {
    let left = area.width.saturating_sub(columns);
    (
        part(area, 0, 0, left, area.height),
        part(area, left, 0, columns, area.height),
    )
}

/// The `room` entries of `total` to show so that `focus` is among them, near the middle.
pub fn window(total: usize, focus: usize, room: usize) -> std::ops::Range<usize> {
    let start = focus
        .saturating_sub(room / 2)
        .min(total.saturating_sub(room));
    start..total.min(start + room)
}
