//! What a layout depends on.

use crate::game::figure::{Direction, Edge};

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
