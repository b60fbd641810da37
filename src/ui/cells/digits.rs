//! Digits large enough for the back of a classroom.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::ui::cells::canvas::Canvas;
use crate::ui::cells::geometry::{cells, part};
use crate::ui::cells::pixels::Sprite;

pub const WIDTH: u16 = 3;
pub const HEIGHT: u16 = 3;
const PITCH: u16 = WIDTH + 1;

#[rustfmt::skip]
const DIGITS: [Sprite; 10] = [
    Sprite(&["█▀█", "█ █", "▀▀▀"]),
    Sprite(&["▄█ ", " █ ", "▀▀▀"]),
    Sprite(&["▀▀█", "█▀▀", "▀▀▀"]),
    Sprite(&["▀▀█", " ▀█", "▀▀▀"]),
    Sprite(&["█ █", "▀▀█", "  ▀"]),
    Sprite(&["█▀▀", "▀▀█", "▀▀▀"]),
    Sprite(&["█▀▀", "█▀█", "▀▀▀"]),
    Sprite(&["▀▀█", "  █", "  ▀"]),
    Sprite(&["█▀█", "█▀█", "▀▀▀"]),
    Sprite(&["█▀█", "▀▀█", "▀▀▀"]),
];

/// The columns that a number takes, with the space after it.
pub fn width(number: u64) -> u16 {
    cells(number.to_string().len()) * PITCH
}

/// From the top left corner of `area`.
pub fn draw(canvas: &mut Canvas, area: Rect, number: u64, style: Style) {
    let text = number.to_string();
    canvas.spell(part(area, 0, 0, width(number), HEIGHT), &text);
    for (index, digit) in (0..).zip(text.bytes()) {
        let at = part(area, index * PITCH, 0, WIDTH, HEIGHT);
        DIGITS[usize::from(digit - b'0')].draw(canvas, at, style);
    }
}
