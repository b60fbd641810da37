//! Shapes finer than a cell, drawn in quarter blocks.
//!
//! The unit is a pixel: one column wide and half a row high, which is about square.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::Canvas;

pub const PIXELS_PER_ROW: u16 = 2;

/// Bit 0 of the index is the top left quarter, then top right, bottom left and bottom right.
const QUARTER_BLOCKS: [char; 16] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
];
/// The middle of each quarter, from its cell's top left corner.
const QUARTERS: [Point; 4] = [
    Point::new(0.25, 0.5),
    Point::new(0.75, 0.5),
    Point::new(0.25, 1.5),
    Point::new(0.75, 1.5),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn top_left(area: Rect) -> Self {
        Self::new(area.x.into(), f64::from(area.y) * f64::from(PIXELS_PER_ROW))
    }

    pub fn shifted(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Self::new(self.x + x.into(), self.y + y.into())
    }

    pub fn toward(self, end: Self, share: f64) -> Self {
        self.shifted((end.x - self.x) * share, (end.y - self.y) * share)
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let (across, down) = (to.x - from.x, to.y - from.y);
        let along = (self.x - from.x) * across + (self.y - from.y) * down;
        let length_squared = (across * across + down * down).max(f64::EPSILON);
        let nearest = from.toward(to, (along / length_squared).clamp(0.0, 1.0));
        (self.x - nearest.x).hypot(self.y - nearest.y)
    }

    /// The cells that a box of pixels with this top left corner touches.
    pub fn cells(self, width: f64, height: f64) -> Rect {
        let row = |y: f64| y / f64::from(PIXELS_PER_ROW);
        let (left, right) = (self.x as u16, (self.x + width).ceil() as u16);
        let (top, bottom) = (row(self.y) as u16, row(self.y + height).ceil() as u16);
        Rect::new(left, top, right - left, bottom - top)
    }
}

/// The quarters that a character fills, as bits. A character that is no block fills none.
fn quarters_of(glyph: char) -> usize {
    let found = QUARTER_BLOCKS.iter().position(|&block| block == glyph);
    found.unwrap_or(0)
}

/// The rows that hold this many pixels.
pub fn rows(pixels: u16) -> u16 {
    pixels.div_ceil(PIXELS_PER_ROW)
}

/// Progress that starts and ends gently.
pub fn eased(progress: f64) -> f64 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// Fills the parts of `area` that a shape covers, and leaves its other cells as they are.
pub fn stamp(canvas: &mut Canvas, area: Rect, style: Style, covers: impl Fn(Point) -> bool) {
    for cell in area.intersection(canvas.area()).positions() {
        let corner = Point::top_left(Rect::new(cell.x, cell.y, 1, 1));
        let mut filled = 0;
        for (index, quarter) in QUARTERS.into_iter().enumerate() {
            filled |= usize::from(covers(corner.shifted(quarter.x, quarter.y))) << index;
        }
        if filled != 0 {
            // Two shapes of one colour can share a cell.
            filled |= canvas.glyph_in(cell, style).map_or(0, quarters_of);
            canvas.set(cell, QUARTER_BLOCKS[filled], style);
        }
    }
}

/// A picture written in block characters, a row a line.
#[derive(Debug, Clone, Copy)]
pub struct Sprite(pub &'static [&'static str]);

impl Sprite {
    pub fn width(self) -> u16 {
        self.0[0].chars().count() as u16
    }

    pub fn height(self) -> u16 {
        self.0.len() as u16
    }

    /// `point` is measured from the sprite's top left corner.
    pub fn covers(self, point: Point) -> bool {
        if point.x < 0.0 || point.y < 0.0 {
            return false;
        }
        let (half_column, half_row) = ((point.x * 2.0) as usize, point.y as usize);
        let line = self.0.get(half_row / 2).unwrap_or(&"");
        let block = line.chars().nth(half_column / 2);
        let quarter = half_column % 2 + 2 * (half_row % 2);
        block.map_or(0, quarters_of) >> quarter & 1 == 1
    }

    pub fn draw(self, canvas: &mut Canvas, at: Rect, style: Style) {
        for (y, line) in (0..).zip(self.0) {
            canvas.write(at, 0, y, line, style);
        }
    }
}
