//! Draws a row of pins, with a gap where each has fallen.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::fit::{Density, Fit};
use crate::game::figure::{Cuts, Part};
use crate::text::count;
use crate::ui::cells::canvas::{Canvas, cells, cut_right, inset, part, rows_of};
use crate::ui::cells::text::hairline;
use crate::ui::cells::theme;
use crate::ui::page::Scene;
use crate::ui::page::row::{PinRow, StandingPins};
use crate::ui::scrolls::Axis;

/// Around a label, this much of its line is left showing.
const LABEL_MARGIN: usize = 4;

pub fn draw(scene: &Scene, row: &PinRow, fit: Fit, canvas: &mut Canvas, lane: Rect) {
    if let Some(wrap) = fit.pin_wrap(row.at_start) {
        let line_height = fit.pin().height() + fit.gap();
        for line in 0..wrap.down {
            let first = line * wrap.across;
            let pins = first..row.at_start.min(first + wrap.across);
            let area = rows_of(lane, cells(line) * line_height, line_height);
            draw_line(scene, row, pins, fit, canvas, area);
        }
        return;
    }
    // There are more pins than cells, so only the pins around the previewed move are shown.
    let inside = inset(lane, 1, 0);
    let first_pile = row.standing.first().map_or(0, |standing| standing.pile);
    let shown = canvas.memory.scrolls.window(
        Axis::Lane(first_pile),
        row.at_start as usize,
        row.next.focus() as usize,
        fit.pin().fitting(inside.width) as usize,
    );
    draw_line(
        scene,
        row,
        shown.start as u64..shown.end as u64,
        fit,
        canvas,
        inside,
    );
    canvas.mark_hidden_ends(lane, &shown, row.at_start as usize);
}

fn draw_line(
    scene: &Scene,
    row: &PinRow,
    shown: Range<u64>,
    fit: Fit,
    canvas: &mut Canvas,
    area: Rect,
) {
    let pin = fit.pin();
    let x_of = |index: u64| cells(index - shown.start) * pin.pitch();
    let place = |index: u64| part(area, x_of(index), 0, pin.pitch(), pin.height());
    let among_shown = |pins: &Range<u64>| pins.start.max(shown.start)..pins.end.min(shown.end);

    for index in shown.clone() {
        let at = place(index);
        let Some(standing) = row.standing.iter().find(|row| row.pins.contains(&index)) else {
            if row.last.falling.contains(&index) {
                pin.draw_taken(canvas, at);
            } else {
                pin.draw_spot(canvas, at);
            }
            continue;
        };
        if !row.next.falling.contains(&index) {
            // Piles that may touch alternate between two colours.
            let is_other =
                row.cuts == Cuts::Possible && (standing.pile - row.standing[0].pile) % 2 == 1;
            pin.draw_standing(
                canvas,
                at,
                if is_other {
                    theme::piece(0)
                } else {
                    theme::CHIP
                },
            );
        } else if scene.progress.is_none() {
            pin.draw_chosen(canvas, at);
        }
        let part = Part::Pin(index - standing.pins.start);
        scene.make_clickable(canvas, at, standing.pile, part);
        if row.cuts == Cuts::Possible {
            let (_, space) = cut_right(at, pin.gap());
            draw_space(scene, row, standing, index + 1, canvas, space);
        }
    }
    if let Some(progress) = scene.progress {
        for index in among_shown(&row.next.falling) {
            pin.draw_falling(canvas, place(index), progress);
        }
    }
    if fit.density == Density::Roomy {
        for standing in &row.standing {
            let pins = among_shown(&standing.pins);
            if !pins.is_empty() {
                let width = x_of(pins.end) - x_of(pins.start) - pin.gap();
                let under = part(area, x_of(pins.start), pin.height(), width, 1);
                draw_bracket(standing, canvas, under);
            }
        }
    }
}

/// The space before the pin at `next`: it has a line if a cut is there, or is previewed there.
fn draw_space(
    scene: &Scene,
    row: &PinRow,
    standing: &StandingPins,
    next: u64,
    canvas: &mut Canvas,
    space: Rect,
) {
    let starts_there = |other: &StandingPins| other.pins.start == next && !other.pins.is_empty();
    let line = if row.next.splits.contains(&next) {
        Some(("┃", theme::ACCENT))
    } else if row.last.splits.contains(&next) {
        Some(("┃", theme::LAST_MOVE))
    } else {
        row.standing
            .iter()
            .any(starts_there)
            .then_some(("│", theme::PLAIN))
    };
    if let Some((glyph, style)) = line {
        let drawn = scene.progress.filter(|_| row.next.splits.contains(&next));
        let height = (f64::from(space.height) * drawn.unwrap_or(1.0)).ceil() as u16;
        for y in 0..height {
            canvas.write(space, 0, y, glyph, style);
        }
    }
    if next < standing.pins.end {
        let part = Part::Cut(next - standing.pins.start);
        scene.make_clickable(canvas, space, standing.pile, part);
    }
}

/// A line under a pile's pins, with its number and its length in the middle.
fn draw_bracket(standing: &StandingPins, canvas: &mut Canvas, area: Rect) {
    let number = standing.pile + 1;
    let length = standing.pins.end - standing.pins.start;
    let labels = [
        format!("row {number}: {}", count(length, "pin")),
        format!("row {number}"),
        format!("#{number}"),
    ];
    let width = usize::from(area.width);
    let label = match labels.into_iter().find(|label| label.len() <= width) {
        Some(label) if label.len() + LABEL_MARGIN <= width => format!(" {label} "),
        Some(label) => label,
        None => String::new(),
    };
    hairline(canvas, area);
    canvas.centre(area, 0, Span::styled(label, theme::MUTED));
}
