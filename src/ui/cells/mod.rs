//! The renderer for a grid of character cells. It lays a page out, fits it to the window, and
//! records what a click on each cell would mean.

mod blocks;
mod board;
mod canvas;
mod graph_layout;
mod layout;
mod letters;
mod memory;
mod motion;
mod pictures;
mod pixels;
mod table;
mod text;
pub mod theme;
mod window;

#[cfg(test)]
pub use board::draw as draw_board;
#[cfg(test)]
pub use canvas::{Canvas, Hit};
pub use canvas::{SpokenText, Targets};
pub use memory::Memory;
pub use window::{Drawn, draw, draw_too_small, is_too_small};
