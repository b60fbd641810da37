//! Pieces that draw from borrowed state.

mod bars;
mod board;
mod closing;
mod commentary;
mod digits;
mod field;
mod list;
mod mex_working;
mod panel;
mod scene;
mod scene_layout;
mod section;
mod sequence_chart;
mod sides;
mod strip;

pub use bars::{bar, beam, column};
pub use closing::closing;
pub use commentary::{LEGEND, verdict_line};
pub use field::{CAPACITY as FIELD_CAPACITY, Field};
pub use list::{ListCursor, list, list_height, list_width, moved_cursor};
pub use mex_working::mex_working;
pub use panel::Chart;
pub use scene::{Scene, title};
pub use scene_layout::status_under;
pub use section::{TITLE_ROWS, caption, hairline, section};
pub use sequence_chart::sequence_chart;
pub use sides::{Person, Sides, Stake};
pub use strip::Strip;
