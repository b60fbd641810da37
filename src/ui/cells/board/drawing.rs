//! Draws branches that grow from the ground, and lets those that are cut off fall.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::steer;
use crate::game::figure::{Branch, Coords, Drawing, Joint, NodeRole, Part};
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, middle};
use crate::ui::cells::pixels::{PIXELS_PER_ROW, Point, stamp};
use crate::ui::cells::theme;
use crate::ui::page::Scene;
use crate::ui::scrolls::Axis;

/// Half of a branch's width, in pixels.
const THIN: f64 = 0.52;
const THICK: f64 = 0.85;
const MIN_HEIGHT: u16 = 3;

pub fn draw(scene: &Scene, pile: usize, drawing: &Drawing, canvas: &mut Canvas, area: Rect) {
    if area.height < MIN_HEIGHT {
        return;
    }
    canvas.targets.has_picture = true;
    let viewport = Viewport::new(drawing, canvas, area);
    let shows_values = scene.shows_groups(pile);
    let style = |role: NodeRole, piece: usize| match role {
        NodeRole::Chosen => theme::ACCENT,
        NodeRole::Leaving if scene.progress.is_none() => theme::BORDER,
        _ if shows_values => theme::piece(piece),
        _ => theme::PLANT,
    };
    let sky_pixels = f64::from(viewport.sky.height * PIXELS_PER_ROW);
    let drop = |role: NodeRole| match (role, scene.progress) {
        (NodeRole::Chosen | NodeRole::Leaving, Some(progress)) => progress * progress * sky_pixels,
        _ => 0.0,
    };

    let ground = Rect::new(
        viewport.sky.x,
        viewport.sky.bottom(),
        viewport.sky.width,
        GROUND_ROWS,
    );
    let is_ground_in_view = viewport.origin.y <= f64::from(ground.y * PIXELS_PER_ROW);
    let glyph = if is_ground_in_view { "▀" } else { "┊" };
    canvas.write(ground, 0, 0, glyph.repeat(ground.width.into()), theme::SOIL);

    let mut branches = Vec::from_iter(&drawing.branches);
    branches.sort_by_key(|branch| branch.role == NodeRole::Chosen);
    for branch in &branches {
        let points = viewport.points(branch, drop(branch.role));
        draw_branch(&viewport, &points, style(branch.role, branch.piece), canvas);
        for cell in points.into_iter().filter_map(|point| viewport.cell(point)) {
            let around = Rect::new(cell.x.saturating_sub(1), cell.y, 3, 1);
            scene.make_clickable(canvas, around, pile, Part::Label(branch.label));
        }
    }
    for joint in &drawing.joints {
        let style = style(joint.role, joint.piece);
        let value = joint.value.filter(|_| shows_values);
        draw_joint(&viewport, joint, value, drop(joint.role), style, canvas);
    }
    // Two numbers that touch would read as one, so the later is left out. The chosen branch comes
    // first.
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
        if let Some(at) = viewport.label_cell(branch).filter(is_clear) {
            let covered = viewport.write(canvas, at, &text, style);
            labelled.push(covered);
            scene.make_clickable(canvas, covered, pile, Part::Label(branch.label));
        }
    }

    viewport.mark_hidden_sides(drawing, canvas);

    // The arrows also go to what is out of view, so these places are not the screen's.
    let place_of = |part: Part| {
        let branch = drawing
            .branches
            .iter()
            .find(|it| Part::Label(it.label) == part)?;
        let at = branch.at(0.5);
        let down = (drawing.corner.height - at.height) * f64::from(viewport.rows);
        Some(Position::new((at.x * viewport.columns) as u16, down as u16))
    };
    steer(scene, pile, place_of, canvas);
}

fn draw_branch(viewport: &Viewport, points: &[Point], style: Style, canvas: &mut Canvas) {
    let radius = if viewport.is_large() { THICK } else { THIN };
    for &[from, to] in points.array_windows() {
        let corner = Point::new(from.x.min(to.x), from.y.min(to.y)).shifted(-radius, -radius);
        let (width, height) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let around = corner.cells(width + 2.0 * radius, height + 2.0 * radius);
        let covers = |point: Point| point.distance_to_segment(from, to) <= radius;
        stamp(canvas, around.intersection(viewport.sky), style, covers);
    }
}

fn draw_joint(
    viewport: &Viewport,
    joint: &Joint,
    value: Option<u64>,
    drop: f64,
    style: Style,
    canvas: &mut Canvas,
) {
    let pixel = viewport.pixel(joint.at).shifted(0, drop);
    let is_a_root = joint.at.height == 0.0;
    let at = if is_a_root {
        let just_above = viewport.cell(pixel.shifted(0, -1));
        just_above.map(|cell| Position::new(cell.x, cell.y + 1))
    } else {
        viewport.cell(pixel)
    };
    let (text, style) = match value {
        Some(value) if is_a_root => (format!(" Nim {value} "), style.bold().reversed()),
        Some(value) => (value.to_string(), style.bold().reversed()),
        None if is_a_root => return,
        None => ("●".into(), style),
    };
    if let Some(at) = at {
        viewport.write(canvas, at, &text, style);
    }
}

/// The room for one branch. With less than the minimum, the drawing scrolls.
const MIN_BRANCH_ROWS: u16 = 2;
const MAX_BRANCH_ROWS: u16 = 9;
const MIN_BRANCH_COLUMNS: u16 = 5;
/// A low drawing is stretched to this, so that its numbers stand apart.
const ROOMY_BRANCH_COLUMNS: u16 = 13;
const COLUMNS_PER_ROW: u16 = 3;
/// From this many rows, branches are drawn thicker.
const ROWS_WHEN_LARGE: u16 = 6;
/// The ground, on which each plant's value is written.
const GROUND_ROWS: u16 = 1;
/// The room on each side for the numbers of the outermost branches.
const MARGIN: u16 = 2;
const SEGMENTS_PER_BRANCH: u8 = 12;

/// Where the drawing's units fall on the screen.
struct Viewport {
    /// The pixel that is at the origin.
    origin: Point,
    columns: f64,
    rows: u16,
    /// What is in view, above the ground.
    sky: Rect,
}

impl Viewport {
    fn new(drawing: &Drawing, canvas: &mut Canvas, area: Rect) -> Self {
        let Coords { x: across, height } = drawing.corner;
        // The highest joint has a row of its own.
        let spare_rows = area.height.saturating_sub(GROUND_ROWS + 1);
        let rows =
            ((f64::from(spare_rows) / height) as u16).clamp(MIN_BRANCH_ROWS, MAX_BRANCH_ROWS);
        let widest = (COLUMNS_PER_ROW * rows + 2).max(ROOMY_BRANCH_COLUMNS);
        let spare_columns = area.width.saturating_sub(2 * MARGIN);
        let columns = ((f64::from(spare_columns) / across) as u16).min(widest);
        let columns = f64::from(columns.max(MIN_BRANCH_COLUMNS));
        let width = (across * columns) as u16 + 2 * MARGIN;
        let height = (height * f64::from(rows)).ceil() as u16 + 1;
        let (sky, _) = cut_bottom(middle(area, width, height + GROUND_ROWS), GROUND_ROWS);

        let chosen = drawing
            .branches
            .iter()
            .find(|it| it.role == NodeRole::Chosen);
        let focus = chosen.map(|branch| branch.at(0.5)).unwrap_or_default();
        let mut scrolled = |axis: Axis, total: u16, focus: f64, room: u16| {
            let scrolls = &mut canvas.memory.scrolls;
            scrolls
                .window(axis, total.into(), focus as usize, room.into())
                .start as f64
        };
        let margin = f64::from(MARGIN);
        let left = scrolled(Axis::Files, width, focus.x * columns + margin, sky.width);
        let bottom = scrolled(
            Axis::Ranks,
            height,
            focus.height * f64::from(rows),
            sky.height,
        );
        let y = (f64::from(sky.bottom()) + bottom) * f64::from(PIXELS_PER_ROW);
        Self {
            origin: Point::new(f64::from(sky.x) + margin - left, y),
            columns,
            rows,
            sky,
        }
    }

    fn is_large(&self) -> bool {
        self.rows >= ROWS_WHEN_LARGE
    }

    /// A joint is in the middle of its cell, and the ground is at the foot of the sky.
    fn pixel(&self, at: Coords) -> Point {
        let rise = at.height * f64::from(self.rows * PIXELS_PER_ROW);
        self.origin.shifted(at.x * self.columns, 0.5 - rise)
    }

    fn cell(&self, pixel: Point) -> Option<Position> {
        let cell = Position::new(pixel.x as u16, pixel.y as u16 / PIXELS_PER_ROW);
        (pixel.x >= 0.0 && pixel.y >= 0.0 && self.sky.contains(cell)).then_some(cell)
    }

    fn points(&self, branch: &Branch, drop: f64) -> Vec<Point> {
        // The branch's ends go to the middles of their columns, so that an upright branch is even.
        let [start, end] = [0.0, 1.0].map(|share| self.pixel(branch.at(share)).x);
        let to_middle = |x: f64| x.floor() + 0.5 - x;
        let point = |index: u8| {
            let share = f64::from(index) / f64::from(SEGMENTS_PER_BRANCH);
            let shift = to_middle(start) * (1.0 - share) + to_middle(end) * share;
            self.pixel(branch.at(share)).shifted(shift, drop)
        };
        (0..=SEGMENTS_PER_BRANCH).map(point).collect()
    }

    /// The cell that a branch's number is centred on.
    fn label_cell(&self, branch: &Branch) -> Option<Position> {
        let Coords {
            x: across,
            height: up,
        } = branch.label_side.step();
        let middle = self.points(branch, 0.0)[usize::from(SEGMENTS_PER_BRANCH / 2)];
        let is_upright = branch.curve[0].x == branch.curve[3].x;
        let clearance = if is_upright { 1.5 } else { 2.5 };
        let clearance = clearance + f64::from(u8::from(self.is_large()));
        let aside = clearance + branch.label.to_string().len() as f64 / 2.0;
        let beside = middle.shifted(across * aside, -up * f64::from(PIXELS_PER_ROW));
        self.cell(beside).or(self.cell(middle))
    }

    /// Puts an arrow on each side that has branches out of view.
    fn mark_hidden_sides(&self, drawing: &Drawing, canvas: &mut Canvas) {
        let sky = self.sky;
        let middles = drawing
            .branches
            .iter()
            .map(|branch| self.pixel(branch.at(0.5)));
        let label = |text: &'static str| Span::styled(text, theme::STRONG);
        for Point { x, y } in middles {
            if x < f64::from(sky.left()) {
                canvas.put(sky, 0, sky.height / 2, label("‹"));
            } else if x >= f64::from(sky.right()) {
                canvas.right(sky, sky.height / 2, label("›"));
            } else if y < f64::from(sky.top() * PIXELS_PER_ROW) {
                canvas.right(sky, 0, label("↑ more"));
            }
        }
    }

    /// Writes text centred on a cell, if it is all in view.
    fn write(&self, canvas: &mut Canvas, at: Position, text: &str, style: Style) -> Rect {
        let place = centred(at, cells(text.chars().count()));
        if place.x < self.sky.x || place.right() > self.sky.right() {
            return Rect::ZERO;
        }
        for (x, glyph) in (place.x..).zip(text.chars()) {
            canvas.set(Position::new(x, at.y), glyph, style);
        }
        place
    }
}

fn centred(at: Position, width: u16) -> Rect {
    Rect::new(at.x.saturating_sub(width / 2), at.y, width, 1)
}
