//! Shares the board among a picture or a disguise, the piles' rows and the XOR panel.

use ratatui::layout::Rect;

use super::graph::{self, NodePlaces};
use super::panel::Panel;
use super::{drawing, grid, table};
use crate::game::figure::{GraphPicture, Grid, Numbering, PilePicture};
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, middle};
use crate::ui::cells::text::{lines, rows_for, wrapped};
use crate::ui::cells::theme;
use crate::ui::page::row::{self, BoardRow, RowContent, StripRow};
use crate::ui::page::{RowLabels, Scene};

/// What a picture must keep before the rows above it may be roomy. Wires need more than squares.
const GOOD_GRID_HEIGHT: u16 = 7;
const GOOD_GRAPH_HEIGHT: u16 = 20;
const GOOD_DRAWING_HEIGHT: u16 = 11;
const MIN_PICTURE_HEIGHT: u16 = 5;
/// What a picture must keep for the panel to stand beside it.
const MIN_PICTURE_WIDTH: u16 = 34;
const SIDE_GAP: u16 = 2;
/// The room beside a lone grid for its chips, and the least height that also has room for words.
const MIN_SIDE_WIDTH: u16 = 14;
const WIDEST_SIDE: u16 = 60;
const TALLEST_SIDE: u16 = 24;
const MIN_HEIGHT_FOR_PATTERN: u16 = 14;

pub fn draw(
    scene: &Scene,
    rows: Vec<BoardRow>,
    (pile, picture): (usize, &PilePicture),
    panel: Option<Panel>,
    canvas: &mut Canvas,
    mut area: Rect,
) {
    canvas.targets.has_picture = true;

    if let Some(panel) = panel
        && area.width >= MIN_PICTURE_WIDTH + panel.width()
    {
        let (left, right) = cut_right(area, panel.width());
        panel.draw(canvas, right);
        area = left;
    }
    match picture {
        PilePicture::Grid(figure) => draw_grid(scene, &rows, pile, figure, canvas, area),
        PilePicture::Graph(figure) => draw_graph(scene, rows, pile, figure, canvas, area),
        PilePicture::Drawing(figure) => {
            let is_enough = scene.has_one_pile() && area.height >= MIN_PICTURE_HEIGHT;
            let (above, below) = if is_enough {
                cut_top(area, 0)
            } else {
                split_rows_from_picture(area, &rows, GOOD_DRAWING_HEIGHT)
            };
            drawing::draw(scene, pile, figure, canvas, below);
            if !scene.has_one_pile() {
                canvas.write(below, 0, 0, format!("game {}", pile + 1), theme::MUTED);
            }
            table::draw(scene, &rows, None, canvas, above);
        }
    }
}

fn draw_grid(
    scene: &Scene,
    rows: &[BoardRow],
    pile: usize,
    figure: &Grid,
    canvas: &mut Canvas,
    area: Rect,
) {
    if !scene.has_one_pile() || area.height < MIN_PICTURE_HEIGHT {
        let (above, below) = split_rows_from_picture(area, rows, GOOD_GRID_HEIGHT);
        grid::draw(scene, pile, figure, canvas, below);
        return table::draw(scene, rows, None, canvas, above);
    }
    let (most, _) = cut_right(area, MIN_SIDE_WIDTH.max(area.width / 4) + SIDE_GAP);
    // A pair's chips are part of the working. They give way if that brings the whole board into view.
    let is_in_the_way = !grid::fits_across(figure, most) && grid::fits_across(figure, area);
    let is_a_pair = figure.numbering == Numbering::Coordinates;
    if scene.working().is_none() || !is_a_pair || is_in_the_way {
        return grid::draw(scene, pile, figure, canvas, area);
    }
    let board_width = grid::width(figure, most);
    let both = middle(area, board_width + SIDE_GAP + WIDEST_SIDE, area.height);
    let (rest, side) = cut_right(both, both.width.saturating_sub(board_width + SIDE_GAP));
    let (board, _) = cut_right(rest, SIDE_GAP);
    grid::draw(scene, pile, figure, canvas, board);
    let side = middle(side, side.width, TALLEST_SIDE);
    let side = draw_pattern(scene, canvas, side);
    table::draw(scene, rows, None, canvas, side);
}

/// Writes a lone pile's lost positions at the foot of `area`, and returns what is left.
fn draw_pattern(scene: &Scene, canvas: &mut Canvas, area: Rect) -> Rect {
    let lines = lines(&scene.lost_piles());
    if lines.is_empty() || area.height < MIN_HEIGHT_FOR_PATTERN {
        return area;
    }
    let (rest, foot) = cut_bottom(area, rows_for(&lines, area.width).min(area.height / 2));
    canvas.render(foot, wrapped(lines));
    let (above, _gap) = cut_bottom(rest, 1);
    above
}

fn draw_graph(
    scene: &Scene,
    mut rows: Vec<BoardRow>,
    pile: usize,
    figure: &GraphPicture,
    canvas: &mut Canvas,
    area: Rect,
) {
    let has_every_pile = scene.is_all_on_graph(pile, figure);
    if has_every_pile && graph::draw_whole(scene, pile, figure, canvas, area).is_some() {
        return;
    }
    if scene.game.position().only_rule().is_some() {
        // The graph and the panel have the values already.
        for row in &mut rows {
            row.caption = None;
        }
    }
    let (above, below) = split_rows_from_picture(area, &rows, GOOD_GRAPH_HEIGHT);
    // A graph with every pile has just failed in more room, and the search for a layout is slow.
    if !has_every_pile && let Some(places) = graph::draw_whole(scene, pile, figure, canvas, below) {
        order_as_drawn(scene, &mut rows, pile, &places);
    } else {
        graph::draw_part(scene, pile, figure, canvas, below);
    }
    table::draw(scene, &rows, None, canvas, above);
}

/// Lists the numbers of the piles on this graph from left to right, as the arrows go through them.
fn order_as_drawn(scene: &Scene, rows: &mut [BoardRow], pictured: usize, places: &NodePlaces) {
    let piles = scene.game.position().piles();
    for row in rows {
        if let RowContent::Menu { pile, menu } = &mut row.content
            && piles[*pile].rule() == piles[pictured].rule()
        {
            menu.numbers
                .sort_by_key(|label| places.get(label).map(|at| (at.x, at.y)));
        }
    }
}

/// The space for the rows, and for the picture beneath them.
fn split_rows_from_picture(
    area: Rect,
    rows: &[BoardRow],
    good_picture_height: u16,
) -> (Rect, Rect) {
    let packed = cells(rows.len());
    let unsqueezed: u16 = rows.iter().map(min_good_height).sum();
    let captions = rows.iter().filter(|row| row.caption.is_some()).count();
    let roomy = unsqueezed + packed + cells(captions);
    let height = match area.height.checked_sub(roomy + good_picture_height) {
        // Rows that are drawings themselves share the rest of a large window.
        Some(spare) if unsqueezed > packed => roomy + spare / 2,
        Some(_) => roomy,
        None if area.height >= unsqueezed + MIN_PICTURE_HEIGHT => unsqueezed,
        None if area.height >= packed + MIN_PICTURE_HEIGHT => packed,
        None => area.height,
    };
    cut_top(area, height)
}

/// The lines that a row needs in order to be recognisable.
fn min_good_height(row: &BoardRow) -> u16 {
    match &row.content {
        RowContent::Stairs(stairs) => stairs.min_good_height(),
        RowContent::Strip(_) => StripRow::MIN_GOOD_HEIGHT,
        RowContent::Chips(_) | RowContent::Pins(_) | RowContent::Menu { .. } => 1,
    }
}

const MIN_UNMASKED_HEIGHT: u16 = 13;
const HEIGHT_FOR_AIR: u16 = 24;
/// The most that the Nim piles take, so that their chips do not dwarf the game's own.
const ROWS_PER_PILE: u16 = 3;
const ROWS_AROUND_PILES: u16 = 4;
/// The disguise's share of the height. It is fixed, so that nothing moves as Nim piles come and go.
const PERCENT_FOR_A_DRAWING: u16 = 62;
const PERCENT_FOR_A_LANE: u16 = 54;

pub fn is_unmasked(scene: &Scene, area: Rect) -> bool {
    scene.is_unmasked() && area.height >= MIN_UNMASKED_HEIGHT
}

/// A disguise taken off: the game as it looks, and beneath it the Nim piles that it hides.
pub fn draw_unmasked(scene: &Scene, canvas: &mut Canvas, area: Rect) {
    let [disguise, nim] = scene.layers();
    let split_by_percent = |percent: u16| cut_top(area, area.height * percent / 100);
    let ruleset = scene.game.position().piles()[0].rule().ruleset();
    let below = if let Some(PilePicture::Drawing(picture)) = ruleset.picture(&scene.view(0)) {
        let (above, below) = split_by_percent(PERCENT_FOR_A_DRAWING);
        let (above, _gap) = cut_bottom(above, u16::from(area.height >= HEIGHT_FOR_AIR));
        drawing::draw(&disguise, 0, &picture, canvas, above);
        below
    } else {
        let mut rows = row::all(&disguise);
        rows[0].caption = None;
        let (above, below) = split_by_percent(match &rows[0].content {
            RowContent::Stairs(stairs)
                if split_by_percent(PERCENT_FOR_A_LANE).0.height
                    <= stairs.min_height_with_chips() =>
            {
                PERCENT_FOR_A_DRAWING
            }
            _ => PERCENT_FOR_A_LANE,
        });
        let (above, _gap) = cut_bottom(above, 1);
        table::draw(&disguise, &rows, None, canvas, above);
        below
    };
    let rows = row::of_nim_piles(&nim);
    let tallest = ROWS_AROUND_PILES + ROWS_PER_PILE * cells(rows.len());
    let below = middle(below, below.width, tallest);
    let panel = Panel::of(&nim, RowLabels::Bare, canvas, below);
    table::draw(&nim, &rows, panel.as_ref(), canvas, below);
}
