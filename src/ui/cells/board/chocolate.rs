//! The squares of a chocolate bar, at each size of a grid.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, inset};
use crate::ui::cells::pixels::{PIXELS_PER_ROW, Point, Sprite, stamp};
use crate::ui::cells::theme;

/// The skulls for the poisoned square, largest first.
#[rustfmt::skip]
const SKULLS: [Sprite; 2] = [
    Sprite(&[
        "  ▄▄▄▄▄  ",
        " █▀▀█▀▀█ ",
        " █▄▄▀▄▄█ ",
        "  █▀█▀█  ",
    ]),
    Sprite(&[
        " ▗▄▄▄▖ ",
        " █▗█▖█ ",
        " ▝▛█▜▘ ",
    ]),
];

/// The whole cells of a square, less the groove at its right and the one beneath.
fn face(square: Rect) -> Rect {
    Rect {
        width: square.width.saturating_sub(1),
        height: square.height.saturating_sub(1).max(1),
        ..square
    }
}

/// Fills a square but for its grooves. `share` is how much of its width is left.
fn fill(canvas: &mut Canvas, square: Rect, share: f64, style: Style) {
    if square.height == 1 && share == 1.0 {
        // Half a row would be too wide a groove.
        return face(square)
            .positions()
            .for_each(|at| canvas.set(at, '▇', style));
    }
    let width = f64::from(face(square).width);
    let height = f64::from(square.height * PIXELS_PER_ROW - 1);
    let middle = Point::top_left(square).shifted(width / 2.0, height / 2.0);
    stamp(canvas, square, style, |point| {
        (point.x - middle.x).abs() < share * width / 2.0
            && (point.y - middle.y).abs() < share * height / 2.0
    });
}

/// A square shrinks as it is eaten, so `share` goes from 1 to 0.
pub fn draw(canvas: &mut Canvas, square: Rect, share: f64) {
    let top = top(square);
    if share < 1.0 || top.is_empty() {
        return fill(canvas, square, share, theme::CHOCOLATE);
    }
    fill(canvas, square, share, theme::CHOCOLATE_EDGE);
    stamp(canvas, top, theme::CHOCOLATE, |_| true);
}

/// The raised middle of a square. A small square has none.
fn top(square: Rect) -> Rect {
    let top = inset(face(square), 1, 0);
    Rect {
        y: top.y + 1,
        height: top.height - 1,
        ..top
    }
}

/// Draws a square that the move would eat as a shadow, which needs no colour to be told from the rest.
pub fn draw_chosen(canvas: &mut Canvas, square: Rect, has_cursor: bool) {
    let shadow = if has_cursor { '▒' } else { '░' };
    for at in face(square).positions() {
        canvas.set(at, shadow, theme::ACCENT);
    }
}

pub fn draw_poison(canvas: &mut Canvas, square: Rect) {
    let skull = SKULLS.into_iter().find(|it| it.width() < square.width);
    match skull.filter(|_| canvas.glyphs == Glyphs::Unicode) {
        Some(skull) => skull.draw(canvas, square, theme::POISON),
        None => {
            fill(canvas, square, 1.0, theme::POISON);
            draw_mark(canvas, square, '☠', theme::POISON);
        }
    }
}

pub fn draw_mark(canvas: &mut Canvas, square: Rect, glyph: char, style: Style) {
    let Rect {
        x,
        y,
        width,
        height,
    } = face(square);
    let middle = Position::new(x + width.saturating_sub(1) / 2, y + height / 2);
    canvas.set(middle, glyph, style.bold().reversed());
}
