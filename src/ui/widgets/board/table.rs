//! The rows as a table: each has its label, its pieces, its count, and its line of the XOR panel.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::columns::Form;
use super::fit::{Fit, Spacing};
use super::row::{ChipRow, Content, Row};
use super::tray::Tray;
use super::{chips, flight, menu, pins};
use crate::ai::explain::{self, Reason};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, middle, part, window};
use crate::ui::theme;
use crate::ui::widgets::panel::{Panel, Scale};
use crate::ui::widgets::scene::Scene;
use crate::ui::widgets::{digits, hairline};

/// The cursor's mark and the spaces around a label.
const LABEL_MARGIN: u16 = 3;
const COUNT_MARGIN: u16 = 2;
const TOKEN_KEY: &str = "●=group";
/// Rows move apart by at most this many lines, or by a third of their height.
const WIDEST_GAP: u16 = 2;
const SPARE_FOR_MARGINS: u16 = 4;
const ROWS_A_SET: u16 = 5;
const LEAST_HEIGHT_FOR_HEADING: u16 = 4;
const LEAST_HEIGHT_FOR_TRAY: u16 = 9;
/// A blank line and the tray's chips, at each scale.
const SMALL_TRAY_ROWS: u16 = 2;
const LARGE_TRAY_ROWS: u16 = 4;
/// The tray may be wider than a narrow table, to have room for its sum.
const LEAST_TRAY_WIDTH: u16 = 44;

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
    fn of(scene: &Scene, rows: &[Row], panel: Option<&Panel>, scale: Scale, area: Rect) -> Self {
        let longest_label = rows.iter().map(|row| cells(row.label.len())).max();
        let counts = rows.iter().filter_map(Row::chips);
        let count = counts
            .map(|chips| COUNT_MARGIN + count_width(chips, scale))
            .max();
        let has_heading = panel.is_some() || rows.iter().any(|row| row.in_groups().is_some());
        let tray = match scale {
            _ if !scene.has_tray() || area.height < LEAST_HEIGHT_FOR_TRAY => 0,
            Scale::Small => SMALL_TRAY_ROWS,
            Scale::Large => LARGE_TRAY_ROWS,
        };
        let (count, overhang) = (count.unwrap_or(0), panel.map_or(0, Panel::overhang));
        Self {
            label: LABEL_MARGIN + longest_label.unwrap_or(0),
            count: count.max(overhang),
            panel: panel.map_or(0, |panel| panel.width() - overhang),
            heading: u16::from(has_heading && area.height >= LEAST_HEIGHT_FOR_HEADING),
            foot: panel.map_or(0, Panel::foot_rows).max(tray),
        }
    }

    fn size(&self) -> Size {
        Size::new(
            self.label + self.count + self.panel,
            self.heading + self.foot,
        )
    }
}

/// A row that is in view, and the lines that its pieces have across the whole table.
struct Placed<'a> {
    row: &'a Row,
    band: Rect,
}

pub fn draw(scene: &Scene, rows: &[Row], panel: Option<&Panel>, canvas: &mut Canvas, area: Rect) {
    if area.is_empty() {
        return;
    }
    let scale = panel.map_or(Scale::of(canvas, area, rows.len()), Panel::scale);
    let margins = Margins::of(scene, rows, panel, scale, area);
    let room = Size::new(
        area.width.saturating_sub(margins.size().width),
        area.height.saturating_sub(margins.size().height).max(1),
    );
    let fit = Fit::best(rows, room, canvas.glyphs);

    let cursor = rows.iter().position(|row| row.has_cursor).unwrap_or(0);
    let shown = &rows[window(rows.len(), cursor, room.height.into())];
    let (bands, body_height) = stack(shown, fit, scale, room.height);
    let pieces_width = rows.iter().map(|row| fit.size(row).width).fold(0, u16::max);
    let size = margins.size();
    let table = middle(area, pieces_width + size.width, body_height + size.height);
    let (heading, rest) = cut_top(table, margins.heading);
    let (body, foot) = cut_top(rest, body_height);
    let pieces = |band: Rect| part(band, margins.label, 0, pieces_width, band.height);

    if rows.iter().any(|row| row.in_groups().is_some()) {
        draw_columns(scene, rows, fit, canvas, [heading, body, foot].map(pieces));
    }
    if fit.columns.form == Form::Token
        && !fit.chip().has_face()
        && rows.iter().any(|row| row.in_groups().is_some())
    {
        let over_counts = part(heading, margins.label + pieces_width, 0, margins.count, 1);
        canvas.right(over_counts, 0, Span::styled(TOKEN_KEY, theme::MUTED));
    }
    let mut placed = Vec::new();
    let mut flights = Vec::new();
    for (row, (y, height)) in shown.iter().zip(bands) {
        let band = part(body, 0, y, body.width, height);
        let lane = middle(pieces(band), pieces_width, fit.size(row).height);
        draw_label(row, rows.len(), canvas, band);
        if let (Some(caption), 1..) = (&row.caption, fit.caption_rows(row)) {
            let above = part(body, margins.label, y - 1, pieces_width + margins.count, 1);
            canvas.put(above, 0, 0, whole_spans(caption, above.width));
        }
        match &row.content {
            Content::Chips(row) => {
                flights.extend(chips::draw(scene, row, fit, canvas, lane));
                let x = margins.label + pieces_width + COUNT_MARGIN;
                draw_count(row, scale, canvas, part(band, x, 0, band.width, height));
            }
            Content::Pins(row) => pins::draw(scene, row, fit, canvas, lane),
            Content::Menu { pile, menu } => menu::draw(scene, *pile, menu, canvas, lane),
        }
        placed.push(Placed { row, band });
    }

    if let Some(panel) = panel {
        let (_, beside) = cut_right(table, panel.width());
        let levels = placed
            .iter()
            .map(|Placed { row, band }| (row.piles.clone(), *band));
        panel.draw_level_with(levels, foot.y, canvas, beside);
    }
    let tray = tray_under(scene, fit, canvas, area, foot, &margins);
    if shown.len() < rows.len() {
        let more = format!("+{}", rows.len() - shown.len());
        let corner = if foot.is_empty() { heading } else { foot };
        canvas.write(corner, 1, 0, more, theme::MUTED);
    }
    if let Some(progress) = scene.progress {
        flight::draw(&flights, fit.chip(), &tray, progress, canvas);
    }
}

/// The top and the height of each row's band, and the height of them all.
fn stack(rows: &[Row], fit: Fit, scale: Scale, room: u16) -> (Vec<(u16, u16)>, u16) {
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

    let widest_gap = WIDEST_GAP.max(height_with(least) / (gaps + 1) / 3);
    let gap = match fit.spacing {
        Spacing::Squeezed | Spacing::Packed => (spare / gaps.max(1)).min(1),
        Spacing::Roomy => (spare / (gaps + 2)).clamp(1, widest_gap),
    };
    // Rows that touch are easier to follow across in sets.
    let breaks = gaps / ROWS_A_SET;
    let has_sets = gap == 0 && breaks <= spare;
    let used = if has_sets { breaks } else { gap * gaps };
    // The table gets air around it before it gets any inside.
    let margin = u16::from(spare >= used + SPARE_FOR_MARGINS);

    let mut bands = Vec::new();
    let mut y = margin;
    for (index, row) in (0..).zip(rows) {
        let starts_a_set = has_sets && index > 0 && index % ROWS_A_SET == 0;
        y += fit.caption_rows(row) + u16::from(starts_a_set);
        let height = fit.size(row).height.max(least);
        bands.push((y, height));
        y += height + gap;
    }
    (bands, y - gap + margin)
}

/// What the binary columns have around their chips.
fn draw_columns(scene: &Scene, rows: &[Row], fit: Fit, canvas: &mut Canvas, parts: [Rect; 3]) {
    let [heading, body, foot] = parts;
    fit.columns.draw_heading(canvas, heading);
    // Other kinds of row run across the columns, and their values count too.
    if !rows.iter().all(|row| row.in_groups().is_some()) {
        return;
    }
    fit.columns.draw_dividers(canvas, body);
    if let (true, Some(Reason::NimSum(odd))) = (scene.shows_answer(), scene.working()) {
        let used = explain::values(scene.solved())
            .iter()
            .fold(0, |used, value| used | value);
        let (rule, words) = cut_top(foot, 1);
        hairline(canvas, rule);
        fit.columns.draw_parity(canvas, words, used, odd);
    }
}

/// Draws the tray if there is one. Without one, taken chips still need somewhere to go.
fn tray_under(
    scene: &Scene,
    fit: Fit,
    canvas: &mut Canvas,
    area: Rect,
    foot: Rect,
    margins: &Margins,
) -> Tray {
    let (left_of_panel, _) = cut_right(foot, margins.panel + margins.count * margins.panel.min(1));
    let mut place = part(left_of_panel, margins.label, 0, foot.width, foot.height);
    let missing = LEAST_TRAY_WIDTH.saturating_sub(place.width);
    let widening = missing.min(place.x.saturating_sub(area.x));
    place.x -= widening;
    place.width += widening;
    let taken_rows = if margins.panel > 0 && scene.shows_answer() {
        2
    } else {
        1
    };
    let (_, place) = cut_bottom(place, foot.height.saturating_sub(taken_rows));

    let tray = Tray::new(scene.game.game(), fit.chip(), place, canvas.glyphs);
    if scene.has_tray() {
        tray.draw(scene.game.game(), canvas);
    }
    tray
}

/// A lone row needs no number.
fn draw_label(row: &Row, rows: usize, canvas: &mut Canvas, band: Rect) {
    if rows == 1 {
        return;
    }
    let (marker, style) = if row.has_cursor {
        ("▸", theme::ACCENT)
    } else {
        (" ", theme::MUTED)
    };
    let level = band.height.saturating_sub(1) / 2;
    canvas.write(band, 0, level, format!("{marker} {}", row.label), style);
}

/// Room for a count, and for what the previewed move makes it.
fn count_width(row: &ChipRow, scale: Scale) -> u16 {
    let small = cells(row.most().to_string().len());
    match scale {
        Scale::Small => 2 * small + 1,
        Scale::Large => digits::width(row.most()) + 1 + small,
    }
}

fn draw_count(row: &ChipRow, scale: Scale, canvas: &mut Canvas, area: Rect) {
    let stack = &row.stack;
    let level = area.height.saturating_sub(1) / 2;
    let end = if scale == Scale::Large && area.height >= digits::HEIGHT {
        let end = digits::width(row.most());
        let at = part(
            area,
            end - digits::width(stack.now),
            level - 1,
            end,
            digits::HEIGHT,
        );
        digits::draw(canvas, at, stack.now, theme::PLAIN);
        end
    } else {
        let width = row.most().to_string().len();
        let count = format!("{:>width$}", stack.now);
        canvas.write(area, 0, level, count, theme::STRONG).width
    };
    if stack.staying != stack.now {
        let preview = Span::styled(format!("→{}", stack.staying), theme::ACCENT);
        canvas.put(area, end, level, preview);
    }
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
