//! Where a graph's vertices and edges go. Each vertex stands as high as it is far from the ground,
//! over the middle of what grows from it, and nothing moves when an edge is cut.

use super::graph::{BranchGraph, GROUND, plants};
use crate::game::Subset;
use crate::game::figure::{Coords, Side};

/// The space between parallel edges.
const SPREAD: f64 = 0.9;
/// How far a level edge bows upward to clear the vertices between its ends.
const ARCH: f64 = 0.7;
const LOOP_HEIGHT: f64 = 1.2;
const LOOP_WIDTH: f64 = 0.75;
const SLIGHTEST_LEAN: f64 = 0.01;
/// The space between two plants.
const GAP: f64 = 0.4;

pub struct GardenLayout {
    /// The edges that have a place in the layout.
    edges: Subset,
    /// For each vertex, the laid-out edges that meet it.
    pub edges_at: Vec<Subset>,
    pub vertices: Vec<Coords>,
    pub curves: Vec<[Coords; 4]>,
    pub corner: Coords,
}

/// What grows from a vertex in the tree of shortest ways from the ground.
#[derive(Clone, Copy)]
enum Shoot {
    Vertex(usize),
    Loop(usize),
}

fn at(x: f64, height: f64) -> Coords {
    Coords { x, height }
}

impl GardenLayout {
    /// `standing` are the edges that the game began with.
    pub fn of(graph: &BranchGraph, standing: Subset) -> Self {
        let mut layout = Self {
            edges: standing,
            edges_at: (0..graph.vertices())
                .map(|vertex| {
                    Subset::from_iter(graph.edges_at(vertex).map(|(edge, _)| edge)) & standing
                })
                .collect(),
            vertices: vec![Coords::default(); graph.vertices()],
            curves: vec![Default::default(); graph.edges()],
            corner: Coords::default(),
        };
        for plant in plants(&graph.walk(standing.iter())) {
            let shoots = shoots(graph, plant.iter().map(|crossing| crossing.edge).collect());
            let width = layout.place(&shoots, GROUND, at(layout.corner.x, 0.0));
            layout.corner.x += width + GAP;
        }
        layout.corner.x = (layout.corner.x - GAP).max(1.0);
        layout.corner.height = 1.0;
        layout.centre_tips(graph);
        for edge in standing.iter() {
            let [one, other] = graph.ends(edge);
            if one != other {
                layout.curves[edge] = layout.curve(graph, edge);
            }
            let [_, first, second, top] = layout.curves[edge];
            let bow = 0.75 * first.height.max(second.height) + 0.25 * top.height;
            layout.corner.height = layout.corner.height.max(top.height).max(bow);
        }
        layout
    }

    /// Places a vertex and all that grows from it, from `left` rightward. Returns their width.
    fn place(&mut self, shoots: &[Vec<Shoot>], vertex: usize, left: Coords) -> f64 {
        let mut width = 0.0;
        let mut middles = Vec::new();
        for &shoot in &shoots[vertex] {
            if let Shoot::Vertex(child) = shoot {
                // Edges side by side need room below the child, as its own shoots do above.
                let below = self.between(vertex, child).len() as f64;
                let margin = (below - shoots[child].len().max(1) as f64).max(0.0);
                let start = at(left.x + width + margin / 2.0, left.height + 1.0);
                width += margin + self.place(shoots, child, start);
                middles.push(self.vertices[child].x);
            } else {
                middles.push(left.x + width + 0.5);
                width += 1.0;
            }
        }
        let x = match (middles.first(), middles.last()) {
            (Some(first), Some(last)) => (first + last) / 2.0,
            _ => left.x + 0.5,
        };
        let base = at(x, left.height);
        self.vertices[vertex] = base;
        for (&shoot, middle) in shoots[vertex].iter().zip(middles) {
            if let Shoot::Loop(edge) = shoot {
                let top = base.height + LOOP_HEIGHT;
                let [one, other] = [-LOOP_WIDTH, LOOP_WIDTH].map(|side| at(middle + side, top));
                self.curves[edge] = [base, one, other, base];
            }
        }
        width.max(1.0)
    }

    /// A vertex that only closes a cycle goes over the middle of it, like the top of a roof.
    fn centre_tips(&mut self, graph: &BranchGraph) {
        for vertex in GROUND + 1..self.vertices.len() {
            let here = self.vertices[vertex];
            let edges = graph
                .edges_at(vertex)
                .filter(|&(edge, _)| self.edges.contains(edge));
            let ends = Vec::from_iter(edges.map(|(_, end)| end));
            let is_below = |&end: &usize| end != GROUND && self.vertices[end].height < here.height;
            if ends.len() < 2 || !ends.iter().all(is_below) {
                continue;
            }
            let x = ends.iter().map(|&end| self.vertices[end].x).sum::<f64>() / ends.len() as f64;
            let is_in_the_way = |other: &Coords| {
                *other != here && other.height == here.height && (other.x - x).abs() < 0.5
            };
            if !self.vertices.iter().any(is_in_the_way) {
                self.vertices[vertex].x = x;
            }
        }
    }

    /// A label goes outside any cycle that its edge closes, and otherwise on the side that the edge
    /// leans to.
    pub fn label_side(&self, edge: usize) -> Side {
        let [low, bow, _, high] = self.curves[edge];
        if low.height == high.height {
            return Side::Above;
        }
        let ends_there = |&other: &usize| {
            let [other_low, .., other_high] = self.curves[other];
            other_high == high && other_low.height < high.height
        };
        let siblings = Vec::from_iter(self.edges.iter().filter(ends_there));
        let outward = match siblings.len() {
            1 => high.x - low.x,
            count => {
                let bows = siblings.iter().map(|&other| self.curves[other][1].x);
                bow.x - bows.sum::<f64>() / count as f64
            }
        };
        if outward < -SLIGHTEST_LEAN {
            Side::Left
        } else {
            Side::Right
        }
    }

    /// The edges that join two different vertices.
    fn between(&self, one: usize, other: usize) -> Subset {
        self.edges_at[one] & self.edges_at[other]
    }

    /// The edge must not be a loop.
    fn curve(&self, graph: &BranchGraph, edge: usize) -> [Coords; 4] {
        let [one, other] = graph.ends(edge);
        let parallel = self.between(one, other);
        let rank = parallel.iter().take_while(|&other| other != edge).count();
        let aside = SPREAD * (rank as f64 - (parallel.len() - 1) as f64 / 2.0);

        let (mut low, mut high) = (self.vertices[one], self.vertices[other]);
        if one == GROUND || other == GROUND {
            high = self.vertices[one.max(other)];
            return bowed(at(high.x + aside, 0.0), high, Coords::default());
        }
        if low.height > high.height {
            (low, high) = (high, low);
        }
        if low.height < high.height {
            return bowed(low, high, at(aside, 0.0));
        }
        let is_between = |vertex: &Coords| {
            vertex.height == low.height && (vertex.x - low.x) * (vertex.x - high.x) < 0.0
        };
        let arch = if self.vertices.iter().any(is_between) {
            ARCH + rank as f64 * SPREAD / 2.0
        } else {
            aside
        };
        bowed(low, high, at(0.0, arch))
    }
}

/// A curve from one point to another, with its middle pushed by `bow`.
fn bowed(from: Coords, to: Coords, bow: Coords) -> [Coords; 4] {
    let control = |share: f64| {
        at(
            from.x + share * (to.x - from.x) + bow.x,
            from.height + share * (to.height - from.height) + bow.height,
        )
    };
    [from, control(1.0 / 3.0), control(2.0 / 3.0), to]
}

/// For each vertex, what grows from it in this plant.
fn shoots(graph: &BranchGraph, plant: Subset) -> Vec<Vec<Shoot>> {
    let mut shoots = vec![Vec::new(); graph.vertices()];
    let mut reached = vec![GROUND];
    let mut next = 0;
    while let Some(&vertex) = reached.get(next) {
        for (edge, end) in graph
            .edges_at(vertex)
            .filter(|&(edge, _)| plant.contains(edge))
        {
            if end == vertex {
                shoots[vertex].push(Shoot::Loop(edge));
            } else if !reached.contains(&end) {
                shoots[vertex].push(Shoot::Vertex(end));
                reached.push(end);
            }
        }
        next += 1;
    }
    shoots
}
