//! Misère play where no formula reaches.

mod search;
mod trees;

pub use search::{Search, Searched};
