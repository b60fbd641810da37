//! Draws who wins from each square of a game of two numbers, from (0, 0) as far as there is room.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Extent, LayoutNode};
use crate::game::figure::Square;
use crate::learn::quiz::{OutcomeGrid, each_square_to};
use crate::ui::cells::canvas::{Canvas, cells, middle};
use crate::ui::cells::theme;
use crate::ui::page::square_tone;

/// A mark, with room for a bracket on each side.
const SQUARE_WIDTH: u16 = 3;
/// The room for the numbers at the left.
const MARGIN: u16 = 3;
/// The lines beneath the squares: their numbers, and the key.
const FOOT: u16 = 2;
/// A grid with no more rows and columns than this is shown whole, and spread out if there is room.
const SMALL_SIDE: u16 = 6;
/// The rows and columns of a larger grid that are enough to show its pattern.
const GOOD_SIDE: u16 = 12;

pub fn node(grid: OutcomeGrid, is_stale: bool) -> LayoutNode<'static> {
    let [across, up] = [grid.corner.x, grid.corner.y].map(|last| cells(last + 1));
    let spread = if across.max(up) <= SMALL_SIDE { 2 } else { 1 };
    let width = |side: u16| (MARGIN + SQUARE_WIDTH * side).max(cells(key(&grid).chars().count()));
    let [least, good] = [SMALL_SIDE, GOOD_SIDE].map(|side| (across.min(side), up.min(side)));
    let widths = Extent::new(12, width(least.0), width(good.0), width(spread * across));
    let heights = Extent::at_least(FOOT + least.1, FOOT + good.1).up_to(FOOT + spread * up);
    LayoutNode::drawing(widths, heights, move |canvas, area| {
        draw(canvas, area, &grid);
        if is_stale {
            canvas.tint(area, theme::BORDER.not_bold());
        }
    })
}

fn key(grid: &OutcomeGrid) -> String {
    let [across, up] = &grid.names;
    format!("{across} →  {up} ↑   {}", OutcomeGrid::KEY)
}

fn draw(canvas: &mut Canvas, area: Rect, grid: &OutcomeGrid) {
    let columns = (area.width.saturating_sub(MARGIN) / SQUARE_WIDTH).min(cells(grid.corner.x + 1));
    let rows = area
        .height
        .saturating_sub(FOOT)
        .min(cells(grid.corner.y + 1));
    if columns == 0 || rows == 0 {
        return;
    }
    let has_room =
        area.width >= MARGIN + 2 * SQUARE_WIDTH * columns && area.height >= FOOT + 2 * rows;
    let spread = if has_room { 2 } else { 1 };
    let foot = spread * rows;
    let area = middle(area, area.width, foot + FOOT);
    canvas.centre(area, foot + 1, Span::styled(key(grid), theme::MUTED));
    let area = middle(area, MARGIN + spread * SQUARE_WIDTH * columns, area.height);
    let left_of = |x: u64| MARGIN + SQUARE_WIDTH * (spread * cells(x) + spread / 2);
    let corner = Square {
        x: (columns - 1).into(),
        y: (rows - 1).into(),
    };
    for square in each_square_to(corner) {
        let (left, top) = (left_of(square.x), spread * (rows - 1 - cells(square.y)));
        let sides = match grid.focus {
            Some(focus) if focus == square => "[ ]",
            _ if grid.options.contains(&square) => "( )",
            _ => "",
        };
        canvas.write(area, left, top, sides, theme::ACCENT);
        let style = theme::style(square_tone(grid, square));
        canvas.write(area, left + 1, top, grid.mark(square).to_string(), style);
        if square.x == 0 {
            canvas.write(area, 0, top, format!("{:>2}", square.y), theme::MUTED);
        }
        if square.y == 0 {
            canvas.write(area, left, foot, format!("{:>2}", square.x), theme::MUTED);
        }
    }
}
