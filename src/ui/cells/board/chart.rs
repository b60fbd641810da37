//! Draws a chart of numbers in binary, as large as fits.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, cells, middle, part, rows_of};
use crate::ui::cells::text::{hairline, line};
use crate::ui::cells::{letters, theme};
use crate::ui::input::{Action, keys};
use crate::ui::page::{Chart, ChartRow};
use crate::ui::scrolls::window;

/// The columns that a digit takes. A large one is marked by a line beneath it, and a small one by
/// brackets if there is room.
const LARGE_PITCH: u16 = letters::DIGIT_WIDTH + 2;
const BRACKETED_PITCH: u16 = 3;
const MIN_WIDTH_FOR_LARGE: u16 = 100;
const MIN_WIDTH_FOR_WALL: u16 = 50;
/// The heading, and the line above the totals.
const RULED_ROWS: u16 = 2;
/// A chart would rather scroll than take more than this many rows from its neighbours.
const MIN_ROWS_SHOWN: usize = 6;

impl Chart {
    pub(super) fn keep_totals(&mut self, most: usize) {
        self.totals.truncate(most);
        self.kept.totals = self.kept.totals.min(most);
    }

    /// The indices of the rows that belong to these piles.
    pub(super) fn rows_of(&self, piles: &Range<usize>) -> Vec<usize> {
        let indices = 0..self.rows.len();
        indices
            .filter(|&index| piles.contains(&self.rows[index].pile))
            .collect()
    }

    fn total_lines(&self) -> u16 {
        cells(self.totals.len().max(self.kept.totals))
    }

    pub(super) fn lines(&self) -> u16 {
        cells(self.rows.len()) + self.total_lines()
    }

    pub(super) fn foot_rows(&self, scale: Scale) -> u16 {
        match self.total_lines() {
            0 => 0,
            lines => 1 + lines * scale.line_height() + u16::from(self.can_flip),
        }
    }

    pub fn min_height(&self) -> u16 {
        cells(self.rows.len().min(MIN_ROWS_SHOWN))
            + self.total_lines()
            + RULED_ROWS
            + u16::from(self.can_flip)
    }

    pub fn max_height(&self) -> u16 {
        RULED_ROWS + self.lines() * Scale::Large.line_height() + u16::from(self.can_flip)
    }

    /// The ways to lay the chart out at this scale or a smaller one, widest first.
    pub(super) fn columns(&self, scale: Scale) -> Vec<ChartColumns> {
        let all_rows = || self.rows.iter().chain(&self.totals);
        let bits = cells(self.bits());
        let labels = all_rows().map(|row| line(&row.label).width());
        let label = cells(labels.fold(self.kept.label_width, usize::max)) + 1;
        let has_tail = all_rows().any(|row| !row.tail.is_empty());
        let longest_tail = format!(" = {} W", u64::MAX >> (u64::BITS - u32::from(bits)));
        let tail = if has_tail {
            cells(longest_tail.len())
        } else {
            0
        };

        let mut sizes = Vec::from_iter((scale != Scale::Small).then_some((scale, LARGE_PITCH)));
        let for_heading = cells((1_u64 << (bits - 1)).to_string().len()) + 1;
        let pitches = (1..=for_heading.max(BRACKETED_PITCH)).rev();
        sizes.extend(pitches.map(|pitch| (Scale::Small, pitch)));
        let columns = |(scale, pitch)| ChartColumns {
            scale,
            label,
            bits,
            pitch,
            tail,
        };
        sizes.into_iter().map(columns).collect()
    }

    /// Draws the chart in the middle of `area`, as large as fits.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let may_be_large = canvas.glyphs == Glyphs::Unicode && self.max_height() <= area.height;
        let choices = self.columns(if may_be_large {
            Scale::Large
        } else {
            Scale::Small
        });
        let fitting = choices.iter().find(|columns| columns.width() <= area.width);
        if let Some(columns) = fitting.or(choices.last()) {
            self.draw_as(columns, canvas, area);
        }
    }

    pub(super) fn draw_as(&self, columns: &ChartColumns, canvas: &mut Canvas, area: Rect) {
        let line_height = columns.scale.line_height();
        let foot_rows = self.foot_rows(columns.scale).max(1);
        let room = area.height.saturating_sub(1 + foot_rows) / line_height;
        let shown = window(self.rows.len(), self.focus, room.into());
        let rows_height = cells(shown.len()) * line_height;
        let area = middle(area, columns.width(), 1 + rows_height + foot_rows);

        let first = area.y + 1 + line_height - columns.scale.digit_height();
        let levels = Vec::from_iter(shown.clone().zip((first..).step_by(line_height.into())));
        self.draw_at(columns, &levels, area.y + 1 + rows_height, canvas, area);
        if self.can_flip {
            draw_keys(canvas, area, columns);
        }
        if shown.len() < self.rows.len() {
            let more = format!("+{}", self.rows.len() - shown.len());
            canvas.write(area, 0, 1 + rows_height, more, theme::MUTED);
        }
    }

    /// `levels` gives the line of the screen for each row that is shown, and `foot` that of the rule.
    pub(super) fn draw_at(
        &self,
        columns: &ChartColumns,
        levels: &[(usize, u16)],
        foot: u16,
        canvas: &mut Canvas,
        area: Rect,
    ) {
        let from_line = |y: u16| rows_of(area, y.saturating_sub(area.y), area.height);
        if levels.first().is_some_and(|&(_, y)| y > area.y) {
            draw_heading(canvas, area, columns);
        }
        for &(index, y) in levels {
            draw_row(canvas, from_line(y), columns, &self.rows[index]);
        }
        if self.totals.is_empty() {
            return;
        }
        hairline(
            canvas,
            part(from_line(foot), columns.label, 0, columns.digits_width(), 1),
        );
        let line_height = columns.scale.line_height();
        for (y, row) in (foot + 1..).step_by(line_height.into()).zip(&self.totals) {
            draw_row(canvas, from_line(y), columns, row);
        }
    }
}

/// Where things go across a chart.
pub(super) struct ChartColumns {
    pub scale: Scale,
    pub label: u16,
    pub bits: u16,
    pub pitch: u16,
    tail: u16,
}

impl ChartColumns {
    fn of_bit(&self, bit: u16) -> u16 {
        self.label + (self.bits - 1 - bit) * self.pitch
    }

    fn digits_width(&self) -> u16 {
        self.bits * self.pitch
    }

    pub fn width(&self) -> u16 {
        self.label + self.digits_width() + self.tail
    }
}

/// The size of a board's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Small,
    Large,
    /// Large for the back of a room, however little space that leaves between the lines.
    Wall,
}

impl Scale {
    /// Large if `area` has room for this many lines of large numbers, and two more. On a wall, those
    /// two may be small.
    pub fn of(canvas: &Canvas, area: Rect, lines: usize) -> Self {
        let (scale, width, height) = if canvas.is_a_wall {
            let height = cells(lines) * Self::Wall.line_height() + RULED_ROWS;
            (Self::Wall, MIN_WIDTH_FOR_WALL, height)
        } else {
            let height = (cells(lines) + RULED_ROWS) * Self::Large.line_height();
            (Self::Large, MIN_WIDTH_FOR_LARGE, height)
        };
        if area.width >= width && area.height >= height && canvas.glyphs == Glyphs::Unicode {
            scale
        } else {
            Self::Small
        }
    }

    pub fn digit_height(self) -> u16 {
        match self {
            Self::Small => 1,
            Self::Large | Self::Wall => letters::DIGIT_HEIGHT,
        }
    }

    fn line_height(self) -> u16 {
        match self {
            Self::Small | Self::Wall => self.digit_height(),
            Self::Large => letters::DIGIT_HEIGHT + 1,
        }
    }
}

/// The columns' values, less any that would run into the next.
fn draw_heading(canvas: &mut Canvas, area: Rect, columns: &ChartColumns) {
    if columns.pitch == 1 {
        return;
    }
    let mut free_from = 0;
    for bit in (0..columns.bits).rev() {
        let value = (1_u64 << bit).to_string();
        let length = cells(value.len());
        let x = (columns.of_bit(bit) + columns.pitch / 2).saturating_sub(length / 2);
        if x >= free_from {
            canvas.write(area, x, 0, value, theme::column(bit.into()).bold());
            free_from = x + length + 1;
        }
    }
}

/// Writes each column's key on the last row of `area`, and lets a click on the column press it.
fn draw_keys(canvas: &mut Canvas, area: Rect, columns: &ChartColumns) {
    for (key, action) in keys::FLIP_BIT.keys() {
        let Action::FlipBit(bit) = action else {
            continue;
        };
        let column = part(area, columns.of_bit(bit), 0, columns.pitch, area.height);
        let last_row = area.height.saturating_sub(1);
        canvas.write(
            column,
            columns.pitch / 2,
            last_row,
            key.to_string(),
            theme::ACCENT,
        );
        canvas.hit(column, action);
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, columns: &ChartColumns, row: &ChartRow) {
    let height = columns.scale.digit_height();
    let level = height / 2;
    canvas.put(area, 0, level, line(&row.label));
    let tail_x = columns.label + columns.digits_width() + 1;
    canvas.put(area, tail_x, level, line(&row.tail));
    for bit in 0..columns.bits {
        let at = part(area, columns.of_bit(bit), 0, columns.pitch, height);
        let digit = row.digit(bit.into());
        let is_marked = row.marked >> bit & 1 == 1;
        let has_brackets =
            is_marked && columns.scale == Scale::Small && columns.pitch >= BRACKETED_PITCH;
        let style = match digit {
            0 => theme::BORDER,
            _ => theme::column(bit.into()).bold(),
        };
        let middle = columns.pitch / 2;
        match columns.scale {
            _ if row.blank >> bit & 1 == 1 => {
                canvas.write(at, middle, level, "·", style);
            }
            _ if digit > 9 => {
                let fits = columns.pitch > 1;
                let text = if fits { digit.to_string() } else { "+".into() };
                canvas.write(at, middle.saturating_sub(1), level, text, style.reversed());
                continue;
            }
            Scale::Large | Scale::Wall => {
                let inside = part(
                    at,
                    middle - letters::DIGIT_WIDTH / 2,
                    0,
                    letters::DIGIT_WIDTH,
                    height,
                );
                letters::draw_number(canvas, inside, digit, style);
                if is_marked && columns.scale == Scale::Wall {
                    canvas.brackets(at, theme::STRONG);
                } else if is_marked {
                    let underline = "═".repeat(letters::DIGIT_WIDTH.into());
                    canvas.write(area, inside.x - area.x, height, underline, theme::STRONG);
                }
            }
            Scale::Small => {
                let is_reversed = is_marked && !has_brackets;
                let style = if is_reversed { style.reversed() } else { style };
                canvas.write(at, middle, 0, digit.to_string(), style);
            }
        }
        if has_brackets {
            canvas.brackets(part(at, middle - 1, 0, BRACKETED_PITCH, 1), style);
        }
    }
}
