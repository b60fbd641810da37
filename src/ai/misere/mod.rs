//! Misère play where no formula reaches.

mod cover;
mod search;
mod trees;

pub use search::{Search, Searched};
