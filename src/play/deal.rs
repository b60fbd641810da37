//! Positions to start from: the presets, and fresh ones dealt at random.

use rand::prelude::*;
use serde::Deserialize;

use super::Starter;
use crate::ai::{SeededRng, Solved, within};
use crate::game::{LARGEST_BOARD_PILE, Members, Pile, Position, Shape};

const ATTEMPTS: usize = 200;
/// Each new position is given very little solver work. After this many have needed more, the
/// rest are reached from the model.
const MOST_TOO_HARD: usize = 12;
/// A dealt pile is from half of its model's size to this many more.
const MOST_GROWTH: u64 = 3;
/// The chance that a dealt set has each of the members that it could have.
const MEMBER_KEPT: f64 = 0.85;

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
    let mut too_hard = 0;
    for _ in 0..ATTEMPTS {
        let candidate = if too_hard < MOST_TOO_HARD {
            let Some(position) = position_like(model.position(), rng) else {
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

fn position_like(model: &Position, rng: &mut SeededRng) -> Option<Position> {
    let mut piles = Vec::new();
    for pile in model.piles() {
        piles.push(pile_like(pile, rng)?);
    }
    let position = Position::new(piles, model.convention()).ok()?;
    (position != *model).then_some(position)
}

/// A position one random move on. It shares the tables of `model`, so it needs no solving.
fn reached_from(model: &Solved, rng: &mut SeededRng) -> Option<Solved> {
    let made = model.position().moves().choose(rng)?;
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

fn pile_like(model: &Pile, rng: &mut SeededRng) -> Option<Pile> {
    let numbers = match model.rule().shape() {
        Shape::Vertex(Members { numbers, .. }) => vec![numbers[rng.random_range(0..numbers.len())]],
        Shape::Set(members) => {
            let all = members.numbers.iter().copied();
            all.filter(|_| rng.random_bool(MEMBER_KEPT)).collect()
        }
        Shape::Count | Shape::Pair | Shape::List => {
            let near = |size: u64| {
                let most = (size + MOST_GROWTH).min(LARGEST_BOARD_PILE);
                rng.random_range((size / 2).max(1)..=most)
            };
            model.numbers().into_iter().map(near).collect()
        }
    };
    Pile::from_numbers(model.rule().clone(), numbers).ok()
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

    /// A seed must deal what it dealt in earlier releases.
    #[test]
    fn seeded_deals() {
        let mut rng = SeededRng::seed_from_u64(7);
        let mut dealt = String::new();
        for text in [
            "3 4 5",
            "misere take:1-3 21",
            "kayles 4 9",
            "wythoff 9 6",
            "graph:@river 9 8 + squares 30",
        ] {
            let model = Solved::new(text.parse().unwrap()).unwrap();
            for starter in [Starter::Me, Starter::Computer, Starter::Ask] {
                dealt += &format!("{}\n", deal_like(&model, starter, &mut rng).position());
            }
        }
        insta::assert_snapshot!(dealt);
    }
}
