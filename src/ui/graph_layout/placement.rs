//! Puts each node on a lattice near its neighbours, by simulated annealing.

use rand::prelude::*;
use ratatui::layout::{Rect, Size};

use super::LayoutRequest;
use crate::ai::SeededRng;
use crate::game::figure::{Direction, Edge};

/// The swaps that one placement gets, for each pair of nodes.
const SWAPS_PER_PAIR: usize = 60;
const HOTTEST: f64 = 5.0;
const COLDEST: f64 = 0.25;

/// An edge costs the square of its length in slots, plus these penalties.
const BEND_COST: i32 = 1;
const SIDEWAYS_ARROW_COST: i32 = 2;
const BACKWARD_ARROW_COST: i32 = 8;
/// The cost of a node whose two edges are not in line. It keeps rings and paths from meandering.
const CORNER_COST: i32 = 1;

/// The free cells between neighbouring nodes, from the roomiest that is tried to the tightest that
/// a wire fits in.
const GAPS: [Size; 3] = [Size::new(5, 2), Size::new(3, 1), Size::new(1, 1)];
/// The widest gap, for each row that a node is high.
const WIDEST_GAP: Size = Size::new(9, 3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lattice {
    columns: u16,
    rows: u16,
}

impl Lattice {
    /// The lattices that fit the room and hold the nodes. Boxes are only for a roomy one.
    pub fn choices(request: &LayoutRequest) -> Vec<Self> {
        let size = request.node_size;
        let gaps = if size.is_boxed() { &GAPS[..1] } else { &GAPS };
        // More slots than this only give the nodes further to wander.
        let enough = 2 * request.nodes.isqrt() as u16 + 1;
        let mut lattices = Vec::new();
        for gap in gaps {
            let columns = (request.width + gap.width) / (size.width + gap.width);
            let rows = (request.height + gap.height) / (size.height + gap.height);
            let lattice = Self {
                columns: columns.min(enough),
                rows: rows.min(enough),
            };
            if lattice.slots() >= request.nodes && !lattices.contains(&lattice) {
                lattices.push(lattice);
            }
        }
        lattices
    }

    fn slots(self) -> usize {
        usize::from(self.columns * self.rows)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Slot {
    column: u16,
    row: u16,
}

/// A slot for each node.
#[derive(Clone)]
pub struct Placement(Vec<Slot>);

impl Placement {
    pub fn swaps_for(request: &LayoutRequest) -> usize {
        SWAPS_PER_PAIR * request.nodes.pow(2)
    }

    /// The nodes in reading order, in rows of each length that the lattice allows, longest first.
    pub fn in_rows(request: &LayoutRequest, lattice: Lattice) -> impl Iterator<Item = Self> {
        let nodes = request.nodes as u16;
        let lengths = nodes.div_ceil(lattice.rows)..=lattice.columns;
        lengths.rev().map(move |length| {
            let slot = |node: u16| Slot {
                column: node % length,
                row: node / length,
            };
            Self((0..nodes).map(slot).collect())
        })
    }

    pub fn anneal(request: &LayoutRequest, lattice: Lattice, rng: &mut SeededRng) -> Self {
        // The slots past the last node's are the empty ones.
        let mut slots = Vec::new();
        for row in 0..lattice.rows {
            slots.extend((0..lattice.columns).map(|column| Slot { column, row }));
        }
        slots.shuffle(rng);
        let mut edges_at = vec![Vec::new(); slots.len()];
        for &edge in &request.edges {
            edges_at[edge.from].push(edge);
            edges_at[edge.to].push(edge);
        }
        let cost_at = |node: usize, slots: &[Slot]| -> i32 {
            let mut cost = corner_cost(&edges_at[node], slots);
            for &edge in &edges_at[node] {
                let neighbour = if edge.from == node {
                    edge.to
                } else {
                    edge.from
                };
                cost += edge_cost(edge, request.direction, slots);
                cost += corner_cost(&edges_at[neighbour], slots);
            }
            cost
        };

        let swaps = Self::swaps_for(request);
        let cooling = (COLDEST / HOTTEST).powf(1.0 / swaps as f64);
        let mut temperature = HOTTEST;
        for _ in 0..swaps {
            let node = rng.random_range(0..request.nodes);
            let other = rng.random_range(0..slots.len());
            let before = cost_at(node, &slots) + cost_at(other, &slots);
            slots.swap(node, other);
            let rise = cost_at(node, &slots) + cost_at(other, &slots) - before;
            let is_kept = rise <= 0 || rng.random::<f64>() < (-f64::from(rise) / temperature).exp();
            if !is_kept {
                slots.swap(node, other);
            }
            temperature *= cooling;
        }
        slots.truncate(request.nodes);
        Self(slots).read_from_top_left(request.direction)
    }

    /// Mirrored so that the eye starts at the top left: on the first node, or where arrows begin.
    fn read_from_top_left(mut self, direction: Direction) -> Self {
        let mut in_reading_order = self.0.clone();
        if direction == Direction::Directed {
            in_reading_order.sort_by_key(|slot| slot.column);
        }
        let (Some(first), Some(last)) = (in_reading_order.first(), in_reading_order.last()) else {
            return self;
        };
        let last_column = self.0.iter().map(|slot| slot.column).fold(0, u16::max);
        let last_row = self.0.iter().map(|slot| slot.row).fold(0, u16::max);
        for slot in &mut self.0 {
            if first.row > last.row {
                slot.row = last_row - slot.row;
            }
            if first.column > last.column {
                slot.column = last_column - slot.column;
            }
        }
        self
    }

    /// A copy with one node moved within the rows and columns in use. A node that was there swaps
    /// with it.
    pub fn with_one_moved(&self, rng: &mut SeededRng) -> Self {
        let mut slots = self.0.clone();
        let mut any_node = || rng.random_range(0..self.0.len());
        let moved = any_node();
        let target = Slot {
            column: slots[any_node()].column,
            row: slots[any_node()].row,
        };
        match slots.iter().position(|&slot| slot == target) {
            Some(displaced) => slots.swap(moved, displaced),
            None => slots[moved] = target,
        }
        Self(slots)
    }

    /// The cells of each node, with the rows and columns in use spread evenly over the room.
    pub fn spread(&self, request: &LayoutRequest) -> Option<Vec<Rect>> {
        let size = request.node_size;
        let columns: Vec<u16> = self.0.iter().map(|slot| slot.column).collect();
        let rows: Vec<u16> = self.0.iter().map(|slot| slot.row).collect();
        let [across, down] = [WIDEST_GAP.width, WIDEST_GAP.height].map(|gap| gap * size.height);
        let xs = spread(&columns, size.width, across, request.width)?;
        let ys = spread(&rows, size.height, down, request.height)?;
        let cells = |(x, y)| Rect::new(x, y, size.width, size.height);
        Some(xs.into_iter().zip(ys).map(cells).collect())
    }
}

fn edge_cost(edge: Edge, direction: Direction, slots: &[Slot]) -> i32 {
    let across = i32::from(slots[edge.to].column) - i32::from(slots[edge.from].column);
    let down = i32::from(slots[edge.to].row) - i32::from(slots[edge.from].row);
    let bend = BEND_COST * i32::from(across != 0 && down != 0);
    let against_the_flow = match (direction, across) {
        (Direction::Undirected, _) | (_, 1..) => 0,
        (Direction::Directed, 0) => SIDEWAYS_ARROW_COST,
        (Direction::Directed, ..0) => BACKWARD_ARROW_COST,
    };
    across * across + down * down + bend + against_the_flow
}

/// `edges` are all the edges of one node.
fn corner_cost(edges: &[Edge], slots: &[Slot]) -> i32 {
    let [one, other] = edges else { return 0 };
    let ends = [one.from, one.to, other.from, other.to].map(|node| slots[node]);
    let is_in_line = ends.iter().all(|end| end.row == ends[0].row)
        || ends.iter().all(|end| end.column == ends[0].column);
    if is_in_line { 0 } else { CORNER_COST }
}

/// Along one axis: the first cell of each node, given the line of the lattice that it is on.
fn spread(lines: &[u16], node: u16, widest_gap: u16, room: u16) -> Option<Vec<u16>> {
    let mut used = lines.to_vec();
    used.sort_unstable();
    used.dedup();
    let gaps = used.len() as u16 - 1;
    let spare = room.checked_sub(node * (gaps + 1))?;
    // A free cell on each side lets a wire go round the outside, if the gaps can spare it.
    let gap = match spare.saturating_sub(2).checked_div(gaps) {
        None => widest_gap,
        Some(with_margins @ 2..) => with_margins.min(widest_gap),
        Some(_) => spare / gaps,
    };
    if gap == 0 {
        return None;
    }
    let margin = (spare - gap * gaps) / 2;
    let start =
        |line: &u16| margin + used.partition_point(|used| used < line) as u16 * (node + gap);
    Some(lines.iter().map(start).collect())
}
