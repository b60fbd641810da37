//! A list of which no row is ever left out: it takes more columns, then fewer words, then pages.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ui::canvas::{Canvas, cells, middle, part};
use crate::ui::keys::Action;
use crate::ui::theme;

const GAP: u16 = 2;
/// Room for the cursor, to the left of each row.
const INDENT: u16 = 2;

pub struct Columns<'a> {
    /// The same rows in one or more wordings, the fullest first.
    pub forms: Vec<Vec<Line<'a>>>,
    /// With one, a click chooses a row, and the page follows it. Without, the pages turn by themselves.
    pub cursor: Option<usize>,
}

impl<'a> Columns<'a> {
    pub fn of(forms: Vec<Vec<Line<'a>>>) -> Self {
        Self {
            forms,
            cursor: None,
        }
    }

    fn indent(&self) -> u16 {
        if self.cursor.is_some() { INDENT } else { 0 }
    }

    /// From the start of one column to that of the next.
    fn pitch(&self, rows: &[Line]) -> u16 {
        self.indent() + cells(rows.iter().map(Line::width).max().unwrap_or(0)) + GAP
    }

    fn across(&self, rows: &[Line], width: u16) -> usize {
        usize::from((width + GAP) / self.pitch(rows))
    }

    /// The fewest rows that would show all of it at once, in its shortest wording.
    pub fn least_height(&self, width: u16) -> u16 {
        let rows = self.forms.last().map_or(&[][..], Vec::as_slice);
        cells(rows.len().div_ceil(self.across(rows, width).max(1)))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let height = usize::from(area.height);
        let fits = |rows: &&Vec<Line>| self.across(rows, area.width) * height >= rows.len();
        let Some(rows) = self.forms.iter().find(fits).or(self.forms.last()) else {
            return;
        };
        if rows.is_empty() || area.is_empty() {
            return;
        }
        let most_across = self.across(rows, area.width).max(1);
        let across = rows.len().div_ceil(height).min(most_across);
        let mut down = rows.len().div_ceil(across);
        let mut first = 0;
        if down > height {
            down = (height - 1).max(1);
            let pages = rows.len().div_ceil(across * down);
            let page = match self.cursor {
                Some(cursor) => cursor / (across * down),
                None => canvas.memory.pages.current(pages),
            };
            first = page * across * down;
            let label = Span::styled(format!("page {} of {pages}", page + 1), theme::MUTED);
            canvas.right(area, cells(down), label);
        }
        let pitch = self.pitch(rows);
        // A list with a cursor stays where it is as its words change.
        let area = match self.cursor {
            Some(_) => area,
            None => middle(
                area,
                (cells(across) * pitch).saturating_sub(GAP),
                area.height,
            ),
        };
        for (place, row) in rows.iter().skip(first).take(across * down).enumerate() {
            let cell = part(
                area,
                cells(place / down) * pitch,
                cells(place % down),
                pitch,
                1,
            );
            self.draw_row(canvas, cell, first + place, row.clone());
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, cell: Rect, index: usize, mut row: Line) {
        if self.cursor == Some(index) {
            canvas.write(cell, 0, 0, "▸", theme::ACCENT);
            row = row.patch_style(theme::ACCENT);
        }
        canvas.put(cell, self.indent(), 0, row);
        if self.cursor.is_some() {
            canvas.hit(cell, Action::Choose(index));
        }
    }
}
