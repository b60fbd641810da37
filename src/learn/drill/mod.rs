//! The problems of mental practice: their kinds, their words and their answers.

mod answer;
mod base;
mod deal;
mod duel;
mod kind;
mod method;
mod problem;
mod question;
mod sprint;
#[cfg(test)]
mod tests;

pub use base::Base;
pub use duel::{Duel, DuelResult};
pub use kind::Kind;
pub use method::Method;
pub use problem::Problem;
pub use question::{BITS, LEVELS, Question, xor};
pub use sprint::Sprint;
