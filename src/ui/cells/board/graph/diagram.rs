//! Draws a graph's nodes and wires where its layout puts them.

use std::collections::HashMap;

use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Block, BorderType};

use super::NodePlaces;
use super::label::{Labels, Stroke, Weight};
use crate::game::figure::{Direction, Edge, GraphPicture, NodeRole};
use crate::ui::cells::canvas::{Canvas, part};
use crate::ui::cells::theme;
use crate::ui::graph_layout::{LayoutRequest, NodeSize, Segment, Wire, WireDirection};

/// What a box adds on each side of its label: a border and a space.
const BOX_MARGIN: u16 = 2;
const BOX_HEIGHT: u16 = 3;

/// What a node's number is drawn in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeBorder {
    Brackets,
    Box,
}

/// Draws the nodes whose indices are in `nodes`, which is sorted. Returns `None` if they cannot be
/// laid out.
pub fn try_draw(
    graph: &GraphPicture,
    nodes: &[usize],
    labels: &Labels,
    border: NodeBorder,
    canvas: &mut Canvas,
    area: Rect,
) -> Option<NodePlaces> {
    let mut edges = Vec::new();
    let mut strokes = Vec::new();
    for &edge in &graph.edges {
        if let (Ok(from), Ok(to)) = (
            nodes.binary_search(&edge.from),
            nodes.binary_search(&edge.to),
        ) {
            edges.push(Edge { from, to });
            strokes.push(labels.stroke(edge));
        }
    }
    let request = LayoutRequest {
        nodes: nodes.len(),
        edges,
        direction: graph.direction,
        node_size: node_size(labels, border),
        width: area.width,
        height: area.height,
    };
    let layout = canvas.memory.graph_layouts.get(request)?;

    let mut places = NodePlaces::new();
    for (&node, cells) in nodes.iter().zip(&layout.nodes) {
        let at = part(area, cells.x, cells.y, cells.width, cells.height);
        match border {
            NodeBorder::Brackets => {
                canvas.put(at, 0, 0, labels.line(node, ['(', ')']));
            }
            NodeBorder::Box => draw_box(graph, node, labels, canvas, at),
        }
        labels.make_clickable(node, canvas, at);
        places.insert(graph.nodes[node].label, at.as_position());
    }

    let strokes = layout.wires.iter().zip(strokes);
    let mut wires: Vec<(&Wire, Stroke)> = strokes
        .filter_map(|(wire, stroke)| Some((wire, stroke?)))
        .collect();
    wires.sort_by_key(|(_, stroke)| stroke.weight);
    // The weight of what is already in each cell, which is never the heavier.
    let mut drawn = HashMap::new();
    for &(wire, stroke) in &wires {
        for &segment in wire {
            let glyph = match drawn.insert(segment.at, stroke.weight) {
                Some(beneath) => crossing(segment.leaving, stroke.weight, beneath),
                None => line(segment, stroke.weight),
            };
            canvas.write(area, segment.at.x, segment.at.y, glyph, stroke.style);
        }
        let (first, last) = (wire[0], wire[wire.len() - 1]);
        if border == NodeBorder::Box {
            join_box(first.at, first.entering.reversed(), canvas, area);
        }
        if graph.direction == Direction::Directed {
            canvas.write(
                area,
                last.at.x,
                last.at.y,
                arrowhead(last.leaving),
                stroke.style,
            );
        } else if border == NodeBorder::Box {
            join_box(last.at, last.leaving, canvas, area);
        }
    }
    if let Some(progress) = labels.progress() {
        for &(wire, stroke) in wires
            .iter()
            .filter(|(_, stroke)| stroke.weight == Weight::Heavy)
        {
            draw_traveller(wire, stroke, progress, canvas, area);
        }
    }
    Some(places)
}

/// A chip on its way along a wire: the token, or a deletion spreading to a neighbour.
fn draw_traveller(wire: &Wire, stroke: Stroke, progress: f64, canvas: &mut Canvas, area: Rect) {
    let gone = (progress * wire.len() as f64) as usize;
    let segment = if stroke.is_backward {
        wire.iter().rev().nth(gone)
    } else {
        wire.get(gone)
    };
    if let Some(segment) = segment {
        canvas.write(area, segment.at.x, segment.at.y, "●", theme::CHIP.bold());
    }
}

fn node_size(labels: &Labels, border: NodeBorder) -> NodeSize {
    let (margin, height) = match border {
        NodeBorder::Brackets => (0, 1),
        NodeBorder::Box => (BOX_MARGIN, BOX_HEIGHT),
    };
    NodeSize {
        width: labels.width() + 2 * margin,
        height,
        anchor: labels.anchor() + margin,
    }
}

fn draw_box(graph: &GraphPicture, node: usize, labels: &Labels, canvas: &mut Canvas, at: Rect) {
    if graph.nodes[node].role != NodeRole::Gone {
        let style = labels.style(node).not_reversed().not_bold();
        canvas.render(
            at,
            Block::bordered()
                .border_type(BorderType::Rounded)
                .border_style(style),
        );
    }
    canvas.put(
        at,
        BOX_MARGIN,
        BOX_HEIGHT / 2,
        labels.line(node, [' ', ' ']),
    );
}

/// Opens the border of the box that lies `toward` from a wire's end. It keeps the box's colour.
fn join_box(end: Position, toward: WireDirection, canvas: &mut Canvas, area: Rect) {
    let glyph = match toward {
        WireDirection::Left => "├",
        WireDirection::Right => "┤",
        WireDirection::Up => "┬",
        WireDirection::Down => "┴",
    };
    if let Some(border) = toward.step(end) {
        canvas.put(area, border.x, border.y, glyph);
    }
}

/// Line characters, not braille, which many fonts lack.
fn line(segment: Segment, weight: Weight) -> &'static str {
    use WireDirection::{Down, Left, Right, Up};

    let [light, heavy] = match (segment.entering, segment.leaving) {
        (Left | Right, Left | Right) => ["─", "━"],
        (Up | Down, Up | Down) => ["│", "┃"],
        (Right, Down) | (Up, Left) => ["╮", "┓"],
        (Right, Up) | (Down, Left) => ["╯", "┛"],
        (Left, Down) | (Up, Right) => ["╭", "┏"],
        (Left, Up) | (Down, Right) => ["╰", "┗"],
    };
    if weight == Weight::Heavy {
        heavy
    } else {
        light
    }
}

fn crossing(heading: WireDirection, weight: Weight, beneath: Weight) -> &'static str {
    match (weight, beneath) {
        (Weight::Heavy, Weight::Heavy) => "╋",
        (Weight::Heavy, _) if heading.is_across() => "┿",
        (Weight::Heavy, _) => "╂",
        (Weight::Faint | Weight::Plain, _) => "┼",
    }
}

fn arrowhead(heading: WireDirection) -> &'static str {
    match heading {
        WireDirection::Left => "◂",
        WireDirection::Right => "▸",
        WireDirection::Up => "▴",
        WireDirection::Down => "▾",
    }
}
