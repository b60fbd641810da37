//! Draws a flight of steps that rises to the right, with each one's chips stacked on it.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::fit::{Density, Fit, GroupShape};
use super::menu::{MenuButton, draw_buttons};
use super::pieces::{Chip, Fill};
use super::tray::{Flight, Landing, SMALL_TRAY_ROWS};
use crate::game::figure::{Part, Stair};
use crate::ui::cells::canvas::{Canvas, cells, columns_of, cut_bottom, inset, part};
use crate::ui::cells::pixels::Point;
use crate::ui::cells::theme;
use crate::ui::page::Scene;
use crate::ui::page::row::Stairs;

/// The line under the steps, which has their counts.
const COUNT_ROWS: u16 = 1;
/// A tread has a column to spare on each side of its chips.
const TREAD_MARGIN: u16 = 1;
/// A step rises by a row for each so many that a chip is high.
const CHIP_ROWS_PER_RISE: u16 = 2;

/// The size of the steps. It depends on the most that each step can hold, so it is fixed for a
/// game.
#[derive(Clone, Copy)]
struct Measures {
    chip: Chip,
    /// How many chips lie side by side. With `None`, the steps have only their counts.
    across: Option<u64>,
    tread: u16,
    rise: u16,
}

impl Measures {
    /// Where a chip goes, on a step whose top is `tread`. They fill it from the left, then up.
    fn chip_corner(self, tread: Rect, across: u64, index: u64) -> Point {
        let stack = self.chip.block(across, index / across + 1);
        let top_left = Rect {
            x: tread.x + TREAD_MARGIN,
            y: tread.y.saturating_sub(stack.height),
            ..tread
        };
        let corner = self.chip.place(top_left, index % across, 0);
        corner.shifted(0, self.chip.slack(index / across + 1))
    }
}

impl Stairs {
    /// `None` where the steps must go on one line.
    fn measures(&self, fit: Fit) -> Option<Measures> {
        let most = self.steps.first()?.most.max(1);
        let widest_tread = fit.room / cells(self.steps.len());
        let chip = fit.chip();
        let across = match fit.columns.shape {
            GroupShape::Block { .. } => {
                let fitting = chip.fitting(widest_tread.saturating_sub(2 * TREAD_MARGIN));
                Some((fitting > 0).then_some(fitting.min(most))?)
            }
            GroupShape::Token => None,
        };
        let for_chips = across.map_or(0, |across| chip.block(across, 1).width + 2 * TREAD_MARGIN);
        let for_count = cells(most.to_string().len()) + 1;
        let tread = for_chips
            .max(for_count)
            .max(widest_tread.min(2 * for_count));
        let rise = across.map_or(1, |_| (chip.block(1, 1).height / CHIP_ROWS_PER_RISE).max(1));
        let measures = Measures {
            chip,
            across,
            tread,
            rise,
        };
        (fit.density != Density::Squeezed && tread <= widest_tread).then_some(measures)
    }

    /// A row for each step, one for the chips on the highest, and the counts.
    pub fn min_height_with_chips(&self) -> u16 {
        cells(self.steps.len()) + 1 + COUNT_ROWS
    }

    /// The height with chips, and with the tray beneath.
    pub fn min_good_height(&self) -> u16 {
        self.min_height_with_chips() + SMALL_TRAY_ROWS
    }

    pub fn size(&self, fit: Fit) -> Option<Size> {
        if fit.density == Density::Squeezed || self.steps.is_empty() {
            return Some(Size::new(fit.room, 1));
        }
        let measures = self.measures(fit)?;
        let mut height = 0;
        for (level, step) in (1..).zip(&self.steps) {
            let stack = |across: u64| fit.chip().block(across, step.most.max(1).div_ceil(across));
            let chip_rows = measures.across.map_or(0, |across| stack(across).height);
            height = height.max(level * measures.rise + chip_rows);
        }
        let width = measures.tread * cells(self.steps.len());
        Some(Size::new(width, height + COUNT_ROWS))
    }

    fn style(&self, scene: &Scene, step: &Stair) -> Style {
        match step.nim_pile {
            _ if !scene.shows_groups(self.pile) => theme::CHIP,
            Some(index) => theme::piece(index),
            None => theme::BORDER,
        }
    }

    /// Returns the chips that are in motion.
    pub fn draw(&self, scene: &Scene, fit: Fit, canvas: &mut Canvas, lane: Rect) -> Vec<Flight> {
        let Some(measures) = self.measures(fit) else {
            self.draw_on_one_line(scene, canvas, lane);
            return Vec::new();
        };
        let (above, counts) = cut_bottom(lane, COUNT_ROWS);
        let block = |index: usize| {
            let column = columns_of(above, cells(index) * measures.tread, measures.tread);
            cut_bottom(column, cells(index + 1) * measures.rise).1
        };
        let mut flights = Vec::new();
        for index in 0..self.steps.len() {
            let count = part(counts, cells(index) * measures.tread, 0, measures.tread, 1);
            self.draw_step(scene, index, canvas, block(index).union(count));
            if let Some(across) = measures.across {
                let corner_of =
                    |step: usize, chip: u64| measures.chip_corner(block(step), across, chip);
                flights.extend(self.draw_chips(scene, index, measures.chip, corner_of, canvas));
            }
        }
        flights
    }

    fn draw_step(&self, scene: &Scene, index: usize, canvas: &mut Canvas, area: Rect) {
        let step = &self.steps[index];
        let (block, foot) = cut_bottom(area, COUNT_ROWS);
        for y in 0..block.height {
            canvas.write(block, 0, y, "░".repeat(block.width.into()), theme::BORDER);
        }
        let number = index + 1;
        let (open, close, style) = if self.is_chosen(scene, index) {
            ('[', ']', theme::ACCENT)
        } else {
            (' ', ' ', theme::MUTED)
        };
        let names = ["step ", ""].map(|word| format!("{open}{word}{number}{close}"));
        if let Some(name) = names
            .into_iter()
            .find(|it| it.len() <= inset(block, 1, 0).width.into())
        {
            canvas.centre(block, 0, Span::styled(name, style));
        }

        let mut count = Line::from(Span::styled(
            step.now.to_string(),
            self.style(scene, step).bold(),
        ));
        if step.after != step.now {
            count.push_span(Span::styled(format!("→{}", step.after), theme::ACCENT));
            if count.width() >= foot.width.into() {
                count.spans.remove(0);
            }
        }
        // Without its noun, a count would pass for the step's number.
        let noun = if step.after == 1 { " chip" } else { " chips" };
        if count.width() + noun.len() < foot.width.into() {
            count.push_span(Span::styled(noun, theme::MUTED));
        }
        canvas.centre(foot, 0, count);
        let part = Part::Step {
            step: index,
            amount: step.now,
        };
        scene.make_clickable(canvas, area, self.pile, part);
    }

    /// `corner_of` says where a step has one of its chips.
    fn draw_chips(
        &self,
        scene: &Scene,
        index: usize,
        chip: Chip,
        corner_of: impl Fn(usize, u64) -> Point,
        canvas: &mut Canvas,
    ) -> Vec<Flight> {
        let step = &self.steps[index];
        let style = self.style(scene, step);
        let mut flights = Vec::new();
        for place in 0..step.now {
            let at = corner_of(index, place);
            let order_of_leaving = place.checked_sub(step.after);
            if let Some(order) = order_of_leaving.filter(|_| scene.progress.is_some()) {
                let landing = index.checked_sub(1).map_or(Landing::Tray, |lower| {
                    let below = &self.steps[lower];
                    Landing::Board(
                        corner_of(lower, below.now + order),
                        self.style(scene, below),
                    )
                });
                flights.push(Flight {
                    from: at,
                    style,
                    landing,
                });
                continue;
            }
            let fill = order_of_leaving.map_or(Fill::Solid, |_| Fill::Hollow);
            chip.draw(canvas, at, fill, style);
            let part = Part::Step {
                step: index,
                amount: step.now - place,
            };
            scene.make_clickable(canvas, chip.target(at), self.pile, part);
        }
        flights
    }

    fn draw_on_one_line(&self, scene: &Scene, canvas: &mut Canvas, lane: Rect) {
        let button = |(index, step): (usize, &Stair)| MenuButton {
            label: if step.after == step.now {
                format!("{}:{}", index + 1, step.now)
            } else {
                format!("{}:{}→{}", index + 1, step.now, step.after)
            },
            style: self.style(scene, step),
            part: Part::Step {
                step: index,
                amount: step.now,
            },
            is_chosen: self.is_chosen(scene, index),
        };
        let buttons = Vec::from_iter(self.steps.iter().enumerate().map(button));
        let lead = canvas.write(lane, 0, 0, "step", theme::MUTED).width;
        draw_buttons(
            scene,
            self.pile,
            &buttons,
            canvas,
            part(lane, lead, 0, lane.width, 1),
        );
    }
}
