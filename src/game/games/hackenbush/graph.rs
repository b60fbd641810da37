//! A graph that stands on the ground, and its value. Edges and vertices are known by their indices.
//!
//! A graph may have a million edges in one stalk, so nothing here recurses, and each walk is linear.

use crate::nimber::Effort;

pub const GROUND: usize = 0;

#[derive(Debug, PartialEq)]
pub struct BranchGraph {
    ends: Vec<[u32; 2]>,
    /// The edges at each vertex in turn, each with its other end. A loop is there once.
    incident: Vec<[u32; 2]>,
    /// Where each vertex's edges start in `incident`, and then where the last one's end.
    starts: Vec<u32>,
}

/// An edge as a depth-first walk from the ground first crosses it.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub edge: usize,
    pub from: usize,
    pub to: usize,
    /// Whether `to` had been reached already, so that the edge closes a cycle.
    pub is_back: bool,
}

impl BranchGraph {
    pub fn new(ends: Vec<[u32; 2]>) -> Self {
        let distinct =
            |[one, other]: [u32; 2]| [one, other].into_iter().skip(usize::from(one == other));
        let vertices = ends
            .iter()
            .flatten()
            .max()
            .map_or(1, |&last| last as usize + 1);
        let mut starts = vec![0; vertices + 1];
        for end in ends.iter().copied().flat_map(distinct) {
            starts[end as usize] += 1;
        }
        for vertex in 1..=vertices {
            starts[vertex] += starts[vertex - 1];
        }
        // Each vertex's share is filled from its end, which leaves `starts` at its start.
        let mut incident = vec![[0; 2]; starts[vertices] as usize];
        for (edge, &pair @ [one, other]) in ends.iter().enumerate().rev() {
            for end in distinct(pair) {
                starts[end as usize] -= 1;
                incident[starts[end as usize] as usize] = [edge as u32, one + other - end];
            }
        }
        Self {
            ends,
            incident,
            starts,
        }
    }

    pub fn edges(&self) -> usize {
        self.ends.len()
    }

    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.ends[..])
            + size_of_val(&self.incident[..])
            + size_of_val(&self.starts[..])
    }

    pub fn ends(&self, edge: usize) -> [usize; 2] {
        self.ends[edge].map(|end| end as usize)
    }

    /// Each edge at a vertex, in ascending order, with its other end.
    pub fn edges_at(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> {
        let share = self.starts[vertex] as usize..self.starts[vertex + 1] as usize;
        self.incident[share]
            .iter()
            .map(|&[edge, end]| (edge as usize, end as usize))
    }

    /// The same graph with its vertices in the order of a walk, and the index that each had before.
    /// Later walks then go through memory in order, which in a large graph is several times quicker.
    pub fn in_walking_order(mut self) -> (Self, Vec<usize>) {
        let reached = self
            .walk(0..self.edges())
            .into_iter()
            .filter(|it| !it.is_back);
        let mut order = Vec::from_iter([GROUND].into_iter().chain(reached.map(|it| it.to)));
        let mut places = vec![None; self.vertices()];
        (0..)
            .zip(&order)
            .for_each(|(place, &vertex)| places[vertex] = Some(place));
        for end in self.ends.iter_mut().flatten() {
            *end = *places[*end as usize].get_or_insert_with(|| {
                order.push(*end as usize);
                order.len() as u32 - 1
            });
        }
        (Self::new(self.ends), order)
    }

    /// Crosses once each of `edges` that is joined to the ground. A plant's edges come together, and
    /// only its first leaves from the ground.
    pub fn walk(&self, edges: impl IntoIterator<Item = usize>) -> Vec<Crossing> {
        let mut is_waiting = vec![false; self.edges()];
        edges.into_iter().for_each(|edge| is_waiting[edge] = true);
        let mut is_reached = vec![false; self.vertices()];
        is_reached[GROUND] = true;
        let mut crossings = Vec::with_capacity(self.edges());
        let mut path = Vec::with_capacity(self.vertices());
        path.push((GROUND, self.edges_at(GROUND)));
        while let Some(&mut (from, ref mut untried)) = path.last_mut() {
            let Some((edge, to)) = untried.find(|&(edge, _)| is_waiting[edge]) else {
                path.pop();
                continue;
            };
            is_waiting[edge] = false;
            let is_back = std::mem::replace(&mut is_reached[to], true);
            crossings.push(Crossing {
                edge,
                from,
                to,
                is_back,
            });
            if !is_back {
                path.push((to, self.edges_at(to)));
            }
        }
        crossings
    }
}

/// A walk, cut into the pieces that meet only at the ground.
pub fn plants(walk: &[Crossing]) -> impl Iterator<Item = &[Crossing]> {
    walk.chunk_by(|_, next| next.from != GROUND)
}

/// The value of a drawing, and the cuts that give it another.
///
/// The vertices of a cycle are fused into one, and its edges become loops, each worth 1. What is
/// left is a tree, in which branches XOR and the stem under them adds 1.
pub struct Valuation {
    walk: Vec<Crossing>,
    /// For each vertex: the value of all that the walk reached through it.
    above: Vec<u64>,
    /// For each vertex: whether the edge by which it was reached is in no cycle.
    is_on_a_stem: Vec<bool>,
}

impl Valuation {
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

    fn value(&self) -> u64 {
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

    /// The stems whose cutting leaves `target`, in ascending order, and the components in which
    /// another cut might.
    ///
    /// The change that is wanted at a vertex passes up each stem, since XOR and adding 1 can be undone.
    pub fn cuts_leaving(&self, target: u64) -> (Vec<usize>, Vec<Component>) {
        let mut stems = Vec::new();
        let mut components = Vec::<Component>::new();
        // For each vertex: the bits that a cut above it must flip.
        let mut flips = vec![None; self.above.len()];
        flips[GROUND] = Some(self.value() ^ target);
        // For each vertex in a component: that component's index, and its own index there.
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
                components.push(Component::new(self.above[from], flip));
                (components.len() - 1, GROUND as u32)
            });
            let component = &mut components[index];
            if !crossing.is_back {
                flips[to] = Some(flip);
                places[to] = Some((index, component.loads.len() as u32));
                component.loads.push(self.above[to]);
            }
            // Without the component's own edges, what is above a vertex is its load.
            component.loads[start as usize] ^= self.worth(crossing);
            component.edges.push(edge);
            component
                .ends
                .push([start, places[to].map_or(start, |(_, end)| end)]);
        }
        stems.sort_unstable();
        (stems, components)
    }
}

/// A 2-edge-connected component, whose vertices fuse into one. It is kept as a drawing of its own,
/// with its lowest vertex as the ground.
pub struct Component {
    /// Each edge's index in the whole drawing.
    edges: Vec<usize>,
    ends: Vec<[u32; 2]>,
    /// For each vertex: the value of the stems that grow from it.
    loads: Vec<u64>,
    /// The component's value after a winning cut.
    wanted: u64,
}

impl Component {
    fn new(value: u64, flip: u64) -> Self {
        Self {
            edges: Vec::new(),
            ends: Vec::new(),
            loads: vec![value],
            wanted: value ^ flip,
        }
    }

    /// A cut in a cycle splits the component, so each cut is tried by valuing the component afresh.
    /// That is quadratic, and stops when `effort` runs out.
    pub fn winning_cuts(self, effort: Effort) -> impl Iterator<Item = usize> {
        let (graph, count) = (BranchGraph::new(self.ends), self.edges.len());
        let wins = move |&cut: &usize| {
            let walk = graph.walk((0..count).filter(|&edge| edge != cut));
            Valuation::with_loads(walk, self.loads.clone()).value() == self.wanted
        };
        let affordable = (0..count).take_while(move |_| effort.allows(count));
        affordable.filter(wins).map(move |cut| self.edges[cut])
    }
}
