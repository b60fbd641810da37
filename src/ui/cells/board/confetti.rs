//! The confetti for a win.

use rand::prelude::*;
use ratatui::layout::{Position, Rect};

use crate::ai::SeededRng;
use crate::ui::cells::canvas::Canvas;
use crate::ui::cells::theme;

/// One piece of confetti for each this many columns.
const COLUMNS_A_PIECE: u16 = 3;
const CONFETTI: [char; 3] = ['●', '★', '•'];
/// It is thrown from this far down the board.
const THROWN_FROM: f64 = 0.6;

/// A fountain from the middle of `area`, which has all fallen out of it by the end.
pub fn draw(canvas: &mut Canvas, area: Rect, progress: f64) {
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
