//! The winner's name in large letters, and the confetti for a win.

use rand::prelude::*;
use ratatui::layout::{Position, Rect};

use crate::ai::SeededRng;
use crate::ui::canvas::{Canvas, cut_top, middle};
use crate::ui::theme;
use crate::ui::widgets::sides::Headline;

/// A line of large letters, with the space under it, and the narrowest of those letters.
pub const HEIGHT: u16 = 5;
const LETTER_WIDTH: usize = 4;
const TWO_LINES_HEIGHT: u16 = 2 * HEIGHT - 1;

/// One piece of confetti for each this many columns.
const COLUMNS_A_PIECE: u16 = 3;
const CONFETTI: [char; 3] = ['●', '★', '•'];
/// It is thrown from this far down the board.
const THROWN_FROM: f64 = 0.6;

/// On two lines if that lets the letters be large.
pub fn draw(headline: &Headline, canvas: &mut Canvas, area: Rect) {
    let (words, style) = (&headline.words, headline.style());
    let is_too_long = words.len() * LETTER_WIDTH > area.width.into();
    let has_two_lines = area.height + 1 >= TWO_LINES_HEIGHT;
    match words.rsplit_once(' ') {
        Some((first, second)) if is_too_long && has_two_lines => {
            let (top, bottom) = cut_top(middle(area, area.width, TWO_LINES_HEIGHT), HEIGHT);
            canvas.banner(top, first, style);
            // Padded, so that it gets the same size of letter.
            canvas.banner(bottom, &format!("{second:^0$}", first.len()), style);
        }
        _ => canvas.banner(area, words, style),
    }
}

/// A fountain from the middle of `area`, which has all fallen out of it by the end.
pub fn draw_confetti(canvas: &mut Canvas, area: Rect, progress: f64) {
    // The same throw in every frame.
    let mut rng = SeededRng::seed_from_u64(0);
    for piece in 0..area.width / COLUMNS_A_PIECE {
        let drift = rng.random_range(-0.6..0.6);
        let lift = rng.random_range(0.8..2.8);
        let gravity = lift + rng.random_range(0.4..1.0);
        // Shares of the area's width and height.
        let x = 0.5 + drift * progress.sqrt();
        let y = THROWN_FROM - lift * progress + gravity * progress * progress;
        if (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y) {
            let at = Position::new(
                area.x + (x * f64::from(area.width)) as u16,
                area.y + (y * f64::from(area.height)) as u16,
            );
            let glyph = CONFETTI[usize::from(piece) % CONFETTI.len()];
            canvas.set(at, glyph, theme::column(u32::from(piece) / 2));
        }
    }
}
