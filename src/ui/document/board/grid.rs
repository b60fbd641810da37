//! A grid of squares, with its numbers, its marks and its token.

use super::piece::Pieces;
use crate::game::figure::{Grid, GridCell, Numbering, Part, PilePicture, Square, Tile, TokenKind};
use crate::ui::document::element::{Element, element};
use crate::ui::page::steer;
use crate::ui::scrolls::Axis;

/// A larger grid shows this many rows and columns, around the cursor.
const MAX_SIDE: usize = 26;

pub fn write(pieces: &mut Pieces, pile: usize, grid: &Grid) -> Element {
    let scene = pieces.scene;
    let cursor = scene
        .square_under_cursor(grid)
        .filter(|_| scene.attention() == Some(pile));
    let centre = cursor.unwrap_or(grid.token.at);
    let mut in_view = |axis: Axis, last: u64, focus: u64| {
        let shown =
            pieces
                .writer
                .memory
                .scrolls
                .window(axis, last as usize + 1, focus as usize, MAX_SIDE);
        Vec::from_iter(shown.map(|index| index as u64))
    };
    let files = in_view(Axis::Files, grid.corner.x, centre.x);
    let mut ranks = in_view(Axis::Ranks, grid.corner.y, centre.y);
    if grid.numbering == Numbering::Coordinates {
        ranks.reverse();
    }
    if grid.corner.x.max(grid.corner.y) as usize >= MAX_SIDE {
        pieces.needs_arrows(pile);
    }
    let reachable = scene.reachable_parts(pile);
    let earlier = match scene.picture_of_last_move(pile) {
        Some(PilePicture::Grid(earlier)) => Some(earlier),
        _ => None,
    };
    let (class, token) = match grid.token.kind {
        TokenKind::Queen => ("queen", "♛\u{fe0e}"),
        TokenKind::Counter => ("queen", "●"),
        TokenKind::Poison => ("poison", "☠\u{fe0e}"),
    };
    let has_moved = pieces.is_acting() && grid.token.kind != TokenKind::Poison;
    let token_at = grid.target.filter(|_| has_moved).unwrap_or(grid.token.at);
    let number = |index: u64| element("small", "").words(grid.number(index));
    let mut cells = Vec::new();
    for &y in &ranks {
        cells.push(number(y));
        for &x in &files {
            let square = Square { x, y };
            let GridCell {
                tile, stands_for, ..
            } = (grid.cell)(square);
            let was_left = earlier.as_ref().is_some_and(|it| match tile {
                Tile::Board => it.token.at == square,
                _ => (it.cell)(square).tile == Tile::Bitten,
            });
            let look = match tile {
                Tile::Board if (x + y) % 2 == 0 => "tile dark",
                Tile::Board => "tile light",
                Tile::Chocolate => "tile chocolate",
                Tile::Bitten => "tile chocolate leaving",
                Tile::Gone => "tile",
            };
            let name = || match grid.numbering {
                Numbering::Coordinates => format!("square {x}, {y}"),
                Numbering::RowsAndColumns => format!("row {}, column {}", y + 1, x + 1),
            };
            let cell = match reachable.contains(&Part::Square(square)) && !pieces.is_acting() {
                true => pieces
                    .piece(look, pile, Part::Square(square), name)
                    .class("reachable"),
                false => element("span", look),
            };
            let cell = cell
                .class_if(cursor == Some(square), "chosen")
                .class_if(was_left, "taken");
            cells.push(if square == token_at {
                cell.with(
                    element("i", class)
                        .set("data-piece", format!("token.{pile}"))
                        .words(token),
                )
            } else if stands_for.is_some_and(|left| scene.marks_as_a_trap(pile, &left)) {
                cell.words("◆")
            } else {
                cell
            });
        }
    }
    if scene.cursor == Some(pile) {
        pieces
            .writer
            .steers
            .extend(steer::in_a_grid(scene, pile, grid));
    }
    element("div", "grid")
        .set("--across", files.len())
        .with_all(cells)
        .with(element("small", ""))
        .with_all(files.into_iter().map(number))
}
