//! Draws branches that grow from the ground, and lets those that are cut off fall.

mod frame;

use frame::{GROUND_ROWS, Viewport, centred};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::steer::steer;
use crate::game::figure::{Drawing, Joint, NodeRole, Part};
use crate::ui::cells::canvas::Canvas;
use crate::ui::cells::geometry::cells;
use crate::ui::cells::pixels::{PIXELS_A_ROW, Point, stamp};
use crate::ui::cells::theme;
use crate::ui::page::Scene;

/// Half of a branch's width, in pixels.
const THIN: f64 = 0.52;
const THICK: f64 = 0.85;
const LEAST_HEIGHT: u16 = 3;

pub fn draw(scene: &Scene, pile: usize, drawing: &Drawing, canvas: &mut Canvas, area: Rect) {
    if area.height < LEAST_HEIGHT {
        return;
    }
    canvas.targets.has_picture = true;
    let frame = Viewport::new(drawing, canvas, area);
    let shows_values = scene.shows_groups(pile);
    let style = |role: NodeRole, piece: usize| match role {
        NodeRole::Chosen => theme::ACCENT,
        NodeRole::Leaving if scene.progress.is_none() => theme::BORDER,
        _ if shows_values => theme::piece(piece),
        _ => theme::PLANT,
    };
    let sky_pixels = f64::from(frame.sky.height * PIXELS_A_ROW);
    let drop = |role: NodeRole| match (role, scene.progress) {
        (NodeRole::Chosen | NodeRole::Leaving, Some(progress)) => progress * progress * sky_pixels,
        _ => 0.0,
    };

    let ground = Rect::new(
        frame.sky.x,
        frame.sky.bottom(),
        frame.sky.width,
        GROUND_ROWS,
    );
    let is_ground_in_view = frame.origin.y <= f64::from(ground.y * PIXELS_A_ROW);
    let glyph = if is_ground_in_view { "▀" } else { "┊" };
    canvas.write(ground, 0, 0, glyph.repeat(ground.width.into()), theme::SOIL);

    let mut branches = Vec::from_iter(&drawing.branches);
    branches.sort_by_key(|branch| branch.role == NodeRole::Chosen);
    for branch in &branches {
        let points = frame.points(branch, drop(branch.role));
        draw_branch(&frame, &points, style(branch.role, branch.piece), canvas);
        for cell in points.into_iter().filter_map(|point| frame.cell(point)) {
            let around = Rect::new(cell.x.saturating_sub(1), cell.y, 3, 1);
            scene.make_clickable(canvas, around, pile, Part::Label(branch.label));
        }
    }
    for joint in &drawing.joints {
        let style = style(joint.role, joint.piece);
        let value = joint.value.filter(|_| shows_values);
        draw_joint(&frame, joint, value, drop(joint.role), style, canvas);
    }
    // Two numbers that touch would read as one, so the later is left out. The chosen comes first.
    let mut labelled: Vec<Rect> = Vec::new();
    for branch in branches.into_iter().rev().filter(|it| drop(it.role) == 0.0) {
        let (text, style) = match branch.role {
            NodeRole::Chosen => (format!("[{}]", branch.label), theme::ACCENT),
            NodeRole::Leaving => ("×".into(), theme::MUTED),
            _ => (branch.label.to_string(), theme::MUTED),
        };
        let is_clear = |&at: &Position| {
            let spaced = centred(at, cells(text.chars().count()) + 2);
            !labelled.iter().any(|other| other.intersects(spaced))
        };
        if let Some(at) = frame.label_cell(branch).filter(is_clear) {
            let covered = frame.write(canvas, at, &text, style);
            labelled.push(covered);
            scene.make_clickable(canvas, covered, pile, Part::Label(branch.label));
        }
    }

    frame.point_beyond(drawing, canvas);

    // The arrows also go to what is out of view, so these places are not the screen's.
    let place_of = |part: Part| {
        let branch = drawing
            .branches
            .iter()
            .find(|it| Part::Label(it.label) == part)?;
        let at = branch.at(0.5);
        let down = (drawing.corner.height - at.height) * f64::from(frame.rows);
        Some(Position::new((at.x * frame.columns) as u16, down as u16))
    };
    steer(scene, pile, place_of, canvas);
}

fn draw_branch(frame: &Viewport, points: &[Point], style: Style, canvas: &mut Canvas) {
    let radius = if frame.is_large() { THICK } else { THIN };
    for &[from, to] in points.array_windows() {
        let corner = Point::new(from.x.min(to.x), from.y.min(to.y)).shifted(-radius, -radius);
        let (width, height) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let around = corner.cells(width + 2.0 * radius, height + 2.0 * radius);
        let covers = |point: Point| point.distance_to_segment(from, to) <= radius;
        stamp(canvas, around.intersection(frame.sky), style, covers);
    }
}

fn draw_joint(
    frame: &Viewport,
    joint: &Joint,
    value: Option<u64>,
    drop: f64,
    style: Style,
    canvas: &mut Canvas,
) {
    let pixel = frame.pixel(joint.at).shifted(0, drop);
    let is_a_root = joint.at.height == 0.0;
    let at = if is_a_root {
        let just_above = frame.cell(pixel.shifted(0, -1));
        just_above.map(|cell| Position::new(cell.x, cell.y + 1))
    } else {
        frame.cell(pixel)
    };
    let (text, style) = match value {
        Some(value) if is_a_root => (format!(" Nim {value} "), style.bold().reversed()),
        Some(value) => (value.to_string(), style.bold().reversed()),
        None if is_a_root => return,
        None => ("●".into(), style),
    };
    if let Some(at) = at {
        frame.write(canvas, at, &text, style);
    }
}
