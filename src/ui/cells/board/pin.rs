//! One pin at each size: standing, about to be knocked down, and falling.

use std::f64::consts::FRAC_PI_2;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::chip::Chip;
use crate::game::figure::Cuts;
use crate::ui::Glyphs;
use crate::ui::cells::canvas::Canvas;
use crate::ui::cells::geometry::cut_bottom;
use crate::ui::cells::pixels::{PIXELS_A_ROW, Point, Sprite, rows, stamp};
use crate::ui::cells::theme;

/// Largest first. Each is written a row a line, so that it looks as it will on the screen.
#[rustfmt::skip]
const SPRITES: [Sprite; 7] = [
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
const SMALL: Sprite = Sprite(&["▮"]);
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
        let sprite = SPRITES
            .into_iter()
            .find(|sprite| sprite.height() <= tallest);
        Self {
            sprite: sprite.unwrap_or(SMALL),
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

    /// Only a shadow of itself, which needs no colour to be told from the rest.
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

    /// It tips over faster and faster, and away from the viewer, so that it misses its neighbour.
    pub fn draw_falling(self, canvas: &mut Canvas, at: Rect, progress: f64) {
        let fallen = (progress / FALLEN_AT).min(1.0).powi(2);
        if self.height() == 1 {
            let stage = (fallen * (SMALL_FALLING.len() - 1) as f64).round() as usize;
            return canvas.set(at.as_position(), SMALL_FALLING[stage], theme::ACCENT);
        }
        let (width, length) = (self.sprite.width(), self.height() * PIXELS_A_ROW);
        let foot = Point::new(f64::from(width) / 2.0, length.into());
        let size = 1.0 - fallen * (1.0 - FALLEN_SIZE);
        let pivot =
            Point::top_left(at).shifted(foot.x * (1.0 - fallen), foot.y - fallen * foot.x * size);
        let (sin, cos) = (fallen * FRAC_PI_2).sin_cos();
        let reach = Rect::new(at.x, at.y, width + length, at.height);
        stamp(canvas, reach, theme::ACCENT, |point| {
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
