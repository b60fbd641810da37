//! The table of XOR below 16, with a mark in each cell for how well it is known.

use std::iter::once;

use ratatui::layout::{Rect, Size};

use super::{Extent, LayoutNode};
use crate::learn::train::{FactStep, Mastery, SIDE};
use crate::ui::cells::canvas::{Canvas, cells, middle, part};
use crate::ui::cells::theme;
use crate::ui::input::Action;
use crate::ui::page::{FactCell, MapFocus, step_tone};
use crate::ui::scrolls::{Axis, Scrolls};

/// A mark, or a label of two digits.
const SMALL_CELL: Size = Size::new(3, 1);
/// A mark, and the XOR beside it.
const LARGE_CELL: Size = Size::new(6, 2);
const WIDTH: Extent = Extent::new(
    12,
    24,
    SMALL_CELL.width * SIDE as u16,
    LARGE_CELL.width * SIDE as u16,
)
.stepped();
const HEIGHT: Extent =
    Extent::new(3, 5, SIDE as u16, LARGE_CELL.height * SIDE as u16 - 1).stepped();

/// A map with no cursor cannot be scrolled, so it is shown whole or not at all.
pub fn node(mastery: &Mastery, focus: MapFocus) -> LayoutNode<'_> {
    let [width, height] = [WIDTH, HEIGHT].map(|extent| match focus {
        MapFocus::Cursor(_) => extent,
        MapFocus::Facts(_) => Extent::exactly(extent.good).up_to(extent.most).stepped(),
    });
    LayoutNode::drawing(width, height, move |canvas, area| {
        draw(canvas, area, mastery, &focus)
    })
}

fn draw(canvas: &mut Canvas, area: Rect, mastery: &Mastery, focus: &MapFocus) {
    let is_large = area.width >= LARGE_CELL.width * cells(SIDE)
        && area.height > LARGE_CELL.height * cells(SIDE - 1);
    let size = if is_large { LARGE_CELL } else { SMALL_CELL };
    let in_view = focus.cursor().unwrap_or(FactCell::at(0));
    let scrolls = &mut canvas.memory.scrolls;
    let rows = shown(
        scrolls,
        Axis::Ranks,
        in_view.row,
        area.height.div_ceil(size.height),
    );
    let columns = shown(
        scrolls,
        Axis::Files,
        in_view.column,
        area.width / size.width,
    );
    let width = cells(columns.len()) * size.width;
    let area = middle(area, width, cells(rows.len() - 1) * size.height + 1);
    for (y, &row) in (0..).zip(&rows) {
        for (x, &column) in (0..).zip(&columns) {
            let (left, top) = (x * size.width, y * size.height);
            let place = part(area, left, top, size.width, size.height);
            draw_cell(canvas, place, FactCell { row, column }, mastery, focus);
        }
    }
}

fn draw_cell(canvas: &mut Canvas, area: Rect, cell: FactCell, mastery: &Mastery, focus: &MapFocus) {
    let cursor = focus.cursor();
    let result = cell.row ^ cell.column;
    let is_large = area.width >= LARGE_CELL.width;
    let is_in_line = cursor.is_some_and(|cursor| {
        (cell.row, cell.column) == (cursor.row, 0) || (cell.row, cell.column) == (0, cursor.column)
    });
    let (mark, style) = match cell.fact().map(|fact| mastery.step(fact)) {
        Some(step) => (Some(step.mark()), theme::style(step_tone(step))),
        None if cell.label().is_none() => (None, theme::BORDER),
        None if is_in_line => (None, theme::ACCENT),
        None => (None, theme::STRONG),
    };
    let text = match mark {
        Some(mark) if is_large => format!(" {mark} {result:<2} "),
        Some(mark) => format!(" {mark} "),
        None if is_large => format!("{result:^6}"),
        None => format!("{result:>2} "),
    };
    let is_chosen = cursor.is_some_and(|cursor| match cursor {
        _ if cursor == cell => true,
        FactCell { row, column: 0 } => cell.row == row,
        FactCell { row: 0, column } => cell.column == column,
        _ => false,
    });
    let style = match (focus, cell.fact()) {
        _ if is_chosen => theme::SELECTED,
        (MapFocus::Facts(facts), Some(fact)) if facts.contains(&fact) => match mastery.step(fact) {
            FactStep::New => theme::SELECTED,
            _ => style.reversed(),
        },
        _ => style,
    };
    canvas.write(area, 0, 0, text, style);
    if cursor.is_some() {
        canvas.hit(area, Action::Choose(cell.index()));
    }
}

/// The labels, and then as many of the other rows or columns as fit.
fn shown(scrolls: &mut Scrolls, axis: Axis, focus: u64, room: u16) -> Vec<u64> {
    let others = SIDE as usize - 1;
    let focus = (focus as usize).saturating_sub(1);
    let window = scrolls.window(axis, others, focus, room.saturating_sub(1).into());
    once(0)
        .chain(window.map(|index| index as u64 + 1))
        .collect()
}
