//! Pieces that several games are built from. None of them knows any one game.

pub mod cells;
pub mod edge_list;
pub mod graph_file;
pub mod heap;
pub mod subtraction;
pub mod values;
