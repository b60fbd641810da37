//! The public library, checked against a brute force and against published answers.

mod advice;
mod brute_force;
mod families;
mod known_answers;
mod model;
mod notation;
mod opponent;
mod plain_moves;
mod plain_rules;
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

/// Why the text is not answered, whether the reader or the solver says so.
fn refusal(text: &str) -> String {
    match text.parse::<Position>() {
        Ok(position) => Solved::new(position).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    }
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1901),
        failure_persistence: None,
        ..Config::default()
    }
}
