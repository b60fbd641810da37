//! What makes a layout one that can be followed.

use std::collections::HashMap;

use rand::prelude::*;
use ratatui::layout::Position;

use super::*;
use crate::game::figure::Edge;

const BARE: NodeSize = NodeSize {
    width: 4,
    height: 1,
    anchor: 2,
};
const BOXED: NodeSize = NodeSize {
    width: 6,
    height: 3,
    anchor: 3,
};

/// In the room that a board has at 80×24.
fn request(nodes: usize, edges: Vec<Edge>) -> LayoutRequest {
    LayoutRequest {
        nodes,
        edges,
        direction: Direction::Undirected,
        node_size: BARE,
        width: 40,
        height: 13,
    }
}

fn all_edges(nodes: usize) -> Vec<Edge> {
    let edges_from = |from: usize| (0..from).map(move |to| Edge { from, to });
    (0..nodes).flat_map(edges_from).collect()
}

fn assert_joins(wire: &Wire, from: Rect, to: Rect) {
    let first = wire[0];
    assert!(from.contains(first.entering.reversed().step(first.at).unwrap()));
    for pair in wire.windows(2) {
        assert_eq!(pair[0].leaving.step(pair[0].at), Some(pair[1].at));
        assert_eq!(pair[0].leaving, pair[1].entering);
    }
    let last = wire[wire.len() - 1];
    assert!(to.contains(last.leaving.step(last.at).unwrap()));
}

fn assert_can_be_followed(layout: &GraphLayout, request: &LayoutRequest) {
    let room = Rect::new(0, 0, request.width, request.height);
    for (index, &node) in layout.nodes.iter().enumerate() {
        assert_eq!(room.intersection(node), node);
        let earlier = &layout.nodes[..index];
        assert!(earlier.iter().all(|other| !other.intersects(node)));
    }

    let mut segments_at: HashMap<Position, Vec<Segment>> = HashMap::new();
    assert_eq!(layout.wires.len(), request.edges.len());
    for (wire, edge) in layout.wires.iter().zip(&request.edges) {
        assert_joins(wire, layout.nodes[edge.from], layout.nodes[edge.to]);
        for &segment in wire {
            segments_at.entry(segment.at).or_default().push(segment);
        }
    }
    for (at, segments) in segments_at {
        assert!(room.contains(at));
        assert!(layout.nodes.iter().all(|node| !node.contains(at)));
        if let [one, other, more @ ..] = &segments[..] {
            let are_straight = one.entering == one.leaving && other.entering == other.leaving;
            let are_square = one.leaving.is_across() != other.leaving.is_across();
            assert!(are_straight && are_square && more.is_empty(), "at {at}");
        }
    }
}

#[test]
fn a_wire_joins_its_two_nodes_and_only_crosses_others_squarely() {
    let mut rng = StdRng::seed_from_u64(1736);
    let mut laid_out = 0;
    for nodes in 1..=12 {
        let edges = all_edges(nodes);
        let some_edges = edges.sample(&mut rng, nodes * 3 / 2).copied().collect();
        let small = request(nodes, some_edges);
        let large = LayoutRequest {
            direction: Direction::Directed,
            node_size: BOXED,
            width: 80,
            height: 30,
            ..small.clone()
        };
        for request in [small, large] {
            if let Some(layout) = GraphLayout::best(&request) {
                assert_can_be_followed(&layout, &request);
                laid_out += 1;
            }
        }
    }
    assert!(laid_out >= 20, "{laid_out} of 24");
}

#[test]
fn a_grid_has_no_crossing_and_no_bend() {
    let (columns, nodes) = (8, 32);
    let mut edges = all_edges(nodes);
    edges.retain(|&Edge { from, to }| from - to == columns || from - to == 1 && from % columns > 0);
    assert_eq!(GraphLayout::best(&request(nodes, edges)).unwrap().cost, 0);
}

#[test]
fn the_nodes_keep_their_order_when_the_room_changes() {
    let ring = (0..9).map(|from| Edge {
        from,
        to: (from + 1) % 9,
    });
    let first = request(9, ring.collect());
    let second = LayoutRequest {
        width: 30,
        height: 20,
        ..first.clone()
    };
    let mut layouts = Layouts::default();
    let [before, after] = [first, second].map(|request| {
        let nodes = &layouts.get(request).unwrap().nodes;
        let mut in_reading_order: Vec<usize> = (0..nodes.len()).collect();
        in_reading_order.sort_by_key(|&node| (nodes[node].y, nodes[node].x));
        in_reading_order
    });
    assert_eq!(before, after);
}

#[test]
fn a_tangle_a_crowd_or_nothing_gets_no_layout() {
    assert!(GraphLayout::best(&request(0, Vec::new())).is_none());
    assert!(GraphLayout::best(&request(7, all_edges(7))).is_none());
    assert!(GraphLayout::best(&request(200, Vec::new())).is_none());
}
