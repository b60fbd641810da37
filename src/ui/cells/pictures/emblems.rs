//! The logo, a level's stars, and the cup for a first win.

use std::f64::consts::{PI, TAU};

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Extent, LayoutNode};
use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, cells, columns_of, cut_bottom, middle};
use crate::ui::cells::pixels::{PIXELS_PER_ROW, Point, stamp};
use crate::ui::cells::text::{Words, line};
use crate::ui::cells::theme;
use crate::ui::page::{Text, Tone, Toned, stars};

pub const LOGO_WIDTH: Extent = Extent::at_least(44, 44);
pub const LOGO_HEIGHT: Extent = Extent::exactly(6).up_to(11).stepped();

const LOGO_LETTERS: [&str; 6] = ["n", "i", "m", "s", "u", "m"];
const TAGLINE: &str = "Beat a computer that never makes a mistake.";
/// The width and height of a large letter. Half blocks halve the height.
const LARGE_LETTER: u16 = 8;

/// A letter's rows, from the top.
type Outline = [&'static str; 5];
/// The logo for a terminal without half blocks, in a window without room for whole ones.
const OUTLINES: [Outline; LOGO_LETTERS.len()] = [N, I, M, S, U, M];
const N: Outline = ["", "#####.", "##  ##", "##  ##", "##  ##"];
const I: Outline = ["()", "", "##", "##", "##"];
const M: Outline = ["", "#######.", "## ## ##", "## ## ##", "## ## ##"];
const S: Outline = ["", ".#####", "##...", " '''##", "#####'"];
const U: Outline = ["", "##  ##", "##  ##", "##  ##", "'#####"];

/// The program's name in large letters, over its tagline.
pub fn draw_logo(canvas: &mut Canvas, area: Rect) {
    let (top, bottom) = cut_bottom(area, 1);
    if canvas.glyphs == Glyphs::Unicode || top.height >= LARGE_LETTER {
        draw_solid_logo(canvas, top);
    } else {
        draw_outlined_logo(canvas, top);
    }
    canvas.centre(bottom, 0, Line::styled(TAGLINE, theme::MUTED));
}

fn draw_solid_logo(canvas: &mut Canvas, area: Rect) {
    let letter_width = LARGE_LETTER.min(area.width / cells(LOGO_LETTERS.len()));
    let word = middle(area, cells(LOGO_LETTERS.len()) * letter_width, LARGE_LETTER);
    for (index, letter) in (0..).zip(LOGO_LETTERS) {
        let place = columns_of(word, index * letter_width, letter_width);
        canvas.poster(place, letter, theme::column(index.into()));
    }
}

fn draw_outlined_logo(canvas: &mut Canvas, area: Rect) {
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

const STAR_POINTS: f64 = 5.0;
/// The distance from a star's centre to a corner between two points, if a point is at 1.
const INNER_RADIUS: f64 = 0.45;
/// A star that is not yet won is this much smaller.
const UNWON_SCALE: f64 = 0.6;
/// A smaller radius, in pixels, makes only a blot.
const MIN_RADIUS: f64 = 4.0;

/// The room for one star and its goal.
const STAR_WIDTH: Extent = Extent::new(8, 8, 8, 36);
const STAR_HEIGHT: Extent = Extent::new(1, 1, 7, 14);

/// A level's stars, as large as there is room for.
pub fn large_stars(won: usize, goals: Vec<String>) -> LayoutNode<'static> {
    let star = |(index, small): (usize, Text)| {
        LayoutNode::drawing(STAR_WIDTH, STAR_HEIGHT, move |canvas, area| {
            draw_star(canvas, area, &small, index < won)
        })
    };
    let goal = |(index, goal): (usize, String)| {
        let mut node = Words::caption(&if index < won {
            goal.strong()
        } else {
            goal.muted()
        });
        node.width = Some(STAR_WIDTH);
        node
    };
    let stars = stars(won).into_iter().enumerate().map(star).collect();
    let goals = goals.into_iter().enumerate().map(goal).collect();
    LayoutNode::stack(vec![LayoutNode::row(stars), LayoutNode::row(goals)], 0..=1)
}

/// `small` is the star as a character.
fn draw_star(canvas: &mut Canvas, area: Rect, small: &Text, is_won: bool) {
    let (width, height) = (
        f64::from(area.width),
        f64::from(area.height * PIXELS_PER_ROW),
    );
    // A point stands straight up, so the star reaches less far down.
    let reach_down = (PI / STAR_POINTS).cos();
    let full_radius = (width / 2.0).min(height / (1.0 + reach_down));
    let centre = Point::top_left(area).shifted(width / 2.0, height - full_radius * reach_down);
    let radius = full_radius * if is_won { 1.0 } else { UNWON_SCALE };
    let small = line(small);
    if radius < MIN_RADIUS {
        canvas.centre(area, area.height / 2, small);
        return;
    }
    stamp(canvas, area, small.spans[0].style, |point| {
        star_covers((point.x - centre.x) / radius, (centre.y - point.y) / radius)
    });
}

/// Whether a star of radius 1 about the origin covers a point, with `y` upward.
fn star_covers(x: f64, y: f64) -> bool {
    let sector = TAU / STAR_POINTS;
    // Folded into the right half of the top point.
    let angle = ((x.atan2(y) + sector / 2.0).rem_euclid(sector) - sector / 2.0).abs();
    let (across, up) = (x.hypot(y) * angle.sin(), x.hypot(y) * angle.cos());
    let (corner_across, corner_up) = (
        INNER_RADIUS * (sector / 2.0).sin(),
        INNER_RADIUS * (sector / 2.0).cos(),
    );
    up <= 1.0 - across * (1.0 - corner_up) / corner_across
}

const TROPHY_WIDTH: Extent = Extent::at_least(20, 20);
const TROPHY_HEIGHT: Extent = Extent::new(6, 6, 9, 20);

pub fn trophy() -> LayoutNode<'static> {
    LayoutNode::drawing(TROPHY_WIDTH, TROPHY_HEIGHT, |canvas, area| {
        let height = f64::from(area.width.min(area.height * PIXELS_PER_ROW));
        let top = Point::top_left(area).shifted(f64::from(area.width) / 2.0, 0);
        stamp(canvas, area, theme::style(Tone::Star), |point| {
            trophy_covers((point.x - top.x).abs() / height, (point.y - top.y) / height)
        });
    })
}

/// Whether a cup of height 1 covers a point that is `aside` from its axis and `down` from its rim.
fn trophy_covers(aside: f64, down: f64) -> bool {
    let is_bowl = (aside / 0.34).powi(2) + (down / 0.62).powi(3) <= 1.0;
    let is_handle = (0.1..0.18).contains(&(aside - 0.36).hypot(down - 0.24));
    let is_stem = aside <= 0.07 && down < 1.0;
    let is_foot = aside <= 0.25 && (0.87..1.0).contains(&down);
    is_bowl || is_handle || is_stem || is_foot
}
