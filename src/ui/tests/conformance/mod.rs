//! What every game must do. Each test runs on every sample in the registry, so a game that is
//! registered is tested.

mod choosing;
mod drawing;
mod rules;
mod solving;

use rand::prelude::*;

use crate::ai::SeededRng;
use crate::game::{Position, REGISTRY};

/// How many games are played from each sample, to find other positions to test.
const PLAYOUTS: u64 = 3;

fn read(text: &str) -> Position {
    let position = text.parse();
    position.unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Each sample, by itself and beside a pile of Nim.
fn starts() -> Vec<Position> {
    let mut starts = Vec::new();
    for entry in REGISTRY {
        assert!(!entry.samples.is_empty(), "{} has no sample", entry.name);
        for sample in entry.samples {
            starts.push(read(&sample.text()));
            starts.push(read(&format!("{} + nim 2", sample.text())));
        }
    }
    starts
}

/// Every position of a random game, the last included.
fn playout(start: &Position, seed: u64) -> Vec<Position> {
    let mut rng = SeededRng::seed_from_u64(seed);
    let mut positions = vec![start.clone()];
    while let Some(last) = positions.last()
        && let Some(made) = last.moves().choose(&mut rng)
    {
        positions.push(last.after(made).unwrap());
    }
    positions
}

/// The starts, and the positions of a few games from each.
fn positions() -> Vec<Position> {
    let mut positions = Vec::new();
    for start in starts() {
        for position in (0..PLAYOUTS).flat_map(|seed| playout(&start, seed)) {
            if !positions.contains(&position) {
                positions.push(position);
            }
        }
    }
    positions
}
