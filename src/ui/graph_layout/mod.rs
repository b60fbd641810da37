//! Lays a graph out in terminal cells, so that each edge can be followed by eye.
//!
//! Nodes go on a lattice with their neighbours close. Each edge then gets a wire of its own, which
//! passes through no node and meets other wires only where it crosses them squarely. Several
//! placements are tried, and the one with the plainest wires wins. Where even that one is a
//! tangle, there is no layout. The search is seeded, so it gives the same result each time.

mod placement;
mod routing;

use std::sync::Arc;

use rand::SeedableRng;
use ratatui::layout::Rect;

use crate::ai::SeededRng;
use crate::game::figure::{Direction, Edge};
use placement::{Lattice, Placement};

pub use routing::{Segment, Wire, WireDirection};

/// How many swaps may be tried in all, and among how many placements at most they are shared.
const SWAPS: usize = 800_000;
const MAX_PLACEMENTS: usize = 12;
/// The routing that may be spent on removing crossings, in edges times the cells that they may use.
const UNTANGLING: usize = 1_200_000;
/// A graph with more than one crossing for so many edges cannot be followed.
const EDGES_PER_CROSSING: usize = 3;
/// A graph with more edges than this for each node always has too many crossings.
const MAX_EDGES_PER_NODE: usize = 3;
const LAYOUTS_KEPT: usize = 12;
/// When the room grows by this factor, a graph with crossings is worth laying out afresh.
const MUCH_MORE_ROOM: usize = 2;

pub struct GraphLayout {
    /// In the order of the request's nodes, and of its edges.
    pub nodes: Vec<Rect>,
    pub wires: Vec<Wire>,
    placement: Placement,
    crossings: usize,
    cost: u32,
}

impl GraphLayout {
    fn of(placement: Placement, request: &LayoutRequest, max_crossings: usize) -> Option<Self> {
        let nodes = placement.spread(request)?;
        let routes = routing::route(request, &nodes, max_crossings)?;
        Some(Self {
            nodes,
            wires: routes.wires,
            placement,
            crossings: routes.crossings,
            cost: routes.cost,
        })
    }

    fn best(request: &LayoutRequest) -> Option<Self> {
        let lattices = Lattice::choices(request);
        let is_dense = request.edges.len() > MAX_EDGES_PER_NODE * request.nodes;
        if request.nodes == 0 || lattices.is_empty() || is_dense {
            return None;
        }
        if let Some(layout) = Self::as_numbered(request, &lattices) {
            return Some(layout);
        }
        let tries = (SWAPS / Placement::swaps_for(request)).clamp(lattices.len(), MAX_PLACEMENTS);
        let mut rng = SeededRng::seed_from_u64(0);
        let mut best: Option<Self> = None;
        for &lattice in lattices.iter().cycle().take(tries) {
            let placement = Placement::anneal(request, lattice, &mut rng);
            // Untangling may yet remove half of the crossings.
            let to_beat = best
                .as_ref()
                .map_or(2 * max_crossings(request), |best| best.crossings);
            let Some(layout) = Self::of(placement, request, to_beat) else {
                continue;
            };
            if layout.cost == 0 {
                return Some(layout);
            }
            if best.as_ref().is_none_or(|best| layout.cost < best.cost) {
                best = Some(layout);
            }
        }
        let best = best?.untangled(request, &mut rng);
        (best.crossings <= max_crossings(request)).then_some(best)
    }

    /// A grid is usually numbered row by row, and annealing seldom gets a large one quite straight.
    fn as_numbered(request: &LayoutRequest, lattices: &[Lattice]) -> Option<Self> {
        if request.direction == Direction::Directed {
            return None;
        }
        let placements = lattices
            .iter()
            .flat_map(|&lattice| Placement::in_rows(request, lattice));
        let mut layouts = placements.filter_map(|placement| Self::of(placement, request, 0));
        layouts.find(|layout| layout.cost == 0)
    }

    /// Annealing knows nothing of crossings, so nodes are then moved one by one, judged by wires.
    fn untangled(mut self, request: &LayoutRequest, rng: &mut SeededRng) -> Self {
        for _ in 0..UNTANGLING / (request.cells() * request.edges.len()).max(1) {
            if self.crossings == 0 {
                break;
            }
            let placement = self.placement.with_one_moved(rng);
            if let Some(layout) = Self::of(placement, request, self.crossings)
                && layout.cost <= self.cost
            {
                self = layout;
            }
        }
        self
    }
}

fn max_crossings(request: &LayoutRequest) -> usize {
    request.edges.len().div_ceil(EDGES_PER_CROSSING)
}

/// The latest layouts, since making one takes far longer than drawing a frame.
#[derive(Default)]
pub struct Layouts {
    /// Oldest first. A request that failed is kept too, with no layout.
    kept: Vec<(LayoutRequest, Option<Arc<GraphLayout>>)>,
}

impl Layouts {
    pub fn get(&mut self, request: LayoutRequest) -> Option<Arc<GraphLayout>> {
        let layout = match self.kept.iter().position(|(kept, _)| *kept == request) {
            Some(index) => self.kept.remove(index).1,
            None => self
                .adapted(&request)
                .or_else(|| GraphLayout::best(&request))
                .map(Arc::new),
        };
        self.kept.push((request, layout.clone()));
        if self.kept.len() > LAYOUTS_KEPT {
            self.kept.remove(0);
        }
        layout
    }

    /// The nodes keep their order when the board changes size, if they can.
    fn adapted(&self, request: &LayoutRequest) -> Option<GraphLayout> {
        let alike = self.kept.iter().filter(|(kept, _)| kept.is_like(request));
        let (old_request, old) = alike
            .rev()
            .find_map(|(kept, layout)| Some((kept, layout.as_ref()?)))?;
        if old.crossings > 0 && request.cells() >= MUCH_MORE_ROOM * old_request.cells() {
            return None;
        }
        let allowed = (old.crossings + 1).min(max_crossings(request));
        GraphLayout::of(old.placement.clone(), request, allowed)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LayoutRequest {
    pub nodes: usize,
    pub edges: Vec<Edge>,
    pub direction: Direction,
    pub node_size: NodeSize,
    /// The room, in cells.
    pub width: u16,
    pub height: u16,
}

impl LayoutRequest {
    fn cells(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether the two differ only in their room and in the width of their labels.
    fn is_like(&self, other: &Self) -> bool {
        self.nodes == other.nodes
            && self.edges == other.edges
            && self.direction == other.direction
            && self.node_size.is_boxed() == other.node_size.is_boxed()
    }
}

/// The cells that each node covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NodeSize {
    pub width: u16,
    pub height: u16,
    /// The column at which a wire from above or below looks best.
    pub anchor: u16,
}

impl NodeSize {
    /// Whether a node has a border, whose corners take no wire.
    fn is_boxed(self) -> bool {
        self.height > 1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::prelude::*;
    use ratatui::layout::Position;

    use super::*;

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
        edges.retain(|&Edge { from, to }| {
            from - to == columns || from - to == 1 && from % columns > 0
        });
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
}
