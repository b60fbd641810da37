//! Chips on their way to a new column, or to the tray.

use ratatui::style::Style;

use super::chip::{Chip, Fill};
use super::tray::Tray;
use crate::ui::cells::canvas::Canvas;
use crate::ui::cells::pixels::{Point, eased};

/// A sliding chip takes its new group's colour this far along.
const RECOLOURED_AT: f64 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Landing {
    Seat(Point, Style),
    Tray,
}

pub struct Flight {
    pub from: Point,
    pub style: Style,
    pub goal: Landing,
}

pub fn draw(flights: &[Flight], chip: Chip, tray: &Tray, progress: f64, canvas: &mut Canvas) {
    let share = eased(progress);
    // Those that stay on the board are the ones to follow, so they are drawn on top.
    let taken = flights.iter().filter(|flight| flight.goal == Landing::Tray);
    for (order, flight) in (0..).zip(taken) {
        let at = flight.from.toward(tray.place_of_new(order), share);
        let size = chip.toward(tray.chip, share * share);
        size.draw(canvas, at, Fill::Solid, flight.style);
    }
    for flight in flights {
        if let Landing::Seat(to, new_style) = flight.goal {
            let style = if share < RECOLOURED_AT {
                flight.style
            } else {
                new_style
            };
            chip.draw(canvas, flight.from.toward(to, share), Fill::Solid, style);
        }
    }
}
