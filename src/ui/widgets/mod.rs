//! Pieces that draw from borrowed state.

mod bars;
mod board;
mod closing;
mod field;
mod list;
mod moves;
mod panel;
mod scene;
mod working;

pub use bars::{bar, column};
pub use closing::closing;
pub use field::Field;
pub use list::{list, menu, step};
pub use panel::{Chart, Strip, verdict_line};
pub use scene::{Scene, status_under, title};
pub use working::{mex_working, sequence_chart};
