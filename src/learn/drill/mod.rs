//! The problems of mental practice: their kinds, their words and their answers.

mod answer;
mod base;
mod duel;
mod kind;
mod method;
mod problem;
mod sprint;
#[cfg(test)]
mod tests;

pub use base::Base;
pub use duel::{Duel, DuelResult};
pub use kind::Kind;
pub use method::Method;
pub use problem::{BITS, LEVELS, Problem, Question, xor};
pub use sprint::Sprint;
