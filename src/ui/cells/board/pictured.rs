//! Shares the board among a picture, the piles' own rows and the XOR panel.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::graph::NodePlaces;
use super::panel::{Panel, RowLabels};
use super::row::{BoardRow, RowContent};
use super::{drawing, graph, grid, table};
use crate::ai::explain;
use crate::ai::explain::Reason;
use crate::game::figure::{GraphPicture, Grid, PilePicture};
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, middle};
use crate::ui::cells::text::{rows_for, wrapped};
use crate::ui::cells::theme;
use crate::ui::page::Scene;

/// What a picture must keep before the rows above it may be roomy. Wires need more than squares.
const GOOD_GRID_HEIGHT: u16 = 7;
const GOOD_GRAPH_HEIGHT: u16 = 20;
const GOOD_DRAWING_HEIGHT: u16 = 11;
const LEAST_PICTURE_HEIGHT: u16 = 5;
/// What a picture must keep for the panel to stand beside it.
const LEAST_PICTURE_WIDTH: u16 = 34;
const GAP: u16 = 2;
/// The room beside a lone grid for its chips, and the least height that also has room for words.
const LEAST_SIDE_WIDTH: u16 = 14;
const WIDEST_SIDE: u16 = 60;
const TALLEST_SIDE: u16 = 24;
const LEAST_HEIGHT_FOR_PATTERN: u16 = 14;

pub struct Pictured {
    /// The index of the pile that it shows.
    pile: usize,
    picture: PilePicture,
}

/// The picture of the pile under the cursor if it has one, else of the first pile that does.
pub fn find(scene: &Scene) -> Option<Pictured> {
    let piles = scene.game.position().piles();
    for pile in scene.attention().into_iter().chain(0..piles.len()) {
        if let Some(picture) = piles[pile].rule().ruleset().picture(&scene.view(pile)) {
            return Some(Pictured { pile, picture });
        }
    }
    None
}

pub fn draw(
    scene: &Scene,
    rows: Vec<BoardRow>,
    pictured: &Pictured,
    canvas: &mut Canvas,
    area: Rect,
) {
    canvas.targets.has_picture = true;
    let mut area = area;
    if let Some(panel) = Panel::of(scene, RowLabels::Named, canvas, area)
        && area.width >= LEAST_PICTURE_WIDTH + panel.width()
    {
        let (left, right) = cut_right(area, panel.width());
        panel.draw(canvas, right);
        area = left;
    }
    match &pictured.picture {
        PilePicture::Grid(figure) => draw_grid(scene, &rows, pictured.pile, figure, canvas, area),
        PilePicture::Graph(figure) => draw_graph(scene, rows, pictured.pile, figure, canvas, area),
        PilePicture::Drawing(figure) => {
            let is_enough = scene.has_one_pile() && area.height >= LEAST_PICTURE_HEIGHT;
            let (above, below) = if is_enough {
                cut_top(area, 0)
            } else {
                share(area, &rows, GOOD_DRAWING_HEIGHT)
            };
            drawing::draw(scene, pictured.pile, figure, canvas, below);
            if !scene.has_one_pile() {
                canvas.write(
                    below,
                    0,
                    0,
                    format!("pile {}", pictured.pile + 1),
                    theme::MUTED,
                );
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
    if !scene.has_one_pile() || area.height < LEAST_PICTURE_HEIGHT {
        let (above, below) = share(area, rows, GOOD_GRID_HEIGHT);
        grid::draw(scene, pile, figure, canvas, below);
        return table::draw(scene, rows, None, canvas, above);
    }
    let (most, _) = cut_right(area, LEAST_SIDE_WIDTH.max(area.width / 4) + GAP);
    // The chips give way if that brings the whole width of the board into view.
    if !grid::fits_across(figure, most) && grid::fits_across(figure, area) {
        return grid::draw(scene, pile, figure, canvas, area);
    }
    let board_width = grid::width(figure, most);
    let both = middle(area, board_width + GAP + WIDEST_SIDE, area.height);
    let (rest, side) = cut_right(both, both.width.saturating_sub(board_width + GAP));
    let (board, _) = cut_right(rest, GAP);
    grid::draw(scene, pile, figure, canvas, board);
    let side = middle(side, side.width, TALLEST_SIDE);
    let side = draw_pattern(scene, canvas, side);
    table::draw(scene, rows, None, canvas, side);
}

/// Writes a lone pile's lost positions at the foot of `area`, and returns what is left.
fn draw_pattern(scene: &Scene, canvas: &mut Canvas, area: Rect) -> Rect {
    let Some(Reason::Alone(index)) = scene.working() else {
        return area;
    };
    if !scene.shows_answer() || area.height < LEAST_HEIGHT_FOR_PATTERN {
        return area;
    }
    let Some(words) = explain::lone_explanation(scene.solved(), index).lost_piles else {
        return area;
    };
    let lines = vec![
        Line::styled(format!("★ {}", words.names), theme::TRAP),
        Line::styled(words.pattern, theme::MUTED),
    ];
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
    // A whole graph says all that a lone pile's row would.
    if scene.has_one_pile() && graph::draw_whole(scene, pile, figure, canvas, area).is_some() {
        return;
    }
    if scene.game.position().only_rule().is_some() {
        // The graph and the panel have the values already.
        for row in &mut rows {
            row.caption = None;
        }
    }
    let (above, below) = share(area, &rows, GOOD_GRAPH_HEIGHT);
    // A lone graph has just failed in more room, and the search for a layout is slow.
    if !scene.has_one_pile()
        && let Some(places) = graph::draw_whole(scene, pile, figure, canvas, below)
    {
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
fn share(area: Rect, rows: &[BoardRow], good_picture_height: u16) -> (Rect, Rect) {
    let packed = cells(rows.len());
    let unsqueezed: u16 = rows.iter().map(BoardRow::least_good_height).sum();
    let captions = rows.iter().filter(|row| row.caption.is_some()).count();
    let roomy = unsqueezed + packed + cells(captions);
    if area.height >= roomy + good_picture_height {
        // Rows that are drawings themselves share the rest of a large window.
        let spare = area.height - roomy - good_picture_height;
        cut_top(
            area,
            roomy + if unsqueezed > packed { spare / 2 } else { 0 },
        )
    } else if area.height >= unsqueezed + LEAST_PICTURE_HEIGHT {
        cut_top(area, unsqueezed)
    } else if area.height >= packed + LEAST_PICTURE_HEIGHT {
        cut_top(area, packed)
    } else {
        cut_top(area, area.height)
    }
}
