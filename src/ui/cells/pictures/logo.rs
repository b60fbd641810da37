//! The program's name in large letters, over its tagline.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Extent;
use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, middle, part};
use crate::ui::cells::theme;

pub const WIDTH: Extent = Extent::from(44, 44);
pub const HEIGHT: Extent = Extent::exactly(6).up_to(11).stepped();

const LETTERS: [&str; 6] = ["n", "i", "m", "s", "u", "m"];
const TAGLINE: &str = "The computer never slips. You can still win.";
/// The width and height of a large letter. Half blocks halve the height.
const LARGE: u16 = 8;

/// A letter's rows, from the top.
type Outline = [&'static str; 5];
/// For a terminal without half blocks, in a window without room for whole ones.
const OUTLINES: [Outline; LETTERS.len()] = [N, I, M, S, U, M];
const N: Outline = ["", "#####.", "##  ##", "##  ##", "##  ##"];
const I: Outline = ["()", "", "##", "##", "##"];
const M: Outline = ["", "#######.", "## ## ##", "## ## ##", "## ## ##"];
const S: Outline = ["", ".#####", "##...", " '''##", "#####'"];
const U: Outline = ["", "##  ##", "##  ##", "##  ##", "'#####"];

pub fn draw(canvas: &mut Canvas, area: Rect) {
    let (top, bottom) = cut_bottom(area, 1);
    if canvas.glyphs == Glyphs::Unicode || top.height >= LARGE {
        draw_solid(canvas, top);
    } else {
        draw_outlined(canvas, top);
    }
    canvas.centre(bottom, 0, Line::styled(TAGLINE, theme::MUTED));
}

fn draw_solid(canvas: &mut Canvas, area: Rect) {
    let letter_width = LARGE.min(area.width / cells(LETTERS.len()));
    let word = middle(area, cells(LETTERS.len()) * letter_width, LARGE);
    for (index, letter) in (0..).zip(LETTERS) {
        let place = part(word, index * letter_width, 0, letter_width, word.height);
        canvas.poster(place, letter, theme::column(index.into()));
    }
}

fn draw_outlined(canvas: &mut Canvas, area: Rect) {
    let with_gap = |[.., base]: Outline| cells(base.len()) + 2;
    let word = middle(area, OUTLINES.map(with_gap).iter().sum(), area.height);
    let mut x = 0;
    for (index, letter) in (0..).zip(OUTLINES) {
        for (y, row) in (0..).zip(letter) {
            canvas.write(word, x, y, row, theme::column(index).bold());
        }
        x += with_gap(letter);
    }
}
