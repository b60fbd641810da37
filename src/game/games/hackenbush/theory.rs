//! Each plant is a Nim pile. Its cycles are fused, and its value comes down from the leaves.

use super::graph::{GROUND, Graph};
use super::moves::Hackenbush;
use crate::game::ruleset::{Misere, NimPile, Reasoning, Theory, Values, Wanted};
use crate::game::{State, Subset};
use crate::nimber::{Meter, Refusal};

/// How one plant's value comes about.
pub struct Working {
    cycles: Subset,
    /// A vertex, and the value of all that it holds up. Of a cycle's, only the lowest is here.
    pub joints: Vec<(usize, u64)>,
    pub value: u64,
}

impl Graph {
    pub fn working(&self, plant: Subset) -> Working {
        let mut working = Working {
            cycles: self.cycles(plant),
            joints: Vec::new(),
            value: 0,
        };
        working.value = self.value_above(GROUND, &mut { plant }, &mut working);
        working
    }

    /// Takes each edge that it counts out of `uncounted`.
    fn value_above(&self, vertex: usize, uncounted: &mut Subset, working: &mut Working) -> u64 {
        let mut value = 0;
        while let Some(edge) = (self.edges_at[vertex] & *uncounted).lowest() {
            *uncounted = *uncounted - Subset::only(edge);
            let end = self.other_end(edge, vertex);
            let above = self.value_above(end, uncounted, working);
            if working.cycles.contains(edge) {
                // Its two ends are fused into one vertex, and it becomes a loop there.
                value ^= 1 ^ above;
            } else {
                working.joints.push((end, above));
                value ^= 1 + above;
            }
        }
        value
    }
}

impl Values for Graph {
    fn value(&self, plant: &State) -> Option<u64> {
        Some(self.working(plant.set()).value)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.ends[..]) + size_of_val(&self.edges_at[..])
    }
}

impl Theory for Hackenbush {
    fn values(&self, _: Wanted, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(self.graph.clone()))
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    fn disguise(&self) -> Option<&'static str> {
        Some("Branches XOR, and a stem adds 1. A cycle's edges all meet, as branches of 1.")
    }

    fn for_each_piece(&self, pile: &State, visit: &mut dyn FnMut(&State)) {
        for plant in self.graph.plants(pile.set()) {
            visit(&State::Set(plant));
        }
    }

    /// A plant is named for its first edge on the ground.
    fn nim_piles(&self, pile: &State) -> Option<Vec<NimPile>> {
        let nim_pile = |plant: Subset| {
            let root = (plant & self.graph.edges_at[GROUND]).lowest();
            NimPile {
                name: format!("plant {}", root.unwrap_or_default() + 1),
                value: self.graph.working(plant).value,
            }
        };
        Some(self.graph.plants(pile.set()).map(nim_pile).collect())
    }

    /// Finding what falls goes through every edge.
    fn move_cost(&self, from: &State) -> usize {
        2 + from.set().len() / 4
    }
}
