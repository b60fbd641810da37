//! The program's name in large letters, over its tagline.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::ui::canvas::{Canvas, cells, cut_bottom, middle, part};
use crate::ui::{Glyphs, theme};

const LETTERS: [&str; 6] = ["n", "i", "m", "s", "u", "m"];
const TAGLINE: &str = "The computer never errs. You can still win. See why.";
/// The width and height of a large letter. Half blocks halve the height.
const LARGE: u16 = 8;
/// A plain letter and a space.
const SMALL: u16 = 2;

pub fn draw(canvas: &mut Canvas, area: Rect) {
    let (top, bottom) = cut_bottom(area, 1);
    let least_height = match canvas.glyphs {
        Glyphs::Unicode => LARGE / 2,
        Glyphs::Ascii | Glyphs::Console => LARGE,
    };
    let width = if top.height >= least_height {
        LARGE
    } else {
        SMALL
    };
    let word = middle(top, cells(LETTERS.len()) * width, top.height.min(LARGE));
    for (index, letter) in (0..).zip(LETTERS) {
        let place = part(word, index * width, 0, width, word.height);
        canvas.banner(place, letter, theme::column(index.into()));
    }
    canvas.centre(bottom, 0, Line::styled(TAGLINE, theme::MUTED));
}
