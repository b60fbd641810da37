//! A graph: whole where its edges can be followed, and otherwise the part that matters.

mod diagram;
mod label;
mod legend;
mod neighbourhood;

use std::collections::HashMap;

use diagram::NodeBorder;
use label::Labels;
use ratatui::layout::{Position, Rect};

use super::steer::steer;
use crate::game::figure::{Coverage, GraphPicture, NodeRole, Part};
use crate::ui::cells::canvas::Canvas;
use crate::ui::cells::geometry::{cut_bottom, middle};
use crate::ui::page::Scene;

const LEAST_WIDTH: u16 = 12;
const LEAST_HEIGHT: u16 = 4;
const LEAST_HEIGHT_FOR_BOXES: u16 = 18;
/// More room makes a graph no clearer, and its wires far slower to find.
const MAX_WIDTH: u16 = 180;
const MAX_HEIGHT: u16 = 50;

/// Where the node with each label is drawn.
pub type NodePlaces = HashMap<u64, Position>;

/// Draws nothing unless every edge can be followed. `pile` is the index of the pile pictured.
pub fn draw_whole(
    scene: &Scene,
    pile: usize,
    graph: &GraphPicture,
    canvas: &mut Canvas,
    area: Rect,
) -> Option<NodePlaces> {
    let (area, foot) = divide(scene, graph, area).filter(|_| graph.extent == Coverage::Whole)?;
    let labels = Labels::new(scene, pile, graph, area.width);

    // The nodes that are gone keep their places if there is room, so that the rest stay put.
    let all: Vec<usize> = (0..graph.nodes.len()).collect();
    let mut left = all.clone();
    left.retain(|&node| graph.nodes[node].role != NodeRole::Gone);
    let mut attempts = vec![(&all, NodeBorder::Brackets), (&left, NodeBorder::Brackets)];
    if area.height >= LEAST_HEIGHT_FOR_BOXES {
        attempts.insert(0, (&all, NodeBorder::Box));
    }
    let places = attempts
        .into_iter()
        .find_map(|(nodes, frame)| diagram::try_draw(graph, nodes, &labels, frame, canvas, area))?;

    legend::draw(scene, pile, graph, canvas, foot);
    let place_of = |part: Part| match part {
        Part::Label(label) => places.get(&label).copied(),
        _ => None,
    };
    steer(scene, pile, place_of, canvas);
    Some(places)
}

/// Draws the node under the cursor and its neighbours.
pub fn draw_part(
    scene: &Scene,
    pile: usize,
    graph: &GraphPicture,
    canvas: &mut Canvas,
    area: Rect,
) {
    if let Some((area, foot)) = divide(scene, graph, area) {
        legend::draw(scene, pile, graph, canvas, foot);
        let labels = Labels::new(scene, pile, graph, area.width);
        neighbourhood::draw(graph, &labels, canvas, area);
    }
}

/// The room for the graph and for its legend, if there is enough.
fn divide(scene: &Scene, graph: &GraphPicture, area: Rect) -> Option<(Rect, Rect)> {
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        return None;
    }
    let (above, foot) = cut_bottom(area, legend::height(scene, graph, area.height));
    Some((middle(above, MAX_WIDTH, MAX_HEIGHT), foot))
}
