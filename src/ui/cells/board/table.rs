//! Fits the board's rows into a table, and draws it: each row has a label, its pieces, a count and a line of the XOR panel.

use std::cmp::Ordering;
use std::ops::Range;

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::chart::Scale;
use super::fit::{ChipColumns, Density, Fit, GroupShape, USUAL_PADDING, Wrap, padding_for};
use super::panel::{Band, Panel};
use super::pieces::{Chip, Fill};
use super::slide::Pose;
use super::tray::{self, Flight, LARGE_TRAY_ROWS, SMALL_TRAY_ROWS, Tray};
use super::{chips, menu, pins};
use crate::ai::explain;
use crate::game::figure::{Cuts, Grouping};
use crate::text::width;
use crate::ui::capabilities::Glyphs;
use crate::ui::cells::canvas::{
    Canvas, cells, columns_of, cut_bottom, cut_right, cut_top, middle, part, rows_of,
};
use crate::ui::cells::text::{hairline, line};
use crate::ui::cells::{letters, theme};
use crate::ui::page::Scene;
use crate::ui::page::row::{BoardRow, ChipRow, RowContent};
use crate::ui::scrolls::Axis;

const MIN_WIDTH_FOR_WORDS: u16 = 45;
const TOKEN_KEY: &str = "●=group";

pub fn draw(
    scene: &Scene,
    rows: &[BoardRow],
    panel: Option<&Panel>,
    canvas: &mut Canvas,
    area: Rect,
) {
    if area.is_empty() || rows.is_empty() {
        return;
    }
    let layout = BoardLayout::new(scene, rows, panel, canvas, area);
    let shown = &rows[layout.shown.clone()];
    // In a sum, other kinds of row run across the columns, which would then mislead.
    if rows.iter().all(|row| row.in_groups().is_some()) {
        draw_columns(scene, rows, &layout, canvas);
    }
    let sliding = sliding_chips(scene, shown, &layout, canvas);
    let mut flights = Vec::new();
    for (row, &band) in shown.iter().zip(&layout.bands) {
        if has_labels(rows) {
            draw_label(row, layout.scale, canvas, band);
        }
        flights.extend(draw_row(
            scene,
            row,
            &layout,
            !sliding.is_empty(),
            canvas,
            band,
        ));
    }
    if shown.len() < rows.len() {
        let more = format!("+{} more ", rows.len() - shown.len());
        let corner = if layout.foot.is_empty() {
            layout.heading
        } else {
            layout.foot
        };
        canvas.write(corner, 0, 0, more, theme::MUTED);
    }
    if let Some(panel) = panel {
        let (_, beside) = cut_right(layout.table, panel.width());
        let band = |(row, &area): (&BoardRow, &Rect)| Band {
            piles: row.piles.clone(),
            only_line: row.chips().map(|chips| chips.index),
            area,
        };
        let bands = shown.iter().zip(&layout.bands).map(band);
        panel.draw_level_with(bands, layout.foot.y, canvas, beside);
    }

    // Where no tray is drawn, taken chips still need somewhere to go.
    let tray = Tray::new(
        scene.game.game(),
        layout.fit.chip(),
        layout.tray,
        canvas.glyphs,
    );
    if scene.has_tray() {
        tray.draw(canvas);
    }
    if let Some(progress) = scene.progress {
        tray::draw_flights(&flights, layout.fit.chip(), &tray, progress, canvas);
    }
    for pose in sliding {
        pose.chip.draw(canvas, pose.at, Fill::Solid, pose.style);
    }
}

/// The chips that are sliding into groups, which are all of them or none.
fn sliding_chips(
    scene: &Scene,
    rows: &[BoardRow],
    layout: &BoardLayout,
    canvas: &mut Canvas,
) -> Vec<Pose> {
    let at_rest = |(row, &band): (&BoardRow, &Rect)| {
        chips::at_rest(row.chips()?, layout.fit, layout.lane(row, band))
    };
    match rows.iter().zip(&layout.bands).map(at_rest).collect() {
        Some(piles) if scene.is_live && scene.progress.is_none() => canvas.memory.slide(piles),
        _ => Vec::new(),
    }
}

/// Returns the chips that are in motion.
fn draw_row(
    scene: &Scene,
    row: &BoardRow,
    layout: &BoardLayout,
    is_sliding: bool,
    canvas: &mut Canvas,
    band: Rect,
) -> Vec<Flight> {
    let fit = layout.fit;
    if let Some(caption) = &row.caption
        && fit.caption_rows(row) > 0
    {
        let above = layout.caption(band);
        let (rest, small) = canvas.begin_large(above, &line(caption));
        canvas.put(rest, 0, rest.height / 2, whole_spans(&small, rest.width));
    }
    let lane = layout.lane(row, band);
    match &row.content {
        RowContent::Chips(row) => {
            chips::draw_count(
                row,
                fit.max_chips,
                layout.scale,
                canvas,
                layout.counts(band),
            );
            if !is_sliding {
                return chips::draw(scene, row, fit, canvas, lane);
            }
        }
        RowContent::Pins(row) => pins::draw(scene, row, fit, canvas, lane),
        RowContent::Menu { pile, menu } => menu::draw(scene, *pile, menu, canvas, lane),
        RowContent::Stairs(stairs) => return stairs.draw(scene, fit, canvas, lane),
        RowContent::Strip(strip) => return strip.draw(scene, fit, canvas, lane),
    }
    Vec::new()
}

/// What the binary columns have around their chips.
fn draw_columns(scene: &Scene, rows: &[BoardRow], layout: &BoardLayout, canvas: &mut Canvas) {
    let columns = layout.fit.columns;
    if columns.size().width > layout.fit.room {
        return;
    }
    columns.draw_heading(canvas, layout.pieces(layout.heading));
    let is_roomy = layout.table.width >= MIN_WIDTH_FOR_WORDS && columns.padding >= USUAL_PADDING;
    if rows.len() > 1 && layout.shown.len() == rows.len() && is_roomy {
        canvas.write(layout.heading, 0, 0, "pile", theme::MUTED);
    }
    if columns.shape == GroupShape::Token && !columns.chip.has_face() {
        let over_counts = layout.counts(layout.heading);
        let x = (over_counts.right() - layout.heading.x).saturating_sub(cells(width(TOKEN_KEY)));
        canvas.write(layout.heading, x, 0, TOKEN_KEY, theme::MUTED);
    }
    columns.draw_dividers(canvas, layout.pieces(layout.body));
    if let Some(odd) = scene.extra_groups() {
        let values = explain::values(scene.solved());
        let used = values.iter().fold(0, |used, value| used | value);
        let (rule, words) = cut_top(layout.pieces(layout.foot), 1);
        hairline(canvas, rule);
        columns.draw_parity(canvas, words, used, odd);
    }
}

/// A lone row needs no number.
fn has_labels(rows: &[BoardRow]) -> bool {
    rows.len() > 1 || rows.iter().any(|row| row.colour.is_some())
}

fn draw_label(row: &BoardRow, scale: Scale, canvas: &mut Canvas, band: Rect) {
    let (marker, style) = theme::marker(row.has_cursor);
    let style = row.colour.map_or(style, |index| theme::piece(index).bold());
    let level = band.height.saturating_sub(1) / 2;
    match large_label(row, scale).filter(|_| band.height >= letters::DIGIT_HEIGHT) {
        Some(number) => {
            let x = canvas
                .write(band, 0, level, format!("{marker} "), style)
                .width;
            let at = part(band, x, level - 1, band.width, letters::DIGIT_HEIGHT);
            letters::draw_number(canvas, at, number, style);
        }
        None => drop(canvas.write(band, 0, level, format!("{marker} {}", row.label), style)),
    }
}

/// The row's number, if it is to be drawn large.
fn large_label(row: &BoardRow, scale: Scale) -> Option<u64> {
    row.label.parse().ok().filter(|_| scale == Scale::Wall)
}

/// The spans of a line that fit in full. Cut short, a number would be a wrong one.
fn whole_spans(line: &Line<'static>, width: u16) -> Line<'static> {
    let mut kept = Line::default();
    for span in &line.spans {
        if kept.width() + span.width() > width.into() {
            break;
        }
        kept.push_span(span.clone());
    }
    kept
}

/// The cursor's mark and the spaces around a label.
const LABEL_MARGIN: u16 = 3;
/// Kept from the start for a row of pins, whose label grows when it splits.
const SPLIT_LABEL_WIDTH: usize = "2-3".len();
const COUNT_MARGIN: u16 = 2;
/// Rows move apart by at most this many lines, or by one for each so many of their height.
const WIDEST_ROW_GAP: u16 = 2;
const HEIGHT_PER_GAP: u16 = 3;
/// The table gets air around it before it gets any inside.
const SPARE_FOR_MARGINS: u16 = 4;
/// Rows that touch are easier to follow in sets of this many.
const ROWS_PER_SET: u16 = 5;
const MIN_HEIGHT_FOR_HEADING: u16 = 4;
const MIN_HEIGHT_FOR_TRAY: u16 = 9;
/// The columns' rule, and the words under it.
const PARITY_ROWS: u16 = 2;

struct BoardLayout {
    fit: Fit,
    scale: Scale,
    /// The indices of the rows that are in view.
    shown: Range<usize>,
    /// For each row in view, the lines that its pieces have, across the whole table.
    bands: Vec<Rect>,
    table: Rect,
    heading: Rect,
    body: Rect,
    foot: Rect,
    tray: Rect,
    margins: Margins,
    pieces_width: u16,
}

impl BoardLayout {
    fn new(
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
        let has_large_captions = scale == Scale::Wall
            && room.width >= LARGE_CAPTION_WIDTH
            && room.height >= cells(rows.len()) * HEIGHT_WITH_A_LARGE_CAPTION;
        let caption_height = if has_large_captions {
            letters::SMALLEST_LETTER
        } else {
            1
        };
        let fit = Fit::best(rows, room, caption_height, canvas.glyphs);

        let cursor = rows.iter().position(|row| row.has_cursor).unwrap_or(0);
        let shown =
            canvas
                .memory
                .scrolls
                .window(Axis::Rows, rows.len(), cursor, room.height.into());
        let (lines, body_height) = stack_rows(&rows[shown.clone()], fit, scale, room.height);
        let pieces_width = rows.iter().map(|row| fit.size(row).width).fold(0, u16::max);
        let table = middle(
            area,
            pieces_width + around.width,
            body_height + around.height,
        );
        let (heading, rest) = cut_top(table, margins.heading);
        let (body, foot) = cut_top(rest, body_height);
        let band = |lines: Range<u16>| rows_of(body, lines.start, lines.end - lines.start);

        let has_totals = panel.is_some_and(|panel| panel.foot_rows() > 0);
        let (left, _) = cut_right(
            foot,
            margins.panel + if has_totals { margins.count + 1 } else { 0 },
        );
        let above_tray = if has_totals || scene.extra_groups().is_some() {
            PARITY_ROWS
        } else {
            1
        };
        let tray = part(left, margins.label, above_tray, foot.width, foot.height);
        Self {
            fit,
            scale,
            shown,
            bands: lines.into_iter().map(band).collect(),
            table,
            heading,
            body,
            foot,
            tray,
            margins,
            pieces_width,
        }
    }

    /// The columns of `lines` that hold the pieces.
    fn pieces(&self, lines: Rect) -> Rect {
        columns_of(lines, self.margins.label, self.pieces_width)
    }

    /// The part of a row's band that its pieces fill.
    fn lane(&self, row: &BoardRow, band: Rect) -> Rect {
        middle(self.pieces(band), band.width, self.fit.size(row).height)
    }

    fn counts(&self, lines: Rect) -> Rect {
        let x = self.margins.label + self.pieces_width + COUNT_MARGIN;
        columns_of(lines, x, self.margins.count.saturating_sub(COUNT_MARGIN))
    }

    /// The lines above a band.
    fn caption(&self, band: Rect) -> Rect {
        let (above, _) = cut_top(self.body, band.y.saturating_sub(self.body.y));
        let (_, line) = cut_bottom(above, self.fit.caption_height);
        part(
            line,
            self.margins.label,
            0,
            self.pieces_width + self.margins.count,
            line.height,
        )
    }
}

/// The room that the table has around its rows' pieces.
struct Margins {
    label: u16,
    count: u16,
    panel: u16,
    heading: u16,
    /// The rows for the panel's totals and the tray.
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
            let large = large_label(row, scale).map(letters::number_width);
            label = label.max(large.map_or(row.label.len(), usize::from));
            match &row.content {
                RowContent::Chips(chips) => {
                    count = count.max(COUNT_MARGIN + chips::count_width(chips, scale))
                }
                RowContent::Pins(_) => label = label.max(SPLIT_LABEL_WIDTH),
                RowContent::Menu { .. } | RowContent::Stairs(_) | RowContent::Strip(_) => {}
            }
        }
        let has_columns = panel.is_some() || rows.iter().any(|row| row.in_groups().is_some());
        let tray = match scale {
            _ if !scene.has_tray() || height < MIN_HEIGHT_FOR_TRAY => 0,
            Scale::Small => SMALL_TRAY_ROWS,
            Scale::Wall if height < (cells(rows.len()) + 2) * LARGE_TRAY_ROWS => 0,
            Scale::Large | Scale::Wall => LARGE_TRAY_ROWS,
        };
        let foot = match panel {
            Some(panel) => panel.foot_rows().max(tray),
            // The words under the columns take the tray's blank line, and one more.
            None if tray > 0 && scene.extra_groups().is_some() => tray + 1,
            None => tray,
        };
        // The heading gives way if that brings every row into view, and counts those that are not.
        let has_heading = match (cells(rows.len()) + foot).cmp(&height) {
            Ordering::Less => has_columns,
            Ordering::Equal => false,
            Ordering::Greater => height >= MIN_HEIGHT_FOR_HEADING,
        };
        let overhang = panel.map_or(0, Panel::overhang);
        let space = u16::from(panel.is_some_and(Panel::touches_counts));
        Self {
            label: if has_labels(rows) {
                LABEL_MARGIN + cells(label)
            } else {
                0
            },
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

/// The lines of each row's band, and the height of them all.
fn stack_rows(rows: &[BoardRow], fit: Fit, scale: Scale, room: u16) -> (Vec<Range<u16>>, u16) {
    let height_with = |least: u16| -> u16 {
        let heights = rows
            .iter()
            .map(|row| fit.size(row).height.max(least) + fit.caption_rows(row));
        heights.sum()
    };
    let gaps = cells(rows.len()) - 1;
    let least_gap = if scale == Scale::Wall { 0 } else { fit.gap() };
    let has_room_for_digits = height_with(scale.digit_height()) + gaps * least_gap <= room;
    let least = if has_room_for_digits {
        scale.digit_height()
    } else {
        1
    };
    let spare = room.saturating_sub(height_with(least));

    let mean_height = height_with(least) / cells(rows.len());
    let widest_gap = WIDEST_ROW_GAP.max(mean_height / HEIGHT_PER_GAP);
    let gaps_and_margins = cells(rows.len()) + 1;
    let gap = match fit.density {
        Density::Squeezed | Density::Packed => (spare / gaps.max(1)).min(1),
        Density::Roomy if spare < gaps && scale == Scale::Wall => 0,
        Density::Roomy => (spare / gaps_and_margins).clamp(1, widest_gap),
    };
    let breaks = gaps / ROWS_PER_SET;
    let has_sets = gap == 0 && breaks <= spare;
    let used = if has_sets { breaks } else { gap * gaps };
    let margin = u16::from(spare >= used + SPARE_FOR_MARGINS);

    let mut bands = Vec::new();
    let mut y = margin;
    for (index, row) in (0..).zip(rows) {
        let starts_a_set = has_sets && index > 0 && index % ROWS_PER_SET == 0;
        y += fit.caption_rows(row) + u16::from(starts_a_set);
        let height = fit.size(row).height.max(least);
        bands.push(y..y + height);
        y += height + gap;
    }
    (bands, y - gap + margin)
}

const CAPTION_WIDTH: u16 = 24;
const LARGE_CAPTION_WIDTH: u16 = 72;
/// A row on a wall: its caption, its large number, and the line between rows.
const HEIGHT_WITH_A_LARGE_CAPTION: u16 = letters::SMALLEST_LETTER + letters::DIGIT_HEIGHT + 1;
const WIDEST_MENU: u16 = 64;
/// How many chips high a group may be. Of two blocks that fit, the squarer looks more like one thing.
const BLOCK_HEIGHTS: [u64; 6] = [32, 16, 8, 4, 2, 1];

impl Fit {
    fn caption_rows(self, row: &BoardRow) -> u16 {
        u16::from(row.caption.is_some()) * self.gap() * self.caption_height
    }

    /// The largest chips and pins with which every row fits. The choice goes by the piles as they
    /// began, so that nothing changes its size or place during a game.
    fn best(rows: &[BoardRow], room: Size, caption_height: u16, glyphs: Glyphs) -> Self {
        let largest = largest_group(rows);
        let max_chips = rows
            .iter()
            .filter_map(BoardRow::chips)
            .map(ChipRow::places)
            .fold(1, u64::max);
        let cuts = |row: &BoardRow| match &row.content {
            RowContent::Pins(pins) => pins.cuts,
            _ => Cuts::Never,
        };
        let cuts = rows.iter().map(cuts).fold(Cuts::Never, Cuts::max);
        let fit = |chip: Chip, shape: GroupShape, padding: u16, density: Density| Self {
            columns: ChipColumns {
                chip,
                shape,
                largest,
                padding,
            },
            density,
            room: room.width,
            max_chips,
            cuts,
            caption_height,
            is_alone: rows.len() == 1,
        };
        // No row of chips is shorter than one chip, which rules most sizes out at once.
        let rows_of_chips = cells(rows.iter().filter_map(BoardRow::chips).count());
        let is_low_enough = |chip: &Chip| chip.block(1, 1).height * rows_of_chips <= room.height;
        let discs = || Chip::discs(glyphs).filter(is_low_enough);
        let in_a_line = |density: Density| {
            let sizes = [
                (Chip::SMALL, USUAL_PADDING),
                (Chip::TIGHT, USUAL_PADDING),
                (Chip::TIGHT, 1),
            ];
            sizes.map(|(chip, padding)| {
                fit(chip, GroupShape::Block { tallest: 1 }, padding, density)
            })
        };

        // The candidates run from the roomiest to the most compact.
        let mut fits = Vec::new();
        for chip in discs().chain([Chip::SMALL, Chip::TIGHT]) {
            for tallest in BLOCK_HEIGHTS {
                let shape = GroupShape::Block { tallest };
                fits.push(fit(chip, shape, padding_for(chip), Density::Roomy));
            }
        }
        fits.extend(in_a_line(Density::Packed));
        for chip in discs() {
            fits.push(fit(
                chip,
                GroupShape::Token,
                padding_for(chip),
                Density::Roomy,
            ));
        }
        for chip in discs().chain([Chip::SMALL]) {
            fits.push(fit(chip, GroupShape::Token, 1, Density::Roomy));
        }
        fits.push(fit(Chip::TIGHT, GroupShape::Token, 1, Density::Packed));
        fits.extend(in_a_line(Density::Squeezed));

        let last_resort = fit(Chip::TIGHT, GroupShape::Token, 0, Density::Squeezed);
        let found = fits.into_iter().find(|fit| fit.holds(rows, room.height));
        let mut best = found.unwrap_or(last_resort);
        if rows.iter().all(|row| row.in_groups().is_some()) {
            best.columns = best.columns.spread_over(room.width);
        }
        best
    }

    fn holds(self, rows: &[BoardRow], height: u16) -> bool {
        let mut needed = 0;
        for row in rows {
            let Some(size) = self.size_in_full(row) else {
                return false;
            };
            needed += usize::from(size.height + self.caption_rows(row) + self.gap());
        }
        self.density == Density::Squeezed || needed <= usize::from(height + self.gap())
    }

    /// The size of a row's pieces, without its caption.
    fn size(self, row: &BoardRow) -> Size {
        let mut size = self.size_in_full(row).unwrap_or(Size::new(self.room, 1));
        let least = match self.caption_rows(row) {
            0 => 0,
            1 => CAPTION_WIDTH,
            _ => LARGE_CAPTION_WIDTH,
        };
        size.width = size.width.max(least.min(self.room));
        size
    }

    /// `None` if the row cannot be drawn piece by piece.
    fn size_in_full(self, row: &BoardRow) -> Option<Size> {
        let size = match &row.content {
            RowContent::Chips(chips) if chips.stack.grouping == Grouping::PowersOfTwo => {
                self.columns.size()
            }
            RowContent::Chips(chips) => {
                let Wrap { across, down } = self.chip_wrap(chips.places())?;
                self.chip().block(across, down)
            }
            RowContent::Pins(pins) => {
                let Wrap { across, down } = self.pin_wrap(pins.at_start)?;
                let line = self.pin().height() + self.gap();
                Size::new(cells(across) * self.pin().pitch(), cells(down) * line)
            }
            RowContent::Menu { .. } => Size::new(self.room.min(WIDEST_MENU), 1),
            RowContent::Stairs(stairs) => stairs.size(self)?,
            RowContent::Strip(strip) => strip.size(self)?,
        };
        let is_too_wide = size.width > self.room && !matches!(row.content, RowContent::Pins(_));
        (!is_too_wide).then_some(size)
    }
}

/// The largest group that any pile will have.
fn largest_group(rows: &[BoardRow]) -> u64 {
    let most = rows
        .iter()
        .filter_map(BoardRow::in_groups)
        .map(|chips| chips.most());
    1 << most.fold(1, u64::max).ilog2()
}
