//! A pair in a sum needs its value. Alone, it needs only the formula for the lost pairs.

use super::cold::{self, LARGEST_FICKLE_SIDE};
use super::grid::{LARGEST_SIDE, ValueGrid};
use super::moves::Wythoff;
use crate::game::ruleset::{
    Explanation, LoneTheory, LostPiles, Misere, Options, Reasoning, Theory, ValueRequest, ValueUse,
    Values,
};
use crate::game::{Convention, Shape, Size};
use crate::nimber::{Meter, Outcome, Refusal};
use crate::text::join;

/// How many lost pairs the panel lists, and how many of those are below the pair's own diagonal.
const PAIRS_LISTED: u64 = 6;
const PAIRS_BELOW: u64 = 4;

impl Theory for Wythoff {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let mut last_a = 0;
        let mut last_b = 0;
        for (a, b) in wanted.piles.iter().map(|pile| pile.pair()) {
            last_a = last_a.max(a);
            last_b = last_b.max(b);
        }
        // Only a lone pair gets here with so long a side, and it can do without its value.
        if last_a.max(last_b) > LARGEST_SIDE {
            last_a = LARGEST_FICKLE_SIDE;
            last_b = LARGEST_FICKLE_SIDE;
        } else if let Some(known) = wanted.known.and_then(<dyn Values>::as_given::<ValueGrid>) {
            // Doubling keeps the rebuilds few, in whatever order the pairs come.
            let side = (2 * known.longest_side()).clamp(last_a.max(last_b), LARGEST_SIDE);
            (last_a, last_b) = (side, side);
        }
        Ok(Box::new(ValueGrid::build(last_a, last_b, meter)?))
    }

    /// Gurvich and Ho.
    fn misere(&self) -> Misere {
        Misere::TameIf {
            is_small: cold::is_small,
            proviso: "no Wythoff side is above 2",
        }
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    fn check_limit(&self, pile: &Size, purpose: ValueUse) -> Result<(), Refusal> {
        let (a, b) = pile.pair();
        let side = a.max(b);
        let reason = match purpose {
            _ if side <= LARGEST_SIDE => return Ok(()),
            ValueUse::Alone => return Ok(()),
            ValueUse::Sum => {
                format!("a Wythoff side of {side} is past the limit of 1,000 inside a sum")
            }
            ValueUse::Table { .. } => "a Wythoff table is limited to 1,000 a side".into(),
        };
        Err(Refusal::OutOfReach(reason))
    }

    fn lone_theory(&self, _convention: Convention) -> Option<&dyn LoneTheory> {
        Some(self)
    }
}

impl LoneTheory for Wythoff {
    fn outcome(&self, pile: &Size, convention: Convention) -> Outcome {
        Outcome::loss_if(cold::is_lost(pile, convention))
    }

    fn candidates(&self, pile: &Size, _convention: Convention) -> Options<'_> {
        Box::new(cold::lost_in_line(pile).into_iter())
    }

    fn explain(&self, pile: &Size, convention: Convention) -> Explanation {
        let why = match self.outcome(pile, convention) {
            Outcome::Win => "The queen can reach a losing square.",
            Outcome::Loss => "The queen is on a losing square: no other is in her reach.",
        };
        let (a, b) = pile.pair();
        let first_gap = a.abs_diff(b).saturating_sub(PAIRS_BELOW);
        let gaps = first_gap..first_gap + PAIRS_LISTED;
        let lost_pairs = gaps.map(|gap| Shape::Pair.name(&cold::lost_pair(gap, convention)));
        Explanation {
            prompt:
                "A ★ is a losing square for whoever must move from it. Can the queen reach one?"
                    .into(),
            why: why.into(),
            hint: "Look along the queen's row, column and diagonal for a losing square.",
            lost_piles: Some(LostPiles {
                names: join(lost_pairs, " "),
                pattern: "Their sides differ by 0, 1, 2, and so on. Mirror images lose too.",
            }),
        }
    }

    fn justify(&self, left: &Size, _convention: Convention) -> String {
        let square = Shape::Pair.name(left);
        if cold::is_cold(left) {
            format!("{square} is a losing square")
        } else {
            format!("{square} is a losing square when the last chip loses")
        }
    }
}
