//! Lays a graph out in terminal cells, so that each edge can be followed by eye.
//!
//! Nodes go on a lattice with their neighbours close. Each edge then gets a wire of its own, which
//! passes through no node and meets other wires only where it crosses them squarely. Several
//! placements are tried, and the one with the plainest wires wins. Where even that one is a
//! tangle, there is no layout. The search is seeded, so it gives the same result each time.

mod placement;
mod routing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use placement::{Lattice, Placement};
use rand::SeedableRng;
use ratatui::layout::Rect;
pub use routing::{Segment, Wire, WireDirection};

use crate::ai::SeededRng;
use crate::game::figure::{Direction, Edge};

/// How many swaps may be tried in all, and among how many placements at most they are shared.
const SWAPS: usize = 800_000;
const MAX_PLACEMENTS: usize = 12;
/// The routing that may be spent on removing crossings, in edges times the cells that they may use.
const UNTANGLING: usize = 1_200_000;
/// A graph with more than one crossing for so many edges cannot be followed.
const EDGES_PER_CROSSING: usize = 3;
/// No graph with more edges than this for each node comes close to that.
const MAX_EDGES_PER_NODE: usize = 3;
const LAYOUTS_KEPT: usize = 12;
/// In so many times the room, a graph with crossings is worth laying out afresh.
const MUCH_MORE_ROOM: usize = 2;

pub struct GraphLayout {
    /// In the order of the request's nodes, and of its edges.
    pub nodes: Vec<Rect>,
    pub wires: Vec<Wire>,
    placement: Placement,
    crossings: usize,
    cost: u32,
}

fn most_crossings(request: &LayoutRequest) -> usize {
    request.edges.len().div_ceil(EDGES_PER_CROSSING)
}

impl GraphLayout {
    fn of(placement: Placement, request: &LayoutRequest, most_crossings: usize) -> Option<Self> {
        let nodes = placement.spread(request)?;
        let routes = routing::route(request, &nodes, most_crossings)?;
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
                .map_or(2 * most_crossings(request), |best| best.crossings);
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
        (best.crossings <= most_crossings(request)).then_some(best)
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

/// The latest layouts, since making one takes far longer than drawing a frame.
#[derive(Default)]
pub struct Layouts {
    /// Oldest first.
    kept: Vec<Kept>,
}

struct Kept {
    request: LayoutRequest,
    layout: Option<Arc<GraphLayout>>,
}

impl Layouts {
    pub fn get(&mut self, request: LayoutRequest) -> Option<Arc<GraphLayout>> {
        let kept = match self.kept.iter().position(|kept| kept.request == request) {
            Some(index) => self.kept.remove(index),
            None => {
                let layout = self
                    .adapted(&request)
                    .or_else(|| GraphLayout::best(&request));
                Kept {
                    request,
                    layout: layout.map(Arc::new),
                }
            }
        };
        let layout = kept.layout.clone();
        self.kept.push(kept);
        if self.kept.len() > LAYOUTS_KEPT {
            self.kept.remove(0);
        }
        layout
    }

    /// The nodes keep their order when the board changes size, if they can.
    fn adapted(&self, request: &LayoutRequest) -> Option<GraphLayout> {
        let is_usable = |kept: &&Kept| kept.layout.is_some() && kept.request.is_like(request);
        let kept = self.kept.iter().rfind(is_usable)?;
        let old = kept.layout.as_ref()?;
        if old.crossings > 0 && request.cells() >= MUCH_MORE_ROOM * kept.request.cells() {
            return None;
        }
        let allowed = (old.crossings + 1).min(most_crossings(request));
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
    pub fn cells(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether the two differ only in their room and in the width of their labels.
    pub fn is_like(&self, other: &Self) -> bool {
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
    /// Whether it has a border, whose corners take no wire.
    pub fn is_boxed(self) -> bool {
        self.height > 1
    }
}
