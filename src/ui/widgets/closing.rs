//! A page with one thing to say, such as the end of a lesson, a drill or a quiz.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::caption;
use crate::ui::canvas::{Canvas, cut_bottom, inset, middle, rows_for};

const HEADLINE_ROWS: u16 = 10;
/// A shorter area keeps to the smaller letters.
const HEIGHT_FOR_LARGE: u16 = 30;
const SMALL_HEADLINE_ROWS: u16 = 6;

pub fn closing(canvas: &mut Canvas, area: Rect, headline: &str, style: Style, words: &str) {
    let area = inset(area, 1, 0);
    let headline_rows = if area.height >= HEIGHT_FOR_LARGE {
        HEADLINE_ROWS
    } else {
        SMALL_HEADLINE_ROWS
    };
    let word_rows = rows_for(words, area.width);
    let page = middle(area, area.width, headline_rows + word_rows);
    let (top, bottom) = cut_bottom(page, word_rows);
    canvas.banner(top, headline, style);
    caption(canvas, bottom, words);
}
