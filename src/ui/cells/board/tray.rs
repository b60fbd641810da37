//! The tray of taken chips, and the chips in flight during a move.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::pieces::{Chip, Fill};
use super::slide::RECOLOURED_AT;
use crate::game::Game;
use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, rows_of};
use crate::ui::cells::pixels::{Point, eased};
use crate::ui::cells::theme;

/// The tray's chips are never large enough to be mistaken for a pile.
const LARGEST_CHIP: u16 = 4;
/// A blank line and the tray's chips, at each scale.
pub const SMALL_TRAY_ROWS: u16 = 2;
pub const LARGE_TRAY_ROWS: u16 = 4;

/// Room for the count of the chips that do not fit.
const MORE_WIDTH: u16 = 7;

pub struct Tray {
    chip: Chip,
    /// Where the chips go.
    area: Rect,
    count: u64,
}

impl Tray {
    pub fn new(game: &Game, on_board: Chip, area: Rect, glyphs: Glyphs) -> Self {
        let all = game.start().chips();
        let fits = |chip: &Chip| {
            chip.width() <= LARGEST_CHIP.min(on_board.width())
                && chip.block(1, 1).height <= area.height
                && u128::from(chip.fitting(area.width)) >= all
        };
        let chip = Chip::discs(glyphs).find(fits).unwrap_or(Chip::SMALL);
        let height = chip.block(1, 1).height;
        let top = area.height.saturating_sub(height);
        Self {
            chip,
            area: rows_of(area, top, height),
            count: u64::try_from(game.tray()).unwrap_or(u64::MAX),
        }
    }

    fn places(&self) -> u64 {
        self.chip.fitting(self.area.width)
    }

    /// Where a chip that is being taken will land. Once the tray is full, that is on its last one.
    fn place_of_new(&self, order: u64) -> Point {
        let last = self.places().saturating_sub(1);
        self.chip
            .place(self.area, (self.count + order).min(last), 0)
    }

    /// Nothing is drawn until something has been taken.
    pub fn draw(&self, canvas: &mut Canvas) {
        if self.count == 0 || self.area.is_empty() {
            return;
        }
        let mut shown = self.count;
        if shown > self.places() {
            shown = self
                .chip
                .fitting(self.area.width.saturating_sub(MORE_WIDTH));
            let x = self.chip.place(self.area, shown, 0).x as u16 - self.area.x;
            let more = format!("+{}", self.count - shown);
            if shown > 0 {
                canvas.write(self.area, x, self.area.height / 2, more, theme::MUTED);
            }
        }
        for index in 0..shown {
            let at = self.chip.place(self.area, index, 0);
            self.chip.draw(canvas, at, Fill::Solid, theme::BORDER);
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Landing {
    Board(Point, Style),
    Tray,
}

pub struct Flight {
    pub from: Point,
    pub style: Style,
    pub landing: Landing,
}

pub fn draw_flights(
    flights: &[Flight],
    chip: Chip,
    tray: &Tray,
    progress: f64,
    canvas: &mut Canvas,
) {
    let share = eased(progress);
    // The chips that stay on the board are the ones to follow, so they are drawn last.
    let taken = flights
        .iter()
        .filter(|flight| flight.landing == Landing::Tray);
    for (order, flight) in (0..).zip(taken) {
        let at = flight.from.toward(tray.place_of_new(order), share);
        let size = chip.toward(tray.chip, share * share);
        size.draw(canvas, at, Fill::Solid, flight.style);
    }
    for flight in flights {
        if let Landing::Board(to, new_style) = flight.landing {
            let style = if share < RECOLOURED_AT {
                flight.style
            } else {
                new_style
            };
            chip.draw(canvas, flight.from.toward(to, share), Fill::Solid, style);
        }
    }
}
