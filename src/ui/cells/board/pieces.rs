//! The pieces of a board, at each of their sizes: a chip, a pin and the queen.

use std::f64::consts::FRAC_PI_2;

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::game::figure::Cuts;
use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, middle};
use crate::ui::cells::pixels::{PIXELS_PER_ROW, Point, Sprite, rows, stamp};
use crate::ui::cells::theme;

/// Diameters are in pixels. A smaller disc would not look round.
const MIN_DIAMETER: u16 = 3;
const MIN_FACE: u16 = 5;
const LARGEST_DIAMETER: u16 = 40;
/// A gap, and a hollow chip's rim, are a pixel for each this many of the diameter.
const DIAMETER_PER_GAP: u16 = 7;
/// Added to the radius, so that a small disc does not come out pointed.
const BULGE: f64 = 0.05;
/// A smaller chip leaves a cross of one character.
const MIN_CROSS: u16 = 7;
/// A large letter, and the least chip that has room for one.
const EMBOSSED_LETTER: Size = Size::new(8, 4);
const MIN_EMBOSSED: u16 = 16;

/// A chip is a disc at every size, down to a single character.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chip {
    diameter: u16,
    gap: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Solid,
    /// The previewed move takes the chip.
    Hollow,
    /// The chip stands for a group, which the move breaks up.
    Half,
}

impl Chip {
    pub const SMALL: Self = Self {
        diameter: 1,
        gap: 1,
    };
    pub const TIGHT: Self = Self {
        diameter: 1,
        gap: 0,
    };

    /// Every disc, largest first. Without half blocks, a disc must fill whole rows.
    pub fn discs(glyphs: Glyphs) -> impl Iterator<Item = Self> {
        let step = if glyphs == Glyphs::Unicode {
            1
        } else {
            PIXELS_PER_ROW
        };
        let diameters = (MIN_DIAMETER..=LARGEST_DIAMETER).rev();
        diameters.step_by(step.into()).map(move |diameter| Self {
            diameter,
            gap: (diameter / DIAMETER_PER_GAP).max(1).next_multiple_of(step),
        })
    }

    /// The largest chip that is at most this wide.
    pub fn within(width: u16, glyphs: Glyphs) -> Self {
        Self::discs(glyphs)
            .find(|chip| chip.diameter <= width)
            .unwrap_or(Self::SMALL)
    }

    pub fn is_disc(self) -> bool {
        self.diameter >= MIN_DIAMETER
    }

    /// Whether the chip has a row that is solid enough to print a number on.
    pub fn has_face(self) -> bool {
        self.diameter >= MIN_FACE
    }

    pub fn width(self) -> u16 {
        self.diameter
    }

    /// In pixels.
    fn height(self) -> u16 {
        self.diameter.max(PIXELS_PER_ROW)
    }

    fn pitch_across(self) -> u16 {
        self.diameter + self.gap
    }

    /// In pixels.
    fn pitch_down(self) -> u16 {
        if self.is_disc() {
            self.diameter + self.gap
        } else {
            PIXELS_PER_ROW
        }
    }

    /// How many stand side by side in `width` columns.
    pub fn fitting(self, width: u16) -> u64 {
        ((width + self.gap) / self.pitch_across()).into()
    }

    /// The cells that a block of chips takes. Neither count is 0.
    pub fn block(self, across: u64, down: u64) -> Size {
        let width = cells((across - 1) * u64::from(self.pitch_across())) + self.diameter;
        let height = cells((down - 1) * u64::from(self.pitch_down())) + self.height();
        Size::new(width, rows(height))
    }

    /// The pixels that a block this many chips high leaves unused in its last row.
    pub fn slack(self, down: u64) -> u16 {
        let height = cells((down - 1) * u64::from(self.pitch_down())) + self.height();
        rows(height) * PIXELS_PER_ROW - height
    }

    /// The top left corner of one chip of a block.
    pub fn place(self, block: Rect, column: u64, line: u64) -> Point {
        Point::top_left(block).shifted(
            cells(column * u64::from(self.pitch_across())),
            cells(line * u64::from(self.pitch_down())),
        )
    }

    /// The cells to click. They include the gap, so that the mouse is always over some chip.
    pub fn target(self, at: Point) -> Rect {
        at.cells(self.pitch_across().into(), self.pitch_down().into())
    }

    /// The chip when it is `share` of the way to the size of `other`.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let (from, to) = (f64::from(self.diameter), f64::from(other.diameter));
        match (from + (to - from) * share).round() as u16 {
            diameter @ MIN_DIAMETER.. => Self { diameter, ..self },
            _ => Self::SMALL,
        }
    }

    pub fn draw(self, canvas: &mut Canvas, at: Point, fill: Fill, style: Style) {
        // On the grid of whole pixels, a chip in motion keeps its shape.
        let at = Point::new(at.x.round(), at.y.round());
        if !self.is_disc() {
            let glyph = match fill {
                Fill::Solid => '●',
                Fill::Hollow => '○',
                Fill::Half => '◐',
            };
            return canvas.set(self.middle(at), glyph, style);
        }
        let diameter = f64::from(self.diameter);
        let radius = diameter / 2.0 + BULGE;
        let hole = radius - (diameter / f64::from(2 * DIAMETER_PER_GAP)).max(1.0);
        self.stamp(canvas, at, style, |x, y| {
            let square = x.powi(2) + y.powi(2);
            let is_filled = fill == Fill::Solid || (fill == Fill::Half && x < 0.0);
            square <= radius * radius && (is_filled || square >= hole * hole)
        });
    }

    /// Draws a coin that is being turned over, and is seen at this share of its width.
    pub fn draw_turning(self, canvas: &mut Canvas, at: Point, share: f64, style: Style) {
        if !self.is_disc() {
            return canvas.set(self.middle(at), '│', style);
        }
        let radius = f64::from(self.diameter) / 2.0 + BULGE;
        let half_width = (radius * share).max(0.5);
        self.stamp(canvas, at, style, |x, y| {
            (x / half_width).hypot(y / radius) <= 1.0
        });
    }

    /// Prints the first of `words` that fits on the chip. On a small one, it takes the chip's place.
    pub fn print(self, canvas: &mut Canvas, at: Point, fill: Fill, style: Style, words: &[String]) {
        let room = usize::from(self.diameter.saturating_sub(2).max(1));
        let Some(text) = words.iter().find(|text| text.chars().count() <= room) else {
            return;
        };
        let style = match fill {
            Fill::Solid if self.is_disc() => style.bold().reversed(),
            Fill::Hollow if !self.is_disc() => return,
            Fill::Solid | Fill::Hollow | Fill::Half => style.bold(),
        };
        let first = at.x as u16 + (self.diameter - cells(text.chars().count())) / 2;
        for (x, glyph) in (first..).zip(text.chars()) {
            canvas.set(Position::new(x, self.middle(at).y), glyph, style);
        }
    }

    /// Prints one letter, as large as suits the chip.
    pub fn emboss(self, canvas: &mut Canvas, at: Point, fill: Fill, style: Style, letter: &str) {
        if self.diameter < MIN_EMBOSSED || canvas.glyphs != Glyphs::Unicode {
            return self.print(canvas, at, fill, style, &[letter.into()]);
        }
        let diameter = f64::from(self.diameter);
        let face = middle(
            at.cells(diameter, diameter),
            EMBOSSED_LETTER.width,
            EMBOSSED_LETTER.height,
        );
        let style = if fill == Fill::Solid {
            style.reversed()
        } else {
            style
        };
        canvas.poster(face, letter, style);
    }

    /// Marks the place that the last move took a chip from.
    pub fn draw_taken(self, canvas: &mut Canvas, at: Point) {
        if self.diameter < MIN_CROSS {
            return canvas.set(self.middle(at), '×', theme::MUTED);
        }
        let arm = f64::from(self.diameter) / 4.0;
        self.stamp(canvas, at, theme::MUTED, |x, y| {
            (x.abs() - y.abs()).abs() < 0.5 && y.abs() < arm
        });
    }

    /// Fills a shape in the chip's place. `covers` is given pixels from the chip's centre.
    fn stamp(
        self,
        canvas: &mut Canvas,
        at: Point,
        style: Style,
        covers: impl Fn(f64, f64) -> bool,
    ) {
        let diameter = f64::from(self.diameter);
        let centre = at.shifted(diameter / 2.0, diameter / 2.0);
        stamp(canvas, at.cells(diameter, diameter), style, |point| {
            covers(point.x - centre.x, point.y - centre.y)
        });
    }

    fn middle(self, at: Point) -> Position {
        let x = at.x as u16 + self.diameter / 2;
        let y = (at.y as u16 + (self.height() - 1) / 2) / PIXELS_PER_ROW;
        Position::new(x, y)
    }
}

/// Largest first. Each is written a row a line, so that it looks as it will on the screen.
#[rustfmt::skip]
const PINS: [Sprite; 7] = [
    Sprite(&[
        "   ▟█▙   ",
        "  ▐███▌  ",
        "   ███   ",
        "   ▟█▙   ",
        "  ▟███▙  ",
        " ▟█████▙ ",
        " ███████ ",
        " ▜█████▛ ",
        "  █████  ",
        "  ▐███▌  ",
    ]),
    Sprite(&[
        "  ▟█▙  ",
        "  ▜█▛  ",
        "  ▐█▌  ",
        " ▗███▖ ",
        "▗█████▖",
        "▐█████▌",
        " █████ ",
        " ▐███▌ ",
    ]),
    Sprite(&[
        " ▟█▙ ",
        " ▝█▘ ",
        " ▟█▙ ",
        "▟███▙",
        "▜███▛",
        "▝███▘",
    ]),
    Sprite(&[
        " ▟▙ ",
        " ▜▛ ",
        "▗██▖",
        "████",
        "▐██▌",
    ]),
    Sprite(&[
        "▗█▖",
        " █ ",
        "▟█▙",
        "▜█▛",
    ]),
    Sprite(&[
        "▐▌",
        "▟▙",
        "██",
    ]),
    Sprite(&[
        "▐▌",
        "██",
    ]),
];
const SMALL_PIN: Sprite = Sprite(&["▮"]);
/// What a pin of one cell looks like as it goes over.
const SMALL_FALLING: [char; 3] = ['▮', '/', '_'];
/// The pin lies still for the rest of its move.
const FALLEN_AT: f64 = 0.8;
const FALLEN_SIZE: f64 = 0.55;

#[derive(Debug, Clone, Copy)]
pub struct Pin {
    sprite: Sprite,
    gap: u16,
}

impl Pin {
    /// The pin that suits chips of this size.
    pub fn beside(chip: Chip, cuts: Cuts) -> Self {
        let tallest = rows(chip.width() + 1);
        let sprite = PINS.into_iter().find(|sprite| sprite.height() <= tallest);
        Self {
            sprite: sprite.unwrap_or(SMALL_PIN),
            gap: u16::from(chip != Chip::TIGHT || cuts == Cuts::Possible),
        }
    }

    pub fn height(self) -> u16 {
        self.sprite.height()
    }

    pub fn gap(self) -> u16 {
        self.gap
    }

    pub fn pitch(self) -> u16 {
        self.sprite.width() + self.gap
    }

    /// How many stand side by side in `width` columns.
    pub fn fitting(self, width: u16) -> u64 {
        (width / self.pitch()).into()
    }

    pub fn draw_standing(self, canvas: &mut Canvas, at: Rect, style: Style) {
        self.sprite.draw(canvas, at, style);
    }

    /// Draws the pin as a shadow, which needs no colour to be told from the rest.
    pub fn draw_chosen(self, canvas: &mut Canvas, at: Rect) {
        // Elsewhere the darker shade stands in for a standing pin's curves.
        let shadow = if canvas.glyphs == Glyphs::Unicode {
            '▒'
        } else {
            '░'
        };
        for (y, line) in (0..).zip(self.sprite.0) {
            let shade = |block: char| match block {
                ' ' | '▘' | '▝' | '▖' | '▗' => ' ',
                '▮' => '○',
                _ => shadow,
            };
            let shaded = String::from_iter(line.chars().map(shade));
            canvas.write(at, 0, y, shaded, theme::ACCENT);
        }
    }

    /// The pin tips over faster and faster, and away from the viewer, so that it misses its
    /// neighbour.
    pub fn draw_falling(self, canvas: &mut Canvas, at: Rect, progress: f64) {
        let fallen = (progress / FALLEN_AT).min(1.0).powi(2);
        if self.height() == 1 {
            let stage = (fallen * (SMALL_FALLING.len() - 1) as f64).round() as usize;
            return canvas.set(at.as_position(), SMALL_FALLING[stage], theme::ACCENT);
        }
        let (width, length) = (self.sprite.width(), self.height() * PIXELS_PER_ROW);
        let foot = Point::new(f64::from(width) / 2.0, length.into());
        let size = 1.0 - fallen * (1.0 - FALLEN_SIZE);
        let pivot =
            Point::top_left(at).shifted(foot.x * (1.0 - fallen), foot.y - fallen * foot.x * size);
        let (sin, cos) = (fallen * FRAC_PI_2).sin_cos();
        let swept = Rect::new(at.x, at.y, width + length, at.height);
        stamp(canvas, swept, theme::ACCENT, |point| {
            let (x, y) = ((point.x - pivot.x) / size, (point.y - pivot.y) / size);
            let upright = foot.shifted(x * cos + y * sin, y * cos - x * sin);
            self.sprite.covers(upright)
        });
    }

    /// Marks the spot where the last move knocked a pin down.
    pub fn draw_taken(self, canvas: &mut Canvas, at: Rect) {
        let chip = Chip::within(self.sprite.width(), canvas.glyphs);
        let (_, foot) = cut_bottom(at, chip.block(1, 1).height);
        if !foot.is_empty() {
            chip.draw_taken(canvas, Point::top_left(foot));
        }
    }

    /// Marks the spot where a pin once stood.
    pub fn draw_spot(self, canvas: &mut Canvas, at: Rect) {
        let (_, foot) = cut_bottom(at, 1);
        canvas.write(foot, (self.sprite.width() - 1) / 2, 0, "·", theme::BORDER);
    }
}

/// Largest first. Each is written a row a line, so that it looks as it will on the screen.
#[rustfmt::skip]
const QUEENS: [Sprite; 4] = [
    Sprite(&[
        " ▖ ▗  ▖ ▗ ",
        " ▜▖▐▌▐▌▗▛ ",
        "  ▜████▛  ",
        "   ████   ",
        "  ▀▀▀▀▀▀  ",
    ]),
    Sprite(&[
        "▗  ▗▖  ▖",
        " ▙▖▟▙▗▟ ",
        " ▝████▘ ",
        " ▝▀▀▀▀▘ ",
    ]),
    Sprite(&[
        "▗ ▗▖ ▖",
        "▝█▟▙█▘",
        " ▟██▙ ",
    ]),
    Sprite(&[
        "▐▟▙▌",
        "▗██▖",
    ]),
];

/// Draws the queen on the square whose top left corner is `at`. With no quarter blocks, or no room
/// for them, she is one character.
pub fn draw_queen(canvas: &mut Canvas, at: Point, square: Size) {
    let sprite = QUEENS
        .into_iter()
        .find(|sprite| sprite.height() == square.height);
    let at = Point::new(at.x.round(), at.y.round());
    match sprite.filter(|_| canvas.glyphs == Glyphs::Unicode) {
        Some(sprite) => {
            let cells = at.cells(square.width.into(), (square.height * PIXELS_PER_ROW).into());
            stamp(canvas, cells, theme::QUEEN, |point| {
                sprite.covers(point.shifted(-at.x, -at.y))
            });
        }
        None => {
            let x = at.x as u16 + (square.width - 1) / 2;
            let y = at.y as u16 / PIXELS_PER_ROW + (square.height - 1) / 2;
            canvas.set(Position::new(x, y), '♛', theme::QUEEN.bold());
        }
    }
}
