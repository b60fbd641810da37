//! A graph that stands on the ground. Edges and vertices are known by their indices.
//!
//! It may have a million edges in one stalk, so nothing here recurses, and each pass is linear.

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

    /// Each edge at a vertex, rising, with its other end.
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
