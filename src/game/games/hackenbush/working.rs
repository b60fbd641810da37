//! The value of a drawing, and the cuts that give it another.
//!
//! The vertices of a cycle are fused into one, and its edges become loops, each worth 1. What is
//! left is a tree, in which branches XOR and the stem under them adds 1.

use super::graph::{BranchGraph, Crossing, GROUND};
use crate::nimber::Effort;

pub struct Working {
    walk: Vec<Crossing>,
    /// For each vertex: the value of all that the walk reached through it.
    above: Vec<u64>,
    /// For each vertex: whether the edge by which it was reached is in no cycle.
    is_on_a_stem: Vec<bool>,
}

/// Some vertices that cycles fuse into one, as a drawing of their own with the lowest as its ground.
pub struct Knot {
    /// Each edge's index in the whole drawing.
    edges: Vec<usize>,
    ends: Vec<[u32; 2]>,
    /// For each vertex: the value of the stems that grow from it.
    loads: Vec<u64>,
    /// The value that a winning cut leaves it.
    wanted: u64,
}

impl Working {
    pub fn of(graph: &BranchGraph, edges: impl IntoIterator<Item = usize>) -> Self {
        Self::with_loads(graph.walk(edges), vec![0; graph.vertices()])
    }

    /// Each vertex starts with a value of its own.
    fn with_loads(walk: Vec<Crossing>, mut above: Vec<u64>) -> Self {
        // An edge is a stem if no back edge from above it comes down below it.
        let mut back_edges = vec![0_i32; above.len()];
        let mut is_on_a_stem = vec![false; above.len()];
        for crossing in walk.iter().filter(|crossing| crossing.is_back) {
            back_edges[crossing.from] += 1;
            back_edges[crossing.to] -= 1;
            above[crossing.from] ^= 1;
        }
        for &Crossing { from, to, .. } in walk.iter().rev().filter(|crossing| !crossing.is_back) {
            back_edges[from] += back_edges[to];
            is_on_a_stem[to] = back_edges[to] == 0;
            above[from] ^= if is_on_a_stem[to] {
                1 + above[to]
            } else {
                1 ^ above[to]
            };
        }
        Self {
            walk,
            above,
            is_on_a_stem,
        }
    }

    pub fn walk(&self) -> &[Crossing] {
        &self.walk
    }

    pub fn value(&self) -> u64 {
        self.above[GROUND]
    }

    /// The value of an edge with all that the walk reached through it.
    pub fn worth(&self, crossing: &Crossing) -> u64 {
        match self.on_stem(crossing) {
            Some(above) => 1 + above,
            None if crossing.is_back => 1,
            None => 1 ^ self.above[crossing.to],
        }
    }

    /// The value of all that an edge holds up, if it is a stem.
    pub fn on_stem(&self, crossing: &Crossing) -> Option<u64> {
        (!crossing.is_back && self.is_on_a_stem[crossing.to]).then(|| self.above[crossing.to])
    }

    /// The stems whose cutting leaves `target`, rising, and the knots in which another cut might.
    ///
    /// The change that is wanted at a vertex passes up each stem, since XOR and adding 1 can be undone.
    pub fn cuts_leaving(&self, target: u64) -> (Vec<usize>, Vec<Knot>) {
        let mut stems = Vec::new();
        let mut knots = Vec::<Knot>::new();
        // For each vertex: the bits that a cut above it must flip.
        let mut flips = vec![None; self.above.len()];
        flips[GROUND] = Some(self.value() ^ target);
        // For each vertex in a knot: that knot's index, and its own index there.
        let mut places = vec![None::<(usize, u32)>; self.above.len()];
        for crossing in &self.walk {
            let Crossing { edge, from, to, .. } = *crossing;
            let Some(flip) = flips[from] else { continue };
            if let Some(above) = self.on_stem(crossing) {
                match (1 + above) ^ flip {
                    0 => stems.push(edge),
                    wanted => flips[to] = Some(above ^ (wanted - 1)),
                }
                continue;
            }
            let (index, start) = *places[from].get_or_insert_with(|| {
                knots.push(Knot::new(self.above[from], flip));
                (knots.len() - 1, GROUND as u32)
            });
            let knot = &mut knots[index];
            if !crossing.is_back {
                flips[to] = Some(flip);
                places[to] = Some((index, knot.loads.len() as u32));
                knot.loads.push(self.above[to]);
            }
            // Without the knot's own edges, what is above a vertex is its load.
            knot.loads[start as usize] ^= self.worth(crossing);
            knot.edges.push(edge);
            knot.ends
                .push([start, places[to].map_or(start, |(_, end)| end)]);
        }
        stems.sort_unstable();
        (stems, knots)
    }
}

impl Knot {
    fn new(value: u64, flip: u64) -> Self {
        Self {
            edges: Vec::new(),
            ends: Vec::new(),
            loads: vec![value],
            wanted: value ^ flip,
        }
    }

    /// A cut in a cycle unfuses some of it, so each is tried by working the knot out afresh. That is
    /// quadratic, and stops when `effort` runs out.
    pub fn winning_cuts(self, effort: Effort) -> impl Iterator<Item = usize> {
        let (graph, count) = (BranchGraph::new(self.ends), self.edges.len());
        let wins = move |&cut: &usize| {
            let walk = graph.walk((0..count).filter(|&edge| edge != cut));
            Working::with_loads(walk, self.loads.clone()).value() == self.wanted
        };
        let affordable = (0..count).take_while(move |_| effort.allows(count));
        affordable.filter(wins).map(move |cut| self.edges[cut])
    }
}
