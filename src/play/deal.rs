//! Positions to start from: the presets, and fresh ones dealt at random.

use rand::prelude::*;
use serde::Deserialize;

use super::{Recipe, Starter};
use crate::ai::{SeededRng, Solved, within};
use crate::game::MOVES_CONSIDERED;

const ATTEMPTS: usize = 200;
/// Each new position is given very little solver work. After this many have needed more, the
/// rest are reached from the model.
const MAX_TOO_HARD: usize = 12;

#[derive(Debug, Deserialize)]
pub struct Preset {
    pub name: String,
    pub position: String,
    #[serde(default)]
    pub first: Starter,
    pub about: String,
}

pub fn presets() -> Vec<Preset> {
    #[derive(Deserialize)]
    struct File {
        preset: Vec<Preset>,
    }
    toml::from_str::<File>(include_str!("../../assets/presets.toml"))
        .expect("the built-in presets parse")
        .preset
}

/// A fresh position with the rules of `model` and piles of about its sizes, which the person can
/// win. Where there is none to be found, the answer is `model` itself.
pub fn deal_like(model: &Solved, starter: Starter, rng: &mut SeededRng) -> Solved {
    let recipe = Recipe::like(model.position());
    let mut too_hard = 0;
    for _ in 0..ATTEMPTS {
        let candidate = if too_hard < MAX_TOO_HARD {
            let Some(position) = recipe.draw(rng).filter(|drawn| drawn != model.position()) else {
                continue;
            };
            Solved::watched(position, within(0)).ok()
        } else {
            reached_from(model, rng)
        };
        let Some(candidate) = candidate else {
            too_hard += 1;
            continue;
        };
        if let Some(dealt) = in_persons_favour(candidate, starter, rng)
            && dealt.position() != model.position()
        {
            return dealt;
        }
    }
    model.clone()
}

/// A position one random move on. It shares the tables of `model`, so it needs no solving.
fn reached_from(model: &Solved, rng: &mut SeededRng) -> Option<Solved> {
    let made = model
        .position()
        .moves()
        .take(MOVES_CONSIDERED)
        .choose(rng)?;
    model.after(made).ok()
}

/// A won position as it is, or for the computer to start from, after its winning move.
fn in_persons_favour(solved: Solved, starter: Starter, rng: &mut SeededRng) -> Option<Solved> {
    let winning = solved.winning_moves().next()?;
    let must_be_lost = match starter {
        Starter::Me => false,
        Starter::Computer => true,
        Starter::Random | Starter::Ask => rng.random(),
    };
    let dealt = if must_be_lost {
        solved.after(winning).ok()?
    } else {
        solved
    };
    (!dealt.position().is_over()).then_some(dealt)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Outcome;

    #[test]
    fn the_person_can_win_every_preset() {
        for preset in presets() {
            let model = Solved::new(preset.position.parse().unwrap()).unwrap();
            assert!(
                preset.first == Starter::Ask || model.outcome() == Outcome::Win,
                "{}",
                preset.name
            );
        }
    }

    #[test]
    fn every_deal_is_fresh_and_can_be_won_however_small_or_large_the_model() {
        let mut rng = SeededRng::seed_from_u64(1);
        let awkward = [
            "wythoff 1 2",
            "wythoff 3 5",
            "misere wythoff 2 2",
            "wythoff 618 1000",
            "wythoff 1000 1000 + nim 5",
            "misere octal:0.137 50",
        ];
        let presets = presets().into_iter().map(|preset| preset.position);
        for text in presets.chain(awkward.map(String::from)) {
            let model = Solved::new(text.parse().unwrap()).unwrap();
            for (starter, wanted) in [
                (Starter::Me, Outcome::Win),
                (Starter::Computer, Outcome::Loss),
            ] {
                for _ in 0..10 {
                    let dealt = deal_like(&model, starter, &mut rng);
                    assert_ne!(dealt.position(), model.position());
                    assert_eq!(dealt.outcome(), wanted, "{text}");
                }
            }
        }
    }
}
