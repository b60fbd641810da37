//! A graph: its nodes on a lattice, or round a circle if it is a tangle. An edge bends round any
//! node that it does not join.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::piece::Pieces;
use super::plane::{Point, plane, steer};
use crate::game::figure::{Direction, GraphPicture, NodeRole, Part, PilePicture};
use crate::text::{shorten, width};
use crate::ui::document::element::{Element, element};
use crate::ui::document::writer::{class_of, isolated};
use crate::ui::graph_layout::{LayoutRequest, Layouts, NodeSize};
use crate::ui::page::Tone;

/// All in pieces: from one node to the next, the room around the graph, and the width of a letter.
const PITCH: f64 = 1.4;
const MARGIN: f64 = 0.7;
const LETTER: f64 = 0.22;
/// A node's radius, with a little air.
const RADIUS: f64 = 0.46;
const ARROWHEAD: f64 = 0.24;
const LONGEST_NAME: usize = 14;
/// How far to one side an edge's control point may be, in pieces. The first that is clear is used.
const BENDS: [f64; 9] = [0.0, 0.6, -0.6, 1.2, -1.2, 1.5, -1.5, 1.9, -1.9];
const SAMPLES: u8 = 24;
/// In a graph with more edges than this, bends would be slow to find and no clearer.
const MOST_EDGES_TO_BEND: usize = 100;

pub fn write(pieces: &mut Pieces, pile: usize, graph: &GraphPicture) -> Element {
    let scene = pieces.scene;
    let may_bend = graph.edges.len() <= MOST_EDGES_TO_BEND;
    let shape = scene.game.position().piles()[pile].rule().shape();
    let names = graph
        .nodes
        .iter()
        .map(|node| shorten(&shape.label(node.label).to_string(), LONGEST_NAME))
        .collect_vec();
    // Long names stretch the whole picture sideways, so that each node is still round within it.
    let stretch =
        (names.iter().map(|it| width(it)).fold(0, usize::max) as f64 * LETTER + 0.3).max(1.0);
    let stretched = |Point { x, y }| Point { x: x * stretch, y };
    let points = places(graph, pieces.writer.memory.graph_layouts);

    let mut lines = Vec::new();
    for edge in &graph.edges {
        let (from, to) = (&graph.nodes[edge.from], &graph.nodes[edge.to]);
        let touches = |role: NodeRole| from.role == role || to.role == role;
        let look = match (graph.direction, from.role, to.role) {
            _ if touches(NodeRole::Gone) => continue,
            (Direction::Directed, NodeRole::Token, NodeRole::Chosen) => "chosen",
            (Direction::Directed, NodeRole::Token, _) => "c0",
            (Direction::Directed, ..) => "muted",
            _ if touches(NodeRole::Chosen) => "chosen leaving",
            _ if touches(NodeRole::Leaving) => "muted leaving",
            _ => from.piece.map_or("", |piece| class_of(Tone::Piece(piece))),
        };
        let [start, control, end] = curve(edge.from, edge.to, &points, may_bend).map(stretched);
        let mut path = format!("M{start}Q{control} {end}");
        if graph.direction == Direction::Directed {
            let back = end.toward(control, ARROWHEAD / end.distance_to(control));
            let [left, right] = [0.5, -0.5].map(|side| beside(back, end, back, side * ARROWHEAD));
            path += &format!("M{left}L{end}L{right}");
        }
        lines.push(element("path", look).set("d", path));
    }

    let earlier = match scene.picture_of_last_move(pile) {
        Some(PilePicture::Graph(earlier)) => earlier.nodes,
        _ => Vec::new(),
    };
    let mut parts = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let last_role = earlier
            .iter()
            .find(|it| it.label == node.label)
            .map(|it| it.role);
        let is_deleted = |role: NodeRole| {
            graph.direction == Direction::Undirected
                && matches!(role, NodeRole::Chosen | NodeRole::Leaving)
        };
        let value = scene
            .value_of_node(pile, node)
            .map(|value| element("small", "").words(format!("={value}")));
        let is_a_token = matches!(node.role, NodeRole::Token | NodeRole::OtherToken);
        let piece = match node.role {
            NodeRole::Gone if scene.picking.is_some() => element("span", "node"),
            _ => pieces.piece("node", pile, Part::Label(node.label), || {
                format!("vertex {}", names[index])
            }),
        };
        let piece = piece
            .class(node.piece.map_or("", |piece| class_of(Tone::Piece(piece))))
            .class(match node.role {
                NodeRole::Chosen => "chosen",
                NodeRole::Reachable => "reachable",
                NodeRole::Gone => "gone",
                NodeRole::Plain | NodeRole::Token | NodeRole::OtherToken | NodeRole::Leaving => "",
            })
            .class_if(
                is_a_token && !(pieces.is_acting() && node.role == NodeRole::Token),
                "occupied",
            )
            .class_if(is_deleted(node.role), "leaving")
            .class_if(
                last_role.is_some_and(|it| is_deleted(it) || it == NodeRole::Token),
                "changed",
            );
        parts.push(
            stretched(points[index])
                .place(piece)
                .with_all(isolated(&names[index]))
                .with_all(value),
        );
        if is_a_token {
            let target = graph
                .nodes
                .iter()
                .position(|it| it.role == NodeRole::Chosen);
            let at = target
                .filter(|_| pieces.is_acting() && node.role == NodeRole::Token)
                .unwrap_or(index);
            let token =
                element("i", "token").set("data-piece", format!("token.{pile}.{}", node.label));
            parts.insert(0, stretched(points[at]).place(token));
        }
    }
    let point_of = |label: u64| {
        graph
            .nodes
            .iter()
            .position(|it| it.label == label)
            .map(|it| stretched(points[it]))
    };
    steer(pieces, pile, point_of);
    let far = |along: fn(&Point) -> f64| points.iter().map(along).fold(0.0, f64::max) + MARGIN;
    let corner = stretched(Point {
        x: far(|it| it.x),
        y: far(|it| it.y),
    });
    plane(corner, lines, parts).set("--stretch", format!("{stretch:.2}"))
}

/// The cell renderer's layouts have few crossings, so one is asked for in a room that is nearly
/// square, and only the order of its rows and columns is kept.
fn places(graph: &GraphPicture, layouts: &mut Layouts) -> Vec<Point> {
    let count = graph.nodes.len();
    let side = (count as f64).sqrt().ceil() as u16;
    let node_size = NodeSize {
        width: 5,
        height: 3,
        anchor: 2,
    };
    let layout = layouts.get(LayoutRequest {
        nodes: count,
        edges: graph.edges.clone(),
        direction: graph.direction,
        node_size,
        width: 10 * (side + 1),
        height: 5 * side + 2,
    });
    let Some(layout) = layout else {
        let radius = (count as f64 * PITCH / TAU).max(PITCH);
        let point = |index: usize| {
            let (sine, cosine) = (TAU * index as f64 / count as f64).sin_cos();
            Point {
                x: MARGIN + radius * (1.0 + sine),
                y: MARGIN + radius * (1.0 - cosine),
            }
        };
        return (0..count).map(point).collect();
    };
    let along = |own: u16, all: Vec<u16>| {
        MARGIN + PITCH * all.into_iter().unique().filter(|&it| it < own).count() as f64
    };
    let nodes = &layout.nodes;
    let point = |index: usize| Point {
        x: along(nodes[index].x, nodes.iter().map(|it| it.x).collect()),
        y: along(nodes[index].y, nodes.iter().map(|it| it.y).collect()),
    };
    (0..count).map(point).collect()
}

/// The point that is `distance` to one side of `at`, as seen along the line between two others.
fn beside(from: Point, to: Point, at: Point, distance: f64) -> Point {
    let share = distance / from.distance_to(to);
    Point {
        x: at.x + share * (to.y - from.y),
        y: at.y - share * (to.x - from.x),
    }
}

/// A quadratic curve from the rim of one node to the rim of another, which keeps clear of the rest
/// if any of the bends does.
fn curve(from: usize, to: usize, points: &[Point], may_bend: bool) -> [Point; 3] {
    let (start, end) = (points[from], points[to]);
    let clearance = |control: &Point| {
        let on_curve = |step: u8| {
            let share = f64::from(step) / f64::from(SAMPLES);
            start
                .toward(*control, share)
                .toward(control.toward(end, share), share)
        };
        let others = points
            .iter()
            .enumerate()
            .filter(|&(node, _)| node != from && node != to);
        let distances = others
            .cartesian_product(0..SAMPLES)
            .map(|((_, other), step)| other.distance_to(on_curve(step)));
        distances.fold(f64::INFINITY, f64::min)
    };
    let middle = start.toward(end, 0.5);
    let mut clearest = (f64::NEG_INFINITY, middle);
    for bend in BENDS {
        if !may_bend || clearest.0 > RADIUS + LETTER / 2.0 {
            break;
        }
        let control = beside(start, end, middle, bend);
        let room = clearance(&control);
        if room > clearest.0 {
            clearest = (room, control);
        }
    }
    let control = clearest.1;
    let rim = |node: Point| node.toward(control, RADIUS / node.distance_to(control));
    [rim(start), control, rim(end)]
}
