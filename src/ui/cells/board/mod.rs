//! The board: every pile's figure, as large as fits, beside the XOR panel. It knows kinds of
//! figure, and no game.

mod chart;
mod chips;
mod chocolate;
mod drawing;
mod fit;
mod graph;
mod grid;
mod menu;
mod panel;
mod pictured;
mod pieces;
mod pins;
mod slate;
mod slide;
mod stairs;
mod strip;
mod table;
mod tray;

use rand::prelude::*;
use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, ENDLESS, cells, cut_bottom, cut_top, middle};
use super::layout::Extent;
use super::pixels::PIXELS_PER_ROW;
use super::theme;
use crate::ai::SeededRng;
use crate::game::figure::Part;
use crate::game::{Game, Pile};
use crate::ui::input::{Action, Spot};
use crate::ui::page::steer::{Place, by_places};
use crate::ui::page::{Chart, RowLabels, Scene, row};
use panel::Panel;

pub use slate::draw as draw_slate;
pub use slide::{Pose, RestingPile, Slides};

pub const WIDTH: Extent = Extent::new(10, 30, 44, ENDLESS);
pub const HEIGHT: Extent = Extent::at_least(3, 8);
/// A wall keeps room for three piles with large numbers.
pub const HEIGHT_ON_A_WALL: Extent = Extent::at_least(3, 12);

/// A line of large letters, with the space under it.
const BANNER_HEIGHT: u16 = 5;
const MIN_HEIGHT_FOR_BANNER: u16 = 14;
const MIN_WIDTH_FOR_BOTH: u16 = 56;
/// The blank rows around a panel that is under the board.
const AROUND_PANEL: u16 = 2;
/// The rows that a pile would like, above such a panel.
const ROWS_PER_PILE: u16 = 6;

pub fn draw(scene: &Scene, canvas: &mut Canvas, mut area: Rect) {
    canvas.memory.scrolls.note_moves(scene.game.marks().len());
    if let Some(headline) = scene.headline() {
        let (top, below) = cut_top(area, banner_height(scene.game.game(), area.height));
        canvas.poster(top, &headline.words, theme::style(headline.tone()));
        area = below;
    }
    if area.is_empty() {
        return;
    }
    if pictured::is_unmasked(scene, area) {
        return pictured::draw_unmasked(scene, canvas, area);
    }
    let mut rows = row::all(scene);
    let under = panel_for_under(scene, area);
    if let Some(chart) = &under {
        // The board keeps to a square if its rows allow, so that the panel stays near it.
        let board = (area.width / PIXELS_PER_ROW).max(ROWS_PER_PILE * cells(rows.len()));
        let panel = chart.min_height() + AROUND_PANEL;
        let (above, below) = cut_bottom(
            middle(area, area.width, board.max(panel + 1) + panel),
            panel,
        );
        chart.draw(canvas, below);
        area = above;
    }
    if let Some((pile, picture)) = scene.picture() {
        let panel = Panel::of(scene, RowLabels::Named, canvas, area).filter(|_| under.is_none());
        return pictured::draw(scene, rows, (pile, &picture), panel, canvas, area);
    }
    // A disguise's own marks say what the panel would, and it needs the room.
    if scene.game.position().disguise().is_some() && area.width < MIN_WIDTH_FOR_BOTH {
        rows[0].caption = None;
        return table::draw(scene, &rows, None, canvas, area);
    }
    let has_a_count_each = rows.len() == scene.game.position().piles().len()
        && rows.iter().all(|row| row.chips().is_some());
    let row_labels = match (has_a_count_each, scene.game.position().sizes_are_values()) {
        _ if scene.column_modulus().is_some() => RowLabels::Bare,
        (true, true) => RowLabels::Bare,
        (true, false) => RowLabels::Valued,
        (false, _) => RowLabels::Numbered,
    };
    let panel = Panel::of(scene, row_labels, canvas, area).filter(|_| under.is_none());
    table::draw(scene, &rows, panel.as_ref(), canvas, area);
}

/// In a window that is taller than it is wide, the panel goes under the board, if it then takes
/// less room than the board does.
fn panel_for_under(scene: &Scene, area: Rect) -> Option<Chart> {
    if area.height * PIXELS_PER_ROW <= area.width {
        return None;
    }
    let chart = Chart::of_scene(scene, RowLabels::InWords)?;
    (2 * (chart.min_height() + AROUND_PANEL) < area.height).then_some(chart)
}

/// A banner has the whole board once nothing is left on it.
fn banner_height(game: &Game, room: u16) -> u16 {
    let has_lost_every_chip = game.position().chips() == 0 && game.start().chips() > 0;
    let is_empty_list = |pile: &Pile| pile.numbers().is_empty();
    if has_lost_every_chip || game.position().piles().iter().all(is_empty_list) {
        room
    } else if room >= MIN_HEIGHT_FOR_BANNER {
        BANNER_HEIGHT
    } else {
        0
    }
}

impl Scene<'_> {
    /// Makes a click on `area` mean this part of the pile at index `pile`, if there is a cursor.
    pub fn make_clickable(&self, canvas: &mut Canvas, area: Rect, pile: usize, part: Part) {
        if self.takes_clicks() {
            canvas.hit(area, Action::Point(Spot { pile, part }));
        }
    }
}

/// `cell_of` says where a part of the figure of the pile at index `pile` is drawn.
fn steer(
    scene: &Scene,
    pile: usize,
    cell_of: impl Fn(Part) -> Option<Position>,
    canvas: &mut Canvas,
) {
    let place = |cell: Position| Place {
        x: cell.x.into(),
        y: i32::from(cell.y) * i32::from(PIXELS_PER_ROW),
    };
    let steers = by_places(scene, pile, |part| cell_of(part).map(place));
    canvas.targets.steers.extend(steers);
}

/// One piece of confetti for each this many columns.
const COLUMNS_PER_PIECE: u16 = 3;
const CONFETTI: [char; 3] = ['●', '★', '•'];
/// Confetti is thrown from this far down the board.
const THROWN_FROM: f64 = 0.6;

/// A win's confetti: a fountain from the middle of `area`, which has all fallen out of it by the end.
pub fn draw_confetti(canvas: &mut Canvas, area: Rect, progress: f64) {
    // A fixed seed gives the same throw in every frame.
    let mut rng = SeededRng::seed_from_u64(0);
    for piece in 0..area.width / COLUMNS_PER_PIECE {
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
