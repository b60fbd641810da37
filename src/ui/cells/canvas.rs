//! A surface to draw on that clips everything, and remembers what a click on each part means.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Memory, theme};
use crate::ui::Glyphs;
use crate::ui::input::{Action, ControlId, Steer};

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub glyphs: Glyphs,
    /// Whether the page is to be read from the back of a room.
    pub is_a_wall: bool,
    pub targets: Targets,
    pub lettering: Vec<String>,
    pub memory: &'a mut Memory,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, glyphs: Glyphs, memory: &'a mut Memory) -> Self {
        Self {
            buffer,
            glyphs,
            is_a_wall: false,
            targets: Targets::default(),
            lettering: Vec::new(),
            memory,
        }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn render(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Replaces what a cell shows, but keeps its background.
    pub fn set(&mut self, at: Position, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            cell.modifier = style.add_modifier;
            cell.set_char(glyph).set_style(style);
        }
    }

    /// What a cell shows, if that is in the colour of `style`.
    pub fn glyph_in(&self, at: Position, style: Style) -> Option<char> {
        let cell = self
            .buffer
            .cell(at)
            .filter(|cell| Some(cell.fg) == style.fg)?;
        cell.symbol().chars().next()
    }

    /// Gives every cell of `area` this style, and leaves its text.
    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Writes at an offset inside `area`, and returns the cells that it covered.
    pub fn put<'t>(&mut self, area: Rect, x: u16, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let mut covered = part(area, x, y, 0, 1);
        for span in &line.spans {
            let (x, style) = (x + covered.width, line.style.patch(span.style));
            covered.width += self.write(area, x, y, &span.content, style).width;
        }
        covered
    }

    /// As [`Self::put`], for text in one style.
    pub fn write(
        &mut self,
        area: Rect,
        x: u16,
        y: u16,
        text: impl AsRef<str>,
        style: Style,
    ) -> Rect {
        let room = part(area, x, y, area.width, 1).intersection(self.buffer.area);
        if room.is_empty() {
            return Rect::ZERO;
        }
        let (end, _) = self
            .buffer
            .set_stringn(room.x, room.y, text, room.width.into(), style);
        Rect {
            width: end - room.x,
            ..room
        }
    }

    pub fn centre<'t>(&mut self, area: Rect, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let x = area.width.saturating_sub(cells(line.width())) / 2;
        self.put(area, x, y, line)
    }

    pub fn right<'t>(&mut self, area: Rect, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let x = area.width.saturating_sub(cells(line.width()));
        self.put(area, x, y, line)
    }

    /// Brackets in the first and last columns of `area`, as tall as it is.
    pub fn brackets(&mut self, area: Rect, style: Style) {
        for y in 0..area.height {
            let (left, right) = match y {
                _ if area.height == 1 || self.glyphs == Glyphs::Ascii => ("[", "]"),
                0 => ("╭", "╮"),
                _ if y + 1 == area.height => ("╰", "╯"),
                _ => ("│", "│"),
            };
            self.write(area, 0, y, left, style);
            self.write(area, area.width.saturating_sub(1), y, right, style);
        }
    }

    /// Marks each end of a row at which some of its `total` entries are out of view.
    pub fn mark_hidden_ends(&mut self, row: Rect, shown: &Range<usize>, total: usize) {
        if shown.start > 0 {
            self.write(row, 0, 0, "‹", theme::MUTED);
        }
        if shown.end < total {
            self.right(row, 0, Span::styled("›", theme::MUTED));
        }
    }

    /// Tells the tests what the shapes in `area` spell.
    pub fn spell(&mut self, area: Rect, text: &str) {
        if cfg!(test) && !area.is_empty() {
            self.lettering.push(text.into());
        }
    }

    pub fn hit(&mut self, area: Rect, action: Action) {
        self.targets.hits.push(Hit { area, action });
    }
}

/// What the input that follows a frame is aimed at.
#[derive(Default)]
pub struct Targets {
    /// Later hits lie on top.
    pub hits: Vec<Hit>,
    /// A browser has these in place of hits.
    pub controls: Vec<(ControlId, Action)>,
    pub steers: Vec<Steer>,
    /// Whether a later frame of this screen may have steers.
    pub has_picture: bool,
}

impl Targets {
    pub fn named(&self, id: ControlId) -> Option<Action> {
        let control = self.controls.iter().find(|control| control.0 == id);
        control.map(|&(_, action)| action)
    }

    pub fn at(&self, column: u16, row: u16) -> Option<Action> {
        let is_under = |hit: &&Hit| hit.area.contains((column, row).into());
        self.hits.iter().rfind(is_under).map(|hit| hit.action)
    }
}

/// What a click on an area means.
pub struct Hit {
    pub area: Rect,
    pub action: Action,
}

/// A distance larger than any window, and well short of where sums of distances could overflow.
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

/// The columns of `area` from `x` on, at its full height.
pub fn columns_of(area: Rect, x: u16, width: u16) -> Rect {
    part(area, x, 0, width, area.height)
}

/// The rows of `area` from `y` on, at its full width.
pub fn rows_of(area: Rect, y: u16, height: u16) -> Rect {
    part(area, 0, y, area.width, height)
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
    (rows_of(area, 0, rows), rows_of(area, rows, area.height))
}

/// The rest, and the last `rows` rows.
pub fn cut_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    cut_top(area, area.height.saturating_sub(rows))
}

/// The rest, and the last `columns` columns.
pub fn cut_right(area: Rect, columns: u16) -> (Rect, Rect) {
    let left = area.width.saturating_sub(columns);
    (columns_of(area, 0, left), columns_of(area, left, columns))
}
