//! A graph: whole where its edges can be followed, and otherwise the part that matters.

mod diagram;
mod label;
mod legend;
mod neighbourhood;

use ratatui::layout::Rect;

use crate::game::figure::{Extent, Graph, Role};
use crate::ui::canvas::{Canvas, cut_bottom, middle};
use crate::ui::widgets::scene::Scene;
use diagram::Frame;
use label::Labels;

const LEAST_WIDTH: u16 = 12;
const LEAST_HEIGHT: u16 = 4;
const LEAST_HEIGHT_FOR_BOXES: u16 = 18;
/// More room makes a graph no clearer, and its wires far slower to find.
const MOST_WIDTH: u16 = 180;
const MOST_HEIGHT: u16 = 50;

/// `pile` is the index of the pile that the graph pictures.
pub fn draw(scene: &Scene, pile: usize, graph: &Graph, canvas: &mut Canvas, area: Rect) {
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        return;
    }
    let (area, foot) = cut_bottom(area, legend::height(scene, graph, area.height));
    legend::draw(scene, pile, graph, canvas, foot);

    let area = middle(area, MOST_WIDTH, MOST_HEIGHT);
    let labels = Labels::new(scene, pile, graph, area.width);
    if graph.extent == Extent::Whole {
        // The nodes that are gone keep their places if there is room, so that the rest stay put.
        let all: Vec<usize> = (0..graph.nodes.len()).collect();
        let mut left = all.clone();
        left.retain(|&node| graph.nodes[node].role != Role::Gone);
        let mut try_draw = |nodes: &[usize], frame: Frame| {
            diagram::try_draw(graph, nodes, &labels, frame, canvas, area)
        };
        if (area.height >= LEAST_HEIGHT_FOR_BOXES && try_draw(&all, Frame::Box))
            || try_draw(&all, Frame::Brackets)
            || try_draw(&left, Frame::Brackets)
        {
            return;
        }
    }
    neighbourhood::draw(graph, &labels, canvas, area);
}
