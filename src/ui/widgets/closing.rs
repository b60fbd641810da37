//! The page at the end of a lesson, a drill or a quiz.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::ui::canvas::{Canvas, cut_bottom, middle};

pub fn closing(canvas: &mut Canvas, area: Rect, headline: &str, style: Style, words: &str) {
    let (top, bottom) = cut_bottom(middle(area, area.width, 12), 3);
    canvas.banner(top, headline, style);
    canvas.centre(bottom, 1, words);
}
