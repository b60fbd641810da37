//! Each plant is a Nim pile.

use std::sync::Arc;

use super::graph::{BranchGraph, plants};
use super::moves::{Hackenbush, edges};
use super::working::Working;
use crate::game::Size;
use crate::game::ruleset::{
    Misere, NimPile, Options, Reasoning, Target, Theory, ValueRequest, Values,
};
use crate::game::shared::disguise::Disguise;
use crate::nimber::{Meter, Refusal};

impl Disguise for Arc<BranchGraph> {
    const NOUN: &str = "plant";

    /// A plant has the number of its first edge on the ground.
    fn hidden_piles(&self, pile: &Size) -> impl Iterator<Item = (u64, u64)> {
        let working = Working::of(self, edges(pile));
        let roots = plants(working.walk()).map(|plant| &plant[0]);
        Vec::from_iter(roots.map(|root| (root.edge as u64 + 1, working.worth(root)))).into_iter()
    }
}

impl Theory for Hackenbush {
    fn values(&self, _: ValueRequest, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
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

    /// Each piece costs a pass over the whole graph, so a large drawing stays in one.
    fn for_each_piece(&self, pile: &Size, visit: &mut dyn FnMut(&Size)) {
        if !self.members().are_few() {
            return visit(pile);
        }
        for plant in plants(&self.graph.walk(edges(pile))) {
            visit(&self.pile(plant));
        }
    }

    fn nim_piles(&self, pile: &Size) -> Option<Vec<NimPile>> {
        Some(self.graph.named_piles(pile))
    }

    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let (stems, knots) = Working::of(&self.graph, edges(from)).cuts_leaving(target.value);
        let in_knots = knots
            .into_iter()
            .flat_map(move |knot| knot.winning_cuts(target.effort.clone()));
        let from = from.clone();
        let cuts = stems.into_iter().chain(in_knots);
        Some(Box::new(cuts.map(move |edge| self.cutting(edge, &from))))
    }

    /// Finding what falls goes through every edge of the graph.
    fn move_cost(&self, _from: &Size) -> usize {
        2 + self.graph.edges() / 4
    }
}
