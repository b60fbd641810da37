//! The value of every vertex, worked out from the dead ends backward.

use rustc_hash::FxHashMap;

use super::moves::TokenGame;
use crate::game::Size;
use crate::game::ruleset::{Misere, Reasoning, Theory, ValueRequest, Values};
use crate::nimber::{Meter, Refusal, mex};

const STEPS_PER_EDGE: usize = 100;
/// The first power of two above the most vertices that a graph may have.
const CEILING: u64 = 1 << 17;

#[derive(Debug)]
struct VertexValues(FxHashMap<u64, u64>);

impl Theory for TokenGame {
    fn values(&self, _: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let mut values = FxHashMap::default();
        meter.begin(self.graph.ends_first.len());
        for &vertex in &self.graph.ends_first {
            let successors = self.graph.successors(vertex);
            let value = mex(successors.iter().map(|next| values[next]));
            values.insert(vertex, value);
            meter.spend(STEPS_PER_EDGE * (1 + successors.len()), values.len())?;
        }
        Ok(Box::new(VertexValues(values)))
    }

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }
}

impl Values for VertexValues {
    fn value(&self, token: &Size) -> Option<u64> {
        self.0.get(&token.number()).copied()
    }

    fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(u64, u64)>()
    }

    fn ceiling(&self, _: &Size) -> Option<u64> {
        Some(CEILING)
    }
}
