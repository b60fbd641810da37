//! Nim and its relatives, solved exactly.
//!
//! [`game`] has the rules, positions and notation. [`ai`] solves positions and plays them.
//! The rest of the crate is the `nimsum` program, and is private.

pub mod ai;
pub mod game;

mod text;
