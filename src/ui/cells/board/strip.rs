//! Draws a row of numbered places: coins that show heads or tails, or squares that they slide on.

use std::f64::consts::PI;
use std::ops::Range;

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;

use super::fit::{Density, Fit};
use super::pieces::{Chip, Fill};
use super::tray::{Flight, Landing};
use crate::game::figure::{Coins, Part, Stretch, Strip};
use crate::ui::cells::canvas::{Canvas, cells, columns_of, cut_bottom, inset, rows_of};
use crate::ui::cells::pixels::{PIXELS_PER_ROW, Point};
use crate::ui::cells::text::hairline;
use crate::ui::cells::theme;
use crate::ui::page::Scene;
use crate::ui::page::row::{StripRow, differences};
use crate::ui::scrolls::Axis;

/// Under the coins: the numbers of their places, and the Nim piles that they hide.
const ROWS_BENEATH: u16 = 2;
/// A square is this much wider than a coin with a face, beside the line that ends it.
const SQUARE_MARGIN: u16 = 2;

/// Where the places that are in view go.
struct Places {
    chip: Chip,
    pitch: u16,
    shown: Range<u64>,
    lane: Rect,
}

impl Places {
    /// The whole column of a place that is in view, less the space after it.
    fn column(&self, place: u64) -> Rect {
        let x = cells(place - self.shown.start) * self.pitch;
        columns_of(self.lane, x, self.pitch - 1)
    }

    /// The corner of a chip in the middle of a place, or of the nearest one in view.
    fn corner(&self, place: u64, chip: Chip) -> Point {
        let column = self.column(place.clamp(self.shown.start, self.shown.end - 1));
        let Size { width, height } = chip.block(1, 1);
        let x = column.width.saturating_sub(width) / 2;
        let y = (self.chip.block(1, 1).height - height) / 2;
        Point::top_left(column).shifted(x, y * PIXELS_PER_ROW)
    }

    /// One of the lines under the coins. It is empty if they have none.
    fn beneath(&self, column: Rect, line: u16) -> Rect {
        rows_of(column, self.chip.block(1, 1).height + line, 1)
    }
}

impl StripRow {
    pub const MIN_GOOD_HEIGHT: u16 = 1 + ROWS_BENEATH;

    fn pitch(&self, fit: Fit) -> u16 {
        let chip = fit.chip();
        let (longest_number, margin) = match self.strip.coins {
            // A head may be worth up to twice its place.
            Coins::Turning => (2 * self.strip.length, 1),
            Coins::Sliding => (self.strip.length, SQUARE_MARGIN),
        };
        let width = chip.width() + if chip.has_face() { margin } else { 0 };
        match fit.density {
            Density::Squeezed => 2,
            _ => width.max(cells(longest_number.to_string().len())) + 1,
        }
    }

    /// `None` if the strip is too wide. Only a strip of the tightest chips may scroll.
    pub fn size(&self, fit: Fit) -> Option<Size> {
        let width = cells(self.strip.length * u64::from(self.pitch(fit))) + 2;
        let beneath = if fit.density == Density::Squeezed {
            0
        } else {
            ROWS_BENEATH
        };
        let size = Size::new(width.min(fit.room), fit.chip().block(1, 1).height + beneath);
        (width <= fit.room || fit.chip() == Chip::TIGHT).then_some(size)
    }

    /// Returns the coins that are in motion.
    pub fn draw(&self, scene: &Scene, fit: Fit, canvas: &mut Canvas, lane: Rect) -> Vec<Flight> {
        let (pitch, inside) = (self.pitch(fit), inset(lane, 1, 0));
        let chosen = self.chosen(scene);
        let length = self.strip.length as usize;
        let focus = chosen.first().map_or(0, |place| place - 1);
        let room = usize::from(inside.width / pitch).max(1);
        let scrolls = &mut canvas.memory.scrolls;
        let shown = scrolls.window(Axis::Lane(self.pile), length, focus as usize, room);
        canvas.mark_hidden_ends(lane, &shown, length);
        let places = Places {
            chip: fit.chip(),
            pitch,
            shown: shown.start as u64 + 1..shown.end as u64 + 1,
            lane: inside,
        };

        let nim_piles = if scene.shows_groups(self.pile) {
            &self.strip.nim_piles[..]
        } else {
            &[]
        };
        let last_changed = differences(&self.before_last_move, &self.strip.now);
        let mut flights = Vec::new();
        for place in places.shown.clone() {
            let nim_pile = nim_piles.iter().position(|it| it.places.contains(&place));
            let style = nim_pile.map(theme::piece);
            match self.strip.coins {
                Coins::Turning => self.draw_coin(scene, place, style, &places, canvas),
                Coins::Sliding => {
                    flights.extend(self.draw_square(scene, place, style, &places, canvas))
                }
            }
            let style = match (chosen.contains(&place), last_changed.contains(&place)) {
                (true, _) => theme::SELECTED,
                (false, true) => theme::LAST_MOVE.underlined(),
                (false, false) => theme::MUTED,
            };
            let column = places.column(place);
            canvas.centre(
                places.beneath(column, 0),
                0,
                Span::styled(place.to_string(), style),
            );
            let target = Rect {
                width: pitch,
                ..column
            }
            .intersection(lane);
            scene.make_clickable(canvas, target, self.pile, Part::Label(place));
        }
        for (index, stretch) in nim_piles.iter().enumerate() {
            draw_value(stretch, theme::piece(index).bold(), &places, canvas);
        }
        flights
    }

    /// `as_nim_pile` is the coin's colour, if the coin is shown as a Nim pile.
    fn draw_coin(
        &self,
        scene: &Scene,
        place: u64,
        as_nim_pile: Option<Style>,
        places: &Places,
        canvas: &mut Canvas,
    ) {
        let chip = places.chip;
        let at = places.corner(place, chip);
        let is_head = self.strip.now.contains(&place);
        let is_turned = is_head != self.strip.after.contains(&place);
        let (fill, letter, own_style) = if is_head {
            (Fill::Solid, "H", as_nim_pile.unwrap_or(theme::CHIP))
        } else {
            (Fill::Hollow, "T", theme::BORDER)
        };
        let style = if is_turned { theme::ACCENT } else { own_style };
        match scene.progress {
            Some(progress) if is_turned => {
                chip.draw_turning(canvas, at, (PI * progress).cos().abs(), style);
            }
            _ if chip.is_disc() => {
                chip.draw(canvas, at, fill, style);
                chip.emboss(canvas, at, fill, style, letter);
            }
            _ => {
                let style = if is_turned { theme::SELECTED } else { style };
                chip.print(canvas, at, Fill::Solid, style, &[letter.into()]);
            }
        }
    }

    /// `in_nim_pile` is the square's colour, if the square is shown as part of a Nim pile.
    fn draw_square(
        &self,
        scene: &Scene,
        place: u64,
        in_nim_pile: Option<Style>,
        places: &Places,
        canvas: &mut Canvas,
    ) -> Option<Flight> {
        let Strip { now, after, .. } = &self.strip;
        let chip = places.chip;
        let at = places.corner(place, chip);
        draw_sides(places.column(place), canvas);
        match (now.contains(&place), after.contains(&place), in_nim_pile) {
            (true, false, _) if scene.progress.is_some() => {
                let to = differences(now, after)[0];
                return Some(Flight {
                    from: at,
                    style: theme::CHIP,
                    landing: Landing::Board(places.corner(to, chip), theme::CHIP),
                });
            }
            (true, ..) if self.chosen(scene).contains(&place) => {
                chip.draw(canvas, at, Fill::Solid, theme::ACCENT)
            }
            (true, ..) => chip.draw(canvas, at, Fill::Solid, theme::CHIP),
            (false, true, _) if scene.progress.is_none() => {
                chip.draw(canvas, at, Fill::Hollow, theme::ACCENT);
            }
            (false, _, Some(style)) if chip.is_disc() => {
                let small = Chip::within(chip.width() / 2, canvas.glyphs);
                small.draw(canvas, places.corner(place, small), Fill::Solid, style);
            }
            (false, _, Some(style)) => chip.print(canvas, at, Fill::Solid, style, &["•".into()]),
            (false, _, None) if self.before_last_move.contains(&place) => {
                chip.draw_taken(canvas, at)
            }
            (false, _, None) => {}
        }
        None
    }
}

/// The lines that bound a square, down to its number.
fn draw_sides(column: Rect, canvas: &mut Canvas) {
    let (square, _) = cut_bottom(column, u16::from(column.height > 1));
    for at in square.rows().filter(|row| !row.is_empty()) {
        for x in [at.x.saturating_sub(1), at.right()] {
            canvas.set((x, at.y).into(), '│', theme::BORDER);
        }
    }
}

/// Under the places of a Nim pile that are in view: its size, on a line if they are several.
fn draw_value(stretch: &Stretch, style: Style, places: &Places, canvas: &mut Canvas) {
    let first = places.shown.start.max(*stretch.places.start());
    let last = (places.shown.end - 1).min(*stretch.places.end());
    if first > last {
        return;
    }
    let line = places.beneath(places.column(first).union(places.column(last)), 1);
    let mut label = stretch.value.to_string();
    if first < last {
        hairline(canvas, line);
        canvas.tint(line, style);
        canvas.write(line, 0, 0, "╰", style);
        canvas.right(line, 0, Span::styled("╯", style));
    }
    if usize::from(line.width) >= label.len() + "Nim ".len() + 2 * usize::from(first < last) {
        label = format!("Nim {label}");
    }
    canvas.centre(line, 0, Span::styled(label, style));
}
