//! Where each part of the table of rows goes.

use std::cmp::Ordering;
use std::ops::Range;

use ratatui::layout::{Rect, Size};

use super::count;
use super::fit::{Density, Fit};
use super::panel::{Panel, Scale};
use super::row::{BoardRow, RowContent};
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, middle, part};
use crate::ui::cells::memory::Axis;
use crate::ui::page::Scene;

/// The cursor's mark and the spaces around a label.
const LABEL_MARGIN: u16 = 3;
/// Kept from the start for a row of pins, whose label grows when it splits.
const SPLIT_LABEL_WIDTH: usize = "2-3".len();
const COUNT_MARGIN: u16 = 2;
/// Rows move apart by at most this many lines, or by one for each so many of their height.
const WIDEST_GAP: u16 = 2;
const HEIGHT_A_GAP: u16 = 3;
/// The table gets air around it before it gets any inside.
const SPARE_FOR_MARGINS: u16 = 4;
/// Rows that touch are easier to follow across in sets.
const ROWS_A_SET: u16 = 5;
const LEAST_HEIGHT_FOR_HEADING: u16 = 4;
const LEAST_HEIGHT_FOR_TRAY: u16 = 9;
/// A blank line and the tray's chips, at each scale.
pub const SMALL_TRAY_ROWS: u16 = 2;
const LARGE_TRAY_ROWS: u16 = 4;
/// The columns' rule, and the words under it.
const PARITY_ROWS: u16 = 2;
/// The tray may be wider than a narrow table, to have room for its sum.
const LEAST_TRAY_WIDTH: u16 = 44;

pub struct BoardPlan {
    pub fit: Fit,
    pub scale: Scale,
    /// The indices of the rows that are in view.
    pub shown: Range<usize>,
    /// For each of those, the lines that its pieces have, across the whole table.
    pub bands: Vec<Rect>,
    pub table: Rect,
    pub heading: Rect,
    pub body: Rect,
    pub foot: Rect,
    pub tray: Rect,
    margins: Margins,
    pieces_width: u16,
}

/// The room that the table has around its rows' pieces.
struct Margins {
    label: u16,
    count: u16,
    panel: u16,
    heading: u16,
    /// For the panel's totals and the tray.
    foot: u16,
}

impl Margins {
    fn of(
        scene: &Scene,
        rows: &[BoardRow],
        panel: Option<&Panel>,
        scale: Scale,
        height: u16,
    ) -> Self {
        let mut label = 0;
        let mut count = 0;
        for row in rows {
            label = label.max(row.label.len());
            match &row.content {
                RowContent::Chips(chips) => {
                    count = count.max(COUNT_MARGIN + count::width(chips, scale))
                }
                RowContent::Pins(_) => label = label.max(SPLIT_LABEL_WIDTH),
                RowContent::Menu { .. } | RowContent::Stairs(_) | RowContent::Strip(_) => {}
            }
        }
        let has_columns = panel.is_some() || rows.iter().any(|row| row.in_groups().is_some());
        let tray = match scale {
            _ if !scene.has_tray() || height < LEAST_HEIGHT_FOR_TRAY => 0,
            Scale::Small => SMALL_TRAY_ROWS,
            Scale::Large => LARGE_TRAY_ROWS,
        };
        let foot = panel.map_or(0, Panel::foot_rows).max(tray);
        // The heading gives way if that brings every row into view, and counts those that are not.
        let has_heading = match (cells(rows.len()) + foot).cmp(&height) {
            Ordering::Less => has_columns,
            Ordering::Equal => false,
            Ordering::Greater => height >= LEAST_HEIGHT_FOR_HEADING,
        };
        let overhang = panel.map_or(0, Panel::overhang);
        let space = u16::from(panel.is_some_and(Panel::touches_counts));
        Self {
            label: LABEL_MARGIN + cells(label),
            count: (count + space).max(overhang),
            panel: panel.map_or(0, |panel| panel.width() - overhang),
            heading: u16::from(has_heading),
            foot,
        }
    }

    fn size(&self) -> Size {
        Size::new(
            self.label + self.count + self.panel,
            self.heading + self.foot,
        )
    }
}

impl BoardPlan {
    pub fn new(
        scene: &Scene,
        rows: &[BoardRow],
        panel: Option<&Panel>,
        canvas: &mut Canvas,
        area: Rect,
    ) -> Self {
        let scale = panel.map_or(Scale::of(canvas, area, rows.len()), Panel::scale);
        let margins = Margins::of(scene, rows, panel, scale, area.height);
        let around = margins.size();
        let room = Size::new(
            area.width.saturating_sub(around.width),
            area.height.saturating_sub(around.height).max(1),
        );
        let fit = Fit::best(rows, room, canvas.glyphs);

        let cursor = rows.iter().position(|row| row.has_cursor).unwrap_or(0);
        let shown =
            canvas
                .memory
                .scrolls
                .window(Axis::Rows, rows.len(), cursor, room.height.into());
        let (lines, body_height) = stack(&rows[shown.clone()], fit, scale, room.height);
        let pieces_width = rows.iter().map(|row| fit.size(row).width).fold(0, u16::max);
        let table = middle(
            area,
            pieces_width + around.width,
            body_height + around.height,
        );
        let (heading, rest) = cut_top(table, margins.heading);
        let (body, foot) = cut_top(rest, body_height);
        let band =
            |lines: Range<u16>| part(body, 0, lines.start, body.width, lines.end - lines.start);

        let has_totals = panel.is_some_and(|panel| panel.foot_rows() > 0);
        let (left, _) = cut_right(
            foot,
            margins.panel + if has_totals { margins.count + 1 } else { 0 },
        );
        let above_tray = if has_totals { PARITY_ROWS } else { 1 };
        let tray = part(left, margins.label, above_tray, foot.width, foot.height);
        let widening = LEAST_TRAY_WIDTH
            .saturating_sub(tray.width)
            .min(tray.x.saturating_sub(area.x));
        Self {
            fit,
            scale,
            shown,
            bands: lines.into_iter().map(band).collect(),
            table,
            heading,
            body,
            foot,
            tray: Rect::new(
                tray.x - widening,
                tray.y,
                tray.width + widening,
                tray.height,
            ),
            margins,
            pieces_width,
        }
    }

    /// The columns of `lines` that hold the pieces.
    pub fn pieces(&self, lines: Rect) -> Rect {
        part(
            lines,
            self.margins.label,
            0,
            self.pieces_width,
            lines.height,
        )
    }

    pub fn counts(&self, lines: Rect) -> Rect {
        let x = self.margins.label + self.pieces_width + COUNT_MARGIN;
        part(
            lines,
            x,
            0,
            self.margins.count.saturating_sub(COUNT_MARGIN),
            lines.height,
        )
    }

    /// The line above a band.
    pub fn caption(&self, band: Rect) -> Rect {
        let (above, _) = cut_top(self.body, band.y.saturating_sub(self.body.y));
        let (_, line) = cut_bottom(above, 1);
        part(
            line,
            self.margins.label,
            0,
            self.pieces_width + self.margins.count,
            1,
        )
    }
}

/// The lines of each row's band, and the height of them all.
fn stack(rows: &[BoardRow], fit: Fit, scale: Scale, room: u16) -> (Vec<Range<u16>>, u16) {
    let height_with = |least: u16| -> u16 {
        let heights = rows
            .iter()
            .map(|row| fit.size(row).height.max(least) + fit.caption_rows(row));
        heights.sum()
    };
    let gaps = cells(rows.len()) - 1;
    let has_room_for_digits = height_with(scale.digit_height()) + gaps * fit.gap() <= room;
    let least = if has_room_for_digits {
        scale.digit_height()
    } else {
        1
    };
    let spare = room.saturating_sub(height_with(least));

    let mean_height = height_with(least) / cells(rows.len());
    let widest_gap = WIDEST_GAP.max(mean_height / HEIGHT_A_GAP);
    let gaps_and_margins = cells(rows.len()) + 1;
    let gap = match fit.spacing {
        Density::Squeezed | Density::Packed => (spare / gaps.max(1)).min(1),
        Density::Roomy => (spare / gaps_and_margins).clamp(1, widest_gap),
    };
    let breaks = gaps / ROWS_A_SET;
    let has_sets = gap == 0 && breaks <= spare;
    let used = if has_sets { breaks } else { gap * gaps };
    let margin = u16::from(spare >= used + SPARE_FOR_MARGINS);

    let mut bands = Vec::new();
    let mut y = margin;
    for (index, row) in (0..).zip(rows) {
        let starts_a_set = has_sets && index > 0 && index % ROWS_A_SET == 0;
        y += fit.caption_rows(row) + u16::from(starts_a_set);
        let height = fit.size(row).height.max(least);
        bands.push(y..y + height);
        y += height + gap;
    }
    (bands, y - gap + margin)
}
