//! Nim and its relatives, solved exactly.
//!
//! [`game`] has the rules, positions and notation. [`ai`] solves positions and plays them.
//! The rest of the crate is the `nimsum` program, and is private.

pub mod ai;
pub mod game;

#[cfg(test)]
mod architecture_tests;
mod class;
mod cli;
#[cfg(fuzzing)]
pub mod fuzzing;
mod learn;
mod lock;
mod nimber;
mod play;
mod relay;
mod server;
mod ssh;
mod store;
mod terminal;
mod text;
mod ui;
mod web;

/// The program's entry point. It is public only so that the binary can reach it.
#[doc(hidden)]
pub use cli::run;

/// Simulated learners, for the benchmark of the trainer's schedule.
#[cfg(feature = "simulation")]
#[doc(hidden)]
pub use learn::train::simulation;

/// Simulated solvers, for the benchmark of the puzzles.
#[cfg(feature = "simulation")]
#[doc(hidden)]
pub use learn::puzzle::simulation as puzzle_simulation;

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1901),
        failure_persistence: None,
        ..Config::default()
    }
}
