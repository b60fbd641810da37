//! The presets, and the forms' examples. They are data, since only a game's own module may name it.

use rand::prelude::*;
use serde::Deserialize;

use super::{Starter, deal_like};
use crate::ai::{SeededRng, Solved};
use crate::game::{Convention, Position};

/// A fresh game has piles of about the sizes of one of these.
const FRESH_GAME_MODELS: [&str; 3] = ["3 5 6", "5 6 7", "2 4 5 6"];

/// Reads a position that comes with the program.
pub fn position(built_in: &str) -> Position {
    built_in.parse().expect("a built-in position parses")
}

pub fn solve(built_in: &str) -> Solved {
    Solved::new(position(built_in)).expect("a built-in position is in reach")
}

/// The game that a newcomer meets.
pub fn first_game() -> Solved {
    solve("3 4 5")
}

/// A contest that is given no position has piles of about these sizes.
pub fn contest_model(convention: Convention) -> Solved {
    let position = position("9 12 15 19 24").with_convention(convention);
    Solved::new(position).expect("Nim is in reach")
}

/// Piles of Nim that the first player can win.
pub fn fresh_game(rng: &mut SeededRng) -> Solved {
    let model = FRESH_GAME_MODELS[rng.random_range(0..FRESH_GAME_MODELS.len())];
    deal_like(&solve(model), Starter::Me, rng)
}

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

pub fn positions() -> Vec<&'static str> {
    include_str!("../../assets/examples/positions.txt")
        .lines()
        .collect()
}

pub fn sum() -> &'static str {
    include_str!("../../assets/examples/sum.txt").trim_end()
}

/// The first workshop is the default.
pub fn workshops() -> Vec<&'static str> {
    include_str!("../../assets/examples/workshop.txt")
        .lines()
        .collect()
}
