//! Gives each edge a wire along rows and columns, by A* search, the shortest edges first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ratatui::layout::{Position, Rect};

use super::LayoutRequest;
use crate::game::figure::Direction;

/// A cell is about twice as high as it is wide.
const ACROSS_COST: u32 = 1;
const DOWN_COST: u32 = 2;
const BEND_COST: u32 = 5;
const CROSSING_COST: u32 = 24;
/// The cost of each cell in which a wire brushes past a node, where it could seem to join that
/// node.
const BRUSHING_COST: u32 = 3;
/// The cost of each column by which a wire misses its node's anchor.
const OFF_CENTRE_COST: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WireDirection {
    Left,
    Right,
    Up,
    Down,
}

impl WireDirection {
    const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn is_across(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// The next cell this way, unless that is off the top or the left.
    pub fn step(self, Position { x, y }: Position) -> Option<Position> {
        Some(match self {
            Self::Left => Position::new(x.checked_sub(1)?, y),
            Self::Right => Position::new(x + 1, y),
            Self::Up => Position::new(x, y.checked_sub(1)?),
            Self::Down => Position::new(x, y + 1),
        })
    }
}

/// One cell of a wire, with the way that the wire is going as it comes in and as it goes out.
#[derive(Debug, Clone, Copy)]
pub struct Segment {
    pub at: Position,
    pub entering: WireDirection,
    pub leaving: WireDirection,
}

/// From the cell beside an edge's first node to the cell beside its second. It is never empty.
pub type Wire = Vec<Segment>;

pub struct Routes {
    pub wires: Vec<Wire>,
    pub crossings: usize,
    /// How hard the whole is on the eye. Length is left out, or a roomier placement would lose.
    pub cost: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Free,
    BesideNode,
    /// A straight piece of wire, which another may cross.
    Across,
    Down,
    Blocked,
}

/// A state of the search: a cell, and the direction in which it was entered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    at: Position,
    heading: WireDirection,
}

/// Where a wire may leave a node: the cell beside it, heading away.
struct Port {
    visit: Visit,
    cost: u32,
}

#[derive(Clone, Copy)]
struct Reached {
    cost: u32,
    from: Option<Visit>,
}

/// Visits, with the one whose whole wire could cost least on top.
type Queue = BinaryHeap<Reverse<(u32, Visit)>>;

struct Router<'a> {
    request: &'a LayoutRequest,
    cells: Vec<Cell>,
    /// The cheapest way to each visit, for the wire that is being routed.
    reached: Vec<Option<Reached>>,
}

/// `None` if some edge has no way through, or there would be more than `max_crossings`.
pub fn route(request: &LayoutRequest, nodes: &[Rect], max_crossings: usize) -> Option<Routes> {
    let mut router = Router::new(request, nodes);
    let mut shortest_first: Vec<usize> = (0..request.edges.len()).collect();
    shortest_first.sort_by_key(|&index| {
        let edge = request.edges[index];
        distance(nodes[edge.from].as_position(), nodes[edge.to])
    });
    let mut wires = vec![Wire::new(); request.edges.len()];
    let mut crossings = 0;
    for index in shortest_first {
        let edge = request.edges[index];
        wires[index] = router.find(nodes[edge.from], nodes[edge.to])?;
        crossings += router.lay(&wires[index]);
        if crossings > max_crossings {
            return None;
        }
    }

    let is_bend = |segment: &&Segment| segment.entering != segment.leaving;
    let bends = wires.iter().flatten().filter(is_bend).count() as u32;
    let cost = CROSSING_COST * crossings as u32 + BEND_COST * bends;
    Some(Routes {
        wires,
        crossings,
        cost,
    })
}

/// No wire from `from` to the side of `node` costs less.
fn distance(from: Position, node: Rect) -> u32 {
    let gap = |at: u16, low: u16, high: u16| u32::from(at.abs_diff(at.clamp(low, high)));
    let across = gap(from.x, node.x.saturating_sub(1), node.right());
    let down = gap(from.y, node.y.saturating_sub(1), node.bottom());
    ACROSS_COST * across + DOWN_COST * down
}

impl<'a> Router<'a> {
    fn new(request: &'a LayoutRequest, nodes: &[Rect]) -> Self {
        let area = request.cells();
        let mut router = Self {
            request,
            cells: vec![Cell::Free; area],
            reached: vec![None; area * WireDirection::ALL.len()],
        };
        for &node in nodes {
            for port in router.ports(node) {
                router.set(port.visit.at, Cell::BesideNode);
            }
        }
        for at in nodes.iter().flat_map(|node| node.positions()) {
            router.set(at, Cell::Blocked);
        }
        router
    }

    fn index(&self, at: Position) -> usize {
        usize::from(at.y) * usize::from(self.request.width) + usize::from(at.x)
    }

    fn visit_index(&self, visit: Visit) -> usize {
        self.index(visit.at) * WireDirection::ALL.len() + visit.heading as usize
    }

    fn set(&mut self, at: Position, cell: Cell) {
        let index = self.index(at);
        self.cells[index] = cell;
    }

    /// The visit that a step this way makes, if it stays in the room.
    fn step(&self, from: Position, heading: WireDirection) -> Option<Visit> {
        let at = heading.step(from)?;
        let is_inside = at.x < self.request.width && at.y < self.request.height;
        is_inside.then_some(Visit { at, heading })
    }

    fn ports(&self, node: Rect) -> Vec<Port> {
        let size = self.request.node_size;
        let mut ports = Vec::new();
        let mut add = |x: u16, y: u16, heading: WireDirection, cost: u32| {
            if let Some(visit) = self.step(Position::new(x, y), heading) {
                ports.push(Port { visit, cost });
            }
        };
        let middle = node.y + node.height / 2;
        add(node.x, middle, WireDirection::Left, 0);
        add(node.right() - 1, middle, WireDirection::Right, 0);
        let corner = u16::from(size.is_boxed());
        for column in corner..node.width - corner {
            let cost = OFF_CENTRE_COST * u32::from(column.abs_diff(size.anchor));
            add(node.x + column, node.y, WireDirection::Up, cost);
            add(
                node.x + column,
                node.bottom() - 1,
                WireDirection::Down,
                cost,
            );
        }
        ports
    }

    /// What it costs to make a visit, if the cell allows it.
    fn entry_cost(&self, visit: Visit) -> Option<u32> {
        let is_across = visit.heading.is_across();
        let step = if is_across { ACROSS_COST } else { DOWN_COST };
        match self.cells[self.index(visit.at)] {
            Cell::Free => Some(step),
            Cell::BesideNode => Some(step + BRUSHING_COST),
            Cell::Across if !is_across => Some(step + CROSSING_COST),
            Cell::Down if is_across => Some(step + CROSSING_COST),
            Cell::Across | Cell::Down | Cell::Blocked => None,
        }
    }

    /// What it costs to go on from a visit this way, if that is allowed. A crossing cannot turn.
    fn turn_cost(&self, visit: Visit, leaving: WireDirection) -> Option<u32> {
        if leaving == visit.heading {
            Some(0)
        } else if leaving == visit.heading.reversed() || self.is_wired(visit.at) {
            None
        } else {
            Some(BEND_COST)
        }
    }

    fn is_wired(&self, at: Position) -> bool {
        matches!(self.cells[self.index(at)], Cell::Across | Cell::Down)
    }

    /// What it costs to end a wire at a port. An arrowhead needs a straight cell to itself.
    fn ending_cost(&self, visit: Visit, port: &Port) -> Option<u32> {
        let inward = port.visit.heading.reversed();
        let has_no_room_for_arrow = visit.heading != inward || self.is_wired(visit.at);
        if visit.at != port.visit.at
            || (self.request.direction == Direction::Directed && has_no_room_for_arrow)
        {
            return None;
        }
        Some(port.cost + self.turn_cost(visit, inward)?)
    }

    /// Queues a visit on the way to `goal`, if the cell allows it and no cheaper way is known.
    fn offer(&mut self, queue: &mut Queue, visit: Visit, so_far: Reached, goal: Rect) {
        let Some(entry) = self.entry_cost(visit) else {
            return;
        };
        let cost = so_far.cost + entry;
        let index = self.visit_index(visit);
        if self.reached[index].is_none_or(|old| cost < old.cost) {
            self.reached[index] = Some(Reached { cost, ..so_far });
            queue.push(Reverse((cost + distance(visit.at, goal), visit)));
        }
    }

    fn find(&mut self, from: Rect, to: Rect) -> Option<Wire> {
        self.reached.fill(None);
        let mut queue = Queue::new();
        for Port { visit, cost } in self.ports(from) {
            self.offer(&mut queue, visit, Reached { cost, from: None }, to);
        }

        let ends = self.ports(to);
        let mut best_cost = u32::MAX;
        let mut best_end = None;
        while let Some(Reverse((estimate, visit))) = queue.pop()
            && estimate < best_cost
        {
            let cost = self.reached[self.visit_index(visit)]?.cost;
            for port in &ends {
                if let Some(ending) = self.ending_cost(visit, port)
                    && cost + ending < best_cost
                {
                    best_cost = cost + ending;
                    best_end = Some(Segment {
                        at: visit.at,
                        entering: visit.heading,
                        leaving: port.visit.heading.reversed(),
                    });
                }
            }
            for heading in WireDirection::ALL {
                if let (Some(turn), Some(next)) =
                    (self.turn_cost(visit, heading), self.step(visit.at, heading))
                {
                    let so_far = Reached {
                        cost: cost + turn,
                        from: Some(visit),
                    };
                    self.offer(&mut queue, next, so_far, to);
                }
            }
        }
        Some(self.trace_back(best_end?))
    }

    fn trace_back(&self, last: Segment) -> Wire {
        let mut wire = vec![last];
        let mut visit = Visit {
            at: last.at,
            heading: last.entering,
        };
        while let Some(Reached {
            from: Some(before), ..
        }) = self.reached[self.visit_index(visit)]
        {
            wire.push(Segment {
                at: before.at,
                entering: before.heading,
                leaving: visit.heading,
            });
            visit = before;
        }
        wire.reverse();
        wire
    }

    /// Marks a wire's cells as used. Returns how many wires it crosses.
    fn lay(&mut self, wire: &Wire) -> usize {
        let mut crossings = 0;
        for (index, segment) in wire.iter().enumerate() {
            let is_arrowhead =
                self.request.direction == Direction::Directed && index + 1 == wire.len();
            let is_crossing = self.is_wired(segment.at);
            crossings += usize::from(is_crossing);
            let cell = if is_crossing || is_arrowhead || segment.entering != segment.leaving {
                Cell::Blocked
            } else if segment.leaving.is_across() {
                Cell::Across
            } else {
                Cell::Down
            };
            self.set(segment.at, cell);
        }
        crossings
    }
}
