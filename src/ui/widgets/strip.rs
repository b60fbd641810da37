//! Pile sizes in a row with a label under each, and arrows at the piles that a move can leave.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::ui::canvas::{Canvas, cells, middle, part};
use crate::ui::{Glyphs, theme};

/// The room for the words at the left.
const MARGIN: u16 = 7;
/// The sizes, the arrows and the amounts.
const ROWS_BESIDE_LABELS: u16 = 3;
const LARGE_LABEL_ROWS: u16 = 5;
const LARGE_PITCH: u16 = 6;
const LEAST_LARGE_WIDTH: u16 = 70;
/// With room for this many large labels, they are used even if the strip must scroll.
const ENOUGH_LARGE_LABELS: u16 = 20;
const NARROW_PITCH: u16 = 3;
const WIDE_PITCH: u16 = 4;

pub struct Strip {
    /// What the labels are, in a word.
    pub heading: &'static str,
    /// One for each pile from 0.
    pub labels: Vec<Span<'static>>,
    pub current: usize,
    pub successors: Vec<usize>,
}

impl Strip {
    const SMALL_HEIGHT: u16 = ROWS_BESIDE_LABELS + 1;
    const LARGE_HEIGHT: u16 = ROWS_BESIDE_LABELS + LARGE_LABEL_ROWS;

    pub fn height(canvas: &Canvas, width: u16, room: u16) -> u16 {
        let has_room = room >= Self::LARGE_HEIGHT && width >= LEAST_LARGE_WIDTH;
        if has_room && canvas.glyphs == Glyphs::Unicode {
            Self::LARGE_HEIGHT
        } else {
            Self::SMALL_HEIGHT
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let count = self.labels.len();
        let room = area.width.saturating_sub(MARGIN);
        let is_large = Self::height(canvas, area.width, area.height) == Self::LARGE_HEIGHT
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
        let first = (self.current + 1).saturating_sub(fitting);

        let area = middle(
            area,
            MARGIN + cells(fitting) * pitch,
            label_rows + ROWS_BESIDE_LABELS,
        );
        canvas.write(area, 0, 0, "pile", theme::MUTED);
        canvas.write(area, 0, 1 + label_rows / 2, self.heading, theme::MUTED);
        canvas.write(area, 0, label_rows + 2, "take", theme::MUTED);
        for (column, size) in (0..).zip(first..first + fitting) {
            let at = part(area, MARGIN + column * pitch, 0, pitch, area.height);
            self.draw_pile(canvas, at, size, label_rows);
        }
    }

    fn draw_pile(&self, canvas: &mut Canvas, at: Rect, size: usize, label_rows: u16) {
        let bracketed = format!("[{size}]");
        let number = if size != self.current {
            Span::styled(size.to_string(), theme::PLAIN)
        } else if bracketed.len() <= at.width.into() {
            Span::styled(bracketed, theme::ACCENT)
        } else {
            Span::styled(size.to_string(), theme::SELECTED)
        };
        canvas.centre(at, 0, number);
        let label = &self.labels[size];
        canvas.banner(
            part(at, 0, 1, at.width, label_rows),
            &label.content,
            label.style,
        );
        if self.successors.contains(&size) {
            let amount = self.current - size;
            canvas.centre(at, label_rows + 1, Span::styled("↑", theme::ACCENT));
            canvas.centre(
                at,
                label_rows + 2,
                Span::styled(amount.to_string(), theme::ACCENT),
            );
        }
    }
}
