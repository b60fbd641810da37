//! Chooses the largest scale at which every lane fits, and stacks the lanes.

use ratatui::layout::Rect;

use super::lane::{Content, Lane};
use super::sprites::{LARGE, SMALL, TIGHT};
use super::strip::{self, Fit};
use crate::ui::canvas::{Canvas, cells, part, window};
use crate::ui::theme;

/// From the most handsome to the most compact. Where all fail, each lane is one row.
fn fits(lanes: &[Lane]) -> impl Iterator<Item = Fit> {
    // A wrapped row of pins would hide which ones are neighbours.
    let wrap_large = lanes.len() <= 2 && !lanes.iter().any(|lane| matches!(lane.content, Content::Pins(_)));
    let large = LARGE.map(|scale| Fit { scale, roomy: true, wraps: wrap_large });
    let small = [
        (SMALL, true, false),
        (SMALL, true, true),
        (SMALL, false, false),
        (TIGHT, false, false),
        (SMALL, false, true),
        (TIGHT, false, true),
    ];
    large.into_iter().chain(small.map(|(scale, roomy, wraps)| Fit { scale, roomy, wraps }))
}

/// The rows that the lanes need to be small but not cramped.
pub fn least_height(lanes: &[Lane]) -> u16 {
    cells(lanes.iter().map(|lane| 2 + usize::from(lane.caption.is_some())).sum::<usize>())
}

fn lane_height(lane: &Lane, fit: Fit, width: u16) -> Option<u16> {
    Some(strip::height(&lane.content, fit, width)? + u16::from(fit.roomy && lane.caption.is_some()))
}

/// Returns how many lanes had to be left out.
pub fn draw(lanes: &[Lane], canvas: &mut Canvas, area: Rect) -> usize {
    let left = 4 + cells(lanes.iter().map(|lane| lane.label.len()).max().unwrap_or(0));
    let right = cells(lanes.iter().map(|lane| lane.count.1).max().unwrap_or(0));
    let width = area.width.saturating_sub(left + right + 1);
    let chosen = fits(lanes).find_map(|fit| {
        let heights: Vec<u16> = lanes.iter().map(|lane| lane_height(lane, fit, width)).collect::<Option<_>>()?;
        (heights.iter().map(|&rows| usize::from(rows)).sum::<usize>() <= area.height.into())
            .then_some((Some(fit), heights))
    });
    let (fit, heights) = chosen.unwrap_or((None, vec![1; lanes.len()]));
    let shown = window(lanes.len(), lanes.iter().position(|lane| lane.has_cursor).unwrap_or(0), area.height.into());
    let spare = area.height - heights[shown.clone()].iter().sum::<u16>();
    let gap = (spare / (cells(shown.len()) + 1)).min(2);
    let mut y = (spare - gap * cells(shown.len().saturating_sub(1))).div_ceil(2);
    for (lane, &height) in lanes[shown.clone()].iter().zip(&heights[shown.clone()]) {
        let caption = lane.caption.clone().filter(|_| fit.is_some_and(|fit| fit.roomy));
        let top = y + u16::from(caption.is_some());
        if let Some(caption) = caption {
            canvas.put(area, left, y, caption);
        }
        let middle = top + fit.map_or(0, |fit| (strip::sprite(&lane.content, fit).height() - 1) / 2);
        let (marker, style) = if lane.has_cursor { ("▸", theme::ACCENT) } else { (" ", theme::MUTED) };
        canvas.write(area, 0, middle, format!("{marker} {}", lane.label), style);
        canvas.put(area, area.width.saturating_sub(right), middle, lane.count.0.clone());
        strip::draw(lane, fit, canvas, part(area, left, top, width, y + height - top));
        y += height + gap;
    }
    if area.is_empty() { 0 } else { lanes.len() - shown.len() }
}
