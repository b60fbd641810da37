//! The public library, checked against a brute force and against published answers.

mod advice;
mod brute_force;
mod known_answers;
mod model;
mod notation;
mod opponent;
mod plain_moves;
mod relatives;
mod solver;
mod vertices;
mod written;

use nimsum::ai::Solved;
use nimsum::game::Position;
use proptest::test_runner::{Config, RngSeed};

fn position(text: &str) -> Position {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn solve(text: &str) -> Solved {
    Solved::new(position(text)).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1901),
        failure_persistence: None,
        ..Config::default()
    }
}
