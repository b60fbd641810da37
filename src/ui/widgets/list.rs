//! A scrolling list with a cursor.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ui::canvas::{Canvas, cells, part, window};
use crate::ui::keys::Action;
use crate::ui::theme;

/// Room for the cursor, to the left of each row.
const INDENT: u16 = 2;
/// A shorter list is never double spaced.
const FEWEST_SPACED: usize = 4;

/// A place in a list. Only keys scroll the list, so that it never slides under the mouse.
#[derive(Debug, Default, Clone, Copy)]
pub struct ListCursor {
    pub index: usize,
    /// The entry that a long list is centred on.
    anchor: usize,
}

impl ListCursor {
    pub fn at(index: usize) -> Self {
        Self {
            index,
            anchor: index,
        }
    }

    /// Follows an arrow key or a click in a list of `total` rows.
    pub fn act(&mut self, action: Action, total: usize) {
        match action {
            Action::Up | Action::Down => *self = Self::at(moved_cursor(self.index, total, action)),
            _ => self.hover(action),
        }
    }

    pub fn hover(&mut self, action: Action) {
        if let Action::Choose(index) = action {
            self.index = index;
        }
    }

    /// Which of `entries` to show in `room` rows.
    fn view(self, entries: &Range<usize>, room: usize) -> Range<usize> {
        let around = |entry: usize| {
            let focus = entries.clone().position(|other| other == entry);
            let rows = window(entries.len(), focus.unwrap_or(0), room);
            entries.start + rows.start..entries.start + rows.end
        };
        let anchored = around(self.anchor);
        // A window that has shrunk can leave the cursor out of sight.
        if entries.contains(&self.index) && !anchored.contains(&self.index) {
            return around(self.index);
        }
        anchored
    }
}

/// The rows that a list of `total` takes out of `room`. It is double spaced where that fits.
pub fn list_height(total: usize, room: u16) -> u16 {
    let spaced = cells((2 * total).saturating_sub(1));
    if total >= FEWEST_SPACED && spaced <= room {
        spaced
    } else {
        cells(total).min(room)
    }
}

pub fn list_width(rows: &[Line]) -> u16 {
    INDENT + cells(rows.iter().map(Line::width).max().unwrap_or(0))
}

/// Draws the rows that fit. They are the entries from `first` on, and a click chooses one.
pub fn list(
    canvas: &mut Canvas,
    area: Rect,
    rows: Vec<Line>,
    cursor: Option<ListCursor>,
    first: usize,
) {
    let entries = first..first + rows.len();
    let is_spaced = list_height(rows.len(), area.height) > cells(rows.len());
    let pitch = if is_spaced { 2 } else { 1 };
    let shown = cursor
        .unwrap_or_default()
        .view(&entries, area.height.into());
    for (index, mut row) in entries.clone().zip(rows) {
        if !shown.contains(&index) {
            continue;
        }
        let y = cells(index - shown.start) * pitch;
        if cursor.is_some_and(|cursor| cursor.index == index) {
            canvas.write(area, 0, y, "▸", theme::ACCENT);
            row = row.patch_style(theme::ACCENT);
        }
        canvas.put(area, INDENT, y, row);
        canvas.hit(part(area, 0, y, area.width, pitch), Action::Choose(index));
    }
    if shown.start > entries.start {
        scroll_arrow(canvas, area, 0, " ↑", Action::Up);
    }
    if shown.end < entries.end {
        let last_row = area.height.saturating_sub(1);
        scroll_arrow(canvas, area, last_row, " ↓", Action::Down);
    }
}

fn scroll_arrow(canvas: &mut Canvas, area: Rect, y: u16, arrow: &str, action: Action) {
    let covered = canvas.right(area, y, Span::styled(arrow, theme::MUTED));
    canvas.hit(covered, action);
}

/// The cursor after an arrow key or a click, wrapping round a list of `total` rows.
pub fn moved_cursor(cursor: usize, total: usize, action: Action) -> usize {
    match action {
        _ if total == 0 => 0,
        Action::Up | Action::Left => (cursor + total - 1) % total,
        Action::Down | Action::Right | Action::Next => (cursor + 1) % total,
        Action::Choose(index) if index < total => index,
        _ => cursor,
    }
}
