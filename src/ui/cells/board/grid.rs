//! Draws a grid of squares, with its numbers, its marks and its token.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;

use super::chocolate;
use super::pieces::{Chip, Fill, draw_queen};
use crate::game::figure::{Grid, GridCell, Numbering, Part, PilePicture, Square, Tile, TokenKind};
use crate::ui::cells::canvas::{Canvas, cells, cut_top, middle, part};
use crate::ui::cells::pixels::{PIXELS_PER_ROW, Point, eased};
use crate::ui::cells::theme;
use crate::ui::page::{Scene, steer};
use crate::ui::scrolls::{Axis, Scrolls};

/// The cells that one square takes, largest first.
const SQUARE_SIZES: [Size; 6] = [
    Size::new(10, 5),
    Size::new(8, 4),
    Size::new(6, 3),
    Size::new(4, 2),
    Size::new(3, 2),
    Size::new(3, 1),
];
/// The square of a board that may have to scroll.
const SMALLEST_SQUARE: Size = Size::new(2, 1);
const PLAIN_CHIP: char = '●';
/// A chip leaves a pixel on each side for each this many of its square's width.
const WIDTH_PER_MARGIN: u16 = 4;

/// The squares that are in view, and where they are.
struct Viewport {
    square: Size,
    numbering: Numbering,
    files: Range<usize>,
    ranks: Range<usize>,
    /// The room for the numbers at the left.
    margin: u16,
    /// The board with its numbers at the left and beneath.
    area: Rect,
}

impl Viewport {
    fn new(grid: &Grid, cursor: Option<Square>, scrolls: &mut Scrolls, area: Rect) -> Self {
        let files = grid.corner.x as usize + 1;
        let ranks = grid.corner.y as usize + 1;
        let margin = cells(grid.number(grid.corner.y).to_string().len()) + 1;
        let across = area.width.saturating_sub(margin);
        // The numbers beneath give way if that brings the whole board into view.
        let foot = u16::from(cells(ranks) != area.height);
        let down = area.height.saturating_sub(foot);
        let fits = |size: &Size| {
            cells(files) * size.width <= across
                && (size.height == 1 || cells(ranks) * size.height <= down)
        };
        let square = SQUARE_SIZES
            .into_iter()
            .find(fits)
            .unwrap_or(SMALLEST_SQUARE);

        let centre = cursor.unwrap_or(grid.token.at);
        let files = scrolls.window(
            Axis::Files,
            files,
            centre.x as usize,
            (across / square.width).into(),
        );
        let ranks = scrolls.window(
            Axis::Ranks,
            ranks,
            centre.y as usize,
            (down / square.height).into(),
        );
        let width = margin + cells(files.len()) * square.width;
        let height = cells(ranks.len()) * square.height + foot;
        Self {
            square,
            numbering: grid.numbering,
            files,
            ranks,
            margin,
            area: middle(area, width, height),
        }
    }

    fn in_view(&self) -> impl Iterator<Item = Square> {
        let rank = |y: usize| {
            self.files.clone().map(move |x| Square {
                x: x as u64,
                y: y as u64,
            })
        };
        self.ranks.clone().flat_map(rank)
    }

    /// `None` for a square that is out of view.
    fn cells(&self, square: Square) -> Option<Rect> {
        let (x, y) = (square.x as usize, square.y as usize);
        if !self.files.contains(&x) || !self.ranks.contains(&y) {
            return None;
        }
        let left = self.margin + cells(x - self.files.start) * self.square.width;
        let top = self.top_of(y);
        Some(part(
            self.area,
            left,
            top,
            self.square.width,
            self.square.height,
        ))
    }

    /// The first row of cells of a rank that is in view.
    fn top_of(&self, y: usize) -> u16 {
        let above = match self.numbering {
            Numbering::Coordinates => self.ranks.end - 1 - y,
            Numbering::RowsAndColumns => y - self.ranks.start,
        };
        cells(above) * self.square.height
    }

    fn draw_numbers(&self, grid: &Grid, canvas: &mut Canvas) {
        let Size { width, height } = self.square;
        let (_, foot) = cut_top(self.area, cells(self.ranks.len()) * height);
        let every = (grid.number(grid.corner.x).to_string().len() + 1).div_ceil(width.into());
        for (column, x) in (0..).zip(self.files.clone()) {
            let number = grid.number(x as u64).to_string();
            let left = self.margin + column * width + (width - 1) / 2;
            // Cut short, a number would be a wrong one.
            if x % every == 0 && left + cells(number.len()) <= foot.width {
                canvas.write(foot, left, 0, number, theme::MUTED);
            }
        }
        let digits = usize::from(self.margin - 1);
        for y in self.ranks.clone() {
            let (number, top) = (grid.number(y as u64), self.top_of(y) + (height - 1) / 2);
            canvas.write(
                self.area,
                0,
                top,
                format!("{number:>digits$}"),
                theme::MUTED,
            );
        }
    }
}

pub fn fits_across(grid: &Grid, area: Rect) -> bool {
    Viewport::new(grid, None, &mut Scrolls::default(), area)
        .files
        .len()
        > grid.corner.x as usize
}

/// The columns that the board would take of `area`.
pub fn width(grid: &Grid, area: Rect) -> u16 {
    Viewport::new(grid, None, &mut Scrolls::default(), area)
        .area
        .width
}

/// `pile` is the index of the pile that the grid pictures.
pub fn draw(scene: &Scene, pile: usize, grid: &Grid, canvas: &mut Canvas, area: Rect) {
    let cursor = scene.square_under_cursor(grid);
    let board = Viewport::new(grid, cursor, &mut canvas.memory.scrolls, area);
    if board.files.is_empty() || board.ranks.is_empty() {
        return;
    }
    board.draw_numbers(grid, canvas);
    let reachable = scene.reachable_parts(pile);
    let earlier = match scene.picture_of_last_move(pile) {
        Some(PilePicture::Grid(earlier)) => Some(earlier),
        _ => None,
    };
    for square in board.in_view() {
        let Some(at) = board.cells(square) else {
            continue;
        };
        let GridCell {
            tile, stands_for, ..
        } = (grid.cell)(square);
        let is_reachable = reachable.contains(&Part::Square(square));
        let is_target = cursor == Some(square);
        let is_trap = stands_for.is_some_and(|left| scene.marks_as_a_trap(pile, &left));
        let was_left = earlier.as_ref().is_some_and(|it| it.token.at == square);
        match tile {
            Tile::Board => {
                let was_reached = earlier.is_some() && square == grid.token.at;
                let is_dark = (square.x + square.y) % 2 == 0;
                let background = match (is_reachable && scene.progress.is_none(), is_dark) {
                    _ if is_target => theme::CHOSEN_SQUARE,
                    _ if was_left || was_reached => theme::LAST_SQUARE,
                    (true, true) => theme::DARK_SQUARE_IN_REACH,
                    (true, false) => theme::LIGHT_SQUARE_IN_REACH,
                    (false, true) => theme::DARK_SQUARE,
                    (false, false) => theme::LIGHT_SQUARE,
                };
                canvas.tint(at, background);
                if was_left {
                    draw_mark(canvas, at, '×', theme::ON_SQUARE.bold());
                }
                if is_trap {
                    draw_chip(canvas, at, '◆', theme::TRAP_ON_SQUARE);
                }
                if is_target && scene.progress.is_none() {
                    draw_target(canvas, at);
                }
            }
            Tile::Gone => {
                let was_eaten = |earlier: &Grid| (earlier.cell)(square).tile == Tile::Bitten;
                if earlier.as_ref().is_some_and(was_eaten) {
                    draw_mark(canvas, at, '×', theme::MUTED);
                }
            }
            Tile::Chocolate | Tile::Bitten if square == grid.token.at => {}
            Tile::Chocolate | Tile::Bitten => {
                match (tile, scene.progress) {
                    (Tile::Bitten, Some(progress)) => chocolate::draw(canvas, at, 1.0 - progress),
                    (Tile::Bitten, None) => chocolate::draw_chosen(canvas, at, is_target),
                    _ => chocolate::draw(canvas, at, 1.0),
                }
                if is_trap {
                    chocolate::draw_mark(canvas, at, '◆', theme::TRAP);
                }
            }
        }
        if is_reachable {
            scene.make_clickable(canvas, at, pile, Part::Square(square));
        }
    }
    match grid.token.kind {
        TokenKind::Queen | TokenKind::Counter => place_piece(scene, grid, &board, canvas),
        TokenKind::Poison => {
            if let Some(at) = board.cells(grid.token.at) {
                chocolate::draw_poison(canvas, at);
            }
        }
    }
    canvas
        .targets
        .steers
        .extend(steer::in_a_grid(scene, pile, grid));
}

/// Draws a mark, on a chip if the square has room for one. A plain chip is larger, and needs no mark.
fn draw_chip(canvas: &mut Canvas, square: Rect, mark: char, style: Style) {
    let margin = match mark {
        PLAIN_CHIP => square.width / (2 * WIDTH_PER_MARGIN),
        _ => (square.width / WIDTH_PER_MARGIN).max(1),
    };
    let chip = Chip::within(square.width.saturating_sub(2 * margin), canvas.glyphs);
    if !chip.is_disc() {
        return draw_mark(canvas, square, mark, style.bold());
    }
    let at = Point::top_left(square).shifted(margin, margin);
    chip.draw(canvas, at, Fill::Solid, style);
    if mark != PLAIN_CHIP {
        chip.print(canvas, at, Fill::Solid, style, &[mark.into()]);
    }
}

fn draw_mark(canvas: &mut Canvas, square: Rect, glyph: char, style: Style) {
    let x = square.x + square.width.saturating_sub(1) / 2;
    let y = square.y + square.height.saturating_sub(1) / 2;
    canvas.set(Position::new(x, y), glyph, style);
}

/// Marks the chosen square in a way that needs no colour.
fn draw_target(canvas: &mut Canvas, square: Rect) {
    if square.width > SMALLEST_SQUARE.width {
        canvas.brackets(square, theme::ON_SQUARE);
    } else {
        canvas.right(square, 0, Span::styled("◂", theme::ON_SQUARE));
    }
}

fn place_piece(scene: &Scene, grid: &Grid, board: &Viewport, canvas: &mut Canvas) {
    let corner = |square: Square| board.cells(square).map(Point::top_left);
    let from = corner(grid.token.at);
    let at = match (scene.progress, grid.target.and_then(corner)) {
        (Some(progress), Some(to)) => Some(from.unwrap_or(to).toward(to, eased(progress))),
        _ => from,
    };
    match (at, grid.token.kind) {
        (Some(at), TokenKind::Queen) => draw_queen(canvas, at, board.square),
        (Some(at), _) => {
            let Size { width, height } = board.square;
            let square = Point::new(at.x.round(), at.y.round());
            let square = Rect::new(
                square.x as u16,
                square.y as u16 / PIXELS_PER_ROW,
                width,
                height,
            );
            draw_chip(canvas, square, PLAIN_CHIP, theme::QUEEN);
        }
        (None, _) => {}
    }
}
