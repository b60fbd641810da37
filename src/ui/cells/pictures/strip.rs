//! Pile sizes in a row with a label under each, and arrows at the piles that a move can leave.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::Extent;
use crate::learn::quiz::{Label, LabelTable};
use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, cells, columns_of, middle, rows_of};
use crate::ui::cells::theme;

/// The room for the words at the left.
const MARGIN: u16 = 7;
/// The sizes, the arrows and the amounts.
const ROWS_BESIDE_LABELS: u16 = 3;
const LARGE_LABEL_ROWS: u16 = 5;
const LARGE_PITCH: u16 = 6;
const MIN_LARGE_WIDTH: u16 = 70;
/// With room for this many large labels, they are used even if the strip must scroll.
const ENOUGH_LARGE_LABELS: u16 = 20;
const NARROW_PITCH: u16 = 3;
const WIDE_PITCH: u16 = 4;

pub const HEIGHT: Extent = Extent::new(4, 4, 8, ROWS_BESIDE_LABELS + LARGE_LABEL_ROWS);

pub fn draw(canvas: &mut Canvas, area: Rect, table: &LabelTable) {
    let count = table.last() as usize + 1;
    let current = table.next().unwrap_or(table.last()) as usize;
    let room = area.width.saturating_sub(MARGIN);
    let is_large = canvas.glyphs == Glyphs::Unicode
        && area.height >= HEIGHT.most
        && area.width >= MIN_LARGE_WIDTH
        && cells(count).min(ENOUGH_LARGE_LABELS) * LARGE_PITCH <= room;
    let (pitch, label_rows) = if is_large {
        (LARGE_PITCH, LARGE_LABEL_ROWS)
    } else {
        let for_digits = cells((count - 1).to_string().len()) + 1;
        let even_share = (room / cells(count)).clamp(NARROW_PITCH, WIDE_PITCH);
        (even_share.max(for_digits), 1)
    };
    let fitting = usize::from(room / pitch).clamp(1, count);
    // The piles below the current one are what matter.
    let first = (current + 1).saturating_sub(fitting);

    let area = middle(
        area,
        MARGIN + cells(fitting) * pitch,
        label_rows + ROWS_BESIDE_LABELS,
    );
    canvas.write(area, 0, 0, "pile", theme::MUTED);
    canvas.write(
        area,
        0,
        1 + label_rows / 2,
        table.heading.word(),
        theme::MUTED,
    );
    canvas.write(area, 0, label_rows + 2, "take", theme::MUTED);
    for (column, size) in (0..).zip(first..first + fitting) {
        let at = columns_of(area, MARGIN + column * pitch, pitch);
        draw_pile(canvas, at, table, size as u64, current as u64);
    }
}

fn draw_pile(canvas: &mut Canvas, at: Rect, table: &LabelTable, size: u64, current: u64) {
    let bracketed = format!("[{size}]");
    let number = if size != current {
        Span::styled(size.to_string(), theme::PLAIN)
    } else if bracketed.len() <= at.width.into() {
        Span::styled(bracketed, theme::ACCENT)
    } else {
        Span::styled(size.to_string(), theme::SELECTED)
    };
    canvas.centre(at, 0, number);

    let (label, style) = match table.labels.get(size as usize) {
        Some(label @ Label::Outcome(outcome)) => (label.to_string(), theme::outcome(*outcome)),
        Some(label @ Label::Value(value)) => {
            (label.to_string(), theme::column(*value as u32).bold())
        }
        None if table.next() == Some(size) => ("?".into(), theme::ACCENT),
        None => (".".into(), theme::MUTED),
    };
    let label_rows = at.height.saturating_sub(ROWS_BESIDE_LABELS);
    canvas.poster(rows_of(at, 1, label_rows), &label, style);

    if table.successors().contains(&size) {
        let amount = (current - size).to_string();
        canvas.centre(at, label_rows + 1, Span::styled("↑", theme::ACCENT));
        canvas.centre(at, label_rows + 2, Span::styled(amount, theme::ACCENT));
    }
}
