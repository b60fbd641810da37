//! Pieces that several games are built from. None of them knows any one game.

pub mod cells;
pub mod chips;
pub mod decimal;
pub mod disguise;
pub mod edge_list;
pub mod entry;
pub mod graph_file;
pub mod heap;
pub mod memo;
pub mod one_range;
pub mod pins;
pub mod scan;
pub mod subtraction;
