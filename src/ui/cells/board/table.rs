//! The rows as a table: each has its label, its pieces, its count, and its line of the XOR panel.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::chips::{self, GroupShape, USUAL_PADDING};
use super::panel::{Band, Panel};
use super::plan::BoardPlan;
use super::row::{BoardRow, RowContent};
use super::tray::{Flight, Tray};
use super::{count, menu, pins, tray};
use crate::ai::explain;
use crate::ai::explain::powers_of_two;
use crate::game::ruleset::Reasoning;
use crate::game::{Convention, Pile};
use crate::text::{capital, list, width};
use crate::ui::cells::canvas::{Canvas, cells, cut_right, cut_top, middle};
use crate::ui::cells::text::hairline;
use crate::ui::cells::theme;
use crate::ui::page::Scene;

const LEAST_WIDTH_FOR_WORDS: u16 = 45;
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
    let plan = BoardPlan::new(scene, rows, panel, canvas, area);
    let shown = &rows[plan.shown.clone()];
    // In a sum, other kinds of row run across the columns, which would then mislead.
    if rows.iter().all(|row| row.in_groups().is_some()) {
        draw_columns(scene, rows, &plan, canvas);
    }
    let mut flights = Vec::new();
    for (row, &band) in shown.iter().zip(&plan.bands) {
        if rows.len() > 1 || row.colour.is_some() {
            draw_label(row, canvas, band);
        }
        flights.extend(draw_row(scene, row, &plan, canvas, band));
    }
    if shown.len() < rows.len() {
        let more = format!("+{} more ", rows.len() - shown.len());
        let corner = if plan.foot.is_empty() {
            plan.heading
        } else {
            plan.foot
        };
        canvas.write(corner, 0, 0, more, theme::MUTED);
    }
    if let Some(panel) = panel {
        let (_, beside) = cut_right(plan.table, panel.width());
        let band = |(row, &area): (&BoardRow, &Rect)| Band {
            piles: row.piles.clone(),
            only_line: row.chips().map(|chips| chips.index),
            area,
        };
        let bands = shown.iter().zip(&plan.bands).map(band);
        panel.draw_level_with(bands, plan.foot.y, canvas, beside);
    }

    // Where no tray is drawn, taken chips still need somewhere to go.
    let tray = Tray::new(scene.game.game(), plan.fit.chip(), plan.tray, canvas.glyphs);
    if scene.has_tray() {
        tray.draw(scene.game.game(), canvas);
    }
    if let Some(progress) = scene.progress {
        tray::draw(&flights, plan.fit.chip(), &tray, progress, canvas);
    }
}

/// Returns the chips that are in motion.
fn draw_row(
    scene: &Scene,
    row: &BoardRow,
    plan: &BoardPlan,
    canvas: &mut Canvas,
    band: Rect,
) -> Vec<Flight> {
    let fit = plan.fit;
    if let Some(caption) = &row.caption
        && fit.caption_rows(row) > 0
    {
        let above = plan.caption(band);
        canvas.put(above, 0, 0, whole_spans(caption, above.width));
    }
    let lane = middle(plan.pieces(band), band.width, fit.size(row).height);
    match &row.content {
        RowContent::Chips(row) => {
            count::draw(row, fit.most_chips, plan.scale, canvas, plan.counts(band));
            return chips::draw(scene, row, fit, canvas, lane);
        }
        RowContent::Pins(row) => pins::draw(scene, row, fit, canvas, lane),
        RowContent::Menu { pile, menu } => menu::draw(scene, *pile, menu, canvas, lane),
        RowContent::Stairs(stairs) => return stairs.draw(scene, fit, canvas, lane),
        RowContent::Strip(strip) => return strip.draw(scene, fit, canvas, lane),
    }
    Vec::new()
}

/// What the binary columns have around their chips.
fn draw_columns(scene: &Scene, rows: &[BoardRow], plan: &BoardPlan, canvas: &mut Canvas) {
    let columns = plan.fit.columns;
    if columns.size().width > plan.fit.room {
        return;
    }
    columns.draw_heading(canvas, plan.pieces(plan.heading));
    let is_roomy = plan.table.width >= LEAST_WIDTH_FOR_WORDS && columns.padding >= USUAL_PADDING;
    if rows.len() > 1 && plan.shown.len() == rows.len() && is_roomy {
        canvas.write(plan.heading, 0, 0, "pile", theme::MUTED);
    }
    if columns.form == GroupShape::Token && !columns.chip.has_face() {
        let over_counts = plan.counts(plan.heading);
        let x = (over_counts.right() - plan.heading.x).saturating_sub(cells(width(TOKEN_KEY)));
        canvas.write(plan.heading, x, 0, TOKEN_KEY, theme::MUTED);
    }
    columns.draw_dividers(canvas, plan.pieces(plan.body));
    if let Some(odd) = scene.extra_groups() {
        let values = explain::values(scene.solved());
        let used = values.iter().fold(0, |used, value| used | value);
        let (rule, words) = cut_top(plan.pieces(plan.foot), 1);
        hairline(canvas, rule);
        columns.draw_parity(canvas, words, used, odd);
    }
}

fn draw_label(row: &BoardRow, canvas: &mut Canvas, band: Rect) {
    let (marker, style) = if row.has_cursor {
        ("▸", theme::ACCENT)
    } else {
        (" ", theme::MUTED)
    };
    let style = row.colour.map_or(style, |index| theme::piece(index).bold());
    let level = band.height.saturating_sub(1) / 2;
    canvas.write(band, 0, level, format!("{marker} {}", row.label), style);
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

/// The largest Nim pile that is also drawn as chips.
const MAX_CHIPS: u64 = 15;

/// For piles that share a row. There is none where it would say nothing new.
pub fn of(scene: &Scene, piles: &[Pile]) -> Option<Line<'static>> {
    let start = scene.game.game().start();
    let is_mixed = start.only_rule().is_none();
    let shows_values = scene.shows_values() && piles[0].reasoning() != Reasoning::Binary;
    let mut line = Line::from(Span::styled(
        piles[0].rule().title().to_owned(),
        theme::MUTED,
    ));
    let remark = piles[0].rule().ruleset().remark(piles[0].state());
    if let Some(remark) = &remark {
        // The player needs it more than the title, so it comes first.
        let title = std::mem::take(&mut line.spans);
        line.push_span(Span::styled(format!("{}.", capital(remark)), theme::STRONG));
        if is_mixed {
            line.push_span(" ");
            line.extend(title);
        }
    }
    if shows_values {
        let nim_piles = piles.iter().flat_map(|pile| scene.solved().nim_piles(pile));
        let mut values: Vec<u64> = nim_piles.map(|nim_pile| nim_pile.value).collect();
        if values.is_empty() {
            values.push(0);
        }
        line.push_span(equals(&values, start.convention()));
        line.extend(chips(&values, start.convention()));
    }
    (is_mixed || shows_values || remark.is_some()).then_some(line)
}

/// `Nim 3`. A part equals a Nim pile only in normal play.
pub fn worth(values: &[u64], convention: Convention) -> String {
    let numbers = list(values, "and");
    match convention {
        Convention::Normal => format!("Nim {numbers}"),
        Convention::Misere => format!("value {numbers}"),
    }
}

/// ` = Nim 3`
pub fn equals(values: &[u64], convention: Convention) -> Span<'static> {
    let link = match convention {
        Convention::Normal => " = ",
        Convention::Misere => ": ",
    };
    Span::styled(format!("{link}{}", worth(values, convention)), theme::PLAIN)
}

/// ` ●● ●`, for one small Nim pile.
pub fn chips(values: &[u64], convention: Convention) -> Vec<Span<'static>> {
    let (&[value @ ..=MAX_CHIPS], Convention::Normal) = (values, convention) else {
        return Vec::new();
    };
    let group = |size: u64| {
        let chips = "●".repeat(size as usize);
        Span::styled(format!(" {chips}"), theme::group(size))
    };
    powers_of_two(value).map(group).collect()
}
