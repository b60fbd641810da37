//! The queen, at the size of her square.

use ratatui::layout::{Position, Size};

use crate::ui::Glyphs;
use crate::ui::cells::canvas::Canvas;
use crate::ui::cells::pixels::{PIXELS_A_ROW, Point, Sprite, stamp};
use crate::ui::cells::theme;

/// Largest first. Each is written a row a line, so that it looks as it will on the screen.
#[rustfmt::skip]
const SPRITES: [Sprite; 4] = [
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

/// On a square whose top left corner is `at`. Where there are no quarter blocks, or no room for
/// them, she is one character.
pub fn draw(canvas: &mut Canvas, at: Point, square: Size) {
    let sprite = SPRITES
        .into_iter()
        .find(|sprite| sprite.height() == square.height);
    let at = Point::new(at.x.round(), at.y.round());
    match sprite.filter(|_| canvas.glyphs == Glyphs::Unicode) {
        Some(sprite) => {
            let cells = at.cells(square.width.into(), (square.height * PIXELS_A_ROW).into());
            stamp(canvas, cells, theme::QUEEN, |point| {
                sprite.covers(point.shifted(-at.x, -at.y))
            });
        }
        None => {
            let x = at.x as u16 + (square.width - 1) / 2;
            let y = at.y as u16 / PIXELS_A_ROW + (square.height - 1) / 2;
            canvas.set(Position::new(x, y), '♛', theme::QUEEN.bold());
        }
    }
}
